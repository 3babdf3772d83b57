// Package quantile gives the order statistics by which measurements of a picture ignore stray ink.
package quantile

import "slices"

// Of sorts values and returns the one with the given share below it, or 0 if there are none.
func Of[T float32 | float64](values []T, share float64) T {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(share*float64(len(values)-1)+0.5)]
}
