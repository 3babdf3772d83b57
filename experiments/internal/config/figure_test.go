package config

import (
	"strings"
	"testing"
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
