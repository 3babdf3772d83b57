package dataset

import (
	"context"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
)

const (
	// fewValues is the most different numbers that a column may have and still pass for categories.
	fewValues = 12
	// rareText is the number of rows for each text, in a column of numbers, from which they look like typos.
	rareText = 20
	// maxWarnings is the most warnings of one kind.
	maxWarnings = 5
)

// readInferring reads a training file, and takes its columns of text for categories. A column of numbers that are
// damaged or oddly written is text too, and must not pass for categories in silence.
func (f *file) readInferring(ctx context.Context, c choice, how reading) (*frame, error) {
	listed := c.categorical
	c.categorical = map[int]bool{}
	maps.Copy(c.categorical, listed)
	for _, j := range c.features {
		if f.Columns[j].Kind == table.Words {
			c.categorical[j] = true
		}
	}
	s, err := f.read(ctx, c, how)
	for err == nil && len(s.rows.Misfits) > 0 {
		for _, m := range s.rows.Misfits {
			if isRare(m.Count, len(s.lines)) && f.Columns[m.Column].Kind != table.Truths && hasNumber(s, m.Column) {
				return nil, m.Err
			}
			c.categorical[m.Column] = true
		}
		s, err = f.read(ctx, c, how)
	}
	if err != nil {
		return nil, err
	}
	for _, j := range c.features {
		if c.categorical[j] && !listed[j] {
			if err := s.checkCategories(j); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

func isRare(texts, rows int) bool { return texts < 2 || rareText*texts < rows }

// hasNumber reports whether any cell of column j of the file was read as a number.
func hasNumber(s *frame, j int) bool {
	k := slices.Index(s.features, j)
	_, cols := s.x.Dims()
	k += cols - len(s.features)
	for row := range s.lines {
		if !math.IsNaN(s.x.At(row, k)) {
			return true
		}
	}
	return false
}

// checkCategories returns an error if column j, which has text, more likely holds quantities than categories.
func (s *frame) checkCategories(j int) error {
	c, err := s.coding(j)
	if err != nil {
		return err
	}
	numbers, texts := splitNumbers(c.values)
	numberRows, textRows := rowsOf(numbers), rowsOf(texts)
	if len(texts) == 0 {
		return nil
	}
	first := texts[0]
	switch what := quantityIn(texts); {
	case areOddNumbers(texts):
		return s.NotNumber(first.line, j, first.text)
	case what != "" && (len(numbers) == 0 || what == dates):
		return fault.In(s.File, first.line, "%s holds %s, such as %s; write them as plain numbers, or list the column "+
			"in %s or %s", s.Describe(j), what, fault.Quote(first.text), ignoreField, categoricalField)
	case len(numbers) == 0, what == "" && len(texts) > len(numbers) && textRows > numberRows:
		return nil
	case len(numbers) > fewValues || isRare(textRows, len(s.lines)) || len(texts) == textRows:
		return s.NotNumber(first.line, j, first.text)
	}
	s.rows.Notes = append(s.rows.Notes, fault.Notef(
		"In %s, %s has text such as %s among its numbers, so all were taken for categories. "+
			"If they are, list it in %s.",
		filepath.Base(s.File), s.Describe(j), fault.Quote(first.text), categoricalField))
	return nil
}

// splitNumbers divides values into the numbers and the rest.
func splitNumbers(values []value) (numbers, texts []value) {
	for _, v := range values {
		if v.isNumber {
			numbers = append(numbers, v)
		} else {
			texts = append(texts, v)
		}
	}
	return numbers, texts
}

// areOddNumbers reports whether the texts would all be numbers with the other decimal mark.
func areOddNumbers(texts []value) bool { return countFunc(texts, table.IsNumeric) == len(texts) }

// rowsOf returns the number of rows that have any of the values.
func rowsOf(values []value) (rows int) {
	for _, v := range values {
		rows += v.rows
	}
	return rows
}

func countFunc(values []value, is func(text string) bool) (count int) {
	for _, v := range values {
		if is(v.text) {
			count++
		}
	}
	return count
}

// What a column of text may hold in place of categories.
const (
	dates     = "dates or times"
	withUnits = "numbers with a unit or other marks"
)

// quantityPattern matches a number with a currency or a bound before it, brackets around it, or a unit or a trailing
// minus after it. It does not match a code such as A11 or a range such as 40-49.
var quantityPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+−(\[']?(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3} |[<>≤≥~=] ?)? ?[-+−–]?[.,]?\p{Nd}[\p{Nd}.,' ]*` +
		`(?:[eEdD][-+]?\d+)?(\D{0,12}[23]?)$`)
})

// quantityIn returns dates or withUnits if nearly all the texts are that, and otherwise "".
// Their units must repeat: 1st, 2nd and 3rd are categories.
func quantityIn(texts []value) string {
	units := map[string]bool{}
	withUnit := countFunc(texts, func(text string) bool {
		match := quantityPattern().FindStringSubmatch(text)
		if match != nil {
			units[strings.TrimSpace(match[1])] = true
		}
		return match != nil
	})
	nearlyAll := func(count int) bool { return 10*count >= 9*len(texts) }
	switch {
	case nearlyAll(countFunc(texts, table.IsDate)):
		return dates
	case nearlyAll(withUnit) && len(texts) > 2 && 2*len(units) <= withUnit:
		return withUnits
	}
	return ""
}

// learnCategories returns the categories of each feature that has them, with warnings about those that look wrong.
func (s *frame) learnCategories() (map[int][]string, []fault.Note, error) {
	if len(s.categorical) == 0 {
		return nil, nil, nil
	}
	categories := map[int][]string{}
	var notes []fault.Note
	for k, j := range s.features {
		if !s.categorical[j] {
			continue
		}
		c, err := s.coding(j)
		if err != nil {
			return nil, nil, err
		}
		names := textsOf(c.values)
		sortLabels(names)
		categories[k] = names
		a, b, areAlike := firstNearDuplicates(names)
		if !areAlike {
			a, b, areAlike = firstStray(c.values)
		}
		switch {
		case len(names) == 0:
			return nil, nil, s.noValues(j)
		case len(names) > maxCategories:
			return nil, nil, fault.In(s.File, c.values[maxCategories].line, "%s has more than %d different texts, "+
				"too many to be categories; list it in %s", s.Describe(j), maxCategories, ignoreField)
		case isMostlyUnique(len(names), len(s.lines)):
			notes = append(notes, fault.Notef("The %d rows have %d different texts in %s, and each becomes a feature. "+
				"If it names the rows, list it in %s.", len(s.lines), len(names), s.Describe(j), ignoreField))
		case areAlike:
			notes = append(notes, fault.Notef("In %s, %s and %s are treated as different categories.",
				s.Describe(j), fault.Quote(a), fault.Quote(b)))
		}
	}
	return categories, notes[:min(len(notes), maxWarnings)], nil
}

func (s *frame) noValues(j int) error {
	return fault.In(s.File, 0, "%s has no value in any training row; list it in %s", s.Describe(j), ignoreField)
}

// isMostlyUnique reports whether so many different values in so many rows name the rows, and do not group them.
func isMostlyUnique(values, rows int) bool {
	return values == rows && rows > 3 || values > fewValues && 2*values > rows
}

// firstNearDuplicates returns two names that differ only in letter case, width or a full stop.
func firstNearDuplicates(names []string) (a, b string, found bool) {
	seen := map[string]string{}
	for _, name := range names {
		if earlier, ok := seen[plainName(name)]; ok {
			return earlier, name, true
		}
		seen[plainName(name)] = name
	}
	return "", "", false
}

// firstStray returns a common category and a lone one that holds it, as a cell with stray marks does.
func firstStray(values []value) (common, lone string, found bool) {
	const manyCategories, shortCode, commonRows = 100, 2, 5
	if len(values) > manyCategories {
		return "", "", false
	}
	for _, b := range values {
		for _, a := range values {
			if b.rows == 1 && a.rows >= commonRows && len(a.text) > shortCode && strings.Contains(b.text, a.text) {
				return a.text, b.text, true
			}
		}
	}
	return "", "", false
}

// fillCategories writes the number of each category into the matrix: NaN if it is missing, and −1 if it is not among
// the given ones. The notes report those.
func (s *frame) fillCategories(categories map[int][]string) (notes []fault.Note, err error) {
	for k, j := range s.features {
		if !s.categorical[j] {
			continue
		}
		c, err := s.coding(j)
		if err != nil {
			return nil, err
		}
		x, err := s.dense()
		if err != nil {
			return nil, err
		}
		codes, unseen := codesOf(c.values, categories[k])
		for row, id := range c.ids {
			if id == none {
				x.Set(row, k, math.NaN())
			} else {
				x.Set(row, k, codes[id])
			}
		}
		if unseen != nil {
			notes = append(notes, s.unseenNote(j, unseen))
		}
	}
	return notes, nil
}

func codesOf(values []value, categories []string) (codes []float64, unseen []value) {
	place := map[string]int{}
	for k, name := range categories {
		place[name] = k
	}
	for _, v := range values {
		k, known := place[v.text]
		if !known {
			k = -1
			unseen = append(unseen, v)
		}
		codes = append(codes, float64(k))
	}
	return codes, unseen
}

func (s *frame) unseenNote(j int, unseen []value) fault.Note {
	return fault.Notef("In %s, %s has categories that no training row has (%s): "+
		"in %d of %d rows, the first on line %d. "+
		"They count as none of the known ones.", filepath.Base(s.File), s.Describe(j),
		table.List(textsOf(unseen)), rowsOf(unseen), len(s.lines), unseen[0].line)
}
