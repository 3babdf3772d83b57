package dataset

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/solver/learn"
)

// LabelKey returns the one spelling of a label or class name: +1, 1.0 and 1e0 are all "1".
func LabelKey(text string) string { return canonicalLabel(text, notation{mark: '.'}) }

func canonicalLabel(text string, numbers notation) string {
	if value, ok := numbers.parse(text); ok && math.Abs(value) < 1<<53 {
		return strconv.FormatFloat(value+0, 'f', -1, 64) // adding 0 turns −0 into 0
	}
	return strings.Clone(norm.NFC.String(strings.Join(strings.Fields(text), " ")))
}

// sortLabels orders by value if all are numbers, and else as text. The signs − and + are ordered as numbers would be.
func sortLabels(names []string) {
	value := func(name string) float64 { v, _ := notation{mark: '.'}.parse(name); return v }
	switch slices.Sort(names); {
	case slices.Equal(names, []string{"+", "-"}):
		slices.Reverse(names)
	case !slices.ContainsFunc(names, func(name string) bool { return !isNumeric(name) }):
		slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(value(a), value(b)) })
	}
}

// dropped is the class of a label whose rows are left out.
const dropped = -1

// classes assigns labels to classes.
type classes struct {
	names  []string
	of     map[string]int // by label
	mapped bool           // data.labels made the assignment
}

// classesOf returns the classes of the training rows.
func classesOf(cfg *config.Config, s *sheet) (classes, error) {
	if len(cfg.Data.Labels) > 0 {
		return mappedClasses(cfg, s)
	}
	c := classes{of: map[string]int{}}
	for _, l := range s.labels {
		c.names = append(c.names, l.text)
	}
	sortLabels(c.names)
	for class, name := range c.names {
		c.of[name] = class
	}
	const many = 20
	if n := len(c.names); n > maxClasses || n > many && 2*n > len(s.lines) {
		return c, &config.Error{File: s.name, Line: s.labels[many].line, Message: fmt.Sprintf(
			"%d rows have %d different labels (%s), too many to be classes; check data.label_column, or group the labels with data.labels", len(s.lines), n, listOf(c.names))}
	}
	return c, nil
}

// mappedClasses follows data.labels. The classes −1 and 1 keep the names of their labels.
func mappedClasses(cfg *config.Config, s *sheet) (classes, error) {
	targetOf := map[string]string{}
	for _, l := range cfg.Data.Labels {
		label, target := LabelKey(l.Label), LabelKey(l.Class)
		if earlier, repeated := targetOf[label]; repeated && earlier != target {
			return classes{}, cfg.Errorf("data.labels", "the label %s is given twice, with different classes", config.Quote(label))
		}
		targetOf[label] = target
	}
	members := map[string][]string{}
	for _, l := range s.labels {
		if target, known := targetOf[l.text]; !known {
			return classes{}, s.unknownLabel(l, true, nil)
		} else if target != config.Drop {
			members[target] = append(members[target], l.text)
		}
	}
	c := classes{names: slices.Collect(maps.Keys(members)), of: map[string]int{}, mapped: true}
	if len(c.names) > maxClasses {
		return c, cfg.Errorf("data.labels", "%d classes are more than the limit of %d", len(c.names), maxClasses)
	}
	sortLabels(c.names)
	for label, target := range targetOf {
		if class := slices.Index(c.names, target); class >= 0 || target == config.Drop {
			c.of[label] = class // dropped if it was not found
		}
	}
	if slices.Equal(c.names, []string{"-1", "1"}) {
		c.names = []string{groupName(members["-1"]), groupName(members["1"])}
	}
	return c, nil
}

func groupName(labels []string) string {
	if sortLabels(labels); len(labels) > 3 {
		labels = []string{labels[0], labels[1], "…", labels[len(labels)-1]}
	}
	return strings.Join(labels, "/")
}

func listOf(names []string) string {
	const shown = 5
	var quoted []string
	for _, name := range names[:min(len(names), shown)] {
		quoted = append(quoted, config.Quote(name))
	}
	if len(names) > shown {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}

func (s *sheet) unknownLabel(l label, mapped bool, classes []string) error {
	message := fmt.Sprintf("the label %s is not in data.labels; give it a class there, or drop", config.Quote(l.text))
	if classes != nil {
		message = fmt.Sprintf("the label %s belongs to none of the training classes (%s)", config.Quote(l.text), listOf(classes))
		if mapped {
			message += "; see data.labels"
		}
	}
	return &config.Error{File: s.name, Line: l.line, Message: message}
}

// classify turns the sheet into a set, using it up.
func (s *sheet) classify(c classes, layout Layout) (*Set, error) {
	classOf := make([]int, len(s.labels))
	for id, l := range s.labels {
		var known bool
		if classOf[id], known = c.of[l.text]; !known {
			return nil, s.unknownLabel(l, c.mapped, c.names)
		}
	}
	set := &Set{Data: learn.Data{X: s.x, Class: s.label, Classes: c.names}, FeatureNames: layout.Names, Lines: s.lines, Layout: layout}
	for row, id := range s.label {
		set.Class[row] = classOf[id]
	}
	if !slices.Contains(classOf, dropped) {
		return set, nil
	}
	kept := slices.DeleteFunc(count(len(set.Class)), func(row int) bool { return set.Class[row] == dropped })
	if len(kept) == 0 {
		return nil, &config.Error{File: s.name, Message: "data.labels drops every row"}
	}
	return set.Subset(kept), nil
}

// doubts returns warnings about classes that look like slips: near twins, and a lone row among many or unlike the rest.
func (s *Set) doubts() (warnings []string) {
	const manyRows = 8 // in the average class
	seen, mostlyNumeric := map[string]string{}, isNumeric(s.Classes[len(s.Classes)/2])
	for class, rows := range s.Counts() {
		name := s.Classes[class]
		plain := strings.ToLower(strings.TrimRight(norm.NFKC.String(name), "."))
		if twin, ok := seen[plain]; ok {
			warnings = append(warnings, fmt.Sprintf("The labels %s and %s are treated as different classes; if they are one, join them in data.labels.", config.Quote(twin), config.Quote(name)))
		} else if rows == 1 && len(s.Classes) > 2 && (len(s.Class) >= manyRows*len(s.Classes) || isNumeric(name) != mostlyNumeric) {
			warnings = append(warnings, fmt.Sprintf("Only line %d has the label %s; check that it is a row of data and is spelt rightly.", s.Lines[slices.Index(s.Class, class)], config.Quote(name)))
		}
		seen[plain] = name
	}
	return warnings[:min(len(warnings), 5)]
}
