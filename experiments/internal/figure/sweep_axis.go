package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"github.com/svmlab/svmlab/plotting"
)

// scale is the distinct values of one swept key, arranged along an axis.
type scale struct {
	key     int // an index into Sweep.Names
	name    string
	values  []string // ascending if they are all numbers
	indices map[string]int
	numeric bool
	linear  bool
	places  []float64 // along a curve's axis: the numbers, their logarithms, or 0, 1, 2…
	labels  []string
}

// scales returns the scale of each key that has several values, or else of the first key.
func (s Sweep) scales() []scale {
	var varying []scale
	for key := range s.Names {
		if x := s.scale(key); len(x.values) > 1 {
			varying = append(varying, x)
		}
	}
	if varying == nil {
		return []scale{s.scale(0)}
	}
	return varying
}

func (s Sweep) scale(key int) scale {
	x := scale{key: key, name: s.Names[key], indices: map[string]int{}, numeric: true}
	numbers := map[string]float64{}
	for _, trial := range s.Trials {
		value := trial.Values[key]
		if _, seen := numbers[value]; !seen {
			number, ok := finiteNumber(value)
			numbers[value] = number
			x.values = append(x.values, value)
			x.numeric = x.numeric && ok
		}
	}
	if x.numeric {
		slices.SortStableFunc(x.values, func(a, b string) int { return cmp.Compare(numbers[a], numbers[b]) })
	}
	for k, value := range x.values {
		x.indices[value] = k
		x.labels = append(x.labels, cmp.Or(valueName(value), "not set"))
		x.places = append(x.places, float64(k))
		if x.numeric {
			x.places[k] = numbers[value]
		}
	}
	if x.numeric {
		x.takeLogarithms()
	}
	return x
}

// takeLogarithms spaces the values by ratio if they span more than a factor of 10 and are not evenly spaced already.
// Powers of two are labelled as such, as the values themselves grow long.
func (x *scale) takeLogarithms() {
	first, last := x.places[0], x.places[len(x.places)-1]
	isEven := len(x.places) > 2 && last-first < 1.01*float64(len(x.places)-1)*(x.places[1]-first)
	x.linear = first <= 0 || last <= 10*first || isEven
	if x.linear {
		return
	}
	whole := true
	for k, value := range x.places {
		x.places[k] = math.Log2(value)
		whole = whole && math.Abs(x.places[k]-math.Round(x.places[k])) < 1e-6
	}
	if whole {
		for k, exponent := range x.places {
			x.labels[k] = fmt.Sprintf("$2^{%d}$", int(math.Round(exponent)))
		}
	}
}

func (x scale) index(t Trial) int { return x.indices[t.Values[x.key]] }

// axis returns an axis with each value's label at the given places, or at 0, 1, 2… for nil.
func (x scale) axis(places []float64) plotting.Axis {
	axis := plotting.Axis{Label: x.name}
	if places != nil && x.linear && len(places) > 12 {
		return axis // round ticks read better than a few of many values
	}
	for k, label := range x.labels {
		axis.Ticks = append(axis.Ticks, plot.Tick{Value: float64(k), Label: label})
		if places != nil {
			axis.Ticks[k].Value = places[k]
		}
	}
	if places != nil && !x.numeric {
		axis.Min, axis.Max = -0.5, float64(len(places))-0.5
	}
	return axis
}

// limited returns the axis of a curve with the given ends, which are values of the setting and may be nil.
func (x scale) limited(label string, ends []float64) plotting.Axis {
	axis := x.axis(x.places)
	axis.Label = label
	switch {
	case ends == nil || !x.numeric:
	case x.linear:
		axis.Min, axis.Max = ends[0], ends[1]
	case ends[0] > 0:
		axis.Min, axis.Max = math.Log2(ends[0]), math.Log2(ends[1])
	}
	return axis
}
