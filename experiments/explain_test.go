package experiments

import (
	"encoding/csv"
	"os/exec"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/internal/testenv"
)

func explained(t *testing.T, config, format string, set ...string) string {
	t.Helper()
	var text strings.Builder
	if _, err := Explain(t.Context(), &text, config, ExplainOptions{Format: format, Set: set}); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// Each of these is worked by hand, or in a textbook.
func TestExplainGivesTheFractionsOfTextbooks(t *testing.T) {
	for name, wanted := range map[string][]string{
		"lihang-exercise-7.2": {
			"α = (1/2, 0, 2, 0, 5/2)", "= (−1, 2)", "g(x) = −x₁ + 2 x₂ − 2", "H = [  5   8   9  -4  -7\n",
		},
		"article-separable": {
			"α = (1/4, 0, 1/4)", "= (1/2, 1/2)", "| 2 | 4 | 3 | 1 | 0 | 3/2 | 3/2 | 0 | zero |", "C = 1/4",
		},
		"xor": {"α = (1/8, 1/8, 1/8, 1/8)", "fᵀα = −1/4"},
	} {
		text := explained(t, name, "")
		for _, want := range wanted {
			if !strings.Contains(text, want) {
				t.Errorf("%s: there is no %q in:\n%s", name, want, text)
			}
		}
	}
}

func TestExplainShortensAllButCSV(t *testing.T) {
	if lines := strings.Count(explained(t, "iris", "markdown"), "\n| "); lines > 3*31 {
		t.Errorf("the tables have %d lines", lines)
	}
	records := must(csv.NewReader(strings.NewReader(explained(t, "iris", "csv"))).ReadAll())
	if len(records) != 1+3*100 {
		t.Fatalf("there are %d lines for three pairs of 100 rows", len(records))
	}
	for _, record := range records[1:] {
		n := parseNumbers(record[2:6])
		alpha, margin, slack := n[0], n[2], n[3]
		holds := map[string]bool{
			"zero":    alpha == 0 && margin > 1-1e-7 && slack == 0,
			"free":    alpha > 0 && alpha < 1 && margin > 1-1e-7 && margin < 1+1e-7 && slack == 0,
			"bounded": alpha == 1 && slack+margin > 1-1e-7 && slack+margin < 1+1e-7,
		}
		if !holds[record[6]] {
			t.Errorf("the case does not hold: %v", record)
		}
	}
}

// The bodies are compiled as one document, with the preamble of the one that has characters beyond pdflatex.
func TestExplainedLaTeXCompiles(t *testing.T) {
	pdflatex, dir := testenv.Program(t, "pdflatex"), t.TempDir()
	title := `50% of x_1 & \undefined{#} ~^ 好瓜 γ –—‘’“”…° `
	for r := 'À'; r <= 'ž'; r++ {
		title += string(r)
	}
	odd := saveFile(t, dir, "odd.yaml",
		"title: '"+title+"'\ndata: {points: [[1, 2, '[a]'], [2, 3, '[a]'], [2, 1, '}b']]}")
	document := strings.TrimSuffix(explained(t, odd, "latex"), "\\end{document}\n")
	for _, arguments := range [][]string{
		{"lihang-exercise-7.2"}, {"xor"}, {"xor", "kernel=linear", "C=inf"}, {"article-overlap"}, {"kernel-sigmoid"},
		{"iris", "multiclass=one-vs-rest", "data.scale=standard", "class_weights=balanced"},
		{"one-class"}, {"svr-tube"},
		{"svr-tube", "model=nu-svr", "epsilon=null", "kernel={type: laplacian, gamma: 1}"},
		{"svr-tube", "loss=squared-hinge", "kernel=linear"}, {odd, "model=nu-svc", "title=ν"},
		{"lihang-exercise-7.2", "C=1e-9", "like=LinearSVC"},
	} {
		_, body, _ := strings.Cut(explained(t, arguments[0], "latex", arguments[1:]...), "\\begin{document}")
		document += strings.TrimSuffix(body, "\\end{document}\n")
	}
	if strings.Contains(document, "%!") || strings.Contains(document, "NaN") {
		t.Error("a sentence is garbled")
	}
	saveFile(t, dir, "all.tex", document+"\\end{document}\n")
	command := exec.CommandContext(t.Context(), pdflatex, "-halt-on-error", "-interaction=nonstopmode", "all.tex")
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil || strings.Contains(string(output), "Overfull \\vbox") {
		t.Fatalf("%v:\n%s", err, output)
	}
}
