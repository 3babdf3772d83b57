package audit

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/modelfile"
)

// Limits on a solution, well above real use.
const (
	maxBytes     = 2 << 30
	maxMagnitude = 1e100
)

// Solution is another solver's answer, as its file gives it. It is a model, or has alpha or w.
type Solution struct {
	path     string
	model    *modelfile.File
	alpha, w []float64
	b        *float64
	// dualCoef is the signed α of a regression, where alpha has only its size.
	dualCoef []float64
}

// Read reads a LIBSVM model, a JSON object or a list of α. rows is the number of training rows.
func Read(path string, rows int) (*Solution, error) {
	whole, err := filepath.Abs(path)
	if err != nil {
		return nil, fault.Unreadable(path, err)
	}
	raw, err := dataset.ReadFile(dataset.Source{Field: SolutionField, File: whole}, maxBytes)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(raw))
	if err != nil {
		return nil, fault.Unreadable(path, err)
	}
	s := &Solution{path: path}
	switch start := strings.TrimSpace(text); {
	case strings.HasPrefix(start, "svm_type"):
		s.model, err = modelfile.ParseLIBSVM(path, text)
	case strings.HasPrefix(start, "solver_type"):
		err = s.faultf(`this is a model of LIBLINEAR; give its weights as JSON: {"w": […], "b": …}`)
	case strings.HasPrefix(start, `{"svmlab_model"`):
		err = s.faultf("a saved model has no α by row; give the result.json beside it")
	case strings.ContainsRune(text, 0):
		err = s.faultf("this is not text; save α with save -ascii, writematrix or numpy.savetxt")
	case strings.HasPrefix(start, "{"):
		err = s.readJSON(text)
	default:
		s.alpha, err = readNumbers(path, text, rows)
	}
	return s, err
}

func (s *Solution) faultf(format string, args ...any) error {
	return fault.In(s.path, 0, format, args...)
}

// readJSON takes the keys that it knows, in any case, and passes over the rest.
func (s *Solution) readJSON(text string) error {
	var given struct {
		Alpha, Alphas, W, B, Bias, Intercept, Rho any

		DualCoef any `json:"dual_coef"`
	}
	if err := json.Unmarshal([]byte(text), &given); err != nil {
		line := 0
		if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
			line = 1 + strings.Count(text[:min(int(bad.Offset), len(text))], "\n")
		}
		return fault.In(s.path, line, "this is not valid JSON: %v", err)
	}
	var b, rho []float64
	for _, key := range []struct {
		name  string
		value any
		into  *[]float64
	}{
		{"alpha", given.Alpha, &s.alpha}, {"alphas", given.Alphas, &s.alpha},
		{"dual_coef", given.DualCoef, &s.dualCoef},
		{"w", given.W, &s.w}, {"b", given.B, &b}, {"bias", given.Bias, &b}, {"intercept", given.Intercept, &b},
		{"rho", given.Rho, &rho},
	} {
		// A result.json names the kind of its bias under that key.
		if _, isWord := key.value.(string); key.value == nil || isWord && key.name == "bias" {
			continue
		}
		numbers, err := flatten(key.value)
		if err != nil {
			return s.faultf("%s: %v", key.name, err)
		}
		*key.into = append(*key.into, numbers...)
	}
	if b == nil && len(rho) == 1 {
		b = []float64{-rho[0]}
	}
	switch {
	case s.alpha == nil && s.dualCoef == nil && s.w == nil:
		return s.faultf(`expected "alpha", and perhaps "b", or else "w" and "b"`)
	case len(b) > 1:
		return s.faultf("expected one number for b, found %d", len(b))
	case len(b) == 1:
		s.b = &b[0]
	}
	return nil
}

// flatten returns the numbers of a JSON value, whether that is one number, a row or a column.
func flatten(value any) ([]float64, error) {
	switch value := value.(type) {
	case float64:
		return []float64{value}, checkSize(value)
	case []any:
		var parts [][]float64
		for _, entry := range value {
			part, err := flatten(entry)
			if err != nil {
				return nil, err
			}
			parts = append(parts, part)
		}
		return slices.Concat(parts...), nil
	}
	text, _ := json.Marshal(value) // it came from JSON
	return nil, fmt.Errorf("expected numbers, found %.40s", text)
}

func checkSize(value float64) error {
	if !(math.Abs(value) <= maxMagnitude) {
		return fmt.Errorf("%g is no usable number; the solver may have diverged", value)
	}
	return nil
}
