package match

import (
	"math"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

func TestDiagnoses(t *testing.T) {
	d := overlapping()
	curved, straight, liblinear := rbfSpec(2, 1, learn.Standard), linearSpec(0.1), linearSpec(0.1)
	liblinear.Loss, liblinear.Bias = solver.SquaredHinge, solver.PenalisedBias
	model := fitted(t, curved, d)
	b, shift, factor := model.Machines[0].B, model.Scaler.Shift, model.Scaler.Factor
	other := func(spec learn.Spec) scene { return scene{model: fitted(t, spec, d)} }
	warped := func(warp func(x, y float64) (float64, float64)) scene { return scene{model: model, warp: warp} }
	// scaledAs returns the point that the model's own scaling takes to (u, v).
	scaledAs := func(u, v float64) (float64, float64) { return shift[0] + u/factor[0], shift[1] + v/factor[1] }
	for _, test := range []struct {
		stated learn.Spec
		drawn  scene
		want   string // empty for no diagnosis
	}{
		{curved, scene{model: model, level: b}, "with b left out"},
		{curved, scene{model: model, level: 2 * b}, "with b of the other sign"},
		{curved, scene{model: model, level: 0.5}, "at the level g(x) = 0.5"},
		{curved, other(rbfSpec(2, 100, learn.Standard)), "with C = 100, not C = 1"},
		{curved, other(rbfSpec(10, 1, learn.Standard)), "with γ = 10, not γ = 2"},
		{curved, other(rbfSpec(0.5, 100, learn.Standard)), "with γ = 0.5 and C = 100, not γ = 2 and C = 1"},
		{curved, other(rbfSpec(0.125, 1, learn.Standard)), "2 read as σ in exp(−‖x − z‖²/2σ²)"},
		{curved, other(rbfSpec(2, 1, "")), "without scaling"},
		{straight, other(liblinear), "LinearSVC in place of SVC"},
		{curved, warped(func(x, y float64) (float64, float64) {
			return scaledAs((x-3)/8*math.Sqrt(12), (y-1.5)/3*math.Sqrt(12))
		}), "grid standardised by its own mean"},
		{curved, warped(scaledAs), "grid left unscaled"},
		{curved, warped(func(x, y float64) (float64, float64) { return x, 3 - y }), "upside down"},
		{curved, warped(func(x, y float64) (float64, float64) { return y/3*8 - 1, (x + 1) / 8 * 3 }), "transposed"},
		{curved, warped(func(x, y float64) (float64, float64) { return (x + 1) / 8 * 3, y/3*8 - 1 }), "other's range"},
		{linearSpec(100), scene{model: fitted(t, linearSpec(100), d), level: 0.2}, "the level g(x) = 0.2"},
		{curved, warped(func(x, y float64) (float64, float64) { return x + 0.5, y - 0.2 }), ""},
		{straight, other(curved), ""},
	} {
		p := test.drawn.problem(t, d, test.stated)
		note, err := Diagnose(t.Context(), p, published.Confusions(test.stated, test.stated.Kernel.Gamma))
		isWrong := (note == nil) != (test.want == "") || note != nil && !strings.Contains(note.String(), test.want)
		if err != nil || isWrong {
			t.Errorf("got %v (error %v), want %q", note, err, test.want)
		}
	}
}

func TestEarlyStopIsALineThatIsNearlyOptimal(t *testing.T) {
	d, stated := overlapping(), linearSpec(100)
	model := fitted(t, stated, d)
	for turn, isNear := range map[float64]bool{-0.02: true, -0.3: false} {
		drawn := scene{model: model, warp: func(x, y float64) (float64, float64) { return x, y + turn*(x-3) }}
		note, err := Diagnose(t.Context(), drawn.problem(t, d, stated), nil)
		if err != nil || (note != nil && strings.Contains(note.String(), "stopped early")) != isNear {
			t.Errorf("turned by %g: %v (error %v)", turn, note, err)
		}
	}
}
