package figure

import (
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/plot"

	"github.com/svmlab/svmlab/plotting"
)

// wholeTicks returns ticks for counts so small that round numbers would be fractions.
func wholeTicks(low, high int) []plot.Tick {
	var ticks []plot.Tick
	for k := low; k <= high; k += 1 + (high-low)/10 {
		ticks = append(ticks, plot.Tick{Value: float64(k), Label: strconv.Itoa(k)})
	}
	return ticks
}

// powerAxis returns an axis for base-10 logarithms from low to high, labelled with powers of ten.
func powerAxis(label string, low, high float64) plotting.Axis {
	axis := plotting.Axis{Label: label, Min: math.Floor(low) - 0.4, Max: math.Ceil(high) + 0.4}
	step := math.Ceil((axis.Max - axis.Min) / 6)
	for power := step * math.Ceil(axis.Min/step); power < axis.Max; power += step {
		axis.Ticks = append(axis.Ticks, plot.Tick{Value: power, Label: fmt.Sprintf("$10^{%d}$", int(power))})
	}
	return axis
}
