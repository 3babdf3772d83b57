// Package tuning holds what a grid search and a sweep have in common: the order in which they fit their models,
// the errors that they pass over, and the ranking.
package tuning

import (
	"fmt"
	"slices"

	"github.com/svmlab/svmlab/solver/learn"
)

// longestPath limits the steps of a path, so that a long list of C can be shared out too.
const longestPath = 12

// Path is some specs that differ only in C, and so are fastest to fit in turn.
type Path struct {
	Spec    learn.Spec    // the first
	Bounds  []learn.Bound // ascending
	Members []int         // the index of the spec behind each bound
}

// Paths groups specs into paths. If apart is not nil it has a text for each spec, such as the name of its data,
// and specs with different texts share no path.
func Paths(specs []learn.Spec, apart []string) []Path {
	var groups [][]int
	places := map[string]int{}
	for i, spec := range specs {
		// The whole spec is the key, so that no field, now or later, can be overlooked.
		spec.C = learn.Bound{}
		key := fmt.Sprintf("%#v", spec)
		if apart != nil {
			key += apart[i]
		}
		if _, known := places[key]; !known {
			places[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], i)
	}
	var paths []Path
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b int) int { return specs[a].C.Compare(specs[b].C) })
		for members := range slices.Chunk(group, longestPath) {
			path := Path{Spec: specs[members[0]], Members: members}
			for _, i := range members {
				path.Bounds = append(path.Bounds, specs[i].C)
			}
			paths = append(paths, path)
		}
	}
	return paths
}
