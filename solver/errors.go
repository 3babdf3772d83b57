package solver

import (
	"errors"
	"fmt"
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

// overflow is a FieldError that is also ErrOverflow.
type overflow struct{ *FieldError }

func (o overflow) Unwrap() []error { return []error{o.FieldError, ErrOverflow} }

// Warning is something that the user should know about a result.
type Warning struct {
	Field string // "X" if scaling the features would help; otherwise the field concerned, or empty
	Text  string // whole sentences
}
