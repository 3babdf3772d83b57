package experiments

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/modelfile"
	"github.com/svmlab/svmlab/internal/testenv"
)

func audited(t *testing.T, config, solution string, set ...string) *AuditReport {
	t.Helper()
	report, err := Audit(t.Context(), config, solution, AuditOptions{Set: append(set, "figure=none")})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// auditedText is audited for the texts of a config and a solution.
func auditedText(t *testing.T, config, solution string) *AuditReport {
	t.Helper()
	dir := t.TempDir()
	return audited(t, saveFile(t, dir, "case.yaml", config), saveFile(t, dir, "solution", solution))
}

// wantAudit checks the verdict, a phrase of the reasons, and a phrase of the slips or that there are none.
func wantAudit(t *testing.T, r *AuditReport, verdict, reason, slip string) {
	t.Helper()
	slips := strings.Join(r.Slips, " ")
	if r.Verdict != verdict || r.Optimal != (verdict == "optimal") || r.Optimal != (r.Reasons == nil) ||
		!strings.Contains(strings.Join(r.Reasons, " "), reason) ||
		!strings.Contains(slips, slip) || slip == "" && slips != "" {
		t.Errorf("got %s for %q with the slips %q; want %s, %q and %q",
			r.Verdict, r.Reasons, r.Slips, verdict, reason, slip)
	}
}

// trainers returns each svm-train on the PATH.
func trainers(t *testing.T) (programs []string) {
	testenv.Program(t, "svm-train")
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		program, err := filepath.EvalSymlinks(filepath.Join(dir, "svm-train"))
		if err == nil && !slices.Contains(programs, program) {
			programs = append(programs, program)
		}
	}
	return programs
}

