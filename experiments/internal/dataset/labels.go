package dataset

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
	"github.com/svmlab/svmlab/internal/indices"
)

// LabelKey returns the one spelling of a label or class name: +1, 1.0 and 1e0 are all "1".
func LabelKey(text string) string {
	text = unquote(text)
	if number, ok := table.Number(text); ok && isExact(number) {
		return numberKey(number)
	}
	return table.Tidy(text)
}

// isExact is false of a number so large that two whole ones, such as identifiers, may be read as it.
func isExact(number float64) bool { return math.Abs(number) < 1<<53 }

func numberKey(number float64) string {
	return strconv.FormatFloat(number+0, 'f', -1, 64) // adding 0 turns −0 into 0
}

// plainName is the same for two spellings that are probably meant as one.
func plainName(name string) string {
	return strings.ToLower(strings.TrimRight(norm.NFKC.String(name), "."))
}

// sortLabels orders by value if all are numbers, and else as text. The signs − and + are ordered as numbers would be.
func sortLabels(names []string) {
	number := func(name string) float64 {
		value, _ := table.Number(name)
		return value
	}
	slices.Sort(names)
	switch {
	case slices.Equal(names, []string{"+", "-"}):
		slices.Reverse(names)
	case !slices.ContainsFunc(names, func(name string) bool { return !table.IsNumeric(name) }):
		slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(number(a), number(b)) })
	}
}

// classes assigns labels to classes.
type classes struct {
	names  []string
	of     map[string]int // by label
	mapped bool           // the spec made the assignment
}

// targetsOf returns the class that the spec gives to each label.
func targetsOf(labels []Label) (map[string]string, error) {
	targets := map[string]string{}
	for _, l := range labels {
		label, target := LabelKey(l.Label), LabelKey(l.Class)
		if earlier, repeated := targets[label]; repeated && earlier != target {
			return nil, fault.Of(labelsField, "the label %s is given twice, with different classes", fault.Quote(label))
		}
		targets[label] = target
	}
	return targets, nil
}

// dropLabels returns the frame without the rows whose labels have the target Drop.
func (s *frame) dropLabels(targets map[string]string) (*frame, error) {
	if !slices.Contains(slices.Collect(maps.Values(targets)), Drop) || s.label == none {
		return s, nil
	}
	c, err := s.coding(s.label)
	if err != nil {
		return nil, err
	}
	kept := slices.DeleteFunc(indices.Sequence(len(s.lines)), func(row int) bool {
		return c.ids[row] != none && targets[c.values[c.ids[row]].text] == Drop
	})
	if len(kept) == 0 {
		return nil, fault.In(s.File, 0, "%s drops every row", labelsField)
	}
	return s.subset(kept), nil
}

// learnClasses returns the classes of the training rows.
func (s *frame) learnClasses(targets map[string]string) (classes, error) {
	labels, err := s.coding(s.label)
	if err != nil {
		return classes{}, err
	}
	if len(labels.values) > maxLabels {
		return classes{}, fault.In(s.File, labels.values[maxLabels].line, "there are more than %d different labels; "+
			"check %s or, for a regression, set %s", maxLabels, labelField, modelField)
	}
	if len(targets) > 0 {
		return s.mappedClasses(labels, targets)
	}
	c := classes{names: textsOf(labels.values), of: map[string]int{}}
	sortLabels(c.names)
	for class, name := range c.names {
		c.of[name] = class
	}
	const many = 20
	if n := len(c.names); n > maxClasses || n > many && 2*n > len(s.lines) {
		return c, fault.In(s.File, labels.values[many].line, "%d rows have %d different labels (%s), too many to be "+
			"classes; check %s, group the labels with %s or, for a regression, set %s",
			len(s.lines), n, table.List(c.names), labelField, labelsField, modelField)
	}
	return c, nil
}

// mappedClasses follows the spec's labels. The classes −1 and 1 keep the names of their labels.
func (s *frame) mappedClasses(labels *coding, targets map[string]string) (classes, error) {
	members := map[string][]string{}
	for _, l := range labels.values {
		target, known := targets[l.text]
		if !known {
			return classes{}, fault.In(s.File, l.line, "the label %s is not in %s; give it a class there, or drop",
				fault.Quote(l.text), labelsField)
		}
		members[target] = append(members[target], l.text)
	}
	c := classes{names: slices.Collect(maps.Keys(members)), of: map[string]int{}, mapped: true}
	if len(c.names) > maxClasses {
		return c, fault.Of(labelsField, "%d classes are more than the limit of %d", len(c.names), maxClasses)
	}
	sortLabels(c.names)
	for label, target := range targets {
		if class := slices.Index(c.names, target); class >= 0 {
			c.of[label] = class
		}
	}
	if slices.Equal(c.names, []string{"-1", "1"}) {
		c.names = []string{groupName(members["-1"]), groupName(members["1"])}
	}
	return c, nil
}

func groupName(labels []string) string {
	sortLabels(labels)
	if len(labels) > 3 {
		labels = []string{labels[0], labels[1], "…", labels[len(labels)-1]}
	}
	return strings.Join(labels, "/")
}

// classify returns the class of each row.
func (s *frame) classify(c classes) ([]int, error) {
	labels, err := s.coding(s.label)
	if err != nil {
		return nil, err
	}
	classOf := make([]int, len(labels.values))
	for id, l := range labels.values {
		class, known := c.of[l.text]
		if !known {
			advice := fault.Notef("")
			if c.mapped {
				advice = fault.Notef("; see %s", labelsField)
			}
			return nil, fault.In(s.File, l.line, "the label %s belongs to none of the training classes (%s)%s",
				fault.Quote(l.text), table.List(c.names), advice)
		}
		classOf[id] = class
	}
	return indices.Pick(classOf, labels.ids), nil
}

// labelWarnings returns warnings about classes that look like typos:
// near duplicates, and a lone row among many or unlike the rest.
func (s *Set) labelWarnings() (notes []fault.Note) {
	const manyRows = 8 // in the average class
	seen, mostlyNumeric := map[string]string{}, table.IsNumeric(s.Classes[len(s.Classes)/2])
	for class, rows := range s.Counts() {
		name := s.Classes[class]
		standsOut := len(s.Class) >= manyRows*len(s.Classes) || table.IsNumeric(name) != mostlyNumeric
		if earlier, ok := seen[plainName(name)]; ok {
			notes = append(notes, fault.Notef(
				"The labels %s and %s are treated as different classes; if they are one, join them in %s.",
				fault.Quote(earlier), fault.Quote(name), labelsField))
		} else if rows == 1 && len(s.Classes) > 2 && standsOut {
			notes = append(notes, fault.Notef(
				"Only line %d has the label %s; check that it is a row of data and is spelt rightly.",
				s.Lines[slices.Index(s.Class, class)], fault.Quote(name)))
		}
		seen[plainName(name)] = name
	}
	return notes[:min(len(notes), maxWarnings)]
}
