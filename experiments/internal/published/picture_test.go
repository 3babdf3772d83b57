package published

import (
	"errors"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if _, absent := errors.AsType[*dataset.AbsentError](err); absent {
			t.Skip(err)
		}
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func shipped(t *testing.T, name string) *config.Config {
	return must(config.File{Path: filepath.Join("..", "..", "..", "configs", name+".yaml")}.Load())(t)
}

func fit(t *testing.T, cfg *config.Config) (*dataset.Set, *learn.Model) {
	train := must(dataset.Load(t.Context(), cfg.DataSpec()))(t).Train
	return train, must(cfg.Spec().Fit(t.Context(), &train.Data, solver.Settings{}))(t).Model
}

func TestESL(t *testing.T) {
	for name, test := range map[string]struct {
		right string
		wrong []string
	}{
		"esl-12.2": {"10000", []string{"0.1", "0.01"}},
		"esl-12.3": {"2", []string{"0.5", "1", "5", "10"}},
	} {
		t.Run(name, func(t *testing.T) {
			cfg := shipped(t, name)
			claims := must(Load(cfg))(t)
			for _, c := range append(test.wrong, test.right) {
				_, m := fit(t, must(cfg.With("C", c))(t))
				got := must(claims.Measure(t.Context(), m))(t)
				t.Logf("C = %s: %.2f pixels, %.4f units", c, *got.DistancePixels, *got.DistanceData)
				if (got.Verdict == result.Match) != (c == test.right) {
					t.Errorf("C = %s: %s. %s", c, got.Verdict, got.Note)
				}
			}
		})
	}
}

func TestOctaveRenderings(t *testing.T) {
	for _, name := range []string{"article-separable", "article-nonseparable"} {
		t.Run(name, func(t *testing.T) {
			cfg := shipped(t, name)
			claims := must(Load(cfg))(t)
			_, m := fit(t, cfg)
			b, w := m.Machines[0].B, m.Machines[0].W
			for _, factor := range []float64{1, 0.95, 1.05} {
				m.Machines[0].B = factor * b
				got := must(claims.Measure(t.Context(), m))(t)
				if (got.Verdict == result.Match) != (factor == 1) || math.Abs(*got.Slope+w[0]/w[1]) > 0.01 {
					t.Errorf("b × %g: %s, slope %g", factor, got.Verdict, *got.Slope)
				}
			}
		})
	}
}

const octave = "  image:\n    file: article-separable.octave.png\n"

func TestKnownMismatchOfAPicture(t *testing.T) {
	claims := must(load(octave + "    axes: [0, 8, 0, 7]\n    color: blue\n    known_mismatch: wrong axes\n"))(t)
	train, m := fit(t, claims.cfg)
	got := must(claims.Check(t.Context(), &result.Result{}, train, m))(t)
	if got.Detail.Verdict != result.Mismatch || got.Detail.Failed() {
		t.Errorf("%+v", got.Detail.Image)
	}
	if got.Ours.Bounds() != got.Original.Bounds() || got.Overlay.Bounds() != got.Original.Bounds() {
		t.Error("the pictures differ in size")
	}
}

func TestCalibrationFromPoints(t *testing.T) {
	claims := must(load(octave + "    calibration: [[108, 328, 1, 1], [526, 20, 7, 7]]\n    color: blue\n"))(t)
	_, m := fit(t, claims.cfg)
	if got := must(claims.Measure(t.Context(), m))(t); got.Verdict != result.Match {
		t.Error(got.Note)
	}
}

func TestBadPicturesSayWhatToSet(t *testing.T) {
	for _, test := range []struct {
		section string
		line    int
		want    string
	}{
		{octave, 5, "needs axes"},
		{octave + "    axes: [0, 7, 0]", 7, "[left, right, bottom, top]"},
		{octave + "    axes: [0, 7, 0, 7]\n    color: red", 8, "Set color"},
		{octave + "    axes: [0, 7, 0, 7]\n    color: bleu", 8, "unknown colour"},
		{octave + "    axes: [0, 7, 0, 7]\n    frame: [0, 900, 400, 0]", 8, "560 × 420"},
		{octave + "    calibration: [[1, 1, 0, 0]]", 7, "two points"},
		{"  image:\n    file: overlap.txt\n    axes: [0, 1, 0, 1]", 6, "not a PNG, JPEG, WebP or GIF"},
	} {
		_, err := load(test.section)
		if fault, ok := errors.AsType[*config.Error](err); !ok || fault.Line != test.line || !strings.Contains(fault.Message, test.want) {
			t.Errorf("error %v, want %q on line %d", err, test.want, test.line)
		}
	}
}
