package published

import (
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/plotting/compare"
)

// Spec is what a publication printed and drew.
type Spec struct {
	Source string
	Values map[string]Value // by the key of the result
	// Tolerance, if not nil, is the difference allowed in each value that has none of its own.
	Tolerance *float64
	Image     *Image
	// Spell puts advice in the user's words, for the result.
	Spell func(fault.Note) string
}

// Value is one printed value.
type Value struct {
	Relation      Relation
	Printed       Printed
	Tolerance     *float64
	KnownMismatch string
}

// Relation says how the result must stand to a printed value.
type Relation string

// The relations.
const (
	Equal   Relation = ""
	AtLeast Relation = "at least"
	AtMost  Relation = "at most"
)

// Printed is a scalar or a list, kept as text because its digits say how precise it is.
type Printed struct {
	Text string
	List []Printed // not nil for a list
}

// String returns the value as it was written.
func (p Printed) String() string {
	if p.List == nil {
		return p.Text
	}
	items := make([]string, len(p.List))
	for i, item := range p.List {
		items[i] = item.String()
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// Image is a published picture and what is known of it.
type Image struct {
	File          string // as the user gave it
	Options       compare.Options
	KnownMismatch string
}

// The settings that errors and advice name.
const (
	valuesField      fault.Field = "Published.Values"
	imageField       fault.Field = "Published.Image"
	fileField        fault.Field = "Published.Image.File"
	panelField       fault.Field = "Published.Image.Panel"
	axesField        fault.Field = "Published.Image.Axes"
	calibrationField fault.Field = "Published.Image.Calibration"
	frameField       fault.Field = "Published.Image.Frame"
	colorField       fault.Field = "Published.Image.Color"
	ignoreField      fault.Field = "Published.Image.Ignore"
	toleranceField   fault.Field = "Published.Image.Tolerance"
	featuresField    fault.Field = "Data.Features"
)
