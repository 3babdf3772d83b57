package qp

import (
	"cmp"
	"math"
	"slices"
)

// naturalUnits returns the units in which to tell noise from real entries. They are the user's,
// unless others explain most of the tiny entries and suit the objective too.
func (p *program) naturalUnits() []float64 {
	given := slices.Repeat([]float64{1}, len(p.f))
	apparent := countNoise(p.a, given)
	if apparent == 0 {
		return given
	}
	typical := typicalUnits(p.a, len(p.f))
	if 2*countNoise(p.a, typical) < apparent && p.objectiveSpread(typical) <= 1e6*p.objectiveSpread(given) {
		return typical
	}
	return given
}

// term returns the size of variable j's part of the objective when it is one unit.
func (p *program) term(j int, unit float64) float64 {
	return unit * max(math.Abs(p.f[j]), math.Abs(p.h.at(j, j))*unit)
}

// objectiveSpread returns the ratio of the objective's largest term to its smallest.
func (p *program) objectiveSpread(units []float64) float64 {
	var terms span
	for j, unit := range units {
		if term := p.term(j, unit); term > 0 {
			terms.add(term)
		}
	}
	return cmp.Or(terms.most, 1) / cmp.Or(terms.least, 1)
}

// noiseLevel returns the size, in the given units, below which an entry of a row is taken for a
// zero with rounding error when choosing a scale.
func noiseLevel(row, units []float64) (level float64) {
	for j, v := range row {
		if size := 64 * epsilon * math.Abs(v) * units[j]; size > level {
			level = size
		}
	}
	return level
}

func countNoise(a matrix, units []float64) (count int) {
	for _, row := range a {
		noise := noiseLevel(row, units)
		for j, v := range row {
			if v != 0 && math.Abs(v)*units[j] <= noise {
				count++
			}
		}
	}
	return count
}

// typicalUnits returns units for the n columns of a by Tukey's median polish of the entries'
// logarithms, which a few stray entries do not sway.
func typicalUnits(a matrix, n int) []float64 {
	units := make([]float64, n) // as logarithms, until the end
	for range scalingPasses {
		columns := make([][]float64, n)
		for _, row := range a {
			var logs []float64
			for j, v := range row {
				if v != 0 {
					logs = append(logs, math.Logb(v)+units[j])
				}
			}
			level := median(logs)
			for j, v := range row {
				if v != 0 {
					columns[j] = append(columns[j], level-math.Logb(v))
				}
			}
		}
		for j, logs := range columns {
			units[j] = median(logs)
		}
	}
	for j, log := range units {
		units[j] = powerOfTwo(math.Exp2(log))
	}
	return units
}

// median sorts v and returns its middle entry, or 0 if it is empty.
func median(v []float64) float64 {
	if len(v) == 0 {
		return 0
	}
	slices.Sort(v)
	return v[len(v)/2]
}
