package figure

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/plotting"
)

// multiplesAcross is the number of panels along each side of the largest sheet of small multiples.
const multiplesAcross = 4

const leastPanelArea = 3 * vg.Inch * vg.Inch

// addMultiples draws the model of each setting side by side. The sheet has the main picture's size
// only if that gives each panel room.
func (d *drawer) addMultiples(ctx context.Context, s Sweep, scales []scale) error {
	chosen, columns := s.multiples(scales)
	if len(chosen) < 2 {
		return nil
	}
	main := d.spec.Main
	p := picture{&Picture{
		Title: main.Title, Theme: main.Theme, Columns: columns,
		Hide: append([]Layer{SupportVectors, Errors}, main.Hide...),
	}, d, mainField}
	if main.isOfModel() {
		p.XLabel = main.XLabel
		p.YLabel = main.YLabel
		p.XLim = main.XLim
		p.YLim = main.YLim
		p.Aspect = main.Aspect
	}
	if main.Width*main.Height >= leastPanelArea*vg.Length(len(chosen)) {
		p.Width, p.Height = main.Width, main.Height
	}
	sheet := content{note: []string{s.bestNote()}}
	if len(chosen) < len(s.Trials) {
		sheet.note = append(sheet.note, fmt.Sprintf("The models of %d of the settings are shown.", len(chosen)))
	}
	sheet.note = p.numbers(sheet.note)
	for _, index := range chosen {
		panel, err := p.multiple(ctx, s, index)
		if err != nil {
			return err
		}
		sheet.panels = append(sheet.panels, panel)
	}
	return p.save(ctx, "sweep-panels", p.figure(sheet))
}

func (p picture) multiple(ctx context.Context, s Sweep, index int) (plotting.Panel, error) {
	trial := s.Trials[index]
	fit, err := p.refit(ctx, *trial.Variant, p.Train, p.Test)
	if err != nil && (isFinite(trial.Scores[0]) || ctx.Err() != nil) {
		return nil, err
	}
	panel := plotting.Scatter{Axes: p.axes("", "")} // the table says why a setting failed; it keeps its place here
	if err == nil {
		panel = p.scatter(ctx, fit)
	}
	panel.Title, panel.Caption = s.trialName(trial), p.numbers([]string{s.scorePhrase(trial)})
	if index == s.Best {
		panel.Title += " (best)"
	}
	return panel, nil
}

// multiples chooses the trials to draw, always with the best, and the columns that keep a grid's rows whole.
func (s Sweep) multiples(scales []scale) (chosen []int, columns int) {
	for index, trial := range s.Trials {
		if trial.Variant != nil {
			chosen = append(chosen, index)
		}
	}
	isGrid := len(scales) == 2 && len(scales[0].values)*len(scales[1].values) == len(s.Trials)
	if !isGrid || len(chosen) < len(s.Trials) {
		return indices.Pick(chosen,
			evenlySpaced(len(chosen), multiplesAcross*multiplesAcross, slices.Index(chosen, s.Best))), 0
	}
	// The panels lie as the cells of the heat map do.
	x, y, best := scales[0], scales[1], s.Trials[max(s.Best, 0)]
	across := evenlySpaced(len(x.values), multiplesAcross, x.index(best))
	up := evenlySpaced(len(y.values), multiplesAcross, y.index(best))
	chosen = slices.DeleteFunc(chosen, func(index int) bool {
		return !slices.Contains(across, x.index(s.Trials[index])) || !slices.Contains(up, y.index(s.Trials[index]))
	})
	place := func(index int) int { return x.index(s.Trials[index]) - len(x.values)*y.index(s.Trials[index]) }
	slices.SortFunc(chosen, func(a, b int) int { return place(a) - place(b) })
	return chosen, len(across)
}

// evenlySpaced returns at most the given number of the indices 0 to n−1, evenly spaced but for the one moved to wanted.
func evenlySpaced(n, most, wanted int) []int {
	chosen := make([]int, min(n, most))
	nearest := 0
	for k := range chosen {
		chosen[k] = k * (n - 1) / max(len(chosen)-1, 1)
		if max(chosen[k]-wanted, wanted-chosen[k]) < max(chosen[nearest]-wanted, wanted-chosen[nearest]) {
			nearest = k
		}
	}
	if wanted >= 0 {
		chosen[nearest] = wanted
	}
	return chosen
}
