package config

import (
	"strings"
	"testing"
)

func TestFigureFaults(t *testing.T) {
	for section, want := range map[string]string{
		"off":                         "none, or a mapping",
		"{style: artcle}":             `"article"`,
		"{show: [slak]}":              `"slack"`,
		"{formats: []}":               "figure: none",
		"{size: [1e6, 4]}":            "from 1 to 40",
		"{size: [40, 40], dpi: 1200}": "million pixels",
		"{dpi: 100000}":               "from 30 to 1200",
		"{xlim: [4, -4]}":             "low below high",
		"{lines: [[0, 0, 1]]}":        "[w1, w2, b]",
		"{panels: {title: [a]}}":      "cannot vary",
		"{panels: {C: []}}":           "0 panels",
		"{feature_map: [x1, x3]}":     "not a polynomial",
		"{extra: {../up: {}}}":        "file name",
		"{extra: {a: {ylim: []}}}":    "figure.extra.a.ylim",
		"{panels: {C: [" + strings.Repeat("1,", 37) + "]}}": "37 panels",
	} {
		_, err := Parse("a.yaml", []byte("data: {file: a.txt}\nfigure: "+section))
		if err == nil || !strings.HasPrefix(err.Error(), "a.yaml:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("figure: %s gives %v, want line 2 and %q", section, err, want)
		}
	}
}

func TestPolynomialsAtTwoAndThree(t *testing.T) {
	for text, want := range map[string]float64{
		"x1": 2, "x1^2 + x2^2": 13, "-x1*x2": -6, "1.5*x1*x1 - x2 - 1": 2, "5e-1*x1 + 1e+1": 11, "-x1^2": -4,
	} {
		if p, err := ParsePolynomial(text); err != nil || p.At(2, 3) != want {
			t.Errorf("%s is %g (%v), want %g", text, p.At(2, 3), err, want)
		}
	}
	for _, text := range []string{"", "x", "x1^", "x1^-1", "x1 x2", "x1 +", "(x1)", "nan", "x1*-2", "x1^0.5"} {
		if _, err := ParsePolynomial(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
