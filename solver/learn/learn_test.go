package learn

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/learn/resample"
	"github.com/svmlab/svmlab/solver/sparse"
)

var rbf = kernel.Kernel{Type: kernel.RBF, Gamma: 0.5}

// blobs returns overlapping classes of three features, with a target too.
func blobs(seed uint64, rows, classes int) *Data {
	r, x := rand.New(rand.NewPCG(seed, 1)), mat.NewDense(rows, 3, nil)
	d := &Data{X: x}
	for i := range rows {
		class := (i*7 + 3) % classes
		for j := range 3 {
			x.Set(i, j, r.NormFloat64()+2*math.Sin(float64(class*(j+1))))
		}
		d.Class = append(d.Class, class)
		d.Target = append(d.Target, 100+10*x.At(i, 0)+r.NormFloat64())
	}
	for class := range classes {
		d.Classes = append(d.Classes, strconv.Itoa(class))
	}
	return d
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fit(t *testing.T, s Spec, d *Data) *Fitted {
	t.Helper()
	return must(s.Fit(t.Context(), d, solver.Settings{}))
}

// If anything were learnt from held-out rows, spoiling one of them would move the predictions of the others.
func TestNothingLeaksFromHeldOutRows(t *testing.T) {
	for name, spec := range map[string]Spec{
		"standard":   {Kernel: rbf, Scale: Scaling{Method: Standard}},
		"minmax":     {Kernel: rbf, Scale: Scaling{Method: MinMax}},
		"gamma":      {Kernel: rbf, GammaRule: GammaScale},
		"weights":    {Kernel: rbf, Balanced: true},
		"target":     {Formulation: solver.EpsilonSVR, Epsilon: 0.1, Scale: Scaling{Method: Standard, Target: true}},
		"quartiles":  {Formulation: solver.EpsilonSVR, Kernel: rbf, CFromTarget: true, EpsilonFromTarget: true},
		"categories": {Kernel: rbf, GammaRule: GammaAuto},
	} {
		spec.Impute = ImputeMean
		d := blobs(1, 40, 2)
		x := d.X.(*mat.Dense)
		d.Features = []Feature{{}, {}, {Categories: []string{"a", "b", "c"}}}
		for i := range 40 {
			x.Set(i, 2, float64(i%3%2))
		}
		x.Set(30, 0, math.NaN())
		unshuffled := resample.HoldOut{TrainRows: 32, Tool: resample.ScikitLearn}
		before := must(CrossValidate(t.Context(), spec, d, unshuffled, solver.Settings{}))[0].Decision
		x.SetRow(39, []float64{1e3, -1e3, 2})
		d.Class[39], d.Target[39] = 1-d.Class[39], -1e6
		after := must(CrossValidate(t.Context(), spec, d, unshuffled, solver.Settings{}))[0].Decision
		if !floats.EqualApprox(before[:7], after[:7], 1e-9) || before[7] == after[7] {
			t.Errorf("%s: decisions %v became %v", name, before, after)
		}
	}
}

func TestScalingByHand(t *testing.T) {
	x := mat.NewDense(3, 3, []float64{1, 0.1, -1e307, 2, 0.1, 0, 6, 0.1, 1e307})
	later := mat.NewDense(1, 3, []float64{2, 1.1, 1e307})
	for how, want := range map[Scaling][]float64{
		{Method: MinMax}:                               {-0.6, 0, 1},
		{Method: MinMax, FromZero: true}:               {0.2, 0, 1},
		{Method: Standard}:                             {-1 / math.Sqrt(14./3), 0, math.Sqrt(1.5)},
		{Method: Standard, Sample: true}:               {-1 / math.Sqrt(7), 0, 1},
		{Method: MinMax, Constant: ConstantCentred}:    {-0.6, 1, 1},
		{Method: Standard, Constant: ConstantUnscaled}: {2, 1.1, 1e307},
	} {
		scaler := must(fitScaler(how, x, func(int) bool { return false }))
		if got := mat.Row(nil, 0, scaler.Transform(later)); !floats.EqualApprox(got, want, 1e-14) {
			t.Errorf("%+v: %v, want %v", how, got, want)
		}
	}
}

func TestImputingAndEncodingByHand(t *testing.T) {
	nan := math.NaN()
	d := &Data{
		X:        mat.NewDense(5, 2, []float64{1, 3, 2, 1, nan, 3, 3, nan, 10, 0}),
		Features: []Feature{{}, {Categories: []string{"a", "b", "c", "d"}}},
	}
	later := mat.NewDense(3, 2, []float64{nan, nan, 7, 2, 7, -1})
	for way, fill := range map[Imputation]float64{ImputeMean: 4, ImputeMedian: 2.5} {
		p, _, err := Spec{Impute: way}.prepare(d)
		want := mat.NewDense(3, 4, []float64{fill, 0, 0, 1, 7, 0, 0, 0, 7, 0, 0, 0})
		if err != nil || !mat.Equal(p.Transform(later), want) || !slices.Equal(p.Encoder.Unseen(later), []int{0, 2}) {
			t.Errorf("%s: %v, %v", way, mat.Formatted(p.Transform(later)), err)
		}
	}
}

func TestHyperplaneIsInTheDatasUnits(t *testing.T) {
	d := blobs(2, 60, 2)
	d.Features = []Feature{{}, {Categories: []string{"a", "b"}}, {}}
	for i := range 60 {
		d.X.(*mat.Dense).Set(i, 1, float64(i%3%2))
	}
	for _, formulation := range []solver.Formulation{solver.CSVC, solver.NuSVR} {
		m := fit(t, Spec{Formulation: formulation, Scale: Scaling{Method: Standard, Target: true}}, d)
		w, b := m.Hyperplane(0)
		for i, g := range must(m.Decide(t.Context(), d.X)) {
			category := d.X.At(i, 1)
			want := floats.Dot(w, []float64{d.X.At(i, 0), 1 - category, category, d.X.At(i, 2)}) + b
			if math.Abs(g-want) > 1e-9 {
				t.Fatalf("%s, row %d: g = %g, and w·x + b = %g", formulation, i, g, want)
			}
		}
	}
}

func TestUnusedColumnsTakeNoRoom(t *testing.T) {
	x := must(sparse.New(2_000_000, []int{0, 1, 2}, []int32{4, 1_999_999}, []float64{1, 1}))
	m := fit(t, Spec{C: Bound{Value: 10}}, &Data{X: x, Class: []int{0, 1}, Classes: []string{"a", "b"}})
	w, _ := m.Hyperplane(0)
	if len(m.Machines[0].W) != 2 || math.Abs(w[4]+1) > 1e-9 || math.Abs(w[1_999_999]-1) > 1e-9 {
		t.Errorf("w is stored as %v, with the entries %g and %g", m.Machines[0].W[:2], w[4], w[1_999_999])
	}
	if got := must(m.Classify(t.Context(), x)); !slices.Equal(got, []int{0, 1}) {
		t.Errorf("classes %v", got)
	}
}

func TestShortVoteIsTheWholeVote(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 2000 {
		m := &Model{Order: r.Perm(3 + r.IntN(6))}
		m.Machines = MachinesFor(m.Order, OneVsOne)
		values, wins := make([]float64, len(m.Machines)), make([]int, len(m.Order))
		for p, machine := range m.Machines {
			values[p] = float64(r.IntN(4) - 1)
			if values[p] > 0 {
				wins[machine.Positive]++
			} else {
				wins[machine.Negative]++
			}
		}
		want := slices.MaxFunc(m.Order, func(a, b int) int { return wins[a] - wins[b] }) // the first of equals
		if got := m.Elect(func(p int) float64 { return values[p] }); got != want {
			t.Fatalf("order %v, wins %v: elected %d, want %d", m.Order, wins, got, want)
		}
	}
}

func TestLeastLossIsNoVote(t *testing.T) {
	// Class 0 wins both its contests narrowly, and class 1 beats class 2 by far.
	m := &Model{Order: []int{0, 1, 2}, Voting: LeastLoss}
	m.Machines = MachinesFor(m.Order, OneVsOne)
	if got := m.Elect(func(p int) float64 { return []float64{0.1, 0.1, 2}[p] }); got != 1 {
		t.Errorf("elected %d, but the losses are 1.8, 1.1 and 4.1", got)
	}
}

// The shared kernel values and the short cuts on training rows must give what each machine gives by itself.
func TestManyMachinesAgreeWithTheSolver(t *testing.T) {
	d := blobs(4, 150, 5)
	for _, spec := range []Spec{
		{}, {Kernel: rbf}, {Kernel: rbf, Multiclass: OneVsRest}, {Kernel: rbf, Voting: LeastLoss},
		{Kernel: rbf, Formulation: solver.NuSVC, Scale: Scaling{Method: MinMax}},
	} {
		f := fit(t, spec, d)
		values := must(f.DecideAll(t.Context(), d.X))
		for p, solution := range f.Solutions {
			if got := indices.Pick(mat.Col(nil, p, values),
				f.Rows[p]); !floats.EqualApprox(got, solution.Decision, 1e-6) {
				t.Fatalf("%+v, machine %d: %v, want %v", spec, p, got, solution.Decision)
			}
		}
		quick, full := must(f.Training(t.Context(), d)), must(f.Test(t.Context(), d))
		if !reflect.DeepEqual(quick, full) || full.Errors() == 0 {
			t.Errorf("%+v: %d training errors, and %d by the whole vote", spec, quick.Errors(), full.Errors())
		}
	}
}

func TestCouplingRecoversConsistentProbabilities(t *testing.T) {
	want := []float64{0.5, 0.3, 0.15, 0.05}
	m := &Model{Order: []int{0, 1, 2, 3}}
	var pairwise []float64
	for _, machine := range MachinesFor(m.Order, OneVsOne) {
		pairwise = append(pairwise, want[machine.Positive]/(want[machine.Positive]+want[machine.Negative]))
	}
	if got := m.couple(pairwise); !floats.EqualApprox(got, want, 2e-3) {
		t.Errorf("got %v", got)
	}
}

// With two distinct decision values, the sigmoid passes through the smoothed labels: 1/4 and 4/5.
func TestSigmoidByHand(t *testing.T) {
	s := fitSigmoid([]float64{-1, -1, 2, 2, 2}, []int{0, 0, 1, 1, 1})
	if math.Abs(s.At(-1)-0.25) > 1e-6 || math.Abs(s.At(2)-0.8) > 1e-6 {
		t.Errorf("probabilities %g and %g", s.At(-1), s.At(2))
	}
}

func TestAFoldThatIsNotSeparableSaysSo(t *testing.T) {
	hard := Spec{C: Bound{Value: math.Inf(1)}}
	v := must(CrossValidate(t.Context(), hard, blobs(5, 200, 2), resample.KFold{Folds: 3}, solver.Settings{}))
	if _, scored := metric.Accuracy().Score(v.Pooled()); v.Status() != solver.NotSeparable || scored {
		t.Errorf("status %s, scored %t", v.Status(), scored)
	}
}

func TestRefusalsNameTheField(t *testing.T) {
	d := blobs(6, 20, 2)
	huge := &Data{X: must(sparse.New(1e7, make([]int, 21), nil, nil)), Class: d.Class, Classes: d.Classes}
	for _, test := range []struct {
		spec  Spec
		data  *Data
		field string
	}{
		{Spec{}, nil, "X"},
		{Spec{}, &Data{X: d.X}, "Class"},
		{Spec{}, &Data{X: d.X, Class: make([]int, 20), Classes: d.Classes}, "Class"},
		{Spec{Formulation: solver.NuSVR}, &Data{X: d.X}, "Target"},
		{Spec{Formulation: "svdd"}, d, "Formulation"},
		{Spec{Formulation: solver.OneClass, Probability: true}, d, "Probability"},
		{Spec{ClassWeights: []float64{1}}, d, "ClassWeights"},
		{Spec{Scale: Scaling{Method: MinMax}}, huge, "Scale"},
		{Spec{Scale: Scaling{Method: "robust"}}, d, "Scale"},
	} {
		_, err := test.spec.Fit(t.Context(), test.data, solver.Settings{})
		if bad, ok := errors.AsType[*solver.FieldError](err); !ok || bad.Field != test.field {
			t.Errorf("%+v gave %v, want a fault in %s", test.spec, err, test.field)
		}
	}
}
