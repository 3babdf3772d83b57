package model

import (
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/solver/sparse"
)

// A vector is a row of a pair's support vectors.
type vector struct {
	in  mat.Matrix
	row int
}

// sharedVectors lists each support vector once, though several pairs may use it.
// index[p][k] is the place in that list of vector k of pair p.
func (m *Model) sharedVectors() (vectors []vector, index [][]int32) {
	places := map[int]int32{}
	index = make([][]int32, len(m.Pairs))
	for p, pair := range m.Pairs {
		for k, id := range pair.vectorIDs {
			place, seen := places[id]
			if !seen {
				place = int32(len(vectors))
				places[id] = place
				vectors = append(vectors, vector{pair.Vectors, k})
			}
			index[p] = append(index[p], place)
		}
	}
	return vectors, index
}

// entries returns the stored values of v and their columns, which are nil when every column is stored.
func (v vector) entries() (columns []int32, values []float64) {
	if rows, ok := v.in.(*sparse.Matrix); ok {
		return rows.Row(v.row)
	}
	return nil, v.in.(*mat.Dense).RawRowView(v.row)
}

// useVectors gives a pair the rows of a shared list.
func (p *Pair) useVectors(shared mat.Matrix, rows []int) {
	p.vectorIDs = rows
	if len(rows) > 0 {
		p.Vectors = dataset.SelectRows(shared, rows)
	}
}
