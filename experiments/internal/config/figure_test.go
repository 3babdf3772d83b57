package config

import (
	"image/color"
	"reflect"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/plotting"
)

func TestFigureFaults(t *testing.T) {
	for section, want := range map[string]string{
		"off":                               "none, or a mapping",
		"{style: artcle}":                   `"article"`,
		"{show: [slak]}":                    `"slack"`,
		"{formats: []}":                     "figure: none",
		"{size: [1e6, 4]}":                  "from 1 to 40",
		"{size: [40, 40], dpi: 1200}":       "million pixels",
		"{dpi: 100000}":                     "from 30 to 1200",
		"{xlim: [4, -4]}":                   "low below high",
		"{lines: [[0, 0, 1]]}":              "[w1, w2, b]",
		"{panels: {title: [a]}}":            "cannot vary",
		"{panels: {C: []}}":                 "0 panels",
		"{feature_map: [x1, x3]}":           "not a polynomial",
		"{font_size: 500}":                  "from 3 to 72",
		"{colors: [blu]}":                   `"blue"`,
		"{colors: ['#12345']}":              "#12345",
		"{markers: [circel]}":               `"circle"`,
		"{kind: roc, lines: [[1, 1, 0]]}":   "the kind is roc",
		"{kind: predictions}":               "a picture of a regression",
		"{score: f1}":                       "learning-curve",
		"{kind: learning-curve, score: r2}": "a score of a regression",
		"{sweep: {size: [0, 1]}}":           "figure.sweep.size",
		"{extra: {../up: {}}}":              "file name",
		"{extra: {a: {ylim: []}}}":          "figure.extra.a.ylim",
		"{panels: {C: [" + strings.Repeat("1,", 37) + "]}}": "37 panels",
	} {
		_, err := Parse("a.yaml", []byte("data: {file: a.txt}\nfigure: "+section))
		if err == nil || !strings.HasPrefix(err.Error(), "a.yaml:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("figure: %s gives %v, want line 2 and %q", section, err, want)
		}
	}
}

func TestExtraPicturesShareTheTheme(t *testing.T) {
	cfg, err := Parse("a.yaml", []byte(`data: {file: a.txt}
figure:
  {size: [3, 2], font_size: 8, colors: [Navy, '#0f8'], markers: [s, triangle-down], extra: {a: {line_width: 2}}}`))
	if err != nil {
		t.Fatal(err)
	}
	spec, err := cfg.FigureSpec(nil)
	want := plotting.Theme{
		FontSize: 8, LineWidth: 2, Markers: []plotting.Shape{plotting.Square, plotting.TriangleDown},
		Colors: []color.Color{color.RGBA{B: 0x80, A: 0xff}, color.RGBA{G: 0xff, B: 0x88, A: 0xff}},
	}
	if extra := spec.Extra["a"]; err != nil || !reflect.DeepEqual(extra.Theme, want) || extra.Width != 0 {
		t.Errorf("got %+v (%v), want the theme %+v and no size", extra, err, want)
	}
}

func TestOverrideThatPanelsHideIsReported(t *testing.T) {
	cfg, err := Parse("a.yaml", []byte("data: a.txt\nC: 2\nfigure: {panels: {C: [1, 9], kernel: [linear, rbf]}}"))
	if err != nil || cfg.HiddenByPanels() != nil {
		t.Fatal(err, cfg.HiddenByPanels())
	}
	for _, c := range []struct {
		key, value string
		notes      int
	}{{"C", "5", 1}, {"kernel.type", "rbf", 1}, {"title", "C", 0}, {"figure.panels.C", "[3, 4]", 0}} {
		changed, err := cfg.With(c.key, c.value)
		if err != nil || len(changed.HiddenByPanels()) != c.notes {
			t.Errorf("%s=%s gives %v (%v), want %d notes", c.key, c.value, changed.HiddenByPanels(), err, c.notes)
		}
	}
}
