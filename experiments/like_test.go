package experiments

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/internal/testenv"
)

// toolTable has features of unlike sizes, a constant column, two classes, three classes, a target and
// two columns of categories.
func toolTable(t *testing.T) string {
	random := rand.New(rand.NewPCG(11, 1))
	text := "a,b,c,flat,two,three,target,side,size\n"
	for i := range 90 {
		a, b, c := random.NormFloat64(), 3*random.NormFloat64(), 2+random.Float64()
		signal := a + b*b/9 - 1 + 0.7*random.NormFloat64()
		two, three := min(max(math.Ceil(signal), 0), 1), min(max(math.Round(signal+1), 0), 2)
		text += fmt.Sprintf("%.4f,%.4f,%.4f,5,%g,%g,%.4f,", a, b, c, two+0, three+0, 20+4*signal)
		text += []string{"right", "left"}[i%2] + "," + []string{"small", "large", "medium"}[i%3] + "\n"
	}
	return saveFile(t, t.TempDir(), "table.csv", text)
}

// toolCase is a config, and an expression of the tool that should give the same numbers.
type toolCase struct {
	label, settings, data string // the column of labels, top-level keys, and further keys of data
	expression            string
	key                   string // a score of the result; if empty, the first column that Predict prints but the label
}

// checkAgainstTool runs one script that prints a line of numbers for each case.
func checkAgainstTool(t *testing.T, command *exec.Cmd, start, printing string, cases []toolCase) {
	table := toolTable(t)
	script := fmt.Sprintf(start, table)
	for _, c := range cases {
		script += fmt.Sprintf(printing, c.expression)
	}
	var complaints bytes.Buffer
	command.Stdin, command.Stderr = strings.NewReader(script), &complaints
	out, err := command.Output()
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil || len(lines) != len(cases) {
		t.Fatalf("%v\n%s\n%s", err, out, &complaints)
	}
	for i, c := range cases {
		if !strings.Contains(c.data, "features") {
			c.data += ", features: [a, b, c]"
		}
		r, dir := runText(t,
			fmt.Sprintf("{data: {file: %q, label_column: %s%s}, %s}", table, c.label, c.data, c.settings))
		got := []float64{r.Metrics[c.key]}
		if c.key == "" && c.label == "three" {
			got = parseNumbers(ourLabels(t, dir, table))
		} else if c.key == "" {
			got = predictedColumn(t, dir, table, "decision", "value")
		}
		if want := parseNumbers(strings.Fields(lines[i])); !within(got, want, 2e-4) {
			t.Errorf("%s: %.6g\nand %s: %.6g", c.settings, got, c.expression, want)
		}
	}
}

func TestLikeScikitLearn(t *testing.T) {
	const start = `import pandas as pd, numpy as np
from sklearn import svm, model_selection as ms, preprocessing as pre
from sklearn.pipeline import make_pipeline
d = pd.read_csv(%q)
X, wide, exact = d[['a', 'b', 'c']], d[['a', 'b', 'c', 'flat']], dict(tol=1e-8, max_iter=10**7)
def g(m, y, X=X): return m.fit(X, y).decision_function(X)
def p(m, y, X=X): return m.fit(X, y).predict(X)
`
	const like = "like: scikit-learn"
	checkAgainstTool(t, exec.CommandContext(t.Context(), testenv.Python(t, "sklearn", "pandas"), "-"), start,
		"print(*np.ravel(%s))\n", []toolCase{
			{"two", like, "", "g(svm.SVC(**exact), d.two)", ""},
			{"two", like + ", kernel: polynomial, class_weights: balanced", "",
				"g(svm.SVC(kernel='poly', class_weight='balanced', **exact), d.two)", ""},
			{"two", like + ", model: nu-svc, nu: 0.6", "", "g(svm.NuSVC(nu=0.6, **exact), d.two)", ""},
			{"two", like + ", model: one-class", "", "g(svm.OneClassSVM(**exact), None)", ""},
			{"target", like + ", model: epsilon-svr", "", "p(svm.SVR(**exact), d.target)", ""},
			{"target", like + ", model: nu-svr", "", "p(svm.NuSVR(**exact), d.target)", ""},
			{"three", like, "", "p(svm.SVC(**exact), d.three)", ""},
			{"two", like, ", scale: standard, features: [a, b, c, flat]",
				"g(make_pipeline(pre.StandardScaler(), svm.SVC(**exact)), d.two, wide)", ""},
			{"two", like + ", kernel: {gamma: 2}", ", scale: minmax",
				"g(make_pipeline(pre.MinMaxScaler(), svm.SVC(gamma=2, **exact)), d.two)", ""},
			{"two", "like: LinearSVC", "", "g(svm.LinearSVC(**exact), d.two)", ""},
			{"two", "like: LinearSVC, loss: hinge", "", "g(svm.LinearSVC(loss='hinge', **exact), d.two)", ""},
			{"three", "like: LinearSVC, class_weights: {0: 3}", "",
				"p(svm.LinearSVC(class_weight={0: 3}, **exact), d.three)", ""},
			{"target", "like: LinearSVC, model: epsilon-svr", "", "p(svm.LinearSVR(**exact), d.target)", ""},
			{"three", like + ", cross_validation: 4", "",
				"ms.cross_val_score(svm.SVC(**exact), X, d.three, cv=4, scoring='f1_macro').mean()", "cv_f1_mean"},
			{"two", like + ", cross_validation: 4", "",
				"ms.cross_val_score(svm.SVC(**exact), X, d.two, cv=4, scoring='roc_auc').std()", "cv_auc_sd"},
			{"target", like + ", model: epsilon-svr, cross_validation: leave-one-out", "",
				"-ms.cross_val_score(svm.SVR(**exact), X, d.target, " +
					"cv=ms.LeaveOneOut(), scoring='neg_mean_absolute_error').mean()",
				"cv_mae"},
			{"target",
				like + ", model: epsilon-svr, cross_validation: {folds: 3, nested: 4}, sweep: {C: [1, 10, 100]}", "",
				"ms.cross_val_score(ms.GridSearchCV(svm.SVR(**exact), {'C': [1, 10, 100]}, cv=4), " +
					"X, d.target, cv=3).mean()",
				"nested_r2_mean"},
		})
}

