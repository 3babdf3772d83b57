package table

import (
	"math"
	"math/bits"
)

// FirstEqual returns, for each of rows, the position in rows of the first that equals it.
func (t *Table) FirstEqual(rows []int) []int {
	// An open hash table, at most half full, of positions counted from 1.
	size := bits.Len(uint(len(rows))) + 1
	slots, hashes, first := make([]int32, 1<<size), make([]uint64, len(rows)), make([]int, len(rows))
	for k, i := range rows {
		hashes[k] = t.hash(i)
	}
	for k, hash := range hashes {
		slot := hash >> (64 - size)
		for ; slots[slot] != 0; slot = (slot + 1) & (1<<size - 1) {
			if other := slots[slot] - 1; hashes[other] == hash && t.SquaredDistance(rows[k], t, rows[other]) == 0 {
				break
			}
		}
		if slots[slot] == 0 {
			slots[slot] = int32(k + 1)
		}
		first[k] = int(slots[slot] - 1)
	}
	return first
}

// hash is a sum of one term a feature. A zero, stored or not and of either sign, adds nothing.
func (t *Table) hash(i int) (hash uint64) {
	const odd = 0x9e3779b97f4a7c15
	index, values := t.Row(i)
	for k, v := range values {
		factor := uint64(2*index[k]+1) * odd
		high, low := bits.Mul64(math.Float64bits(v+0), factor^factor>>29)
		hash += high ^ low
	}
	return hash * odd
}

// Ranges returns the least and greatest value of each feature over some rows.
func (t *Table) Ranges(rows []int) (least, most []float64) {
	least, most = make([]float64, t.Cols), make([]float64, t.Cols)
	stored := make([]int, t.Cols)
	for _, i := range rows {
		index, values := t.Row(i)
		for k, f := range index {
			stored[f]++
			if stored[f] == 1 {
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
