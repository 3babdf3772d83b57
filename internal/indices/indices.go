// Package indices makes lists of indices, and takes the elements that they name.
package indices

// Sequence returns 0, 1, …, n−1, which is empty unless n is positive.
func Sequence(n int) []int {
	numbers := make([]int, max(n, 0))
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// Pick returns the elements at the given indices, or nil if there is no list.
func Pick[T any](all []T, at []int) []T {
	if all == nil {
		return nil
	}
	picked := make([]T, len(at))
	for k, i := range at {
		picked[k] = all[i]
	}
	return picked
}
