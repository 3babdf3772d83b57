package table

import (
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
)

// A table's form is inferred from its first records.
const (
	sampleRecords = 200
	sampleBytes   = 64 << 10 // the sample ends here once it has fewRecords
	fewRecords    = 12
)

type separator struct {
	name string
	char byte
}

// separators are in order of preference. Tabs come before blanks as they allow empty cells and spaces in names.
var separators = [...]separator{{"tab", '\t'}, {"semicolon", ';'}, {"pipe", '|'}, {"comma", ','}, {"space", blanks}}

// record is one row of the sample.
type record struct {
	cells []string
	line  int
	from  records // a reader whose next record is this one
}

// sample is the first records of a table under one separator.
type sample struct {
	separator
	records    []record
	width      int // the usual number of cells in a row that has numbers
	score      int // the characters that are parts of numbers, in rows of that width
	usualWidth int // the usual number of cells in any row
}

// bestSample chooses the separator under which the most text reads as numbers in rows of one width.
// In a table of words, numbers are few or come by chance, and the separator that gives rows of one width wins.
func (in *input) bestSample() sample {
	var best, steadiest sample
	for _, candidate := range separators {
		if in.Separator != "" && in.Separator != candidate.name {
			continue
		}
		s := in.sampleWith(candidate)
		if best.name == "" || s.beats(best) {
			best = s
		}
		if s.usualWidth > 1 && s.steadiness() > steadiest.steadiness() {
			steadiest = s
		}
	}
	const steady, ragged = 0.9, 0.6
	switch {
	case steadiest.name == "":
		return best
	case best.score == 0, steadiest.steadiness() >= steady && best.share(best.width) < ragged:
		return steadiest
	case best.char == blanks && steadiest.score == 0 && steadiest.usualWidth >= best.width:
		return steadiest
	}
	return best
}

func (s sample) beats(other sample) bool {
	if (s.width > 1) != (other.width > 1) {
		return s.width > 1 && (s.score > 0 || other.score == 0)
	}
	return s.score > other.score
}

// share returns the share of the records that have the given width.
func (s sample) share(width int) float64 {
	count := 0
	for _, r := range s.records {
		if len(r.cells) == width {
			count++
		}
	}
	return float64(count) / float64(max(len(s.records), 1))
}

func (s sample) steadiness() float64 { return s.share(s.usualWidth) }

func (in *input) sampleWith(candidate separator) sample {
	s := sample{separator: candidate}
	scores, counts := map[int]int{}, map[int]int{}
	reader := records{text: in.text, separator: candidate.char, nextLine: in.line}
	for len(s.records) < fewRecords || len(s.records) < sampleRecords && len(in.text)-len(reader.text) < sampleBytes {
		from := reader
		from.cells = nil
		if !reader.next() {
			break
		}
		s.records = append(s.records, record{slices.Clone(reader.cells), reader.line, from})
		width := len(reader.cells)
		for _, cell := range reader.cells {
			if IsNumeric(cell) {
				scores[width] += len(cell)
			}
		}
		if scores[width] > s.score || s.score == 0 {
			s.width, s.score = width, scores[width]
		}
		counts[width]++
		if counts[width] >= counts[s.usualWidth] {
			s.usualWidth = width
		}
	}
	return s
}

// isWordy reports whether numbers are too rare to tell the rows of data from a header.
func (s sample) isWordy() bool {
	first := slices.IndexFunc(s.records, func(r record) bool { return slices.ContainsFunc(r.cells, IsNumeric) })
	if first < 0 {
		return true
	}
	var rows, wordy int
	for _, r := range s.records[first:] {
		if len(r.cells) != s.usualWidth {
			continue
		}
		rows++
		if !slices.ContainsFunc(r.cells, IsNumeric) && !slices.ContainsFunc(r.cells, isMissing) {
			wordy++
		}
	}
	const titlesAndHeader = 3
	return wordy > titlesAndHeader && 4*wordy >= rows
}

// numericColumns reports, for each column, whether at least half of its values in rows with numbers are numbers.
func (s sample) numericColumns() []bool {
	balance, seen := make([]int, s.width), make([]bool, s.width)
	for _, r := range s.records {
		if len(r.cells) != s.width || !slices.ContainsFunc(r.cells, IsNumeric) {
			continue
		}
		for j, cell := range r.cells {
			if IsNumeric(cell) {
				balance[j]++
				seen[j] = true
			} else if !isMissing(cell) {
				balance[j]--
			}
		}
	}
	for j := range seen {
		seen[j] = seen[j] && balance[j] >= 0
	}
	return seen
}

// notationOf infers the decimal mark from the given columns of the sample. It does not guess at 1,234.
func (in *input) notationOf(rows []record, columns []int) (notation, error) {
	switch in.Decimal {
	case "point":
		return notation{mark: '.', certain: true}, nil
	case "comma":
		return notation{mark: ',', certain: true}, nil
	}
	var points, commas int
	var doubt error
	for _, r := range rows {
		for _, j := range columns {
			if j == Blank || j >= len(r.cells) {
				continue
			}
			cell := r.cells[j]
			switch last := strings.LastIndexAny(cell, ".,"); {
			case last < 0 || !IsNumeric(cell):
			case cell[last] == '.' && !isGrouped(cell, "."):
				points++
			case cell[last] == ',' && !isGrouped(cell, ","):
				commas++
			case cell[last] == ',' && doubt == nil:
				doubt = in.errorf(r.line, "in %s the comma may mark decimals or thousands; set %s to comma or point",
					fault.Quote(cell), decimalField)
			}
		}
	}
	switch {
	case commas > points:
		return notation{mark: ','}, nil
	case points > 0:
		return pointNotation, nil
	}
	return pointNotation, doubt
}
