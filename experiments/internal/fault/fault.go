// Package fault lets any package blame a setting, or advise one, without knowing how a config spells it.
//
// A package names its settings as constants, and uses them as the subject of an error or as arguments:
//
//	const labelColumn fault.Field = "Data.LabelColumn"
//
//	return fault.Of(labelColumn, "there is no column %s", fault.Quote(name))
//	return fault.In(path, line, "every row has one label; check %s", labelColumn)
//	warnings = append(warnings, fault.Notef("These look like names; see %s.", labelColumn))
//
// The driver passes every error through config's Explain, and every note through its Spell.
// They put the key in place of each Field, and give an error of a setting the config's file and line.
package fault

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"unicode/utf8"
)

// Field names a setting by the dotted path of its Go fields from config.Config, such as "Data.Split.Seed".
type Field string

// Sub returns a part of f: a Go field or, where f is a map, the name of an entry.
func (f Field) Sub(name string) Field { return f + "." + Field(name) }

// Note is a sentence that may mention fields.
type Note struct {
	format string
	args   []any
}

// Notef returns a note that is formatted as by fmt.Sprintf, once its fields can be spelt.
// An argument may be a Field or another Note.
func Notef(format string, args ...any) Note { return Note{format, args} }

// Spell returns the sentence with key(f) in place of each field f.
func (n Note) Spell(key func(Field) string) string {
	args := slices.Clone(n.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Field:
			args[i] = key(arg)
		case Note:
			args[i] = arg.Spell(key)
		}
	}
	return fmt.Sprintf(n.format, args...)
}

// String returns the sentence with the fields' Go names.
func (n Note) String() string { return n.Spell(func(f Field) string { return string(f) }) }

// Error is a fault in what the user gave: in a setting if Field is set, and otherwise in a file.
type Error struct {
	Field Field
	File  string
	Line  int // from 1; 0 when the fault has no one line
	Note  Note
}

// Of returns an *Error that blames a setting.
func Of(field Field, format string, args ...any) error {
	return &Error{Field: field, Note: Notef(format, args...)}
}

// In returns an *Error that blames a line of a file.
func In(file string, line int, format string, args ...any) error {
	return &Error{File: file, Line: line, Note: Notef(format, args...)}
}

// Unreadable returns an *Error for a file that cannot be read, without naming the file twice.
func Unreadable(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return In(path, 0, "%v", err)
}

func (e *Error) Error() string {
	switch {
	case e.Field != "":
		return fmt.Sprintf("%s: %s", e.Field, e.Note)
	case e.Line == 0:
		return fmt.Sprintf("%s: %s", e.File, e.Note)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Note)
}

// Quote shows a user's text in a message: quoted, with invisible characters spelt out, and cut if it is long.
func Quote(text string) string {
	const limit = 60
	if utf8.RuneCountInString(text) > limit {
		return fmt.Sprintf("%.*q…", limit, text)
	}
	return strconv.Quote(text)
}
