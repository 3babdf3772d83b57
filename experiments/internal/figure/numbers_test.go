package figure

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/resample"
	"github.com/svmlab/svmlab/solver/sparse"
)

func fitted(t *testing.T, spec learn.Spec, train *learn.Data) (picture, *subject) {
	t.Helper()
	d := newDrawer(Spec{}, Experiment{Train: train})
	s, err := d.refit(t.Context(), Variant{Spec: spec}, train, nil)
	if err != nil {
		t.Fatal(err)
	}
	return picture{&Picture{}, d, mainField}, s
}

func TestAdvantageIsPositiveOnlyForRightAnswers(t *testing.T) {
	for _, way := range []learn.Multiclass{learn.OneVsOne, learn.OneVsRest} {
		_, s := fitted(t, learn.Spec{Multiclass: way}, Blobs(90, 3, 5))
		for row, advantage := range s.multiclassMargins() {
			// A row may lose one pair and still win the vote.
			isRight := s.train.marks[row]&plotting.Misclassified == 0
			if advantage > 0 && !isRight || way == learn.OneVsRest && advantage < 0 && isRight {
				t.Errorf("%s: row %d has the advantage %g, and right is %t", way, row, advantage, isRight)
			}
		}
	}
}

// A narrow kernel learns its own rows by heart, and knows nothing of the others.
func TestLearningCurveHoldsItsRowsOut(t *testing.T) {
	spec, train := learn.Spec{Kernel: kernel.Kernel{Type: kernel.RBF, Gamma: 1e6}}, Blobs(50, 2, 2)
	p, s := fitted(t, spec, train)
	panel, _, err := p.learningCurve(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	own, heldOut := panel.(plotting.Curves).Series[0], panel.(plotting.Curves).Series[1]
	if want := []float64{4, 8, 12, 16, 20, 24, 28, 32, 36, 40}; !slices.Equal(own.X, want) {
		t.Errorf("the sizes are %v, want %v", own.X, want)
	}
	if slices.Min(own.Y) != 1 || slices.Max(heldOut.Y) > 0.6 {
		t.Errorf("accuracy %v on the rows trained on, and %v on the others", own.Y, heldOut.Y)
	}
}

func TestLearningCurveEndsAtTheCrossValidation(t *testing.T) {
	p, s := fitted(t, learn.Spec{}, Blobs(60, 2, 3))
	p.Splitter = resample.KFold{Folds: 4}
	panel, _, err := p.learningCurve(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	validation, err := learn.CrossValidate(t.Context(), s.Spec, p.Train, p.Splitter, solver.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	mean, deviation, _ := validation.MeanScore(score.Headline(s.Task())[0])
	curve := panel.(plotting.Curves).Series[1]
	got := []float64{curve.X[learningSizes-1], curve.Y[learningSizes-1], curve.Spread[learningSizes-1]}
	if want := []float64{45, mean, deviation}; !floats.EqualApprox(got, want, 1e-12) || curve.Y[0] == mean {
		t.Errorf("the curve %v ends at %v, want %v", curve.Y, got, want)
	}
}

func TestEveryStartOfTheLearningOrderIsStratified(t *testing.T) {
	d := Blobs(100, 1, 10)
	for row := range d.Class {
		d.Class[row] = min(d.Class[row], 2) // 10, 10 and 80 rows
	}
	d.Classes = d.Classes[:3]
	order := learningOrder(d, indices.Sequence(100), 1)
	for rows, want := range map[int][]int{3: {1, 1, 1}, 20: {2, 2, 16}, 100: {10, 10, 80}} {
		if got := d.Subset(order[:rows]).Counts(); !slices.Equal(got, want) {
			t.Errorf("the first %d rows have the classes %v, want %v", rows, got, want)
		}
	}
}

// At α = 0 the objective is 0, and LIBSVM's measure of violation is 2.
func TestConvergenceRunsFromZeroToTheTolerance(t *testing.T) {
	p, s := fitted(t, learn.Spec{Kernel: kernel.Kernel{Type: kernel.RBF, Gamma: 1}}, Blobs(60, 2, 2))
	panel, _, err := p.convergence(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	excess, violation := panel.(plotting.Curves).Series[0].Y, panel.(plotting.Curves).Series[1].Y
	if len(excess) < 10 || excess[0] != 0 || math.Abs(violation[0]-math.Log10(2)) > 1e-12 {
		t.Fatalf("the logarithms are %v and %v", excess, violation)
	}
	if last := violation[len(violation)-1]; last > math.Log10(solver.DefaultTolerance) {
		t.Errorf("the violation ends at 10^%g", last)
	}
}

func TestStripsAreReadAsTheirCategories(t *testing.T) {
	train := Table([]float64{0, 0}, []float64{1, 1}, []float64{2, 0})
	train.Features = []learn.Feature{{Categories: []string{"a", "b", "c"}}}
	_, s := fitted(t, learn.Spec{}, train)
	places := append(s.column(0)(s.train), -0.5, 2.5)
	if got := mat.Col(nil, 0, s.inputs(mat.NewDense(5, 1, places))); !slices.Equal(got, []float64{0, 1, 2, 0, 2}) {
		t.Errorf("the places %v are read as %v", places, got)
	}
}

func TestCandidatesSeparateWithLessMargin(t *testing.T) {
	points := []plotting.Point{{X: 3, Y: 3, Class: 1}, {X: 4, Y: 3, Class: 1}, {X: 1, Y: 1}}
	lines := candidates(points, plotting.Line{W: [2]float64{0.5, 0.5}, B: -2})
	if len(lines) != 4 {
		t.Fatalf("%d lines", len(lines))
	}
	for _, line := range lines {
		least := math.Inf(1)
		for _, p := range points {
			least = min(least, float64(2*p.Class-1)*(line.W[0]*p.X+line.W[1]*p.Y+line.B))
		}
		if !(least > 0 && least < math.Sqrt2) {
			t.Errorf("%v is %g from the nearest point", line, least)
		}
	}
}

func TestLeadingDirectionsAreTheSingularVectors(t *testing.T) {
	x := Blobs(300, 6, 3).X.(*mat.Dense)
	centred := mat.DenseCopyOf(x)
	centred.Apply(func(_, j int, v float64) float64 { return v - floats.Sum(mat.Col(nil, j, x))/300 }, x)
	var svd mat.SVD
	var vectors mat.Dense
	svd.Factorize(centred, mat.SVDThin)
	svd.VTo(&vectors)
	s := newSample(x, 0)
	first := s.leading(nil)
	for k, got := range [][]float64{first, s.leading(first)} {
		if cosine := math.Abs(floats.Dot(got, mat.Col(nil, k, &vectors))); cosine < 0.9999 {
			t.Errorf("direction %d has cosine %g with the singular vector", k+1, cosine)
		}
	}
}

func TestSparseVectorsFollowTheNonZeros(t *testing.T) {
	x, err := sparse.New(2_000_000_000, []int{0, 1, 2, 3}, []int32{7, 7, 1_999_999_999}, []float64{3, -3, 0.1})
	if err != nil {
		t.Fatal(err)
	}
	s := newSample(x, 0)
	direction := s.leading(nil)
	if got := s.project(x, direction); len(direction) != 2 || !floats.EqualApprox(got, []float64{3, -3, 0}, 1e-4) {
		t.Errorf("%d entries, coordinates %v", len(direction), got)
	}
}

func TestSpreadKeepsTheBest(t *testing.T) {
	for n := 1; n < 30; n++ {
		for wanted := range n {
			got := evenlySpaced(n, 4, wanted)
			if !slices.Contains(got, wanted) || !slices.IsSorted(got) || len(slices.Compact(got)) != min(n, 4) {
				t.Fatalf("evenlySpaced(%d, 4, %d) = %v", n, wanted, got)
			}
		}
	}
}
