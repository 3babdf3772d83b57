package solver_test

import (
	"testing"

	"github.com/svmlab/svmlab/solver"
)

func TestATrainerWithoutAProblemIsAnError(t *testing.T) {
	for _, trainer := range []*solver.Trainer{nil, {}} {
		if _, err := trainer.Solve(t.Context(), 1, solver.Fixed); err == nil {
			t.Errorf("%v solved", trainer)
		}
	}
}
