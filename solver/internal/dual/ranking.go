package dual

import (
	"cmp"
	"slices"
)

// candidate is a variable with its rank: lower comes first.
type candidate struct {
	rank     float64
	variable int
}

// offer adds c to a list from which the lowest count will be taken, and returns the rank that later ones must beat.
func offer(list []candidate, c candidate, cut float64, count int) ([]candidate, float64) {
	if c.rank >= cut {
		return list, cut
	}
	list = append(list, c)
	if len(list) == 2*count {
		list = lowest(list, count)
		cut = slices.MaxFunc(list, func(a, b candidate) int { return cmp.Compare(a.rank, b.rank) }).rank
	}
	return list, cut
}

// lowest moves the count lowest ranks to the front, in linear time (quickselect), and returns them.
func lowest(list []candidate, count int) []candidate {
	if count >= len(list) {
		return list
	}
	for from, to := 0, len(list)-1; from < to; {
		pivot, i, j := list[count].rank, from, to
		for i <= j {
			for list[i].rank < pivot {
				i++
			}
			for list[j].rank > pivot {
				j--
			}
			if i <= j {
				list[i], list[j] = list[j], list[i]
				i, j = i+1, j-1
			}
		}
		if j < count {
			from = i
		}
		if count < i {
			to = j
		}
	}
	return list[:count]
}
