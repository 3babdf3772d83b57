// Package figure turns a config, its data and a fit into picture files.
package figure

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver/learn"
)

const maxFontBytes = 256 << 20

// Experiment is what the figures are drawn from.
type Experiment struct {
	Config *config.Config
	Train  *dataset.Set
	// Refit fits an altered config to Train or, for a feature map, to its image.
	Refit func(context.Context, *config.Config, *dataset.Set) (*learn.Fitted, error)
}

// Output holds pictures by file name, such as figure.png, and warnings as whole sentences.
type Output struct {
	Files    map[string][]byte
	Warnings []string
}

// Draw returns figure.png and figure.svg, and figure-NAME for each of figure.extra.
// With `figure: none` it returns no files.
func Draw(ctx context.Context, e Experiment, fit *learn.Fitted) (Output, error) {
	settings := &e.Config.Figure
	if settings.None {
		return Output{}, nil
	}
	a, err := newAlbum(e)
	if err != nil {
		return Output{}, err
	}
	main, err := newSubject(ctx, e.Config, e.Train, fit)
	if err != nil {
		return Output{}, err
	}
	if err := a.add(ctx, "figure", picture{&settings.Picture, a, "figure"}, main); err != nil {
		return Output{}, err
	}
	for _, name := range slices.Sorted(maps.Keys(settings.Extra)) {
		extra := settings.Extra[name]
		if err := a.add(ctx, "figure-"+name, picture{&extra, a, "figure.extra." + name}, main); err != nil {
			return Output{}, err
		}
	}
	return a.Output, nil
}

// album collects the pictures of one experiment.
type album struct {
	Experiment
	Output
	font []byte
}

func newAlbum(e Experiment) (*album, error) {
	a := &album{Experiment: e, Output: Output{Files: map[string][]byte{}}}
	if name := e.Config.Figure.Font; name != "" {
		var err error
		if a.font, err = dataset.ReadFile(e.Config.Source("Figure.Font", config.Source{File: name}), maxFontBytes); err != nil {
			return nil, e.Config.Explain(err)
		}
	}
	return a, nil
}

func (a *album) warnf(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(a.Warnings, warning) {
		a.Warnings = append(a.Warnings, warning)
	}
}

func (a *album) add(ctx context.Context, name string, p picture, s *subject) error {
	figure, err := p.compose(ctx, s)
	if err != nil {
		return err
	}
	return a.save(ctx, name, p.key, figure)
}

// save draws a figure in each format. A figure that cannot be drawn is a fault of the config's key.
func (a *album) save(ctx context.Context, name, key string, figure plotting.Figure) error {
	settings := &a.Config.Figure
	wanted := func(format string) bool { return settings.Formats == nil || slices.Contains(settings.Formats, format) }
	figure.Font = a.font
	drawn, err := figure.Draw()
	if err == nil && wanted("png") {
		a.Files[name+".png"], err = drawn.PNG(settings.Resolution())
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return a.Config.Errorf(key, "%v", err)
	}
	if wanted("svg") {
		a.Files[name+".svg"] = drawn.SVG()
	}
	if missing := drawn.Missing(); len(missing) > 0 && wanted("png") {
		a.warnf("The font cannot draw %s, so the PNG has question marks; set figure.font to a font file that has these characters.",
			config.Quote(string(missing)))
	}
	return nil
}

// refit solves an altered config.
func (a *album) refit(ctx context.Context, cfg *config.Config, set *dataset.Set) (*subject, error) {
	fit, err := a.Refit(ctx, cfg, set)
	if err != nil {
		return nil, err
	}
	return newSubject(ctx, cfg, set, fit)
}
