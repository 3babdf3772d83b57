package figure

import (
	"context"
	"encoding/xml"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/plotting"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/sparse"
)

// table makes a set of rows that end with a class number.
func table(rows ...[]float64) *dataset.Set {
	features := len(rows[0]) - 1
	x := mat.NewDense(len(rows), features, nil)
	set := &dataset.Set{Data: learn.Data{X: x}}
	for i, row := range rows {
		x.SetRow(i, row[:features])
		set.Class, set.Lines = append(set.Class, int(row[features])), append(set.Lines, i+1)
	}
	for class := range slices.Max(set.Class) + 1 {
		set.Classes = append(set.Classes, strconv.Itoa(class))
	}
	return set
}

func threePoints() *dataset.Set {
	return table([]float64{3, 3, 1}, []float64{4, 3, 1}, []float64{1, 1, 0})
}

func xor() *dataset.Set {
	return table([]float64{0, 0, 1}, []float64{1, 1, 1}, []float64{0, 1, 0}, []float64{1, 0, 0})
}

func blobs(rows, features, classes int) *dataset.Set {
	random := rand.New(rand.NewPCG(5, 6))
	var all [][]float64
	for i := range rows {
		var row []float64
		for j := range features {
			row = append(row, random.NormFloat64()+2*math.Sin(float64((i%classes)*(j+1))))
		}
		all = append(all, append(row, float64(i%classes)))
	}
	return table(all...)
}

func experiment(t *testing.T, settings string, set *dataset.Set) Experiment {
	t.Helper()
	cfg, err := config.Parse("test.yaml", []byte("data: {file: unread.txt}\n"+settings))
	if err != nil {
		t.Fatal(err)
	}
	return Experiment{cfg, set, func(ctx context.Context, cfg *config.Config, set *dataset.Set) (*learn.Fitted, error) {
		return cfg.Spec().Fit(ctx, &set.Data, solver.Settings{})
	}}
}

func run(t *testing.T, e Experiment) (Output, error) {
	t.Helper()
	fit, err := e.Refit(t.Context(), e.Config, e.Train)
	if err != nil {
		t.Fatal(err)
	}
	return Draw(t.Context(), e, fit)
}

// checkText looks in an SVG's text for each phrase, or for its absence if it starts with "!".
func checkText(t *testing.T, svg []byte, phrases ...string) {
	t.Helper()
	var document struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(svg, &document); err != nil {
		t.Fatal(err)
	}
	text := strings.Join(document.Texts, "|")
	for _, phrase := range phrases {
		if wanted, absent := strings.CutPrefix(phrase, "!"); strings.Contains(text, wanted) == absent {
			t.Errorf("%q fails on %s", phrase, text)
		}
	}
}

