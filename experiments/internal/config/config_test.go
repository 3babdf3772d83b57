package config

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
)

func mustParse(t *testing.T, text string) *Config {
	t.Helper()
	c, err := Parse("c.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestFormsOfOneConfig(t *testing.T) {
	const clean = "data:\n  file: d.csv\nkernel:\n  type: rbf\n  gamma: 0.25\nC: 1000\n"
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean":     clean,
		"BOM, CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":        strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":    utf16,
		"markers":   "---\n" + clean + "---\n",
		"JSON": "{\n\t\"data\": {\"file\": \"d.csv\"},\n" +
			"\t\"kernel\": {\"type\": \"rbf\", \"gamma\": 2.5e-1},\n\t\"C\":1e3\n}",
		"quoted":  "data: d.csv\nkernel: {type: rbf, gamma: '0.25'}\nC: \"1000\"",
		"sigma":   "data: d.csv\nkernel: {type: rbf, sigma: 2}\nC: 1_000\nsolver:\n",
		"default": "data: d.csv\nkernel: rbf\nC: 1e3",
		"merge keys": "data: d.csv\nkernel: {<<: {type: rbf, gamma: 9}, gamma: .25}\n" +
			"solver: {max_iterations: &n 1e3}\nC: *n",
	} {
		t.Run(name, func(t *testing.T) {
			c := mustParse(t, text)
			if k := resolvedKernel(t, c); c.Data.File != "d.csv" || c.Data.Scale != ScaleNone ||
				c.C != (Bound{Value: 1000}) || k != (kernel.Kernel{Type: kernel.RBF, Gamma: 0.25}) {
				t.Errorf("got %+v, C = %v, %v", c.Data, c.C, k)
			}
		})
	}
}

func TestDefaultsAndBounds(t *testing.T) {
	c := mustParse(t, "data: d\nkernel: polynomial\ncross_validation: {seed: 0}")
	if k := resolvedKernel(t, c); c.C.Value != 1 || c.CrossValidation.Folds.Count != 5 ||
		*c.CrossValidation.Seed != 0 || k != (kernel.Kernel{Type: kernel.Polynomial, Gamma: 1, Coef0: 1, Degree: 3}) {
		t.Errorf("got C = %v, %v, %v", c.C, c.CrossValidation, k)
	}
	hard := Bound{Value: math.Inf(1)}
	for text, want := range map[string]Bound{
		"inf": hard, ".inf": hard, "Inf": hard, "max_alpha": {Rule: MaxAlpha}, "mean_alpha": {Rule: MeanAlpha},
	} {
		if got := mustParse(t, "data: d\nC: "+text).C; got != want {
			t.Errorf("C: %s gave %v", text, got)
		}
	}
}

