package published

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/plotting/compare"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// Model is a fit to all the features, with what it takes to fit again to those that are plotted.
type Model struct {
	Fit      *learn.Fitted
	Spec     learn.Spec
	Settings solver.Settings
	Experiment
}

// Boundary returns m in the form that a plot judges. m must take only the plotted columns.
func Boundary(ctx context.Context, m *learn.Model) compare.Model {
	decide := func(points *mat.Dense) ([]float64, error) { return m.Decide(ctx, points) }
	switch {
	case m.Task() == metric.Regression:
		return compare.Regression(decide)
	case len(m.Machines) == 1:
		return compare.Decision(decide)
	default:
		return compare.Classifier(func(points *mat.Dense) ([]int, error) { return m.Classify(ctx, points) })
	}
}

// Judge compares a model with the picture. The judgement is nil if there is no plot or no model.
func (p *Picture) Judge(ctx context.Context, m Model) (*result.PictureClaim, *compare.Judgement, error) {
	claim := &result.PictureClaim{File: filepath.Base(p.spec.Image.File)} // a result holds no paths
	if p.Plot == nil {
		claim.Finding = result.Finding{Verdict: result.Undecided, Note: p.spec.Spell(p.Obstacle)}
		claim.Reason = p.reason
		return claim, nil, nil
	}
	p.describePlot(claim)
	fit, err := p.fitToPlotted(ctx, m)
	if err != nil {
		return nil, nil, err
	}
	if !fit.Solved() {
		claim.Finding = finding(false, noModel, p.spec.Image.KnownMismatch)
		return claim, nil, nil
	}
	judgement, err := p.judgeFit(ctx, fit.Model)
	if err != nil {
		return nil, nil, err
	}
	p.describeJudgement(claim, judgement)
	return claim, judgement, nil
}

// mostMachines is the most two-class boundaries that a figure shows side by side.
const mostMachines = 6

// judgeFit compares a model of the plotted columns with the plot. For several classes, the picture may show
// the borders between the predicted classes, or the whole boundary of each two-class machine.
func (p *Picture) judgeFit(ctx context.Context, m *learn.Model) (*compare.Judgement, error) {
	borders, err := p.Plot.Judge(Boundary(ctx, m))
	if err != nil || borders.Verdict == compare.Match || len(m.Machines) == 1 || len(m.Machines) > mostMachines {
		return borders, err
	}
	// The product of the machines' values is zero on all their boundaries.
	whole, err := p.Plot.Judge(compare.Decision(func(points *mat.Dense) ([]float64, error) {
		values, err := m.DecideAll(ctx, points)
		if err != nil {
			return nil, err
		}
		rows, _ := values.Dims()
		products := make([]float64, rows)
		for i := range products {
			products[i] = floats.Prod(values.RawRowView(i))
		}
		return products, nil
	}))
	if err != nil || whole.Verdict == compare.Match {
		return whole, err
	}
	return borders, nil
}

// fitToPlotted fits the model again if the plot leaves out some features, as a boundary can be drawn in no other way.
func (p *Picture) fitToPlotted(ctx context.Context, m Model) (*learn.Fitted, error) {
	if !p.Partial() {
		return m.Fit, nil
	}
	m.Spec.Probability = false
	m.Settings.Progress = nil
	return m.Spec.Fit(ctx, p.Train, m.Settings)
}

func (p *Picture) describePlot(claim *result.PictureClaim) {
	frame := p.Plot.Frame()
	claim.Frame = [4]float64{frame.Left, frame.Right, frame.Bottom, frame.Top}
	claim.Panel, claim.TolerancePixels = p.Plot.Panel(), p.Plot.Tolerance()
	for i, a := range p.Plot.Calibration() {
		claim.Calibration[i] = [4]float64{a.Pixel.X, a.Pixel.Y, a.Data.X, a.Data.Y}
	}
	if !p.Partial() {
		return
	}
	var names []string
	for k, column := range p.Columns {
		name := fmt.Sprintf("feature %d", column+1)
		if p.Train.Features != nil && p.Train.Features[k].Name != "" {
			name = p.Train.Features[k].Name
		}
		names = append(names, name)
	}
	claim.Features = &names
}

func (p *Picture) describeJudgement(claim *result.PictureClaim, j *compare.Judgement) {
	claim.Reason = string(j.Reason)
	claim.Finding = finding(j.Verdict == compare.Match, j.Note, p.spec.Image.KnownMismatch)
	if j.Verdict == compare.Undecided {
		note := fault.Notef("%s. %s", j.Note, p.advice(j.Reason))
		claim.Finding = result.Finding{Verdict: result.Undecided, Note: p.spec.Spell(note)}
	}
	if claim.Features != nil {
		const only = "the picture shows %s, so the model is taken to use no other feature, and was fitted again for it"
		claim.Note = strings.TrimSuffix(fmt.Sprintf(only, strings.Join(*claim.Features, " and "))+"; "+claim.Note, "; ")
	}
	if !math.IsInf(j.Pixels, 0) && j.Reason != compare.NoBoundary && j.Reason != compare.Covered {
		claim.DistancePixels, claim.DistanceData = &j.Pixels, &j.Distance
	}
	claim.CellPixels = [2]float64{j.Cell.X, j.Cell.Y}
	if line := j.Line; line != nil && line.Vertical {
		claim.VerticalAt = &line.Intercept
	} else if line != nil {
		claim.Slope, claim.Intercept = &line.Slope, &line.Intercept
	}
}

// advice says what would settle an undecided verdict.
func (p *Picture) advice(reason compare.Reason) fault.Note {
	switch {
	case reason == compare.NoBoundary && p.spec.Image.Options.Color != "":
		return fault.Notef("Check %s, or leave it out", colorField)
	case reason == compare.NoBoundary:
		return fault.Notef("Check %s or, if a line is drawn, set %s and %s", panelField, axesField, colorField)
	case reason == compare.Covered:
		return fault.Notef("Use a larger copy of the picture, or set %s and %s", axesField, colorField)
	case reason == compare.Borderline:
		return fault.Notef("See %s, and set %s if that is near enough", OverlayFile, toleranceField)
	default:
		return fault.Notef("See %s, and set %s, or %s for what is not the boundary",
			OverlayFile, colorField, ignoreField)
	}
}
