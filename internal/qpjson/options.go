package qpjson

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/svmlab/svmlab/solver/qp"
)

// readOptions reads what jsonencode makes of optimoptions or optimset. Like
// MATLAB, it ignores the case of the names.
func readOptions(settings *qp.Settings, text json.RawMessage) error {
	if isEmpty(text) {
		return nil
	}
	err := eachMember(text, func(name string, value json.RawMessage) error {
		return readOption(settings, name, value)
	})
	if err != nil {
		return fmt.Errorf("options: %w", err.error)
	}
	return nil
}

// isEmpty is true of the value that optimset gives to every option not set.
func isEmpty(value json.RawMessage) bool {
	return strings.Trim(string(value), "[] \t\r\n") == "" || string(value) == "null"
}

func readOption(settings *qp.Settings, name string, value json.RawMessage) (err error) {
	if isEmpty(value) {
		return nil
	}
	switch strings.ToLower(name) {
	case "optimalitytolerance", "tolfun":
		settings.OptimalityTolerance, err = tolerance(name, value)
	case "constrainttolerance", "tolcon":
		settings.ConstraintTolerance, err = tolerance(name, value)
	case "maxiterations", "maxiter":
		settings.MaxIterations, err = iterationLimit(name, value)
	case "algorithm", "display", "diagnostics", "largescale", "linearsolver", "objectivelimit",
		"steptolerance", "tolx", "functiontolerance", "typicalx", "subproblemalgorithm",
		"maxpcgiter", "precondbandwidth", "tolpcg", "scaleproblem", "usecodegensolver":
		// These steer MATLAB's own algorithms and do not change the problem.
	default:
		err = fmt.Errorf("unknown option %.40q; those with an effect are "+
			"OptimalityTolerance, ConstraintTolerance and MaxIterations", name)
	}
	return err
}

func tolerance(name string, text json.RawMessage) (float64, error) {
	var value float64
	if json.Unmarshal(text, &value) != nil || value < 0 || value >= 1 {
		return 0, fmt.Errorf("%s is %.20s, but must be a number between 0 and 1", name, text)
	}
	// In qp.Settings zero is the default; here it asks for every digit.
	return max(value, math.SmallestNonzeroFloat64), nil
}

func iterationLimit(name string, text json.RawMessage) (int, error) {
	if strings.Contains(strings.ToLower(string(text)), "numberofvariables") {
		return 0, nil // MATLAB states some defaults as formulas
	}
	var e entry
	if json.Unmarshal(text, &e) != nil || e < 1 || float64(e) != math.Floor(float64(e)) {
		return 0, fmt.Errorf("%s is %.20s, but must be a positive whole number", name, text)
	}
	return int(min(e, math.MaxInt32)), nil
}
