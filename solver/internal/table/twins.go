package table

import "math"

// Twins returns the first two equal rows that have different labels, or nil.
func (t *Table) Twins(labels []float64) []int {
	seen := make(map[uint64][]int, t.Rows) // by hash: one of each distinct row
rows:
	for i := range t.Rows {
		hash := t.hash(i)
		for _, j := range seen[hash] {
			switch {
			case t.SquaredDistance(i, t, j) != 0:
			case labels[i] != labels[j]:
				return []int{j, i}
			default:
				continue rows
			}
		}
		seen[hash] = append(seen[hash], i)
	}
	return nil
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
