package experiments

import (
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/internal/testenv"
)

func tableOf(t *testing.T, dir, format string, keys ...string) string {
	t.Helper()
	var out strings.Builder
	if err := Table(&out, []string{dir}, TableOptions{Keys: keys, Format: format}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func runAll(t *testing.T, configs string) (out string) {
	t.Helper()
	out = t.TempDir()
	options := RunOptions{Out: out, Set: []string{"figure=none"}}
	for _, outcome := range must(Run(t.Context(), []string{configs}, options)) {
		if outcome.Failed() {
			t.Fatal(outcome)
		}
	}
	return out
}

// typeset compiles a table, and returns the text of the page.
func typeset(t *testing.T, tabular string) string {
	t.Helper()
	dir := t.TempDir()
	saveFile(t, dir, "t.tex", `\documentclass{article}\begin{document}`+"\n"+tabular+`\end{document}`)
	latex := exec.CommandContext(t.Context(), testenv.Program(t, "pdflatex"),
		"-halt-on-error", "-interaction=nonstopmode", "t")
	latex.Dir = dir
	if log, err := latex.Output(); err != nil {
		t.Fatalf("%v\n%s\n%s", err, tabular, log)
	}
	return peer(t, "pdftotext", "-layout", filepath.Join(dir, "t.pdf"), "-")
}

func TestTheShippedStudyMakesATable(t *testing.T) {
	out := runAll(t, "../configs/studies/kernel-table")
	lines := strings.Split(strings.TrimSpace(tableOf(t, out, "")), "\n")
	if len(lines) != 5 || lines[0] != "| data set | linear | polynomial | rbf |" {
		t.Fatalf("%q", lines)
	}
	moons := must(readResult(filepath.Join(out, "moons-rbf"))).Metrics
	// No line separates two moons, and the RBF kernel does.
	best := fmt.Sprintf("| **%.3f ± %.3f** |", moons["nested_accuracy_mean"], moons["nested_accuracy_sd"])
	if !strings.HasPrefix(lines[3], "| moons | 0.") || !strings.HasSuffix(lines[3], best) {
		t.Errorf("%q does not end in %q", lines[3], best)
	}
	if page := typeset(t, tableOf(t, out, "latex")); strings.Count(page, "±") != 9 {
		t.Errorf("the page reads\n%s", page)
	}
}

func TestNamesStayTextInTables(t *testing.T) {
	const name = "=a_b & 50% $x$ #[1]{γ}~^ *c*"
	configs := t.TempDir()
	// On the points ±1 a tube of ε leaves each an error of ε.
	const regression = "{data: {points: [[-1, -1], [1, 1]]}, model: epsilon-svr, C: 10, epsilon: %g}"
	saveFile(t, configs, "plain.yaml", fmt.Sprintf(regression, 0.5))
	out := runAll(t, configs)
	saveFile(t, configs, "plain.yaml", fmt.Sprintf(regression, 0.25))
	if err := os.Rename(filepath.Join(runAll(t, configs), "plain"), filepath.Join(out, name)); err != nil {
		t.Skip("this system has no such file names: ", err)
	}
	want := "| experiment | train_mse |\n|---|--:|\n" +
		`| =a_b \& 50% \$x\$ #\[1\]{γ}\~^ \*c\* | **0.0625** |` + "\n| plain | 0.25 |\n"
	if got := tableOf(t, out, "markdown"); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	got := must(csv.NewReader(strings.NewReader(tableOf(t, out, "csv", "w.1"))).ReadAll())[1]
	if got[0] != "'"+name || got[1] != "0.75" {
		t.Errorf("CSV %q", got)
	}
	if page := typeset(t, tableOf(t, out, "latex")); !strings.Contains(page, "& 50% $x$ #[1]{γ}") {
		t.Errorf("the page reads\n%s", page)
	}
}

func TestASweepIsLaidOutByItsSettings(t *testing.T) {
	_, dir := runText(t, "{data: iris.csv, cross_validation: 3, "+
		"sweep: {kernel.type: [linear, rbf], data.file: [iris.csv, moons.txt]}}")
	lines := strings.Split(strings.TrimSpace(tableOf(t, dir, "")), "\n")
	if len(lines) != 4 || lines[0] != "| data.file | linear | rbf |" || !strings.Contains(lines[2], "**") ||
		!strings.HasSuffix(lines[3], "** |") || strings.Count(lines[3], "±") != 2 {
		t.Errorf("%q", lines)
	}
	_, dir = runText(t, "{data: iris.csv, cross_validation: 3, sweep: {cross_validation.seed: [1, 2, 3]}}")
	if got := tableOf(t, dir, ""); strings.Contains(got, "**") {
		t.Errorf("one seed is called the best:\n%s", got)
	}
	if err := Table(new(strings.Builder), []string{dir}, TableOptions{Keys: []string{"cv_acuracy"}}); err == nil ||
		!strings.Contains(err.Error(), `did you mean "cv_accuracy"`) {
		t.Errorf("a misspelt key gave %v", err)
	}
}

func TestNoOutlierRateIsTheBest(t *testing.T) {
	configs := t.TempDir()
	saveFile(t, configs, "few.yaml", "{data: iris.csv, model: one-class, kernel: rbf, nu: 0.1}")
	saveFile(t, configs, "many.yaml", "{data: iris.csv, model: one-class, kernel: rbf, nu: 0.5}")
	if text := tableOf(t, runAll(t, configs), "markdown"); strings.Contains(text, "**") {
		t.Error(text)
	}
}