func trainedBy(t *testing.T, program, flags, data string) string {
	t.Helper()
	model := filepath.Join(t.TempDir(), "model")
	output, err := exec.Command(program, append(strings.Fields(flags), data, model)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return model
}

func TestAuditOfHeartScale(t *testing.T) {
	data := testenv.File(t, "heart_scale")
	config := saveFile(t, t.TempDir(), "heart.yaml", fmt.Sprintf("{like: libsvm, data: %q}", data))
	for _, program := range trainers(t) {
		for flags, want := range map[string][3]string{
			"-e 1e-6": {"optimal"},
			"":        {"optimal"},
			"-e 1":    {"not_optimal", "conditions are violated by 0.9"},
			"-c 10":   {"infeasible", "above its upper bound", "C = 10,"},
			"-c 0.5":  {"not_optimal", "violated", "C = 0.5,"},
			"-g 0.08": {"not_optimal", "gamma 0.08"},
			"-t 0":    {"not_optimal", "linear kernel"},
		} {
			t.Run(program+" "+flags, func(t *testing.T) {
				r := audited(t, config, trainedBy(t, program, flags, data))
				wantAudit(t, r, want[0], want[1], want[2])
				if math.Abs(*r.BestObjective+100.877288) > 1e-5 { // as svm-train prints it
					t.Errorf("the best objective is %v", *r.BestObjective)
				}
				if flags == "-e 1" && (r.Objective < -100 || r.Breaches == nil || r.TrainDifferences == nil) {
					t.Errorf("%+v", r)
				}
			})
		}
	}
}

// The data repeats rows, also with other labels, and has more digits than a model keeps.
func TestAuditOfEveryKindOfLIBSVMModel(t *testing.T) {
	program := testenv.Program(t, "svm-train")
	for settings, test := range map[string]struct {
		flags   string
		classes int
	}{
		"C: 2":                                   {"-c 2", 4},
		"class_weights: {0: 3}":                  {"-w0 3", 2},
		"kernel: linear":                         {"-t 0", 3},
		"model: nu-svc, nu: 0.7":                 {"-s 1 -n 0.7", 2},
		"model: one-class":                       {"-s 2", 2},
		"model: epsilon-svr":                     {"-s 3", 0},
		"model: nu-svr, nu: 0.4":                 {"-s 4 -n 0.4", 0},
		"kernel: {type: polynomial, gamma: 0.1}": {"-t 1 -g 0.1", 2},
	} {
		for first := range 2 {
			t.Run(fmt.Sprint(settings, " from ", first), func(t *testing.T) {
				lines := slices.Collect(
					strings.Lines(strings.ReplaceAll(noisyRows(3, 60, test.classes, first), "\n", "1234567\n")))
				for i, line := range lines[:20] {
					label, _, _ := strings.Cut(lines[i+20], " ")
					_, features, _ := strings.Cut(line, " ")
					lines = append(lines, line, label+" "+features)
				}
				data := saveFile(t, t.TempDir(), "train", strings.Join(lines, ""))
				flags, text := "-g 0.25 "+test.flags, fmt.Sprintf("{like: libsvm, data: %q, %s}", data, settings)
				if !strings.Contains(settings, "kernel") {
					text = strings.Replace(text, "{", "{kernel: {gamma: 0.25}, ", 1)
				}
				config := saveFile(t, t.TempDir(), "case.yaml", text)
				r := audited(t, config, trainedBy(t, program, flags+" -e 1e-6", data))
				wantAudit(t, r, "optimal", "", "")
				if r.TrainDifferences != nil || r.LargestDifference > 1e-3 {
					t.Errorf("the predictions differ: %+v", r)
				}
				wantAudit(t, audited(t, config, trainedBy(t, program, flags+" -e 0.5", data)), "not_optimal", "", "")
			})
		}
	}
}

func TestAuditOfAnswersByHand(t *testing.T) {
	const (
		hard = "{C: inf, data: {points: [[1, 2, 1], [2, 3, 1], [3, 3, 1], [2, 1, -1], [3, 2, -1]]}}"
		// Any α with α₁ = α₃, α₂ = α₄ and α₁ + α₂ = 1/2 gives w = (1, 0) and b = −2.
		square = "{C: 1, data: {points: [[3, 0, 1], [3, 1, 1], [1, 0, -1], [1, 1, -1]]}}"
		// α = (3/8, 3/8, 1, 1), w = 1/2 and b = −1. The mean of y − wx over all four is −1.125.
		soft = "{C: 1, data: {points: [[0, -1], [4, 1], [3, -1], [2, 1]]}}"
		// Both α are at C, so w = 0.2 and any b from −1 to 0.6 is optimal.
		loose = "{C: 0.1, data: {points: [[0, -1], [2, 1]]}}"
	)
	for _, test := range []struct{ config, solution, verdict, reason, slip string }{
		{hard, "0.5 0 2 0 2.5", "optimal", "", ""},
		{hard, "0.5 0 2 0 -2.5", "optimal", "", ""},
		{hard, "0.5 1e-9 2 -1e-11 2.5", "optimal", "", ""},
		{hard, "-0.5 0 -2 0 2.5", "infeasible", "negative in rows 1, 3, 5", "flipped sign"},
		{hard, "1 0 2 0 3", "not_optimal", "violated by 2", ""},
		{hard, "0.500255 0 2 0 2.500255", "not_optimal", "just above the tolerance", ""},
		{hard, "0 0 0 0 0", "not_optimal", "violated", ""},
		{hard, "0.5 0 2 0 0", "infeasible", "Σαy is 2.5", "left as 0 and 1"},
		{hard, `{"w": [-1, 2], "b": -2}`, "optimal", "", ""},
		{hard, `{"w": [-1, 2], "rho": 2}`, "optimal", "", ""},
		{hard, `{"w": [1, -2], "b": 2}`, "infeasible", "hard margin needs", "flipped sign"},
		{hard, `{"w": [-1, 2], "b": 2}`, "infeasible", "w is right", "flipped sign"},
		{hard, `{"w": [-2, 4], "b": -4}`, "not_optimal", "away from", ""},
		{hard, `{"w": [-0.5, 1], "b": -0.5}`, "infeasible", "", "left as 0 and 1"},
		{hard, `{"w": [0, 0], "b": 1}`, "infeasible", "", "left as 0 and 1"},
		{hard, `{"alpha": [0.5, 0, 2, 0, 2.5], "b": -1.6667}`, "not_optimal", "α is right", "left as 0 and 1"},
		{hard, `{"alpha": [0.5, 0, 2, 0, 2.5], "w": [1, -2], "b": 2}`, "not_optimal", "w is not", "flipped sign"},
		{hard, `{"alpha": [0.5, 0, 2, 0, 2.5], "w": [-1, 2.1], "b": -2}`, "not_optimal", "w is not", ""},
		{strings.Replace(hard, "inf", "1", 1), "0.5 0 2 0 2.5", "infeasible", "rows 3, 5", "not to have been applied"},
		{strings.Replace(hard, "inf", "1", 1), "0 0 0 1 1", "infeasible", "Σαy", "left as 0 and 1"},
		{square, "0.5 0 0.5 0", "optimal", "", ""},
		{square, "0.1 0.4 0.1 0.4", "optimal", "", ""},
		{square, "0.6 -0.1 0.6 -0.1", "infeasible", "negative in rows 2, 4", ""},
		{soft, `{"alpha": [0.375, 0.375, 1, 1], "b": -1}`, "optimal", "", ""},
		{soft, `{"alpha": [0.375, 0.375, 1, 1], "b": -1.125}`, "not_optimal", "α is right", "bounded ones"},
		{soft, `{"w": [0.5], "b": -1.125}`, "not_optimal", "w is right", "bounded ones"},
		{soft, `{"alpha": [0.375, 0.375, 1, 1], "b": -1.25}`, "not_optimal", "α is right", "over the bounded"},
		{soft, `{"alpha": [0.375, 0.375, 1, 1], "b": -1.003}`, "not_optimal", "α is right", ""},
		{soft, "0.4 0.4 1.1 1.1", "infeasible", "rows 3, 4", "C = 1.1"}, // its objective is below the best
		{loose, `{"alpha": [0.1, 0.1], "b": 0.5}`, "optimal", "", ""},
		{loose, `{"w": [0.2], "b": -0.9}`, "optimal", "", ""},
		{loose, `{"w": [0.2], "b": 0.7}`, "not_optimal", "b is not", ""},
		{loose, `{"w": [0.21], "b": 0}`, "not_optimal", "away from", ""}, // its objective is within 0.03%
		{strings.Replace(soft, "C: 1", "C: inf", 1), "1 1 1 1", "not_optimal", "no solution", ""},
		{strings.Replace(soft, "C: 1", "C: inf", 1), `{"w": [1], "b": 0}`, "infeasible", "no solution", ""},
		{strings.Replace(soft, "C: 1", "C: max_alpha", 1), "250.125 250.125 1000 1000", "optimal", "", ""},
	} {
		t.Run(test.solution, func(t *testing.T) {
			wantAudit(t, auditedText(t, test.config, test.solution), test.verdict, test.reason, test.slip)
		})
	}
}

// A result gives w and b in the data's units. Each part of it must pass, and fail once b is moved.
func TestAuditOfOwnResults(t *testing.T) {
	for settings, classes := range map[string]int{
		"C: 1e-4": 2, "C: 1e4": 2, "like: LinearSVC": 2, "bias: none": 2, "class_weights: balanced": 2,
		"model: nu-svc, nu: 0.7": 2, "model: one-class, kernel: {type: rbf, gamma: 1}": 2,
		"model: epsilon-svr, like: e1071, kernel: linear": 0, "model: nu-svr": 0,
		"model: epsilon-svr, loss: squared-hinge": 0,
	} {
		t.Run(settings, func(t *testing.T) {
			data := saveFile(t, t.TempDir(), "train", noisyRows(5, 51, classes, 1))
			config := fmt.Sprintf("{data: {file: %q, scale: standard}, %s}", data, settings)
			result, dir := runText(t, config)
			for _, without := range [][]string{nil, {"w"}, {"alpha", "dual_coef"}} {
				var solution map[string]any
				if err := json.Unmarshal(contentOf(t, dir, "result.json"), &solution); err != nil {
					t.Fatal(err)
				}
				if result.W == nil && without != nil {
					continue
				}
				for _, key := range without {
					delete(solution, key)
				}
				r := auditedText(t, config, string(must(json.Marshal(solution))))
				wantAudit(t, r, "optimal", "", "")
				if math.Abs(r.Objective-*r.BestObjective) > 1e-6*math.Abs(r.Objective) || r.LargestDifference > 1e-6 {
					t.Errorf("without %v: %+v", without, r)
				}
				solution["b"] = *result.B + 0.031
				if r := auditedText(t, config, string(must(json.Marshal(solution)))); r.Optimal {
					t.Errorf("without %v, a wrong b passes: %+v", without, r)
				}
			}
		})
	}
}

// LIBSVM's answer at its usual tolerance must pass as w and b just as it does as a model.
func TestAuditOfAHyperplaneNeedsNoAlpha(t *testing.T) {
	data := testenv.File(t, "heart_scale")
	config := fmt.Sprintf("data: %q", data)
	for flags, want := range map[string]bool{"-t 0": true, "-t 0 -e 0.02": false} {
		model := must(modelfile.Open(trainedBy(t, testenv.Program(t, "svm-train"), flags, data)))
		machine, w := model.Machines[0], make([]float64, 13)
		for k, row := range machine.Support {
			floats.AddScaled(w, machine.Coef[k], mat.Row(nil, row, model.Vectors))
		}
		solution := must(json.Marshal(map[string]any{"w": w, "b": machine.B}))
		if r := auditedText(t, config, string(solution)); r.Optimal != want {
			t.Errorf("%s: %+v", flags, r)
		}
	}
}

func TestAuditOfExportedModels(t *testing.T) {
	for _, set := range [][]string{nil, {"data.scale=standard"}, {"data.scale=minmax", "kernel=linear"}} {
		_, dir := runOne(t, "iris", set...)
		model, _ := exported(t, dir)
		wantAudit(t, audited(t, "iris", model, set...), "optimal", "", "")
		if r := audited(t, "iris", model, append(set, "C=3")...); r.Optimal {
			t.Errorf("%v: it passes for another C too", set)
		}
	}
}

func TestAuditDoesNotCallAStationaryPointOptimal(t *testing.T) {
	_, dir := runOne(t, "kernel-sigmoid")
	r := audited(t, "kernel-sigmoid", filepath.Join(dir, "result.json"))
	wantAudit(t, r, "undecided", "may not be the minimum", "")
}
