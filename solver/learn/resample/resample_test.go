package resample

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/svmlab/svmlab/internal/indices"
	"github.com/svmlab/svmlab/solver"
)

var tools = []Tool{Svmlab, ScikitLearn, LIBSVM, E1071, Kernlab}

// randomRows has at least six rows in each of two to four uneven classes.
func randomRows(r *rand.Rand) Rows {
	var rows Rows
	for class := range 2 + r.IntN(3) {
		rows.Classes = append(rows.Classes, strconv.Itoa(class))
		rows.Class = append(rows.Class, slices.Repeat([]int{class}, 6+3*r.IntN(12))...)
	}
	rows.Count = len(rows.Class)
	r.Shuffle(rows.Count, func(i, j int) { rows.Class[i], rows.Class[j] = rows.Class[j], rows.Class[i] })
	return rows
}

func randomGroups(r *rand.Rand, rows int) []int {
	groups := make([]int, rows)
	for row := range groups {
		groups[row] = 3 * min(row, r.IntN(9))
	}
	copy(groups, []int{0, 3, 6, 9, 12, 15})
	return groups
}

func mustSplit(t *testing.T, s Splitter, rows Rows) []Fold {
	t.Helper()
	folds, err := s.Split(rows)
	if err != nil {
		t.Fatalf("%+v: %v", s, err)
	}
	return folds
}

func isEveryRow(rows []int, count int) bool {
	return slices.Equal(slices.Sorted(slices.Values(rows)), indices.Sequence(count))
}

func TestEachRepeatHoldsOutEachRowOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for trial := range 300 {
		rows := randomRows(r)
		if trial%3 == 0 {
			rows.Groups = randomGroups(r, rows.Count)
		}
		k := KFold{Folds: 2 + r.IntN(4), Repeats: 2, Seed: new(int64(trial)), Tool: tools[r.IntN(len(tools))]}
		folds := mustSplit(t, k, rows)
		if len(folds) != 2*k.Folds || !reflect.DeepEqual(folds, mustSplit(t, k, rows)) {
			t.Fatalf("%+v: %d folds, or other ones the second time", k, len(folds))
		}
		for repeat := range slices.Chunk(folds, k.Folds) {
			var held []int
			for _, fold := range repeat {
				held = append(held, fold.Test...)
				if !isEveryRow(slices.Concat(fold.Train(), fold.Test), rows.Count) || splitsAGroup(fold, rows.Groups) {
					t.Fatalf("%+v: trains on %v and tests on %v", k, fold.Train(), fold.Test)
				}
			}
			if !isEveryRow(held, rows.Count) {
				t.Fatalf("%+v holds out %v", k, held)
			}
		}
	}
}

func splitsAGroup(fold Fold, groups []int) bool {
	return groups != nil && slices.ContainsFunc(fold.Train(), func(a int) bool {
		return slices.ContainsFunc(fold.Test, func(b int) bool { return groups[a] == groups[b] })
	})
}

func TestOwnFoldsAndSplitsAreStratified(t *testing.T) {
	classes := slices.Concat(make([]int, 33), slices.Repeat([]int{1}, 7))
	rows := Rows{Count: 40, Class: classes, Classes: []string{"a", "b"}}
	rare := func(fold Fold) int { return len(rows.strata(fold.Test)[1]) }
	split := mustSplit(t, HoldOut{Stratified: true}, rows)[0]
	if len(split.Test) != 10 || rare(split) != 2 {
		t.Errorf("the split holds out %v", split.Test)
	}
	other := mustSplit(t, HoldOut{Stratified: true, Seed: new(int64(2))}, rows)[0]
	if slices.Equal(other.Test, split.Test) {
		t.Error("the split must follow its seed")
	}
	if got := mustSplit(t, HoldOut{TrainRows: 27, Stratified: true}, rows)[0].Train(); len(got) != 27 {
		t.Errorf("%d training rows, want 27", len(got))
	}
	for _, fold := range mustSplit(t, KFold{Folds: 5}, rows) {
		if len(fold.Test) != 8 || rare(fold) < 1 || rare(fold) > 2 {
			t.Errorf("a fold holds out %v", fold.Test)
		}
	}
}

func TestLeaveOneOut(t *testing.T) {
	for groups, want := range map[*[]int][][]int{new([]int): {{0}, {1}, {2}}, {7, 2, 7}: {{1}, {0, 2}}} {
		var got [][]int
		for _, fold := range mustSplit(t, LeaveOneOut{}, Rows{Count: 3, Groups: *groups}) {
			got = append(got, fold.Test)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("groups %v: held out %v, want %v", *groups, got, want)
		}
	}
}

func TestRefusalsNameTheField(t *testing.T) {
	rows := Rows{Count: 4, Class: []int{0, 0, 1, 1}, Classes: []string{"a", "b"}}
	for _, test := range []struct {
		splitter Splitter
		field    string
	}{
		{KFold{Folds: 1}, "Folds"},
		{KFold{Folds: 1e9}, "Folds"},
		{KFold{Folds: 3, Tool: LIBSVM}, "Folds"},
		{KFold{Folds: 2, Repeats: 1e9}, "Folds"},
		{KFold{Folds: 2, Repeats: 2, Tool: ScikitLearn}, "Seed"},
		{KFold{Folds: 2, Seed: new(int64(-1)), Tool: ScikitLearn}, "Seed"},
		{KFold{Folds: 2, Tool: "weka"}, "Tool"},
		{HoldOut{TrainRows: 4}, "TrainRows"},
		{HoldOut{TestFraction: 0.01}, "TestFraction"},
		{HoldOut{TestFraction: 0.99, Tool: ScikitLearn}, "TestFraction"},
	} {
		_, err := test.splitter.Split(rows)
		if bad, ok := errors.AsType[*solver.FieldError](err); !ok || bad.Field != test.field {
			t.Errorf("%+v gave %v, want a fault in %s", test.splitter, err, test.field)
		}
	}
}
