package model

import (
	"maps"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
)

// classWeights returns the factor on C of each class of set, or nil if cfg gives none.
func classWeights(cfg *config.Config, set *dataset.Set) ([]float64, error) {
	asked := cfg.ClassWeights
	if !asked.Balanced && len(asked.ByClass) == 0 {
		return nil, nil
	}
	weights := slices.Repeat([]float64{1}, len(set.Classes))
	if asked.Balanced {
		for class, count := range set.Counts() {
			weights[class] = float64(len(set.Class)) / float64(len(set.Classes)*max(count, 1))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(asked.ByClass)) {
		class := classNamed(cfg, set, name)
		if class < 0 {
			return nil, cfg.Errorf("class_weights."+name, "there is no such class; the classes are %q", set.Classes[:min(len(set.Classes), 20)])
		}
		weights[class] = asked.ByClass[name]
	}
	return weights, nil
}

// classNamed finds a class by its name, or by the other side of its entry in data.labels. It returns −1 for none.
func classNamed(cfg *config.Config, set *dataset.Set, name string) int {
	same := func(a, b string) bool { return dataset.LabelKey(a) == dataset.LabelKey(b) }
	names := []string{name}
	for _, entry := range cfg.Data.Labels {
		if same(entry.Label, name) {
			names = append(names, entry.Class)
		} else if same(entry.Class, name) {
			names = append(names, entry.Label)
		}
	}
	for _, name := range names {
		if class := slices.IndexFunc(set.Classes, func(class string) bool { return same(class, name) }); class >= 0 {
			return class
		}
	}
	return -1
}
