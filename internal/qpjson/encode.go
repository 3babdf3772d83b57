package qpjson

import (
	"encoding/json"
	"io"

	"github.com/svmlab/svmlab/solver/qp"
)

// answer has quadprog's five outputs.
type answer struct {
	Format   int         `json:"format"`
	X        []float64   `json:"x"`
	Fval     float64     `json:"fval"`
	ExitFlag qp.ExitFlag `json:"exitflag"`
	Output   output      `json:"output"`
	Lambda   lambda      `json:"lambda"`
}

type output struct {
	Iterations      int       `json:"iterations"`
	Algorithm       string    `json:"algorithm"`
	FirstOrderOpt   float64   `json:"firstorderopt"`
	ConstrViolation float64   `json:"constrviolation"`
	Message         string    `json:"message"`
	Warnings        []string  `json:"warnings,omitempty"`
	Ray             []float64 `json:"ray,omitempty"`
}

type lambda struct {
	Inequality []float64 `json:"ineqlin"`
	Equality   []float64 `json:"eqlin"`
	Lower      []float64 `json:"lower"`
	Upper      []float64 `json:"upper"`
}

// Encode writes r as one JSON object.
func Encode(w io.Writer, r *qp.Result) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(answer{
		Format: 1, X: r.X, Fval: r.Objective, ExitFlag: r.ExitFlag, Lambda: lambda(r.Lambda),
		Output: output{
			Iterations: r.Iterations, Algorithm: r.Algorithm,
			FirstOrderOpt: r.FirstOrderOptimality, ConstrViolation: r.ConstraintViolation,
			Message: r.Message, Warnings: r.Warnings, Ray: r.Ray,
		},
	})
}
