package figure_test

import (
	"errors"
	"html"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/figure"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

type row = []float64

func threePoints() *learn.Data { return figure.Table(row{3, 3, 1}, row{4, 3, 1}, row{1, 1, 0}) }
func xor() *learn.Data         { return figure.Table(row{0, 0, 1}, row{1, 1, 1}, row{0, 1, 0}, row{1, 0, 0}) }

// ramp is y = x. The flattest line within 1 of it is y = x/2 + 1, which misses by 1, 0 and 1.
func ramp() *learn.Data { return figure.Table(row{0, 0}, row{2, 2}, row{4, 4}) }

// ranked has the boundary x = 0 as its hard margin.
func ranked() *learn.Data { return figure.Table(row{-2, 0}, row{-1, 0}, row{1, 1}, row{2, 1}) }

// unseen has its classes in the order 1, 0, 1, 0 from the right: 3 of its 4 pairs are in order,
// and its positives come at the precisions 1 and 2/3.
func unseen() *learn.Data { return figure.Table(row{3, 1}, row{2, 0}, row{1, 1}, row{-1, 0}) }

// prepare fits the model that the settings describe. test may be nil.
func prepare(t *testing.T, settings string, train, test *learn.Data) (*config.Config, figure.Spec, figure.Experiment) {
	t.Helper()
	if !strings.Contains(settings, "data:") {
		settings = "data: {file: unread.txt}\n" + settings
	}
	cfg, err := config.Parse("test.yaml", []byte(settings))
	if err != nil {
		t.Fatal(err)
	}
	spec, err := cfg.FigureSpec(func(c *config.Config) (learn.Spec, error) { return c.Spec(), nil })
	if err != nil {
		t.Fatal(err)
	}
	if !cfg.Has("figure.formats") && !cfg.Figure.None {
		spec.Formats = []figure.Format{figure.SVG}
	}
	fit, err := cfg.Spec().Fit(t.Context(), train, solver.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return cfg, spec, figure.Experiment{Train: train, Test: test, Fit: fit, Splitter: cfg.Folds()}
}

// checkText looks in an SVG's text for each phrase, or for its absence if it starts with "!".
// A bar stands between two lines.
func checkText(t *testing.T, svg []byte, phrases ...string) {
	t.Helper()
	text, tags := "|", regexp.MustCompile(`<[^>]*>`)
	for _, line := range regexp.MustCompile(`<text .*</text>`).FindAllString(string(svg), -1) {
		text += html.UnescapeString(tags.ReplaceAllString(line, "")) + "|"
	}
	for _, phrase := range phrases {
		if wanted, absent := strings.CutPrefix(phrase, "!"); strings.Contains(text, wanted) == absent {
			t.Errorf("%q fails on %s", phrase, text)
		}
	}
}

// A textCase lists what a figure must say, with " & " between the phrases.
type textCase struct {
	name, settings string
	train, test    *learn.Data
	want           string
}

func checkCases(t *testing.T, cases []textCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			_, spec, e := prepare(t, c.settings, c.train, c.test)
			out, err := figure.Draw(t.Context(), spec, e)
			if err != nil || out.Warnings != nil {
				t.Fatal(err, out.Warnings)
			}
			checkText(t, out.Files["figure.svg"], strings.Split(c.want, " & ")...)
		})
	}
}

