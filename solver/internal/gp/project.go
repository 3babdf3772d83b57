package gp

import "math"

// Project replaces x by the nearest point with lower ≤ x ≤ upper and Σx = sum.
// It reports false, and leaves x alone, if there is none.
//
// That point is clip(x − λ) for one λ. Each pass takes the λ that is right if no further bound
// is met, then fixes the variables on the side that overshoots more, as they stay clipped at the
// true λ (Bitran and Hax). A few passes of shrinking length are enough in practice.
func Project(x, lower, upper []float64, sum float64) bool {
	var least, most, size float64 // of the sum within the bounds; size is that of its terms
	open := make([]int, len(x))
	for i := range x {
		least += lower[i]
		most += upper[i]
		open[i] = i
		size += math.Abs(min(max(0, lower[i]), upper[i]))
	}
	if slack := 4 * epsilon * (size + math.Abs(sum)); sum < least-slack || sum > most+slack {
		return false
	}
	for rest := sum; len(open) > 0; {
		shift := -rest
		for _, i := range open {
			shift += x[i]
		}
		shift /= float64(len(open))
		var under, over float64
		for _, i := range open {
			under += max(0, lower[i]-(x[i]-shift))
			over += max(0, x[i]-shift-upper[i])
		}
		kept := open[:0]
		for _, i := range open {
			switch v := x[i] - shift; {
			case v < lower[i] && under >= over:
				x[i] = lower[i]
				rest -= lower[i]
			case v > upper[i] && over >= under:
				x[i] = upper[i]
				rest -= upper[i]
			case under > over || over > under:
				kept = append(kept, i)
			default:
				x[i] = v
			}
		}
		open = kept
	}
	Rebalance(x, lower, upper, sum)
	return true
}

// Rebalance removes the rounding error of Σx = sum by moving variables that are off their bounds.
func Rebalance(x, lower, upper []float64, sum float64) {
	excess := -sum
	for _, v := range x {
		excess += v
	}
	if excess == 0 {
		return
	}
	for i := range x {
		if v := x[i] - excess; lower[i] < min(x[i], v) && max(x[i], v) < upper[i] {
			x[i] = v
			return
		}
	}
}
