package dataset

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/svmlab/svmlab/experiments/internal/table"
	"github.com/svmlab/svmlab/internal/indices"
)

// A survey looks at no more than about so many rows, evenly spread, and at every column only up to so many.
const (
	surveyCells   = 2_000_000
	surveyRows    = 20_000
	surveyColumns = 2_000
)

// survey is what the columns of a file hold.
type survey struct {
	*file
	rows    int // in the file
	tallies []*tally
}

// tally is what one column holds.
type tally struct {
	column int
	name   string
	words  []string        // of the name, in lower case
	values []float64       // of the rows looked at: a number, or an index into texts; NaN if it is missing
	texts  []value         // nil for a column of numbers
	counts map[float64]int // of each value
	filled int             // the values that are not missing
	whole  bool            // they are all whole numbers
	low    float64
	high   float64

	declared bool   // the file says that they are categories
	useless  string // why the column should not be a feature, if it should not
}

func isWhole(number float64) bool { return number == math.Trunc(number) }

func (f *file) survey(ctx context.Context) (*survey, error) {
	c := choice{features: f.surveyed(), categorical: map[int]bool{}, label: none}
	if f.Indexed {
		c.features, c.others = nil, []int{f.Label}
	}
	for _, j := range c.features {
		c.categorical[j] = f.Columns[j].Kind == table.Words || f.Columns[j].Kind == table.Nominal
	}
	how := reading{missing: table.Keep}
	whole, err := f.read(ctx, c, how)
	if err == nil && len(whole.rows.Misfits) > 0 {
		for _, m := range whole.rows.Misfits { // a few slips leave it a column of numbers, which loading will refuse
			c.categorical[m.Column] = !isRare(m.Count, len(whole.lines)) || !hasNumber(whole, m.Column)
		}
		whole, err = f.read(ctx, c, how)
	}
	if err != nil {
		return nil, err
	}
	s := &survey{file: f, rows: len(whole.lines)}
	part := whole.subset(spread(s.rows, min(surveyRows, surveyCells/max(len(c.features), 1))))
	for k, j := range append(c.features, c.others...) {
		t, err := part.tally(k, j)
		if err != nil {
			return nil, err
		}
		s.tallies = append(s.tallies, t)
	}
	return s, nil
}

// surveyed returns the columns to look at. Of very many, those are the ones that may be labels or identifiers.
func (f *file) surveyed() []int {
	if f.isMatrix() {
		return []int{f.Label}
	}
	columns := f.dataColumns()
	if len(columns) <= surveyColumns {
		return columns
	}
	first, last := columns[1], columns[len(columns)-2]
	return slices.DeleteFunc(columns, func(j int) bool {
		column := f.Columns[j]
		return j > first && j < last && j != f.Label && column.Kind != table.Words &&
			!slices.Contains(labelNames, looseName(column.Name))
	})
}

// spread returns up to limit of the numbers from 0 to n−1, in order: the first, the last, and one from each step
// between. Even steps would see only one class of a file whose classes take turns.
func spread(n, limit int) []int {
	limit = max(limit, 2)
	if n <= limit {
		return indices.Sequence(n)
	}
	rows, random := make([]int, limit), rand.New(rand.NewPCG(1, 1))
	for k := 1; k < limit; k++ {
		rows[k] = k*n/limit + random.IntN(n/limit)
	}
	rows[limit-1] = n - 1
	return rows
}

// tally returns that of column j, which is feature k unless it was read as text.
func (s *frame) tally(k, j int) (*tally, error) {
	column := s.Columns[j]
	t := &tally{column: j, name: column.Name, words: wordsOf(column.Name), declared: column.Kind == table.Nominal}
	t.values = make([]float64, len(s.lines))
	if s.texts[j] == nil {
		for row := range t.values {
			t.values[row] = s.x.At(row, k)
		}
		t.count()
		return t, nil
	}
	c, err := s.coding(j)
	if err != nil {
		return nil, err
	}
	if _, words := splitNumbers(c.values); t.declared || len(words) > 0 {
		t.texts = c.values
	}
	for row, id := range c.ids {
		switch {
		case id == none:
			t.values[row] = math.NaN()
		case t.isText():
			t.values[row] = float64(id)
		default:
			t.values[row], _ = table.Number(c.values[id].text)
		}
	}
	t.count()
	return t, nil
}

func (t *tally) count() {
	t.counts, t.whole, t.low, t.high = map[float64]int{}, !t.isText(), math.Inf(1), math.Inf(-1)
	for _, v := range t.values {
		if !math.IsNaN(v) {
			t.counts[v]++
			t.filled++
			t.whole = t.whole && isWhole(v)
			t.low = min(t.low, v)
			t.high = max(t.high, v)
		}
	}
}

func (t *tally) isText() bool  { return t.texts != nil }
func (t *tally) distinct() int { return len(t.counts) }

// isNamed reports whether the column's name is one of the given loose names.
func (t *tally) isNamed(names ...string) bool { return slices.Contains(names, looseName(t.name)) }

// hasWord reports whether any word of the column's name is among the given ones.
func (t *tally) hasWord(words ...string) bool {
	return slices.ContainsFunc(t.words, func(word string) bool { return slices.Contains(words, word) })
}

// wordsOf divides a name such as PatientID, loan_status or "Price ($)" into words in lower case.
func wordsOf(name string) []string {
	var spaced strings.Builder
	last := ' '
	for _, c := range name {
		if unicode.IsUpper(c) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(c))
		last = c
	}
	return strings.FieldsFunc(spaced.String(), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

func (s *survey) tallyOf(j int) *tally {
	for _, t := range s.tallies {
		if t.column == j {
			return t
		}
	}
	return nil
}
