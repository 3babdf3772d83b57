package config

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Limits on figures, well above real use.
const (
	maxPanels     = 36
	maxPictures   = 20
	maxInches     = 40
	maxDPI        = 1200
	maxMegapixels = 100
)

// Figure is the main picture, any further ones, and how they are saved.
type Figure struct {
	// None is set by `figure: none`.
	None    bool `yaml:"-"`
	Picture `yaml:",inline"`
	Formats []string           `yaml:"formats" enum:"png,svg" doc:"The files to write, from png and svg; the default is both."`
	DPI     int                `yaml:"dpi" range:"positive" doc:"Pixels per inch of a PNG; the default is 300."`
	Font    string             `yaml:"font" doc:"A TrueType or OpenType file, looked for like data.file, for text that the built-in font lacks."`
	Extra   map[string]Picture `yaml:"extra" doc:"Further pictures by name, each saved as figure-NAME; they share only formats, dpi and font with the main one."`
}

// Picture is what one picture shows.
type Picture struct {
	Style        string                 `yaml:"style" enum:"annotated,article" doc:"annotated (the default), or article for the look of a MATLAB plot."`
	Title        *string                `yaml:"title" doc:"The heading; the default is the experiment's title, or none in the article style."`
	XLabel       string                 `yaml:"xlabel" doc:"The label of the horizontal axis; the default is the column's name."`
	YLabel       string                 `yaml:"ylabel" doc:"The label of the vertical axis; the default is the column's name."`
	XLim         []float64              `yaml:"xlim" doc:"The ends of the horizontal axis; the default fits the data."`
	YLim         []float64              `yaml:"ylim" doc:"The ends of the vertical axis; the default fits the data."`
	BoundaryXLim []float64              `yaml:"boundary_xlim" doc:"The horizontal range over which the boundary is drawn; the default is the whole axis."`
	Aspect       string                 `yaml:"aspect" enum:"auto,equal,free" doc:"equal for one scale on both axes, free to fill the frame, or auto (the default)."`
	Size         []float64              `yaml:"size" doc:"Width and height in inches; the default fits the content."`
	Show         []Layer                `yaml:"show" enum:"boundary,regions,margins,support_vectors,errors,legend,numbers,margin_arrow,w,slack,candidates" doc:"Layers to add: margin_arrow, w, slack, candidates, or those that the article style leaves out."`
	Hide         []Layer                `yaml:"hide" enum:"boundary,regions,margins,support_vectors,errors,legend,numbers,margin_arrow,w,slack,candidates" doc:"Layers to leave out: boundary, regions, margins, support_vectors, errors, legend, numbers."`
	PointsOnly   bool                   `yaml:"points_only" doc:"Whether to draw the data with nothing of the model."`
	Lines        [][]float64            `yaml:"lines" doc:"Other lines to draw, each as [w1, w2, b]."`
	Panels       map[string][]yaml.Node `yaml:"panels" doc:"Values of C, kernel or a dotted key such as kernel.gamma, each solved and drawn in a panel of its own."`
	Columns      int                    `yaml:"columns" range:"positive" doc:"Panels in a row; the default depends on their number."`
	FeatureMap   []string               `yaml:"feature_map" doc:"Two polynomials in x1 and x2, such as [x1^2, x2^2], whose plane is drawn beside the input space."`
}

// Layer is a part of a picture that can be shown or hidden.
type Layer string

// The layers.
const (
	LayerBoundary       Layer = "boundary"
	LayerRegions        Layer = "regions"
	LayerMargins        Layer = "margins"
	LayerSupportVectors Layer = "support_vectors"
	LayerErrors         Layer = "errors"
	LayerLegend         Layer = "legend"
	LayerNumbers        Layer = "numbers"
	LayerMarginArrow    Layer = "margin_arrow"
	LayerW              Layer = "w"
	LayerSlack          Layer = "slack"
	LayerCandidates     Layer = "candidates"
)

// GeometryLayers are drawn only on request, and only for a straight boundary.
var GeometryLayers = []Layer{LayerMarginArrow, LayerW, LayerSlack, LayerCandidates}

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

// Resolution returns the pixels per inch of a PNG.
func (f *Figure) Resolution() int { return cmp.Or(f.DPI, 300) }

// IsArticle reports whether the picture is in the article's style.
func (p *Picture) IsArticle() bool { return p.Style == "article" }

// Shows reports whether the picture has the layer.
func (p *Picture) Shows(layer Layer) bool {
	switch {
	case slices.Contains(p.Hide, layer), p.PointsOnly && layer != LayerLegend:
		return false
	case slices.Contains(p.Show, layer):
		return true
	case p.IsArticle():
		return layer == LayerBoundary
	}
	return !slices.Contains(GeometryLayers, layer)
}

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
		key, picture := "figure.extra."+name, f.Extra[name]
		if name == "" || len(name) > 60 || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
			return keyErrorf(key, "becomes a file name: use up to 60 of a-z, 0-9, - and _")
		}
		if err := picture.validateAt(key, f.Resolution()); err != nil {
			return err
		}
	}
	return f.validateAt("figure", f.Resolution())
}

func (p *Picture) validateAt(key string, dpi int) error {
	for _, err := range []error{
		checkLimits(key+".xlim", p.XLim),
		checkLimits(key+".ylim", p.YLim),
		checkLimits(key+".boundary_xlim", p.BoundaryXLim),
		p.validatePanels(key),
		p.validateFeatureMap(key + ".feature_map"),
	} {
		if err != nil {
			return err
		}
	}
	if p.Size != nil && (len(p.Size) != 2 || !(slices.Min(p.Size) >= 1 && slices.Max(p.Size) <= maxInches)) {
		return keyErrorf(key+".size", "must be [width, height] in inches, each from 1 to %d", maxInches)
	}
	if p.Size != nil && p.Size[0]*p.Size[1]*float64(dpi*dpi) > maxMegapixels*1e6 {
		return keyErrorf(key+".size", "is over %d million pixels at %d DPI: lower the size or figure.dpi", maxMegapixels, dpi)
	}
	for _, line := range p.Lines {
		if len(line) != 3 || line[0] == 0 && line[1] == 0 {
			return keyErrorf(key+".lines", "must be a list of [w1, w2, b], with w1 or w2 not 0")
		}
	}
	return nil
}

func (p *Picture) validatePanels(key string) error {
	count := 1
	for _, name := range slices.Sorted(maps.Keys(p.Panels)) {
		section, _, _ := strings.Cut(name, ".")
		if !slices.Contains([]string{"C", "kernel", "solver", "class_weights"}, section) && name != "data.scale" {
			return keyErrorf(key+".panels."+name, "cannot vary between panels: use C, kernel, kernel.KEY, class_weights, data.scale or solver.KEY")
		}
		if count *= len(p.Panels[name]); count == 0 || count > maxPanels {
			return keyErrorf(key+".panels."+name, "makes %d panels; there must be from 1 to %d", count, maxPanels)
		}
	}
	return nil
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
		if _, err := ParsePolynomial(text); err != nil {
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
