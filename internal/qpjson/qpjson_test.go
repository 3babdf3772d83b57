package qpjson

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/qp"
)

type vector = []float64

func TestDecode(t *testing.T) {
	inf, h := math.Inf(1), mat.NewDense(2, 2, vector{1, -1, -1, 2})
	structure := qp.Problem{
		H: h, F: vector{-2, -6}, A: mat.NewDense(1, 2, vector{1, 1}), B: vector{inf},
		Lower: vector{0, -inf}, Upper: vector{inf, inf},
	}
	// The texts named Octave are the output of GNU Octave 7.3's jsonencode.
	for name, c := range map[string]struct {
		text     string
		problem  qp.Problem
		settings qp.Settings
	}{
		"Octave, problem structure": {
			`{"H":[[1,-1],[-1,2]],"f":[-2,-6],"Aineq":[1,1],"bineq":null,"Aeq":[],"beq":[],` +
				`"lb":[0,null],"ub":[null,null],"x0":[],"solver":"quadprog",` +
				`"options":{"MaxIter":50,"TolFun":1e-10,"Display":"off"}}`,
			structure, qp.Settings{MaxIterations: 50, OptimalityTolerance: 1e-10},
		},
		"Octave, ConvertInfAndNaN off": {
			`{"H":[[1,-1],[-1,2]],"f":[-2,-6],"Aineq":[1,1],"bineq":Infinity,` +
				`"lb":[0,-Infinity],"ub":[Infinity,Infinity]}`,
			structure, qp.Settings{},
		},
		"Octave, one variable": {
			`{"H":2,"f":-2,"A":[1,-1],"b":[0.5,3],"Aeq":[],"lb":null,` +
				`"options":{"AutoScaling":[],"MaxIter":[],"TolFun":[]}}`,
			qp.Problem{H: mat.NewDense(1, 1, vector{2}), F: vector{-2}, A: mat.NewDense(2, 1, vector{1, -1}),
				B: vector{0.5, 3}}, qp.Settings{},
		},
		"Octave, logical": {
			`{"f":[1,2],"A":[[true,false],[false,true]],"b":[1,2.5],"options":{}}`,
			qp.Problem{F: vector{1, 2}, A: mat.NewDense(2, 2, vector{1, 0, 0, 1}), B: vector{1, 2.5}}, qp.Settings{},
		},
		"optimoptions": {
			`{"H":[[1,-1],[-1,2]],"options":{"Algorithm":"active-set","ConstraintTolerance":1e-6,"ObjectiveLimit":-1e20,
			"MaxIterations":"10*(numberOfVariables + numberOfConstraints)",
			"OptimalityTolerance":1e-9,"StepTolerance":1e-12}}`,
			qp.Problem{H: h}, qp.Settings{OptimalityTolerance: 1e-9, ConstraintTolerance: 1e-6},
		},
		"matrices for vectors go column by column": {
			`{"f":[[1,2,3],[4,5,6]],"lb":[[0,null],[1,2],[3,4]],"ub":[[7,8,null],[9,10,11]]}`,
			qp.Problem{
				F: vector{1, 4, 2, 5, 3, 6}, Lower: vector{0, 1, 3, -inf, 2, 4}, Upper: vector{7, 9, 8, 10, inf, 11},
			},
			qp.Settings{},
		},
		"nested vectors, nulls, BOM and CRLF": {
			"\ufeff{\r\n \"H\": [ [1, -1],\r\n [-1, 2] ], \"f\": [[-2], [-6]], " +
				"\"x0\": [[1, 2]], \"A\": null, \"b\": null, \"Aeq\": [[]], \"options\": [ ]}\r\n",
			qp.Problem{H: h, F: vector{-2, -6}, X0: vector{1, 2}}, qp.Settings{},
		},
	} {
		t.Run(name, func(t *testing.T) {
			problem, settings, err := Decode(strings.NewReader(c.text))
			if err != nil || settings != c.settings {
				t.Fatalf("got %+v, %v", settings, err)
			}
			sameMatrix := cmp.Comparer(func(a, b *mat.Dense) bool { return mat.Equal(a, b) })
			if diff := cmp.Diff(c.problem, problem, sameMatrix, cmpopts.EquateEmpty()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestDecodeErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "line 1: not valid JSON",
		"{\"H\": 1,\n\"f\": [1 2]}":        "line 2: not valid JSON",
		`{"H": 1} {"H": 2}`:                "line 1: not valid JSON",
		`[1, 2]`:                           "line 1: expected a JSON object",
		"{\"H\": 1,\n\n\"aeq\": 1}":        `line 3: unknown key "aeq"`,
		`{"A": 1, "Aineq": 1}`:             "Aineq gives A a second time",
		`{"H": [[1, 2], [3]]}`:             "H is ragged: row 2 has length 1",
		`{"H": [[1, 2], 3]}`:               "H mixes rows with single values",
		`{"H": [[[1], [2]]]}`:              "H has [1] where a number belongs",
		`{"f": ["one"]}`:                   `f has "one" where a number belongs`,
		`{"H": 1, "lb": [[1, 2], [3, 4]]}`: "lb has length 4",
		`{"solver": "linprog"}`:            `solver is "linprog"`,
		`{"options": 3}`:                   "options: expected a JSON object",
		`{"options": {"Tolerance": 1}}`:    `options: unknown option "Tolerance"`,
		`{"options": {"TolCon": -1}}`:      "options: TolCon is -1",
		`{"options": {"MaxIter": 2.5}}`:    "options: MaxIter is 2.5",
		`{"H": [[1, null], [0, 1]]}`:       "H(1,2) is NaN",
		`{"H": 1, "lb": NaN}`:              `lb has "NaN" where a number belongs`,
		`{"H": 1e999}`:                     "H(1,1) is +Inf",
		`{"H": [1, 0, 0, 1], "f": [1, 1]}`: "H is 1×4",
	} {
		problem, settings, err := Decode(strings.NewReader(text))
		if err == nil {
			_, err = qp.Solve(t.Context(), problem, settings)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
	if _, _, err := Decode(iotest.ErrReader(io.ErrClosedPipe)); err == nil {
		t.Error("a failed read gave no error")
	}
}

func TestNumbersSurviveExactly(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	f := make(vector, 1000)
	for i := range f {
		f[i] = rng.NormFloat64() * math.Pow(10, float64(rng.IntN(200)-100))
	}
	text, err := json.Marshal(map[string]vector{"f": f})
	if err != nil {
		t.Fatal(err)
	}
	if problem, _, err := Decode(bytes.NewReader(text)); err != nil || !cmp.Equal(problem.F, f) {
		t.Errorf("the numbers changed (error %v)", err)
	}
}

// FuzzAnswer checks that any text gets an error or an answer that JSON can hold.
func FuzzAnswer(f *testing.F) {
	for _, number := range []string{"0", "-3", "1e100", "-1e-320", "null", "Infinity"} {
		f.Add(fmt.Sprintf(`{"H":[[2,1],[1,2]],"f":[1,%s],"A":[[1,2],[-1,0]],`+
			`"b":[%[1]s,1],"ub":[%[1]s,3],"x0":[1,2]}`, number))
		f.Add(fmt.Sprintf(`{"H":%s,"f":-1,"Aeq":[%[1]s,2],"beq":[1,2],"lb":%[1]s,"options":{"MaxIter":%[1]s}}`, number))
	}
	f.Fuzz(func(t *testing.T, text string) {
		problem, settings, err := Decode(strings.NewReader(text))
		if err != nil {
			return
		}
		if result, err := qp.Solve(t.Context(), problem, settings); err == nil {
			if err := Encode(io.Discard, result); err != nil {
				t.Error(err)
			}
		}
	})
}
