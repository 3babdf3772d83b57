package resample

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/internal/testenv"
)

// transcript is a script that prints a line for each list of rows, beside the lines that we expect.
type transcript struct {
	script strings.Builder
	want   []string
}

func (s *transcript) expect(rows []int) {
	s.want = append(s.want, strings.Trim(fmt.Sprint(rows), "[]"))
}

func (s *transcript) check(t *testing.T, command *exec.Cmd) {
	t.Helper()
	var complaints bytes.Buffer
	command.Stdin, command.Stderr = strings.NewReader(s.script.String()), &complaints
	out, err := command.Output()
	got := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil || len(got) != len(s.want) {
		t.Fatalf("%v: %d lines, want %d\n%s", err, len(got), len(s.want), &complaints)
	}
	for i, line := range got {
		if strings.TrimSpace(line) != s.want[i] {
			t.Fatalf("list %d: the tool has\n%s\nand we have\n%s", i, line, s.want[i])
		}
	}
}

func pythonList(numbers []int) string { return strings.ReplaceAll(fmt.Sprint(numbers), " ", ",") }

func TestSplitsAreScikitLearns(t *testing.T) {
	python := testenv.Python(t, "sklearn")
	var s transcript
	s.script.WriteString("from sklearn.model_selection import (KFold, StratifiedKFold, GroupKFold,\n" +
		"RepeatedKFold, RepeatedStratifiedKFold, train_test_split)\n")
	r := rand.New(rand.NewPCG(2, 2))
	for range 40 {
		rows, seed, k := randomRows(r), int64(r.Uint32()), 2+r.IntN(4)
		plain := Rows{Count: rows.Count}
		grouped := Rows{Count: rows.Count, Groups: randomGroups(r, rows.Count)}
		fmt.Fprintf(&s.script, "y = %s; g = %s; x = list(range(len(y))); k = %d; seed = %d\n",
			pythonList(rows.Class), pythonList(grouped.Groups), k, seed)
		folds := func(call string, splitter KFold, rows Rows) {
			fmt.Fprintf(&s.script, "for _, test in %s: print(*test)\n", call)
			splitter.Folds, splitter.Tool = k, ScikitLearn
			for _, fold := range mustSplit(t, splitter, rows) {
				s.expect(fold.Test)
			}
		}
		folds("KFold(k).split(x)", KFold{}, plain)
		folds("StratifiedKFold(k).split(x, y)", KFold{}, rows)
		folds("RepeatedKFold(n_splits=k, n_repeats=2, random_state=seed).split(x)",
			KFold{Seed: &seed, Repeats: 2}, plain)
		folds("RepeatedStratifiedKFold(n_splits=k, n_repeats=2, random_state=seed).split(x, y)",
			KFold{Seed: &seed, Repeats: 2}, rows)
		folds("GroupKFold(k).split(x, y, g)", KFold{}, grouped)
		folds("GroupKFold(k, shuffle=True, random_state=seed).split(x, y, g)", KFold{Seed: &seed}, grouped)

		split := func(arguments string, splitter HoldOut) {
			fmt.Fprintf(&s.script, "for part in train_test_split(x, %s): print(*part)\n", arguments)
			splitter.Tool = ScikitLearn
			fold := mustSplit(t, splitter, rows)[0]
			s.expect(fold.Train())
			s.expect(fold.Test)
		}
		split("shuffle=False", HoldOut{})
		split("test_size=0.1, random_state=seed", HoldOut{TestFraction: 0.1, Seed: &seed})
		split("test_size=0.3, random_state=seed, stratify=y", HoldOut{TestFraction: 0.3, Seed: &seed, Stratified: true})
		split("train_size=7, random_state=seed, stratify=y", HoldOut{TrainRows: 7, Seed: &seed, Stratified: true})
	}
	s.check(t, exec.CommandContext(t.Context(), python, "-"))
}

func TestSplitsAreRs(t *testing.T) {
	program := testenv.Program(t, "Rscript")
	var s transcript
	s.script.WriteString("show <- function(rows) cat(rows - 1, '\\n')\n")
	r := rand.New(rand.NewPCG(3, 3))
	sizes := []int{10, 16, 17, 90, 150, 256, 257}
	for _, n := range append(slices.Repeat(sizes, 3), 70_000) {
		rows, seed, k := Rows{Count: n}, int64(r.IntN(2000)-1000), 2+r.IntN(9)
		fmt.Fprintf(&s.script, "n <- %d; k <- %d; seed <- %d\n", n, k, seed)
		s.script.WriteString("set.seed(seed); show(sample(n, 0.7 * n))\n")
		s.expect(mustSplit(t, HoldOut{TestFraction: 0.3, Seed: &seed, Tool: E1071}, rows)[0].Train())
		for tool, parts := range map[Tool]string{E1071: "cut(1:n, k)", Kernlab: "rep_len(1:k, n)"} {
			fmt.Fprintf(&s.script, "set.seed(seed); for (fold in split(sample(n), %s)) show(fold)\n", parts)
			for _, fold := range mustSplit(t, KFold{Folds: k, Seed: &seed, Tool: tool}, rows) {
				s.expect(fold.Test)
			}
		}
	}
	s.check(t, exec.CommandContext(t.Context(), program, "-"))
}
