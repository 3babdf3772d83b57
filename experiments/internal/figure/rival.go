package figure

import (
	"context"

	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// Rival is another model of the experiment's data, such as a solution under audit.
type Rival struct {
	Name  string // for the legend
	Model *learn.Model
}

const optimumName = "the optimum"

// DrawRival returns a picture of the experiment's boundary and a rival's, saved under the given name.
// Where the rows do not fit the axes it places each by its two decision values, and both boundaries are still exact.
// There is no such picture of more than two classes, or without a model, and then it returns no files.
func DrawRival(ctx context.Context, spec Spec, e Experiment, name string, rival Rival) (Output, error) {
	if len(spec.Formats) == 0 || !e.Fit.Solved() {
		return Output{}, nil
	}
	d := newDrawer(spec, e)
	s, err := d.mainSubject(ctx)
	if err != nil || !s.fitsAxes() && !s.hasOneFunction() {
		return Output{}, err
	}
	main := spec.Main
	if !main.isOfModel() {
		main = Picture{Theme: main.Theme, Width: main.Width, Height: main.Height}
	}
	main.Style = plotting.Annotated
	main.PointsOnly = false
	main.Hide = nil
	p := picture{&main, d, mainField}
	scatter, err := p.rivals(ctx, s, rival)
	if err != nil {
		return Output{}, err
	}
	scatter.Caption = s.settings()
	if err := p.save(ctx, name, p.figure(content{panels: []plotting.Panel{scatter}})); err != nil {
		return Output{}, err
	}
	return d.output, nil
}

func (p picture) rivals(ctx context.Context, s *subject, rival Rival) (plotting.Scatter, error) {
	if s.fitsAxes() {
		scatter := p.scatter(ctx, s)
		scatter.BoundaryName = optimumName
		scatter.Comparisons = []plotting.Comparison{{Name: rival.Name, Model: s.onPlane(ctx, rival.Model)}}
		return scatter, nil
	}
	values, err := rival.Model.Decide(ctx, s.train.X)
	if err != nil {
		return plotting.Scatter{}, err
	}
	p = p.plain().without(TestRows)
	axes := p.axes("g(x) of "+optimumName, "g(x) of "+rival.Name)
	scatter := p.rowScatter(s, axes, decisions, func(rowSet) []float64 { return values })
	if s.Task() == metric.Regression {
		scatter.BoundaryName = "the two agree"
		return p.withModel(scatter, plotting.Tube{}, plotting.Boundary), nil
	}
	scatter.BoundaryName = optimumName
	scatter.Comparisons = []plotting.Comparison{{Name: rival.Name, Model: plotting.Line{W: [2]float64{0, 1}}}}
	return p.withModel(scatter, s.alongDecisionAxis(), levelLayers), nil
}