func TestFiguresOfClassifiersSayWhatTheyShow(t *testing.T) {
	named := figure.Blobs(30, 2, 3)
	named.Classes, named.Features = []string{"cat", "<dog>", "eel"}, []learn.Feature{{Name: "height"}, {Name: "weight"}}
	line, five := figure.Table(row{-3, 1}, row{-1, 0}, row{1, 0}, row{3, 1}), figure.Blobs(60, 5, 2)
	checkCases(t, []textCase{
		{"article's points", "C: max_alpha", threePoints(), nil,
			"w = (0.5, 0.5), b = −2 & margin 2.83 & 2 support vectors & 0 training errors in 3 & x₁ & !α = C & !(a)"},
		{"article style", "title: Hidden\nfigure: {style: article}", threePoints(), nil,
			"!Hidden & !margin & !class & !x₁"},
		{"points only", "figure: {points_only: true}", threePoints(), nil, "class 0 & !boundary & !support"},
		{"vertical", "C: inf", figure.Table(row{0, 1, 0}, row{2, 1, 1}), nil, "w = (1, 0), b = −1 & boundary g(x) = 0"},
		{"w = 0", "C: max_alpha", xor(), nil, "w = 0 & !boundary g"},
		{"not separable", "C: inf", xor(), xor(), "not separable & rows that no boundary separates & !boundary g"},
		{"one point twice", "kernel: rbf", figure.Table(row{1, 1, 0}, row{1, 1, 1}), nil, "1 training error in 2"},
		{"class weights", "C: 0.01\nclass_weights: balanced", threePoints(), nil, "support vector, α = C & weighted"},
		{"panels", "figure: {panels: {C: [0.1, inf]}, show: [slack]}", threePoints(), nil,
			"(a) C = 0.1 & (b) hard margin & Σξ = 0 "},
		{"no letters", "figure: {panels: {C: [0.1, inf]}, hide: [letters]}", threePoints(), nil, "|C = 0.1| & !(a)"},
		{"widths", "kernel: {type: rbf, sigma: 2}\nfigure: {panels: {kernel.sigma: [1, 3]}}", xor(), nil,
			"|RBF kernel  ·  C = 1| & (b) σ = 3"},
		{"names", "", named, nil, "height & weight & <dog> & boundary & !g(x)"},
		{"one feature", "kernel: rbf", line, nil, "x₁ & !x₂ & boundary g(x) = 0"},
		// z = (x, x²) leaves a gap from 1 to 9.
		{"feature map", "C: inf\nfigure: {feature_map: [x1, x1^2]}", line, line, "not separable & z₂ = x₁² & margin 8"},
		{"five features", "", five, five, "Decision values by class & The plane of w & all 5 features & test row"},
		{"five, with kernel", "kernel: laplacian", five, nil, "Laplacian kernel, γ = 0.2 & !plane of w"},
		{"five, 4 classes", "", figure.Blobs(60, 5, 4), nil, "closest rival & depends on all 5 features & margins"},
		{"against the rest", "multiclass: one-vs-rest", figure.Blobs(60, 5, 4), nil, "one against the rest & !margins"},
		{"test rows", "C: inf", ranked(), unseen(), "test row & 1 test error in 4 & misclassified"},
		{"hidden test rows", "C: inf\nfigure: {hide: [test_rows]}", ranked(), unseen(), "!test row & !misclassified"},
		{"row numbers", "figure: {show: [row_numbers], xlim: [-0.9, 4.4], ylim: [0.1, 3.4]}", threePoints(), nil,
			"|1|2|3|"},
		{"ν-SVC", "model: nu-svc\nnu: 0.25", ranked(), nil, "ν-SVC & ν = 0.25 & w = 1, b = 0 & margin 2"},
		{"squared hinge", "loss: squared-hinge\nbias: none\nC: 0.01", ranked(), nil,
			"squared hinge & no bias & !α = C"},
		{"mathematics", `figure: {xlabel: '$\alpha_i$ in \$'}`, threePoints(), nil, "|αi in $|"},
	})
}

func TestFiguresOfOtherTasksAndData(t *testing.T) {
	const svr, oneClass = "model: epsilon-svr\nepsilon: 1\nC: 100\n", "model: one-class\nkernel: rbf\nnu: 0.3\n"
	mixed := figure.Table(row{0, 1, 0}, row{0, math.NaN(), 0}, row{1, 3, 1}, row{1, 5, 1})
	mixed.Features = []learn.Feature{{Name: "deck", Categories: []string{"upper", "lower"}}, {Name: "age"}}
	// The rows are the serial numbers and the products of the points −1 and 1.
	gram := figure.Table(row{1, 1, -1, 0}, row{2, -1, 1, 1})
	checkCases(t, []textCase{
		{"tube", svr, ramp(), nil,
			"ε-SVR & ε = 1 & w = 0.5, b = 1 & 2 support vectors & training MSE 0.667, R² 0.750 & tube f"},
		{"tube found", "model: nu-svr", ramp(), ramp(), "ν-SVR & ν = 0.5 & tube found: ε = & test MSE"},
		{"tubes", svr + "figure: {panels: {epsilon: [0, 3]}}", ramp(), nil,
			"(a) ε = 0| & (b) ε = 3| & 0 support vectors"},
		{"diagonal", svr, figure.Blobs(30, 3, 5), nil, "actual value & predicted value & predicted = actual"},
		{"region", oneClass, figure.Blobs(30, 2, 1), nil,
			"one-class SVM & ν = 0.3 & |outlier| & α = 1 & !margins & !C ="},
		{"region on a line", oneClass, figure.Blobs(30, 1, 1), nil, "training outliers in 30 & boundary g(x) = 0"},
		{"region of five", oneClass, figure.Blobs(30, 5, 1), nil, "Decision values & all 5 features & !margins"},
		{"bare region", oneClass + "figure: {points_only: true}", figure.Blobs(30, 5, 1), nil, "!outlier & !boundary"},
		{"categories", "data: {file: a.csv, missing: mean}", mixed, nil,
			"|upper|lower| & 1 row drawn at imputed & !w = "},
		{"precomputed", "kernel: precomputed\nC: inf", gram, nil,
			"precomputed kernel & margin 2 in feature & kernel values"},
	})
}

