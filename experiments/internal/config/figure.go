package config

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/figure"
	"github.com/svmlab/svmlab/internal/suggest"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// Limits on figures, well above real use.
const (
	maxPanels     = 36
	maxPictures   = 20
	maxInches     = 40
	maxDPI        = 1200
	maxMegapixels = 100
	maxFontSize   = 72
	maxLineWidth  = 20
)

// Figure is the main picture, any further ones, and how they are saved.
type Figure struct {
	// None is set by `figure: none`.
	None    bool `yaml:"-"`
	Picture `yaml:",inline"`
	Formats []figure.Format    `yaml:"formats" enum:"png,svg,pdf" doc:"The files to write, from png, svg and pdf; the default is png and svg."`
	DPI     int                `yaml:"dpi" range:"positive" doc:"Pixels per inch of a PNG; the default is 300."`
	Font    string             `yaml:"font" doc:"A TrueType or OpenType file, looked for like data.file, for text that the built-in font lacks."`
	Extra   map[string]Picture `yaml:"extra" doc:"Further pictures by name, each saved as figure-NAME; they share formats, dpi, font, font_size, colors, markers and line_width with the main one."`
	Sweep   *Layout            `yaml:"sweep" doc:"The labels and limits of a sweep's chart, and any title, size or theme that differs from the main picture's."`
}

// Layout is what every picture has, whatever it shows.
type Layout struct {
	Title     *string   `yaml:"title" doc:"The heading; the default is the experiment's title, or none in the article style. Any text may hold mathematics, such as $x_1$."`
	XLabel    string    `yaml:"xlabel" doc:"The label of the horizontal axis; the default is the column's name."`
	YLabel    string    `yaml:"ylabel" doc:"The label of the vertical axis; the default is the column's name."`
	XLim      []float64 `yaml:"xlim" doc:"The ends of the horizontal axis; the default fits the data."`
	YLim      []float64 `yaml:"ylim" doc:"The ends of the vertical axis; the default fits the data."`
	Size      []float64 `yaml:"size" doc:"Width and height in inches; the default fits the content."`
	FontSize  float64   `yaml:"font_size" range:"positive" doc:"The size of all text in points, whatever the size of the picture."`
	Colors    []string  `yaml:"colors" doc:"The colour of each class or curve in turn: a CSS name, or hexadecimal such as '#0072b2'."`
	Markers   []string  `yaml:"markers" enum:"circle,triangle,square,diamond,triangle-down,star,plus,cross,o,^,s,d,D,v,*,+,x" doc:"The symbol of each class or curve in turn, by name or by its letter in MATLAB and matplotlib."`
	LineWidth float64   `yaml:"line_width" range:"positive" doc:"The width of the boundary in points; other lines keep their proportion to it."`
}

// Picture is what one picture shows.
type Picture struct {
	Kind         figure.Kind `yaml:"kind" enum:"model,roc,precision-recall,confusion,predictions,learning-curve,convergence" doc:"What to draw: the model (the default), its scores, or the solver's convergence."`
	Style        string      `yaml:"style" enum:"annotated,article" doc:"annotated (the default), or article for the look of a MATLAB plot."`
	Layout       `yaml:",inline"`
	BoundaryXLim []float64              `yaml:"boundary_xlim" doc:"The horizontal range over which the boundary is drawn; the default is the whole axis."`
	Aspect       string                 `yaml:"aspect" enum:"auto,equal,free" doc:"equal for one scale on both axes, free to fill the frame, or auto (the default)."`
	Show         []figure.Layer         `yaml:"show" enum:"boundary,regions,margins,support_vectors,errors,test_rows,legend,numbers,letters,row_numbers,margin_arrow,w,slack,candidates" doc:"Layers to add: row_numbers, margin_arrow, w, slack, candidates, or those that the article style leaves out."`
	Hide         []figure.Layer         `yaml:"hide" enum:"boundary,regions,margins,support_vectors,errors,test_rows,legend,numbers,letters,row_numbers,margin_arrow,w,slack,candidates" doc:"Layers to leave out: boundary, regions, margins, support_vectors, errors, test_rows, legend, numbers, letters."`
	PointsOnly   bool                   `yaml:"points_only" doc:"Whether to draw the data with nothing of the model."`
	Lines        [][]float64            `yaml:"lines" doc:"Other lines to draw, each as [w1, w2, b]."`
	Panels       map[string][]yaml.Node `yaml:"panels" doc:"Values of C, nu, kernel or a dotted key such as kernel.gamma, each solved and drawn in a panel of its own."`
	Columns      int                    `yaml:"columns" range:"positive" doc:"Panels in a row; the default depends on their number."`
	FeatureMap   []string               `yaml:"feature_map" doc:"Two polynomials in x1 and x2, such as [x1^2, x2^2], whose plane is drawn beside the input space."`
	Score        string                 `yaml:"score" doc:"What a learning curve measures, such as f1 or r2; the default is accuracy, mse or outlier_rate."`
}

// UnmarshalYAML accepts the word none or a mapping.
func (f *Figure) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode && node.Value == "none" {
		*f = Figure{None: true}
		return nil
	}
	if node.Kind != yaml.MappingNode {
		return expected("none, or a mapping such as {style: article}", node)
	}
	type mapping Figure
	return node.Decode((*mapping)(f))
}

// pictures returns every picture by its dotted key.
func (f *Figure) pictures() map[string]Picture {
	all := map[string]Picture{"figure": f.Picture}
	for name, picture := range f.Extra {
		all["figure.extra."+name] = picture
	}
	return all
}

func (f *Figure) resolution() int { return cmp.Or(f.DPI, 300) }

