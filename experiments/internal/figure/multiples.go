package figure

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/plotting"
)

// multiplesAcross is the number of panels along each side of the largest sheet of small multiples.
const multiplesAcross = 4

// addMultiples draws the boundary of each setting side by side, if the data has two features and stays the same.
func (a *album) addMultiples(ctx context.Context, s Sweep, scales []scale) error {
	changesData := slices.ContainsFunc(s.Keys, func(key string) bool { return strings.HasPrefix(key, "data") && key != "data.scale" })
	chosen, columns := s.multiples(scales)
	if _, features := a.Train.X.Dims(); features != 2 || changesData || len(chosen) < 2 {
		return nil
	}
	main := a.Config.Figure.Picture
	p := picture{&config.Picture{
		XLabel: main.XLabel, YLabel: main.YLabel, XLim: main.XLim, YLim: main.YLim, Aspect: main.Aspect, Columns: columns,
		Hide: []config.Layer{config.LayerSupportVectors, config.LayerErrors},
	}, a, "sweep"}
	figure := p.blank()
	if figure.Note = s.bestNote(); len(chosen) < len(s.Trials) {
		figure.Note += fmt.Sprintf("\nThe boundaries of %d of the settings are shown.", len(chosen))
	}
	for _, index := range chosen {
		panel, err := p.multiple(ctx, s, index)
		if err != nil {
			return err
		}
		figure.Panels = append(figure.Panels, panel)
	}
	return a.save(ctx, "sweep-panels", "sweep", figure)
}

func (p picture) multiple(ctx context.Context, s Sweep, index int) (plotting.Panel, error) {
	trial := s.Trials[index]
	fit, err := p.refit(ctx, trial.Config, p.Train)
	if err != nil && (isScore(trial.Scores[0]) || ctx.Err() != nil) {
		return nil, err
	}
	panel := plotting.Scatter{Axes: p.axes("", "")} // the table says why a setting failed; it keeps its place here
	if err == nil {
		panel = p.plane(ctx, fit)
	}
	panel.Title, panel.Caption = s.trialName(trial), []string{s.scorePhrase(trial)}
	if index == s.Best {
		panel.Title += " (best)"
	}
	return panel, nil
}

// multiples chooses the trials to draw, always with the best, and the columns that keep a grid's rows whole.
func (s Sweep) multiples(scales []scale) (chosen []int, columns int) {
	for index, trial := range s.Trials {
		if trial.Config != nil {
			chosen = append(chosen, index)
		}
	}
	if len(scales) != 2 || len(scales[0].values)*len(scales[1].values) != len(s.Trials) {
		return dataset.Pick(chosen, spread(len(chosen), multiplesAcross*multiplesAcross, slices.Index(chosen, s.Best))), 0
	}
	// The panels lie as the cells of the heat map do.
	x, y, best := scales[0], scales[1], s.Trials[s.Best]
	across, up := spread(len(x.values), multiplesAcross, x.index(best)), spread(len(y.values), multiplesAcross, y.index(best))
	chosen = slices.DeleteFunc(chosen, func(index int) bool {
		return !slices.Contains(across, x.index(s.Trials[index])) || !slices.Contains(up, y.index(s.Trials[index]))
	})
	place := func(index int) int { return x.index(s.Trials[index]) - len(x.values)*y.index(s.Trials[index]) }
	slices.SortFunc(chosen, func(a, b int) int { return place(a) - place(b) })
	return chosen, len(across)
}

// spread returns at most the given number of the indices 0 to n−1, evenly spaced but for the one moved to wanted.
func spread(n, most, wanted int) []int {
	indices := make([]int, min(n, most))
	nearest := 0
	for k := range indices {
		indices[k] = k * (n - 1) / max(len(indices)-1, 1)
		if max(indices[k]-wanted, wanted-indices[k]) < max(indices[nearest]-wanted, wanted-indices[nearest]) {
			nearest = k
		}
	}
	if wanted >= 0 {
		indices[nearest] = wanted
	}
	return indices
}
