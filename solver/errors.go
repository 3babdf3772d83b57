package solver

import (
	"errors"
	"fmt"
	"slices"

	"github.com/svmlab/svmlab/solver/internal/gram"
	"github.com/svmlab/svmlab/solver/internal/table"
	"github.com/svmlab/svmlab/solver/kernel"
)

// ErrOverflow is wrapped by the error for kernel values that are too large to compute with.
var ErrOverflow = errors.New("overflows")

// FieldError is a bad value in a Problem or in Settings, or a combination of values that makes no sense.
type FieldError struct {
	Field   string // the Go name of the field to change, such as "Nu"
	Problem string // what is wrong, as a sentence that can stand alone
}

// Error returns e.Problem.
func (e *FieldError) Error() string { return e.Problem }

func fieldErrorf(field, format string, args ...any) error {
	return &FieldError{Field: field, Problem: fmt.Sprintf(format, args...)}
}

// causedError is a FieldError in which errors.Is and errors.As also find a cause.
type causedError struct {
	*FieldError
	cause error
}

func (e causedError) Unwrap() []error { return []error{e.FieldError, e.cause} }

// matrixError returns an error unless the kernel matrix of x is usable, with no value above limit.
func matrixError(m *gram.Matrix, limit float64, k kernel.Kernel, x *table.Table) error {
	if err := m.Err(); err != nil {
		return causedError{&FieldError{Field: "X", Problem: err.Error()}, err}
	}
	if !(m.Largest() <= limit) {
		return overflowError(k, x)
	}
	return nil
}

// overflowError blames a value that is not finite if there is one, and otherwise the kernel.
func overflowError(k kernel.Kernel, x *table.Table) error {
	for i := range x.Rows {
		index, values := x.Row(i)
		if at := slices.IndexFunc(values, func(v float64) bool { return !finite(v) }); at >= 0 {
			return fieldErrorf("X", "element (%d, %d) of X is %g", i, index[at], values[at])
		}
	}
	problem := fmt.Sprintf("the %v overflows on this data: scale the features or use smaller kernel settings", k)
	return causedError{&FieldError{Field: "Kernel", Problem: problem}, ErrOverflow}
}

// Warning is something that the user should know about a result.
type Warning struct {
	Field string // "X" if scaling the features would help; otherwise the field concerned, or empty
	Text  string // whole sentences
}