func TestFiguresSayWhatTheyShow(t *testing.T) {
	named := blobs(30, 2, 3)
	named.Classes, named.Layout.Names = []string{"cat", "<dog>", "eel"}, []string{"height", "weight"}
	line := table([]float64{-3, 1}, []float64{-1, 0}, []float64{1, 0}, []float64{3, 1})
	for name, c := range map[string]struct {
		settings string
		set      *dataset.Set
		want     []string
	}{
		"article's points": {"C: max_alpha", threePoints(), []string{"w = (0.5, 0.5), b = −2", "margin 2.83", "2 support vectors", "0 errors in 3", "x₁"}},
		"article style":    {"title: Hidden\nfigure: {style: article}", threePoints(), []string{"!Hidden", "!margin", "!class", "!x₁"}},
		"points only":      {"figure: {points_only: true}", threePoints(), []string{"class 0", "!boundary", "!support"}},
		"vertical":         {"C: inf", table([]float64{0, 1, 0}, []float64{2, 1, 1}), []string{"w = (1, 0), b = −1", "boundary g(x) = 0"}},
		"w = 0":            {"C: max_alpha", xor(), []string{"w = 0", "!boundary g"}},
		"not separable":    {"C: inf", xor(), []string{"not separable", "rows that no boundary separates", "!boundary g"}},
		"one point twice":  {"kernel: rbf", table([]float64{1, 1, 0}, []float64{1, 1, 1}), []string{"1 error in 2"}},
		"class weights":    {"C: 0.01\nclass_weights: balanced", threePoints(), []string{"support vector, α = C"}},
		"panels":           {"figure: {panels: {C: [0.1, inf]}, show: [slack]}", threePoints(), []string{"C = 0.1", "hard margin", "Σξ = 0 "}},
		"names":            {"", named, []string{"height", "weight", "<dog>", "boundary", "!g(x)"}},
		"one feature":      {"kernel: rbf", line, []string{"x₁", "!x₂", "boundary g(x) = 0"}},
		// z = (x, x²) leaves a gap from 1 to 9.
		"feature map":       {"C: inf\nfigure: {feature_map: [x1, x1^2]}", line, []string{"not separable", "z₂ = x₁²", "margin 8"}},
		"five features":     {"", blobs(60, 5, 2), []string{"Decision values by class", "The plane of w", "all 5 features"}},
		"five, with kernel": {"kernel: rbf", blobs(60, 5, 2), []string{"leading remaining direction", "!plane of w"}},
		"five, 4 classes":   {"", blobs(60, 5, 4), []string{"closest rival", "depends on all 5 features"}},
	} {
		t.Run(name, func(t *testing.T) {
			e := experiment(t, c.settings, c.set)
			e.Config.Figure.Formats = []string{"svg"}
			out, err := run(t, e)
			if err != nil || out.Warnings != nil {
				t.Fatal(err, out.Warnings)
			}
			checkText(t, out.Files["figure.svg"], c.want...)
		})
	}
}

func TestFilesAndWarnings(t *testing.T) {
	for _, c := range []struct{ settings, files, warning string }{
		{"figure: none", "", ""},
		{"figure: {dpi: 40, extra: {bare: {points_only: true}}}", "figure-bare.png figure-bare.svg figure.png figure.svg", ""},
		{"title: 支持向量机\nfigure: {dpi: 40, formats: [png]}", "figure.png", "figure.font"},
		{"kernel: rbf\nfigure: {formats: [svg], show: [slack]}", "figure.svg", "needs the linear kernel"},
	} {
		out, err := run(t, experiment(t, c.settings, threePoints()))
		files, warnings := strings.Join(slices.Sorted(maps.Keys(out.Files)), " "), strings.Join(out.Warnings, " ")
		if err != nil || files != c.files || !strings.Contains(warnings, c.warning) || (warnings == "") != (c.warning == "") {
			t.Errorf("%s: files %q, warnings %q, error %v", c.settings, files, warnings, err)
		}
	}
}

func TestFaultsNameTheLine(t *testing.T) {
	for settings, want := range map[string]string{
		"figure: {font: absent.ttf}":              "absent.ttf",
		"figure: {xlim: [1, 1.0000000000000002]}": "cannot run",
		"figure: {feature_map: [1e308*x1, x2]}":   "overflows",
	} {
		_, err := run(t, experiment(t, settings, threePoints()))
		if fault, ok := errors.AsType[*config.Error](err); !ok || fault.Line != 2 || !strings.Contains(fault.Message, want) {
			t.Errorf("%s: got %v, want line 2 and %q", settings, err, want)
		}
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
	x := blobs(300, 6, 3).X.(*mat.Dense)
	centred := mat.DenseCopyOf(x)
	centred.Apply(func(_, j int, v float64) float64 { return v - floats.Sum(mat.Col(nil, j, x))/300 }, x)
	var svd mat.SVD
	var vectors mat.Dense
	svd.Factorize(centred, mat.SVDThin)
	svd.VTo(&vectors)
	s := newSample(x)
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
	s := newSample(x)
	direction := s.leading(nil)
	if got := s.project(direction); len(direction) != 2 || !floats.EqualApprox(got, []float64{3, -3, 0}, 1e-4) {
		t.Errorf("%d entries, coordinates %v", len(direction), got)
	}
}
