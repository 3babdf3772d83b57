package config

import (
	"strings"
	"testing"
)

func parseSweep(sweep string) (*Config, error) {
	return Parse("s.yaml", []byte("data: x.csv\nsweep: "+sweep))
}

func TestSweepValues(t *testing.T) {
	for sweep, want := range map[string]string{
		"{C: [0.10, inf]}":                     "0.10 inf",
		"{C: {log2: [-5, 1], step: 2}}":        "0.03125 0.125 0.5 2",
		"{C: {log2: [3, -2], step: 2}}":        "8 2 0.5",
		"{C: {log2: [3, -2], step: -2}}":       "8 2 0.5",
		"{C: {log10: [-2, 1]}}":                "0.01 0.1 1 10",
		"{C: {log10: [0, 0.3], step: 0.1}}":    "1 1.25892541179 1.58489319246 1.99526231497",
		"{C: {log10: [2, 2]}}":                 "100",
		"{kernel: [{type: rbf}, null]}":        "{type: rbf} null",
		"{paired: [{C: 1, title: a}, {C: 2}]}": "1 a 2",
	} {
		cfg, err := parseSweep(sweep)
		if err != nil {
			t.Errorf("%s: %v", sweep, err)
			continue
		}
		var got []string
		for _, step := range cfg.Sweep.Axes[0].Steps {
			for _, o := range step {
				got = append(got, o.Text())
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %q, want %s", sweep, got, want)
		}
	}
}

func TestSweepErrors(t *testing.T) {
	for sweep, want := range map[string]string{
		"{}":                            "give a key",
		"[1, 2]":                        "a mapping from keys",
		"{C: 1}":                        "a list of one or more",
		"{C: []}":                       "a list of one or more",
		"{C: {from: 1, to: 2}}":         "log2",
		"{C: {log2: [1, 2], stpe: 1}}":  "log2",
		"{C: {log2: [1, 2], step: 0}}":  "at most",
		"{C: {log2: [1, .inf]}}":        "finite",
		"{C: [1], paired: [{C: 2}]}":    "also among",
		"{C: [1], rank_by: cv_accracy}": "cv_accuracy",
		"{sweep.C: [[1]]}":              "cannot change itself",
	} {
		if _, err := parseSweep(sweep); err == nil ||
			!strings.HasPrefix(err.Error(), "s.yaml:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q on line 2", sweep, err, want)
		}
	}
}
