package plotting

import (
	"errors"
	"image/color"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
)

// Confusion is a panel that counts rows by their actual class, from the top down, and by the class that was
// predicted, from the left. A cell is shaded by its share of the actual class.
type Confusion struct {
	Axes
	Classes []string
	// Counts is indexed by the actual class and then by the predicted one.
	Counts [][]int
}

// heatMap returns the shares, in percent.
func (c Confusion) heatMap() HeatMap {
	h := HeatMap{Axes: c.Axes}
	h.X.Ticks, h.Y.Ticks = nil, nil
	for k, name := range c.Classes {
		actual := len(c.Classes) - 1 - k
		h.X.Ticks = append(h.X.Ticks, plot.Tick{Value: float64(k), Label: name})
		h.Y.Ticks = append(h.Y.Ticks, plot.Tick{Value: float64(k), Label: c.Classes[actual]})
		total := 0
		for _, count := range c.Counts[actual] {
			total += count
		}
		shares := make([]float64, len(c.Classes))
		for predicted, count := range c.Counts[actual] {
			shares[predicted] = 100 * float64(count) / float64(max(total, 1))
		}
		h.Values = append(h.Values, shares)
	}
	return h
}

func (c Confusion) plan(t *theme) (plan, error) {
	isBad := func(row []int) bool { return len(row) != len(c.Classes) || slices.Min(row) < 0 }
	if len(c.Classes) == 0 || len(c.Counts) != len(c.Classes) || slices.ContainsFunc(c.Counts, isBad) {
		return plan{}, errors.New("a confusion matrix needs a count, of 0 or more, for each pair of its classes")
	}
	p, err := c.heatMap().plan(t)
	p.square = true
	p.categorical = true
	p.beside = c.bar(t).room()
	return p, err
}

func (c Confusion) bar(t *theme) colourBar {
	colours := make([]color.Color, shades)
	for k := range colours {
		colours[k] = t.lineColour(0).tint(float64(k) / (shades - 1))
	}
	return colourBar{t, Axis{Label: "% of the actual class", Max: 100}, colours}
}

func (c Confusion) layers(t *theme, v view) ([]layer, error) {
	count := func(column, row int) string { return strconv.Itoa(c.Counts[len(c.Classes)-1-row][column]) }
	bar := c.bar(t)
	return []layer{cells{view: v, colourBar: bar, values: c.heatMap().Values, label: count}, bar}, nil
}