func TestFaultsHaveFileAndLine(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("\na%d: &a%d [%s]", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	for _, test := range []struct {
		text string // follows a first line "data:" and a second "  file: d"
		line int
		want string
	}{
		{"kernal: rbf", 3, `did you mean "kernel"`},
		{"c: 1", 3, `did you mean "C"`},
		{"kernel:\n  type: rbf\n  gama: 1", 5, `did you mean "gamma"`},
		{"solver: {tol: 1}", 3, `did you mean "tolerance"`},
		{"gamma: 1", 3, "kernel.gamma"},
		{"figure:\n  extra:\n    a: {xlims: [0, 1]}", 5, `did you mean "xlim"`},
		{"published:\n  values:\n    b: {valu: 1}", 5, `did you mean "value"`},
		{"kernel: poly", 3, `did you mean "polynomial"`},
		{"C: 1\nC: 2", 4, "twice"},
		{"C: 0", 3, "positive"},
		{"C: -1", 3, "positive"},
		{"C: .nan", 3, "positive"},
		{"C:", 3, "no value"},
		{"C: [1, 2]", 3, "sweep"},
		{"C: 0,5", 3, "decimal point"},
		{"kernel: {type: rbf, gamma: 0,5}", 3, "decimal point"},
		{"kernel:\n  type: rbf\n  gamma: 1\n  sigma: 1", 6, "not both"},
		{"kernel: {gamma: 1}", 3, "linear kernel does not use"},
		{"kernel: {type: polynomial, degree: 2.5}", 3, "whole number"},
		{"kernel: {type: rbf, sigma: 1e-200}", 3, "sigma"},
		{"kernel: “rbf”", 3, "curly quotes"},
		{"\tscale: none", 3, "tab"},
		{"  url: https://example.invalid/d", 3, "sha256"},
		{"  points: [[1, 1]]", 3, "not both"},
		{"  split: 25", 3, "between 0 and 1"},
		{"  features: [0]", 3, "from 1"},
		{"  encoding: klingon", 3, "unknown encoding"},
		{"  test: {file: ../t, url: 'https://example.invalid/t', sha256: " + strings.Repeat("a", 64) + "}",
			3, "inside"},
		{"class_weights: {a: 0}", 3, "positive weight"},
		{"cross_validation: 1", 3, "at least 2"},
		{"title: caf\xe9", 3, "UTF-8"},
		{"---\ndata: e", 3, "second YAML document"},
		{"title: &a [*a]", 3, "aliases"},
		{bomb, 3, "aliases"},
		{strings.Repeat("#", maxBytes), 0, "at most"},
	} {
		_, err := Parse("c.yaml", []byte("data:\n  file: d\n"+test.text))
		fault, ok := errors.AsType[*Error](err)
		if !ok || fault.File != "c.yaml" || fault.Line != test.line || !strings.Contains(fault.Message, test.want) {
			t.Errorf("%.50q: got %v; want line %d and %q", test.text, err, test.line, test.want)
		}
	}
}

func TestWith(t *testing.T) {
	const text = "data: d\nkernel: {type: rbf, sigma: 2}\nC: 3"
	c := mustParse(t, text)
	for _, test := range []struct{ key, value, section, want string }{
		{"kernel.gamma", "5", "kernel", `{"type": "rbf", "gamma": 5}`},
		{"kernel.type", "linear", "kernel", `{"type": "linear"}`},
		{"kernel", "sigmoid", "kernel", `"sigmoid"`},
		{"data.scale", "minmax", "data", `{"file": "d", "scale": "minmax"}`},
		{"solver.tolerance", "1e-3", "solver", `{"tolerance": 1e-3}`},
		{"C", "null", "C", ""},
	} {
		changed, err := c.With(test.key, test.value)
		if err != nil {
			t.Errorf("%s=%s: %v", test.key, test.value, err)
		} else if got := changed.Canonical(test.section); got != test.want {
			t.Errorf("%s=%s gave %s", test.key, test.value, got)
		}
	}
	for key, value := range map[string]string{"C": "-1", "kernel.gama": "1", "C.x": "1", "title": "[", "": "1"} {
		if _, err := c.With(key, value); err == nil {
			t.Errorf("%s=%s was accepted", key, value)
		}
	}
	if c.Canonical("") != mustParse(t, text).Canonical("") {
		t.Error("With changed the original")
	}
}

func TestFind(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"one/b.yaml", "one/a.YML", "one/._a.yaml", "one/notes.txt", "two/B.yaml"} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, nil, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	if files, err := Find("one", "one/b.yaml"); err != nil ||
		len(files) != 2 || files[0].Name() != "a" || files[1].Name() != "b" {
		t.Errorf("got %v, %v", files, err)
	}
	if _, err := Find("one", "two"); err == nil || !strings.Contains(err.Error(), "same name") {
		t.Errorf("got %v for two configs of one name", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("data: {points: [[1, 2, a]], labels: {a: 1}}\nkernel: &k {type: rbf, sigma: 2}\n"+
		"figure: {panels: {kernel: [*k]}}", "kernel.gamma", "2")
	f.Add("data: d\nsweep: {C: {log2: [0, 3]}}\npublished: {values: {b: [1]}}", "data.split.seed", "{a: [1]}")
	f.Fuzz(func(t *testing.T, text, key, value string) {
		c, err := Parse("c.yaml", []byte(text))
		if err == nil {
			c, err = c.With(key, value)
		}
		if _, located := errors.AsType[*Error](err); err != nil && !located {
			t.Fatalf("%T: %v", err, err)
		}
		if err != nil {
			return
		}
		k, rule := c.Kernel.spec()
		if rule != "" {
			k.Gamma = 1
		}
		if k.Validate() != nil || c.C.Value <= 0 && c.C.Rule == "" {
			t.Fatalf("accepted %v with C = %v", k, c.C)
		}
	})
}

// resolvedKernel fits c to rows of four features.
func resolvedKernel(t *testing.T, c *Config) kernel.Kernel {
	t.Helper()
	x := mat.NewDense(2, 4, []float64{2, 0, 2, 0, -2, 0, -2, 0})
	data := &learn.Data{X: x, Class: []int{0, 1}, Classes: []string{"a", "b"}}
	fit, err := c.Spec().Fit(t.Context(), data, solver.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return fit.Kernel
}
