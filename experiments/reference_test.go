package experiments

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/internal/testenv"
)

// referenceCase is a config with what an independent solver or another tool makes of it.
type referenceCase struct {
	Name      string
	Config    json.RawMessage
	Expect    map[string]json.RawMessage // by key of result.json
	FirstRows []float64                  `json:"first_rows"` // decision values
	Tolerance float64
}

// eachReference runs each case of a file, and gives check the keys of its result, its folder and its data file.
func eachReference(
	t *testing.T, path string, count int, check func(t *testing.T, c referenceCase, run referenceRun),
) {
	t.Helper()
	var cases []referenceCase
	if err := json.Unmarshal(contentOf(t, path), &cases); err != nil || len(cases) != count {
		t.Fatalf("%d cases, %v", len(cases), err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			var named struct{ Data struct{ File string } }
			var run referenceRun
			if json.Unmarshal(c.Config, &named) == nil && named.Data.File != "" {
				run.data = testenv.File(t, named.Data.File)
			}
			_, run.dir = runText(t, string(c.Config))
			if err := json.Unmarshal(contentOf(t, run.dir, "result.json"), &run.keys); err != nil {
				t.Fatal(err)
			}
			if string(run.keys["status"]) != `"optimal"` {
				t.Errorf("status %s", run.keys["status"])
			}
			check(t, c, run)
		})
	}
}

type referenceRun struct {
	dir, data string
	keys      map[string]json.RawMessage
}

func within(got, want []float64, allowed float64) bool {
	return len(got) == len(want) && floats.Distance(got, want, math.Inf(1)) <= allowed
}

// Each reference optimum is proved by its duality gap.
func TestReferenceOptima(t *testing.T) {
	eachReference(t, "../solver/testdata/reference.json", 20, func(t *testing.T, c referenceCase, run referenceRun) {
		for key, raw := range c.Expect {
			want, got := numbersOf(t, raw), numbersOf(t, run.keys[key])
			if !within(got, want, max(1e-6*floats.Norm(want, math.Inf(1)), 1e-12)) {
				t.Errorf("%s = %v, want %v", key, got, want)
			}
		}
	})
}

func TestReferenceScores(t *testing.T) {
	eachReference(t, "testdata/scores.json", 11, func(t *testing.T, c referenceCase, run referenceRun) {
		for key, raw := range c.Expect {
			want, got := numbersOf(t, raw), numbersOf(t, run.keys[key])
			if !within(got, want, 1e-4*max(1, floats.Norm(want, math.Inf(1)))) {
				t.Errorf("%s = %v, want %v", key, got, want)
			}
		}
	})
}

func TestReferenceFormulations(t *testing.T) {
	eachReference(t, "testdata/family.json", 20, func(t *testing.T, c referenceCase, run referenceRun) {
		got := predictedColumn(t, run.dir, run.data, "decision", "value")[:len(c.FirstRows)]
		if !within(got, c.FirstRows, c.Tolerance) {
			t.Errorf("decision values %v, want %v", got, c.FirstRows)
		}
	})
}

// predictedColumn returns the numbers that Predict prints under one of the headings.
func predictedColumn(t *testing.T, model, data string, headings ...string) (values []float64) {
	t.Helper()
	var out bytes.Buffer
	if _, err := Predict(t.Context(), &out, model, data); err != nil {
		t.Fatal(err)
	}
	rows := must(csv.NewReader(&out).ReadAll())
	column := slices.IndexFunc(rows[0], func(heading string) bool { return slices.Contains(headings, heading) })
	if column < 0 {
		t.Fatalf("the headings are %v", rows[0])
	}
	for _, row := range rows[1:] {
		values = append(values, must(strconv.ParseFloat(row[column], 64)))
	}
	return values
}
