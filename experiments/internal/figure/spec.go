package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// The sections that describe pictures, and the font. A picture's own settings are parts of its section.
const (
	mainField  fault.Field = "Figure"
	extraField fault.Field = "Figure.Extra"
	sweepField fault.Field = "Figure.Sweep"
	// FontField is the setting that Spec.Font is read from.
	FontField fault.Field = "Figure.Font"
)

// Spec says which pictures to draw and how to save them. The zero Spec draws nothing, as it has no Formats.
type Spec struct {
	Title   string // the experiment's, for pictures that have none of their own
	Main    Picture
	Extra   map[string]Picture
	Sweep   *Picture // a sweep's chart; nil takes the title, labels, size and theme of Main
	Formats []Format
	DPI     int
	Font    []byte
	// Sigma, if not 0, is the σ from which the RBF kernel's γ was worked out. Captions then give σ.
	Sigma float64
}

// Format is a kind of file, and its extension.
type Format string

// The formats.
const (
	PNG Format = "png"
	SVG Format = "svg"
	PDF Format = "pdf"
)

// Kind is what a picture is of.
type Kind string

// The kinds. The zero value is Model.
const (
	Model           Kind = "model"
	ROC             Kind = "roc"
	PrecisionRecall Kind = "precision-recall"
	Confusion       Kind = "confusion"
	Predictions     Kind = "predictions"
	LearningCurve   Kind = "learning-curve"
	Convergence     Kind = "convergence"
)

// Task returns the only task that has pictures of this kind, or "" if all have.
func (k Kind) Task() metric.Task {
	return map[Kind]metric.Task{
		ROC: metric.Classification, PrecisionRecall: metric.Classification, Confusion: metric.Classification,
		Predictions: metric.Regression,
	}[k]
}

// Picture is what one picture shows.
type Picture struct {
	Kind           Kind
	Style          plotting.Style
	Theme          plotting.Theme
	Title          *string
	XLabel, YLabel string
	// Each of the limits is nil, or holds the two ends.
	XLim, YLim, BoundaryXLim []float64
	Aspect                   plotting.Aspect
	Width, Height            vg.Length
	Show, Hide               []Layer
	PointsOnly               bool
	Lines                    []plotting.Line
	Panels                   []Variant
	Columns                  int
	FeatureMap               []Polynomial // nil, or two
	// Score is what a learning curve measures; nil chooses by the task.
	Score *metric.Metric
}

// Variant is the experiment's model with some settings changed.
type Variant struct {
	Spec    learn.Spec
	Sigma   float64 // as in Spec
	Changes []Change
}

// Change is one setting of a Variant, in words for a title.
type Change struct {
	Part        Part
	Name, Value string
}

// Part is a part of a model that a title describes as it was fitted, in place of quoting the setting.
type Part int

// The parts.
const (
	OtherPart Part = iota
	BoundPart
	KernelPart
	FormulationPart
)

// Layer is a part of a picture that can be shown or hidden.
type Layer string

// The layers.
const (
	Boundary       Layer = "boundary"
	Regions        Layer = "regions"
	Margins        Layer = "margins"
	SupportVectors Layer = "support_vectors"
	Errors         Layer = "errors"
	TestRows       Layer = "test_rows"
	Legend         Layer = "legend"
	Numbers        Layer = "numbers"
	Letters        Layer = "letters"
	RowNumbers     Layer = "row_numbers"
	MarginArrow    Layer = "margin_arrow"
	Normal         Layer = "w"
	Slack          Layer = "slack"
	Candidates     Layer = "candidates"
)

// geometryLayers need a straight boundary.
var geometryLayers = []Layer{MarginArrow, Normal, Slack, Candidates}

// shows reports whether the picture has the layer.
func (p *Picture) shows(layer Layer) bool {
	isOfData := slices.Contains([]Layer{Legend, Letters, TestRows, RowNumbers}, layer)
	switch {
	case slices.Contains(p.Hide, layer), p.PointsOnly && !isOfData:
		return false
	case slices.Contains(p.Show, layer):
		return true
	case p.Style == plotting.Article && p.isOfModel():
		return layer == Boundary
	}
	return layer != RowNumbers && !slices.Contains(geometryLayers, layer)
}

func (p *Picture) isOfModel() bool { return p.Kind == "" || p.Kind == Model }

// styleOnly returns a picture with the style and layers of p, for a panel whose axes are not those that p describes.
func (p *Picture) styleOnly() *Picture {
	return &Picture{
		Kind: p.Kind, Style: p.Style, Theme: p.Theme, Aspect: p.Aspect, Show: p.Show, Hide: p.Hide,
		PointsOnly: p.PointsOnly,
	}
}