func (f *Figure) validate() error {
	if f.Formats != nil && len(f.Formats) == 0 {
		return keyErrorf("figure.formats", "is empty: write `figure: none` for no pictures")
	}
	if f.DPI != 0 && (f.DPI < 30 || f.DPI > maxDPI) {
		return keyErrorf("figure.dpi", "must be from 30 to %d, not %d", maxDPI, f.DPI)
	}
	if len(f.Extra) > maxPictures {
		return keyErrorf("figure.extra", "has %d pictures; the limit is %d", len(f.Extra), maxPictures)
	}
	for _, name := range slices.Sorted(maps.Keys(f.Extra)) {
		if name == "" || len(name) > 60 || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
			return keyErrorf("figure.extra."+name, "becomes a file name: use up to 60 of a-z, 0-9, - and _")
		}
	}
	pictures := f.pictures()
	for _, key := range slices.Sorted(maps.Keys(pictures)) {
		p := pictures[key]
		err := cmp.Or(
			p.validateAt(key, f.resolution()), p.validateKind(key), p.validateLines(key), p.validatePanels(key),
			p.validateFeatureMap(key+".feature_map"),
		)
		if err != nil {
			return err
		}
	}
	if f.Sweep != nil {
		return f.Sweep.validateAt("figure.sweep", f.resolution())
	}
	return nil
}

func (l *Layout) validateAt(key string, dpi int) error {
	switch {
	case l.Size != nil && (len(l.Size) != 2 || !(slices.Min(l.Size) >= 1 && slices.Max(l.Size) <= maxInches)):
		return keyErrorf(key+".size", "must be [width, height] in inches, each from 1 to %d", maxInches)
	case l.Size != nil && l.Size[0]*l.Size[1]*float64(dpi*dpi) > maxMegapixels*1e6:
		return keyErrorf(key+".size", "is over %d million pixels at %d DPI: lower the size or figure.dpi",
			maxMegapixels, dpi)
	case l.FontSize != 0 && (l.FontSize < 3 || l.FontSize > maxFontSize):
		return keyErrorf(key+".font_size", "must be from 3 to %d points, not %g", maxFontSize, l.FontSize)
	case l.LineWidth > maxLineWidth:
		return keyErrorf(key+".line_width", "must be at most %d points, not %g", maxLineWidth, l.LineWidth)
	}
	for _, name := range l.Colors {
		if _, err := parseColor(name); err != nil {
			return keyErrorf(key+".colors", "%v", err)
		}
	}
	return cmp.Or(checkLimits(key+".xlim", l.XLim), checkLimits(key+".ylim", l.YLim))
}

// validateKind refuses the keys that the picture's kind would ignore.
func (p *Picture) validateKind(key string) error {
	isOfModel := p.Kind == "" || p.Kind == figure.Model
	ofModel := map[string]bool{
		"boundary_xlim": p.BoundaryXLim != nil, "points_only": p.PointsOnly, "lines": p.Lines != nil,
		"feature_map": p.FeatureMap != nil,
	}
	for _, name := range slices.Sorted(maps.Keys(ofModel)) {
		if ofModel[name] && !isOfModel {
			return keyErrorf(key+"."+name, "is for a picture of the model, and the kind is %s", p.Kind)
		}
	}
	var metrics []string
	for _, m := range metric.All() {
		metrics = append(metrics, m.Name)
	}
	switch {
	case p.Score == "":
	case p.Kind != figure.LearningCurve:
		return keyErrorf(key+".score", "is for the kind %s", figure.LearningCurve)
	case !slices.Contains(metrics, p.Score):
		return keyErrorf(key+".score", "unknown score %s; %s", fault.Quote(p.Score), suggest.Advice(p.Score, metrics))
	}
	return nil
}

// validateFigureTask refuses, before any solving, a picture that the model cannot have.
func (c *Config) validateFigureTask() error {
	pictures := c.Figure.pictures()
	for _, key := range slices.Sorted(maps.Keys(pictures)) {
		p := pictures[key]
		if task := p.Kind.Task(); task != "" && task != c.Task() {
			return keyErrorf(key+".kind", "%s is a picture of a %s, and the model is %s", p.Kind, task, c.Model)
		}
		if m, named := metric.Named(p.Score); named && m.Task != c.Task() {
			return keyErrorf(key+".score", "%s is a score of a %s, and the model is %s", p.Score, m.Task, c.Model)
		}
	}
	return nil
}

func (p *Picture) validateLines(key string) error {
	for _, line := range p.Lines {
		if len(line) != 3 || line[0] == 0 && line[1] == 0 {
			return keyErrorf(key+".lines", "must be a list of [w1, w2, b], with w1 or w2 not 0")
		}
	}
	return checkLimits(key+".boundary_xlim", p.BoundaryXLim)
}

func (p *Picture) validateFeatureMap(key string) error {
	switch {
	case p.FeatureMap == nil:
		return nil
	case len(p.FeatureMap) != 2:
		return keyErrorf(key, "must be two polynomials, such as [x1^2, x2^2]")
	case len(p.Panels) > 0:
		return keyErrorf(key, "cannot be given with panels: move one of them to figure.extra")
	}
	for _, text := range p.FeatureMap {
		if _, err := figure.ParsePolynomial(text); err != nil {
			return keyErrorf(key, "%v", err)
		}
	}
	return nil
}

func checkLimits(key string, limits []float64) error {
	switch {
	case limits == nil:
	case len(limits) != 2 || !(limits[0] < limits[1]):
		return keyErrorf(key, "must be [low, high], with low below high")
	case math.IsInf(limits[1]-limits[0], 0):
		return keyErrorf(key, "spans too wide a range to draw")
	}
	return nil
}