func TestFiguresOfScoresSayWhichRows(t *testing.T) {
	const hard = "C: inf\nfigure: "
	three := figure.Table(row{0, 0}, row{1, 0}, row{5, 1}, row{6, 1}, row{10, 2}, row{11, 2})
	checkCases(t, []textCase{
		{"roc", hard + "{kind: roc}", ranked(), unseen(), "AUC 0.750 & on 4 test rows & positive: class 1 & chance"},
		{"precision", hard + "{kind: precision-recall}", ranked(), unseen(), "AP 0.833 & recall & precision"},
		{"training rows", hard + "{kind: roc}", ranked(), nil, "AUC 1.000 & on the 4 training rows"},
		{"test before folds", "cross_validation: 2\n" + hard + "{kind: roc}", ranked(), unseen(), "test rows & !fold"},
		{"folds", "cross_validation: {folds: 2, repeats: 3}\n" + hard + "{kind: confusion}", ranked(), nil,
			"out-of-fold predictions of 4 rows, in 3 repeats & |0|6|6|0|"},
		{"confusion", hard + "{kind: confusion}", ranked(), unseen(), "accuracy 0.750 & |0|2|1|1| & actual class"},
		{"by class", "cross_validation: 2\n" + hard + "{kind: roc}", three, nil,
			"class 0: AUC 1.000 & class 1: AUC 1.000 & class 2: AUC 1.000 & out-of-fold"},
		{"curves together", "figure: {kind: roc, panels: {C: [1, 2]}}", ranked(), unseen(), "C = 2: AUC 0.750 & !(a)"},
		{"curves apart", "figure: {kind: roc, panels: {C: [1, 2]}, columns: 2}", ranked(), unseen(),
			"(b) C = 2|AUC 0.750"},
		{"predictions", "model: epsilon-svr\nepsilon: 1\nfigure: {kind: predictions}", ramp(), ramp(),
			"MSE 0.667 & 3 test"},
		{"learning", "figure: {kind: learning-curve, score: f1}", figure.Blobs(40, 2, 2), nil, "SD of 5 folds & |F1|"},
		{"learning by test", "figure: {kind: learning-curve}", ranked(), unseen(),
			"on 4 test rows & accuracy & !folds"},
		{"convergence", hard + "{kind: convergence}", threePoints(), nil, "final objective −0.25 & violation & 10−"},
		{"first of three", "figure: {kind: convergence}", three, nil, "class 0 against class 1, the first of 3"},
	})
}

func TestRivalHasAKey(t *testing.T) {
	for features, want := range map[int]string{1: "x₁", 2: "x₂", 5: "g(x) of yours"} {
		_, spec, e := prepare(t, "figure: {style: article}", figure.Blobs(30, features, 2), nil)
		_, _, other := prepare(t, "kernel: rbf", e.Train, nil)
		out, err := figure.DrawRival(t.Context(), spec, e, "audit", figure.Rival{Name: "yours", Model: other.Fit.Model})
		if err != nil {
			t.Fatal(err)
		}
		checkText(t, out.Files["audit.svg"], "|the optimum|", "|yours|", want)
	}
}

func TestFilesAndWarnings(t *testing.T) {
	for _, c := range []struct{ settings, files, warning string }{
		{"figure: none", "", ""},
		{"figure: {dpi: 40, formats: [png, pdf], extra: {a: {}}}",
			"figure-a.pdf figure-a.png figure.pdf figure.png", ""},
		{"title: 支持向量机\nfigure: {dpi: 40, formats: [png]}", "figure.png", "figure.font"},
		{"kernel: rbf\nfigure: {show: [slack]}", "figure.svg", "needs the linear kernel"},
		{"figure: {show: [candidates]}", "figure.svg", "a line that separates"},
		{`figure: {title: '$\alfa$'}`, "figure.svg", `$\alfa$ is drawn as it is written`},
		{"figure: {size: [2, 1.5], font_size: 8}", "figure.svg", "no room for the captions; enlarge figure.size"},
		{"C: inf\nfigure: {kind: roc}", "", "there is no model"},
	} {
		cfg, spec, e := prepare(t, c.settings, xor(), nil)
		out, err := figure.Draw(t.Context(), spec, e)
		files, warnings := strings.Join(slices.Sorted(maps.Keys(out.Files)), " "), ""
		for _, warning := range out.Warnings {
			warnings += config.Spell(warning)
		}
		warnsRightly := strings.Contains(warnings, c.warning) && (warnings == "") == (c.warning == "")
		if err != nil || files != c.files || !warnsRightly {
			t.Errorf("%s: files %q, warnings %q, error %v", c.settings, files, warnings, cfg.Explain(err))
		}
	}
}

func TestFaultsNameTheLine(t *testing.T) {
	for settings, want := range map[string]string{
		"figure: {xlim: [1, 1.0000000000000002]}":             "cannot run",
		"figure: {extra: {a: {feature_map: [1e308*x1, x2]}}}": `figure.extra.a.feature_map: "1e308*x1" overflows`,
		"figure: {size: [1, 1], font_size: 40}":               "no room",
		"figure: {kind: roc}":                                 "needs rows of two classes",
		"figure: {panels: {nu: [0.99]}}\nmodel: nu-svc":       "figure.panels: with ν = 0.99",
	} {
		cfg, spec, e := prepare(t, settings, threePoints(), threePoints().Subset([]int{0, 1}))
		_, err := figure.Draw(t.Context(), spec, e)
		fault, ok := errors.AsType[*config.Error](cfg.Explain(err))
		if !ok || fault.Line != 2 || !strings.Contains(fault.Message, want) {
			t.Errorf("%s: got %v, want line 2 and %q", settings, cfg.Explain(err), want)
		}
	}
}
