package plotting

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/svmlab/svmlab/internal/digits"
)

// largest leaves room to widen an axis and to square its values without overflow.
const largest = 1e150

func drawable(values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return !(math.Abs(v) <= largest) })
}

// resolvable reports whether float64 has enough digits to draw between low and high.
func resolvable(low, high float64) bool {
	return high-low > max(1e-12*max(math.Abs(low), math.Abs(high)), 1/largest)
}

func (a Axis) isFixed() bool { return a.Min != 0 || a.Max != 0 }

// fitted returns a with its ends around the data from low to high, unless they are fixed.
// An axis on which all the data is at one place gets the given spread, if that can be drawn.
func (a Axis) fitted(low, high, spread float64, style Style) Axis {
	if a.isFixed() {
		return a
	}
	for _, half := range []float64{spread / 2, 1, math.Abs(low) / 10} {
		if !resolvable(low, high) && resolvable(low-half, high+half) {
			low -= half
			high += half
		}
	}
	if style == Article && a.Ticks == nil { // MATLAB ends its axes on ticks
		step := roundStep((high - low) / 7)
		a.Min, a.Max = math.Floor(low/step+1e-9)*step, math.Ceil(high/step-1e-9)*step
		return a
	}
	pad := 0.07 * (high - low)
	a.Min, a.Max = low-pad, high+pad
	return a
}

func (a Axis) span() float64 { return a.Max - a.Min }

// share returns how far along the axis a value lies, from 0 to 1.
func (a Axis) share(value float64) float64 { return (value - a.Min) / a.span() }

// near returns the value, or one as far outside the axis as makes no visible difference, for clipping to be exact.
func (a Axis) near(value float64) float64 {
	return min(max(value, a.Min-1e3*a.span()), a.Max+1e3*a.span())
}

func (a Axis) equals(b Axis) bool {
	return a.Label == b.Label && a.Min == b.Min && a.Max == b.Max && slices.Equal(a.Ticks, b.Ticks)
}

// hasNames reports whether some tick's label is neither a number nor a power such as $10^{3}$.
func (a Axis) hasNames() bool {
	return slices.ContainsFunc(a.Ticks, func(tick plot.Tick) bool {
		_, err := strconv.ParseFloat(strings.ReplaceAll(tick.Label, "−", "-"), 64)
		return err != nil && tick.Label != "" && !isPower(tick)
	})
}

func isPower(tick plot.Tick) bool {
	_, exponent, found := strings.Cut(tick.Label, "^{")
	return found && len(exponent) <= len("-300}$")
}

// closestTicks returns the least distance between two ticks on an axis of the given length.
func (a Axis) closestTicks(length vg.Length) vg.Length {
	least := 1.0
	for k := 1; k < len(a.Ticks); k++ {
		least = min(least, (a.Ticks[k].Value-a.Ticks[k-1].Value)/a.span())
	}
	return length * vg.Length(least)
}

// widened returns a with the given span around the same middle.
func (a Axis) widened(span float64) Axis {
	extra := (span - a.span()) / 2
	a.Min -= extra
	a.Max += extra
	return a
}

// decade returns the exponent of the largest power of ten that x reaches, forgiving rounding.
func decade(x float64) int { return int(math.Floor(math.Log10(x) + 1e-9)) }

// roundStep returns the number of the form 1, 2 or 5 times a power of ten that is nearest to step.
func roundStep(step float64) float64 {
	unit := math.Pow10(decade(step))
	for _, multiple := range []float64{1, 2, 5} {
		if step < 1.53*multiple*unit {
			return multiple * unit
		}
	}
	return 10 * unit
}

// ticked returns a with round ticks about spacing apart on a page, unless it has its own. Where the numbers
// would be long, a common offset and power of ten move into the label, which is name if there was none.
func (a Axis) ticked(name string, length, spacing vg.Length) Axis {
	if a.Ticks != nil {
		return a
	}
	step := roundStep(a.span() / max(float64(length/spacing), 3.2))
	offset, power := 0.0, 0
	if max(-a.Min, a.Max) > 1e4*step {
		unit := math.Pow10(decade(a.span()) + 2)
		offset = math.Round((a.Min+a.Max)/2/unit) * unit
	}
	if reach := decade(max(offset-a.Min, a.Max-offset)); reach >= 5 || reach < -3 {
		power = reach
	}
	for k := math.Ceil((a.Min-offset)/step - 1e-6); k <= (a.Max-offset)/step+1e-6; k++ {
		label := digits.Fixed(k*step/math.Pow10(power), max(0, power-decade(step)))
		a.Ticks = append(a.Ticks, plot.Tick{Value: offset + k*step, Label: label})
	}
	if offset > 0 {
		a.Label = cmp.Or(a.Label, name) + " − " + digits.Significant(offset, 13)
	} else if offset < 0 {
		a.Label = cmp.Or(a.Label, name) + " + " + digits.Significant(-offset, 13)
	}
	if power != 0 {
		a.Label = cmp.Or(a.Label, name) + "  (in units of " + digits.Significant(math.Pow10(power), 1) + ")"
	}
	return a
}
