package config

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/solver"
)

// Key returns the dotted key of a field. The names of a map's entries stay as they are.
func Key(f fault.Field) string {
	t := reflect.TypeFor[Config]()
	parts := strings.Split(string(f), ".")
	for i, name := range parts {
		fields := fieldsOf(t)
		if at := slices.IndexFunc(fields, func(f field) bool { return f.Name == name }); at >= 0 {
			parts[i], t = fields[at].key, fields[at].Type
		} else if t.Kind() == reflect.Map {
			t = t.Elem()
		}
	}
	return strings.Join(parts, ".")
}

// Spell returns a note in the words of a config.
func Spell(note fault.Note) string { return note.Spell(Key) }

// Explain turns a fault that another package found into an *Error in the words of a config, with its file
// and line. Other errors stay as they are. c is nil for a command that has no config.
func (c *Config) Explain(err error) error {
	if bad, ok := errors.AsType[*solver.FieldError](err); ok {
		err = fault.Of(modelField(bad.Field), "%v", err)
	} else if errors.Is(err, solver.ErrOverflow) {
		err = fault.Of("Kernel", "%v", err)
	}
	found, ok := errors.AsType[*fault.Error](err)
	switch {
	case !ok:
		return err
	case found.Field == "":
		return &Error{File: found.File, Line: found.Line, Message: Spell(found.Note)}
	case c == nil:
		return &Error{File: Key(found.Field), Message: Spell(found.Note)}
	}
	return c.Errorf(Key(found.Field), "%s", Spell(found.Note))
}

// modelField returns the setting behind a field of the solver's problem or of the learning layer's spec.
func modelField(name string) fault.Field {
	renamed := map[string]fault.Field{
		"Formulation": "Model", "Rule": "C", "Weights": "ClassWeights",
		"Scale": "Data.Scale", "Folds": "CrossValidation",
		"X": "Data", "Y": "Data", "Class": "Data", "Target": "Data",
		"Tolerance": "Solver.Tolerance", "MaxIterations": "Solver.MaxIterations",
	}
	return cmp.Or(renamed[name], fault.Field(name))
}
