package verify

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

const (
	isMissing  = "not in the baseline"
	isChanged  = "changed"
	isLeftover = "in the baseline, but no longer made"
)

// Comparison is how the files of a fresh run differ from a baseline.
type Comparison struct {
	Differences []Difference
	// Additions are keys that the baseline lacks, as an older one does, and what differs because it has
	// another look. They are no failure, but Update records them.
	Additions []Difference
	Notes     []string

	otherLook bool
	rules     *rules
	fresh     Files
	outdated  []string // the files that Update writes or removes
	pictures  Files    // difference pictures, by the name of the figure
}

// Compare compares the kept files of a fresh run with their baseline, within the tolerances of settings.
// A damaged baseline is a difference, which Update mends; one of a later format is an error.
func Compare(settings Settings, baseline, fresh Files) (*Comparison, error) {
	c := &Comparison{rules: newRules(settings), fresh: Files{recordName: currentRecord()}, pictures: Files{}}
	maps.Copy(c.fresh, fresh)
	c.compareLooks(baseline)
	all := maps.Clone(fresh)
	maps.Copy(all, baseline)
	for _, name := range slices.SortedFunc(maps.Keys(all), byImportance) {
		if !Kept(name) || name == recordName || c.rules.ignores(name) {
			continue
		}
		before := len(c.Differences) + len(c.Additions)
		if err := c.compareFile(name, baseline); err != nil {
			return nil, err
		}
		if len(c.Differences)+len(c.Additions) > before {
			c.outdated = append(c.outdated, name)
		}
	}
	if unmet := c.rules.unmet(); len(unmet) > 0 && len(c.Differences) == 0 {
		c.Notes = append(c.Notes, "the config's tolerances name what the run does not have: "+strings.Join(unmet, ", "))
	}
	return c, nil
}

func (c *Comparison) compareLooks(baseline Files) {
	look, err := lookOf(baseline)
	c.otherLook = look != Look
	if err != nil {
		c.differ(recordName, unreadable(err))
	}
	if c.otherLook {
		c.tolerate(recordName, fmt.Sprintf("look %d, where this release has look %d", look, Look))
	}
	if err != nil || c.otherLook || len(baseline) == 0 {
		c.outdated = append(c.outdated, recordName)
	}
}

// Unexplained returns those of c's differences that the run also has when it is described with
// another optimal α, which gave the comparison other.
func (c *Comparison) Unexplained(other *Comparison) []Difference {
	// Only the first few entries of a list are reported, so a list is judged as a whole.
	subject := func(d Difference) Difference {
		return Difference{File: d.File, Key: strings.TrimRight(d.Key, "[]0123456789")}
	}
	remains := map[Difference]bool{}
	for _, d := range other.Differences {
		remains[subject(d)] = true
	}
	return slices.DeleteFunc(slices.Clone(c.Differences), func(d Difference) bool { return !remains[subject(d)] })
}

// byImportance puts the numbers before the figures, whose differences they explain.
func byImportance(a, b string) int {
	rank := func(name string) int { return slices.Index([]string{".csv", ".json"}, filepath.Ext(name)) }
	return cmp.Or(rank(b)-rank(a), strings.Compare(a, b))
}

func (c *Comparison) compareFile(name string, baseline Files) error {
	expected, known := baseline[name]
	got, made := c.fresh[name]
	switch {
	case c.otherLook && isFigure(name):
		c.noteFigure(name, baseline)
	case !known:
		c.differ(name, isMissing)
	case !made:
		c.differ(name, isLeftover)
	case filepath.Ext(name) == ".json":
		return c.compareValues(name, expected, got, decodeResult)
	case filepath.Ext(name) == ".csv":
		return c.compareValues(name, expected, got, decodeTable)
	case !bytes.Equal(expected, got):
		texts, picture, err := compareFigures(name, expected, got, c.rules.pixels())
		if err != nil {
			return fmt.Errorf("the fresh %s cannot be read: %w", name, err)
		}
		for _, text := range texts {
			c.differ(name, text)
		}
		if picture != nil {
			c.pictures[name] = picture
		}
	}
	return nil
}

func (c *Comparison) differ(name, text string) {
	c.Differences = append(c.Differences, Difference{File: name, Text: text})
}

// noteFigure says what became of a figure of another look, whose pixels prove nothing.
func (c *Comparison) noteFigure(name string, baseline Files) {
	expected, known := baseline[name]
	got, made := c.fresh[name]
	switch {
	case !known:
		c.tolerate(name, isMissing)
	case !made:
		c.tolerate(name, isLeftover)
	case !bytes.Equal(expected, got):
		c.tolerate(name, isChanged)
	}
}

func (c *Comparison) tolerate(name, text string) {
	c.Additions = append(c.Additions, Difference{File: name, Text: text})
}

func unreadable(err error) string { return "the baseline cannot be read: " + err.Error() }

func (c *Comparison) compareValues(name string, baseline, fresh []byte, decode func([]byte) (any, error)) error {
	got, err := decode(fresh)
	if err != nil {
		return fmt.Errorf("the fresh %s cannot be read: %w", name, err)
	}
	expected, err := decode(baseline)
	if _, later := errors.AsType[laterFormat](err); later {
		return fmt.Errorf("the baseline's %s %w", name, err)
	}
	if err != nil {
		c.differ(name, unreadable(err))
		return nil
	}
	values := valueComparison{file: name, rules: c.rules, otherLook: c.otherLook}
	var top place
	if _, isTable := got.([]any); isTable {
		top.label = "row"
	}
	values.compare(top, expected, got)
	c.Differences = append(c.Differences, values.differences...)
	if len(values.added) > 0 {
		c.tolerate(name, "keys not in the baseline: "+strings.Join(values.added, ", "))
	}
	if len(values.restyled) > 0 {
		c.tolerate(name, "changed: "+strings.Join(values.restyled, ", "))
	}
	return nil
}

// Remarks returns the additions as notes. Another look is worth a note only if something differs by it.
func (c *Comparison) Remarks() []string {
	var remarks, changed []string
	for _, addition := range c.Additions {
		switch {
		case addition.Text == isChanged:
			changed = append(changed, addition.File)
		case addition.File != recordName:
			remarks = append(remarks, addition.String())
		}
	}
	if changed != nil {
		remarks = append(remarks, strings.Join(changed, ", ")+": "+isChanged)
	}
	if c.otherLook && remarks != nil {
		remarks = append(remarks, "the baseline has another release's look, so only numbers and verdicts can fail")
	}
	return remarks
}