func TestLikeR(t *testing.T) {
	program := testenv.Program(t, "Rscript")
	if exec.CommandContext(t.Context(), program, "-e", "stopifnot(nzchar(system.file(package = 'e1071')), "+
		"nzchar(system.file(package = 'kernlab')))").Run() != nil {
		t.Skip("needs R's packages e1071 and kernlab")
	}
	const start = `d <- read.csv(%q, stringsAsFactors = TRUE); x <- as.matrix(d[1:3]); wide <- as.matrix(d[1:4])
two <- factor(d$two); three <- factor(d$three)
e <- function(y, ..., rows = x) suppressWarnings(e1071::svm(rows, y, tolerance = 1e-8, ...))
k <- function(y, ...) { capture.output(m <- kernlab::ksvm(x, y, tol = 1e-8, ...)); m }
g <- function(m, rows = x) {
  values <- attr(predict(m, rows, decision.values = TRUE), "decision.values")
  if (identical(colnames(values), "0/1")) -values else values
}
`
	const rbf, factors = "like: kernlab, kernel: {gamma: 0.3}", ", features: [a, side, b, size]"
	checkAgainstTool(t, exec.CommandContext(t.Context(), program, "-"), start,
		"cat(format(%s, digits = 12), '\\n')\n", []toolCase{
			{"two", "like: e1071", "", "g(e(two))", ""},
			{"two", "like: e1071, kernel: polynomial", "", "g(e(two, kernel = 'polynomial'))", ""},
			{"two", "like: e1071", ", features: [a, b, c, flat]", "g(e(two, rows = wide), wide)", ""},
			{"three", "like: e1071", "", "as.character(fitted(e(three)))", ""},
			{"target", "like: e1071, model: epsilon-svr", factors,
				"fitted(e1071::svm(target ~ a + side + b + size, d, tolerance = 1e-8))", ""},
			{"two", rbf, factors, "kernlab::predict(kernlab::ksvm(factor(two) ~ a + side + b + size, d, tol = 1e-8, " +
				"kpar = list(sigma = 0.3)), d, type = 'decision')", ""},
			{"two", "like: e1071, model: one-class", "", "g(e(NULL))", ""},
			{"target", "like: e1071, model: epsilon-svr", "", "fitted(e(d$target))", ""},
			{"target", "like: e1071, model: nu-svr", "", "fitted(e(d$target, type = 'nu-regression'))", ""},
			{"two", "like: e1071, cross_validation: {folds: 10, seed: 4}", "",
				"{ set.seed(4); e1071::tune(e1071::svm, x, two, tolerance = 1e-8)$best.performance }",
				"cv_error_rate_mean"},
			{"two", rbf, "", "kernlab::predict(k(two, kpar = list(sigma = 0.3)), x, type = 'decision')", ""},
			{"two", "like: kernlab, kernel: polynomial", "",
				"kernlab::predict(k(two, kernel = 'polydot'), x, type = 'decision')", ""},
			{"target", rbf + ", model: nu-svr", "",
				"kernlab::predict(k(d$target, type = 'nu-svr', kpar = list(sigma = 0.3)), x)", ""},
			{"target", rbf + ", model: epsilon-svr", "",
				"kernlab::predict(k(d$target, kpar = list(sigma = 0.3)), x)", ""},
		})
}

func TestTheResultShowsWhatLikeSupplied(t *testing.T) {
	const points = "data: {points: [[0, 0], [1, 1], [2, 4], [3, 9]]}\n"
	for settings, want := range map[string]map[string]any{
		"like: libsvm\nkernel: {gamma: 2}\nC: 3": {"kernel.type": "rbf", "conventions.voting": "first-seen"},
		"like: kernlab\nmodel: one-class\nkernel: linear": {
			"nu": 0.2, "data.scale": "standard", "conventions.deviation": "sample",
			"conventions.constant_columns": "unscaled", "conventions.categories": "contrasts",
		},
		"like: matlab\nmodel: epsilon-svr\nkernel: rbf": {
			"kernel.gamma": 1.0, "conventions.regression_defaults": "iqr",
		},
	} {
		if r, _ := runText(t, points+settings); !reflect.DeepEqual(r.Like.Settings, want) {
			t.Errorf("%s: supplied %v, want %v", settings, r.Like.Settings, want)
		}
	}
	// MATLAB's quartiles of 0, 1, 4 and 9 are ½ and 6½.
	r, _ := runText(t, points+"like: matlab\nmodel: epsilon-svr\nkernel: rbf")
	if !within([]float64{*r.C, *r.Epsilon}, []float64{6 / 1.349, 6 / 13.49}, 1e-12) {
		t.Errorf("C = %g and ε = %g", *r.C, *r.Epsilon)
	}
}
