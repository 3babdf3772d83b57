package table

import (
	"math"
	"slices"
)

// FirstEqual returns, for each of rows, the position in rows of the first that equals it.
func (t *Table) FirstEqual(rows []int) []int {
	first := make([]int, len(rows))
	seen := make(map[uint64][]int, len(rows)) // by hash: the positions of distinct rows
	for k, i := range rows {
		hash := t.hash(i)
		alike := seen[hash]
		if at := slices.IndexFunc(alike, func(other int) bool { return t.SquaredDistance(i, t, rows[other]) == 0 }); at >= 0 {
			first[k] = alike[at]
		} else {
			first[k], seen[hash] = k, append(alike, k)
		}
	}
	return first
}

// hash skips zeros, stored or not, of either sign.
func (t *Table) hash(i int) (hash uint64) {
	index, values := t.Row(i)
	for k, v := range values {
		if v != 0 {
			hash = (hash ^ hash>>29 ^ math.Float64bits(v) + uint64(index[k])) * 0x9e3779b97f4a7c15
		}
	}
	return hash
}

// Ranges returns the least and greatest value of each feature over some rows.
func (t *Table) Ranges(rows []int) (least, most []float64) {
	least, most = make([]float64, t.Cols), make([]float64, t.Cols)
	stored := make([]int, t.Cols)
	for _, i := range rows {
		index, values := t.Row(i)
		for k, f := range index {
			if stored[f]++; stored[f] == 1 {
				least[f], most[f] = values[k], values[k]
			}
			least[f], most[f] = min(least[f], values[k]), max(most[f], values[k])
		}
	}
	for f, count := range stored {
		if count < len(rows) {
			least[f], most[f] = min(least[f], 0), max(most[f], 0)
		}
	}
	return least, most
}
