// Package qpjson reads quadratic programs from JSON and writes their answers,
// under the names that MATLAB's quadprog uses.
package qpjson

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/solver/qp"
)

// maxBytes is the longest input that Decode reads.
const maxBytes = 512 << 20

// Decode reads one JSON object. It checks the keys and that each value is an
// array; qp.Solve checks that the arrays fit together.
func Decode(r io.Reader) (qp.Problem, qp.Settings, error) {
	text, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return qp.Problem{}, qp.Settings{}, err
	}
	if len(text) > maxBytes {
		return qp.Problem{}, qp.Settings{}, fmt.Errorf("the input is longer than the limit of %d MiB", maxBytes>>20)
	}
	text = respellNonFinite(bytes.TrimPrefix(text, []byte("\ufeff")))
	in := input{arrays: map[string]array{}}
	if err := eachMember(text, in.read); err != nil {
		return qp.Problem{}, qp.Settings{}, locate(text, err)
	}
	return in.problem(), in.settings, nil
}

// respellNonFinite makes valid JSON of the bare Infinity and NaN that Python writes, as does
// jsonencode with ConvertInfAndNaN off. No key or option has these words in it.
func respellNonFinite(text []byte) []byte {
	for _, word := range [][2]string{{"Infinity", "1e999"}, {"Inf", "1e999"}, {"NaN", `"NaN"`}} {
		if bytes.Contains(text, []byte(word[0])) {
			text = bytes.ReplaceAll(text, []byte(word[0]), []byte(word[1]))
		}
	}
	return text
}

// input collects the members of the top-level object.
type input struct {
	arrays   map[string]array
	settings qp.Settings
}

func (in *input) read(key string, value json.RawMessage) error {
	switch key {
	case "options":
		return readOptions(&in.settings, value)
	case "solver": // a field of MATLAB's problem structure
		if string(value) != `"quadprog"` {
			return fmt.Errorf(`solver is %.20s, but must be "quadprog"`, value)
		}
		return nil
	case "Aineq", "bineq":
		return in.readArray(key, key[:1], value)
	}
	names := []string{"H", "f", "A", "b", "Aeq", "beq", "lb", "ub", "x0"}
	if !slices.Contains(names, key) {
		return fmt.Errorf("unknown key %.40q; the keys are %s and options", key, strings.Join(names, ", "))
	}
	return in.readArray(key, key, value)
}

// readArray stores the argument name, which the file spells as key.
func (in *input) readArray(key, name string, value json.RawMessage) error {
	if _, ok := in.arrays[name]; ok {
		return fmt.Errorf("%s gives %s a second time", key, name)
	}
	var a array
	if string(value) != "null" {
		var err error
		a, err = parseArray(value)
		if err != nil {
			return fmt.Errorf("%s %w", key, err)
		}
	}
	if name != "H" && name != "A" && name != "Aeq" {
		a = a.flattened()
	}
	in.arrays[name] = a
	return nil
}

func (in *input) problem() qp.Problem {
	a := in.arrays
	oneVariable := max(len(a["H"].entries), len(a["f"].entries)) == 1
	p := qp.Problem{
		H: a["H"].matrix(false), F: a["f"].values(math.NaN()),
		A: a["A"].matrix(oneVariable), B: a["b"].values(math.Inf(1)),
		Aeq: a["Aeq"].matrix(oneVariable), Beq: a["beq"].values(math.NaN()),
		Lower: a["lb"].values(math.Inf(-1)), Upper: a["ub"].values(math.Inf(1)),
		X0: a["x0"].values(math.NaN()),
	}
	// A bare null means "absent", but is also how jsonencode writes b = Inf.
	if b, given := a["b"]; given && b.rows == 0 && p.A != nil {
		p.B = []float64{math.Inf(1)}
	}
	return p
}
