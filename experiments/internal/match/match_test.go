package match

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
)

func search(t *testing.T, p Problem) *Answer {
	t.Helper()
	answer, err := Search(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestSearchFindsWhatWasDrawn(t *testing.T) {
	polynomial, liblinear, balanced := rbfSpec(1, 1, learn.Standard), linearSpec(0.1), rbfSpec(1, 1, "")
	polynomial.Kernel = kernel.Kernel{Type: kernel.Polynomial, Gamma: 1, Coef0: 1, Degree: 3}
	liblinear.Loss, liblinear.Bias, balanced.Balanced = solver.SquaredHinge, solver.PenalisedBias, true
	d := overlapping()
	for _, drawn := range []learn.Spec{rbfSpec(2, 10, learn.Standard), polynomial, liblinear, balanced} {
		answer := search(t, scene{model: fitted(t, drawn, d)}.problem(t, d, linearSpec(1)))
		if !answer.Fits || !answer.Round || !answer.Is(drawn) {
			t.Errorf("drew %s\nfound %s, fits %v", Describe(drawn), Describe(answer.Spec), answer.Fits)
		}
	}
}

func TestSearchIsTheSameOnAnyThreads(t *testing.T) {
	d := overlapping()
	p := scene{model: fitted(t, rbfSpec(0.5, 3, ""), d)}.problem(t, d, linearSpec(1))
	p.Known.Scale, p.Settings.Threads = true, 1
	one := search(t, p)
	p.Settings.Threads = 5
	if five := search(t, p); !reflect.DeepEqual(one, five) {
		t.Errorf("on one thread %+v\non five %+v", one, five)
	}
}

func TestSearchKeepsWhatIsKnown(t *testing.T) {
	d := overlapping()
	p := scene{model: fitted(t, rbfSpec(0.77, 20, ""), d)}.problem(t, d, rbfSpec(0.77, 1, ""))
	p.Known = Known{Gamma: true}
	if a := search(t, p); !a.Fits || a.Spec.Kernel.Gamma != 0.77 || len(a.Ranges) != 1 || a.Ranges[0].Parameter != C {
		t.Errorf("with the right γ: %+v", a)
	}
	p.Spec, p.Known = linearSpec(7), Known{Kernel: true, C: true}
	if a := search(t, p); a.Fits || !a.Spec.Kernel.IsLinear() || a.Spec.C.Value != 7 {
		t.Errorf("with the wrong kernel: %+v", a)
	}
}

// No α of a hard margin reaches any C above the largest, so the range is open above and closed below.
func TestRangeOfAHardMargin(t *testing.T) {
	d := overlapping()
	for row := range d.Class {
		d.Class[row] = int(min(max(math.Ceil(d.X.At(row, 1)-0.3*d.X.At(row, 0)-0.6), 0), 1))
	}
	p := scene{model: fitted(t, linearSpec(math.Inf(1)), d)}.problem(t, d, linearSpec(1))
	p.Known = Known{Scale: true, Loss: true, Bias: true}
	a := search(t, p)
	if !a.Fits || !a.Spec.Kernel.IsLinear() || !math.IsInf(a.Ranges[0].High, 1) || a.Ranges[0].Low < 0.1 {
		t.Errorf("%s, %v", Describe(a.Spec), a.Ranges)
	}
}

func TestSearchRefusesWhatNoPlainModelDraws(t *testing.T) {
	d := overlapping()
	curved, straight := fitted(t, rbfSpec(2, 1, ""), d), fitted(t, linearSpec(1), d)
	for name, test := range map[string]struct {
		scene scene
		flaw  string
	}{
		"no boundary":   {scene{}, ""},
		"a line turned": {scene{model: straight, warp: func(x, y float64) (float64, float64) { return 6 - x, y }}, ""},
		"b left out":    {scene{model: curved, level: curved.Machines[0].B}, "with b left out"},
	} {
		p := test.scene.problem(t, d, linearSpec(1))
		p.Known = Known{Scale: true, C: test.flaw != ""}
		a := search(t, p)
		if a.Fits || a.Flaw != test.flaw || a.Flaw != "" && Describe(a.Spec) != Describe(rbfSpec(2, 1, "")) {
			t.Errorf("%s: fits %v, %s, %q", name, a.Fits, Describe(a.Spec), a.Flaw)
		}
	}
}

func TestStraightLineIsNoEvidenceOfAnUnusualModel(t *testing.T) {
	s := newSearcher(t.Context(), scene{}.problem(t, overlapping(), linearSpec(1)))
	at := func(spec learn.Spec, c float64, isRare bool) setting {
		return setting{family: &family{base: spec, free: []Parameter{C}, complexity: 3, isRare: isRare}}.with(C, c)
	}
	penalised := linearSpec(1)
	penalised.Bias = solver.PenalisedBias
	nearlyLinear := at(rbfSpec(1e-5, 1, ""), 74000, false)
	for k, test := range []struct {
		setting setting
		want    bool
	}{
		{at(linearSpec(1), 0.74, false), false},
		{at(linearSpec(1), 0.74, true), true},
		{at(linearSpec(1), 10, true), false},
		{at(penalised, 0.55, false), true},
		{nearlyLinear, true},
		{at(rbfSpec(0.1, 1, ""), 7.4, false), false},
	} {
		if got := s.mayBeChance(test.setting); got != test.want {
			t.Errorf("case %d: got %v", k, got)
		}
	}
	s.Known.Kernel = true
	if s.mayBeChance(nearlyLinear) {
		t.Error("a kernel that was asked for is refused")
	}
}

func TestSearchStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := scene{}.problem(t, overlapping(), linearSpec(1))
	p.Progress = func(int) { cancel() }
	if _, err := Search(ctx, p); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSampleKeepsTheShareOfEachClass(t *testing.T) {
	d := overlapping()
	for class, count := range sample(d, 20).Counts() {
		if want := (d.Counts()[class] + 2) / 3; count != want {
			t.Errorf("class %d has %d rows, want %d", class, count, want)
		}
	}
}

func TestRounderValuesAreSimpler(t *testing.T) {
	values := []float64{1, 10, 1000, 5, 0.3, 0.03125, 2.5, 2.57}
	if !slices.IsSortedFunc(values, func(a, b float64) int { return int(1000 * (C.complexity(a) - C.complexity(b))) }) {
		t.Errorf("%v are not in order of complexity", values)
	}
	want := []float64{0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2}
	if got := roundValues.in(interval{0.03, 2}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRangesInWords(t *testing.T) {
	var got []string
	for _, r := range []Range{{C, 0, math.Inf(1)}, {C, 0, 0.5}, {C, 1e6, math.Inf(1)}, {Gamma, 0.123456, 2}} {
		got = append(got, r.String())
	}
	if want := "any C; any C up to 0.5; any C from 1e6 up; γ from 0.123 to 2"; strings.Join(got, "; ") != want {
		t.Errorf("got %q", got)
	}
}
