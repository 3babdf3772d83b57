package experiments

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/figure"
	"github.com/svmlab/svmlab/experiments/internal/sheet"
	"github.com/svmlab/svmlab/experiments/internal/worked"
	"github.com/svmlab/svmlab/internal/suggest"
	"github.com/svmlab/svmlab/solver"
)

// ExplainOptions are the options of Explain.
type ExplainOptions struct {
	Options
	Format string   // markdown, latex or csv; markdown if empty
	Set    []string // overrides for the config, each as "dotted.key=YAML value"
	// Out, if not empty, is a folder for two figures: the rows with their numbers, and the solver's convergence.
	Out string
}

// Explanation is what Explain did beside writing the worked solution.
type Explanation struct {
	Status   solver.Status // the worst of the machines
	Figures  []string      // the paths written
	Warnings []string      // about the data and the figures
}

// Explain writes to w the worked solution of an experiment: its quadratic program, α, w and b, and the optimality
// condition that each row meets. config is a file or the name of a built-in experiment. A sweep stands for its
// best setting. Classes that are not separable are explained too, and are no error.
func Explain(ctx context.Context, w io.Writer, config string, options ExplainOptions) (*Explanation, error) {
	format, formats := cmp.Or(options.Format, "markdown"), []string{"markdown", "latex", "csv"}
	if !slices.Contains(formats, format) {
		message := fmt.Sprintf("there is no format %q; %s", format, suggest.Advice(format, formats))
		return nil, &InputError{File: "--format", Message: message}
	}
	j, e, err := loadOne(ctx, config, options.Set, options.Options)
	if err != nil {
		return nil, err
	}
	defer j.progress(Progress{Finished: true})
	f, err := j.fitModel(ctx, e, options.Out)
	if err != nil {
		return nil, err
	}
	subject := worked.Subject{
		Title: cmp.Or(f.cfg.Title, j.name), Fit: f.run.Fit,
		Train: f.run.Train, Lines: f.run.Lines, Notes: f.sweepNotes(),
	}
	text, err := worked.Write(ctx, subject, sheet.Format(format))
	if err != nil {
		return nil, err
	}
	var drawn figure.Output
	if options.Out != "" {
		drawn, err = j.drawWorked(ctx, f)
		if err != nil {
			return nil, f.cfg.Explain(err)
		}
	}
	paths, err := saveFigures(options.Out, drawn.Files)
	if err != nil {
		return nil, err
	}
	_, err = io.WriteString(w, text)
	warnings := spell(slices.Concat(f.chosen.data.Warnings, drawn.Warnings))
	return &Explanation{Status: f.run.Fit.Status(), Figures: paths, Warnings: warnings}, err
}

// drawWorked draws the config's main picture with row numbers, and the solver's convergence if there is a solution.
func (j job) drawWorked(ctx context.Context, f *fitted) (figure.Output, error) {
	spec, err := f.chosen.figureSpec()
	if err != nil {
		return figure.Output{}, err
	}
	if spec.Formats == nil {
		return figure.Output{}, f.cfg.Errorf("figure",
			"there are no figures for --out; add --set figure=null to get them")
	}
	plain := figure.Picture{Theme: spec.Main.Theme}
	if kind := cmp.Or(spec.Main.Kind, figure.Model); kind != figure.Model || spec.Main.Panels != nil {
		spec.Main = plain
	}
	spec.Main.PointsOnly, spec.Main.Hide = false, nil
	spec.Main.Show = append(slices.Clone(spec.Main.Show), figure.RowNumbers, figure.Margins, figure.SupportVectors)
	spec.Extra = nil
	if f.run.Fit.Solved() {
		plain.Kind = figure.Convergence
		spec.Extra = map[string]figure.Picture{"convergence": plain}
	}
	return figure.Draw(ctx, spec, j.subject(f))
}
