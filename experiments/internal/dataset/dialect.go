package dataset

import (
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/config"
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
	records []record
	width   int // the usual number of cells in a row that has numbers
	score   int // the characters that are parts of numbers, in rows of that width
}

// bestSample chooses the separator under which the most text reads as numbers in rows of one width.
func (in *input) bestSample() sample {
	var best sample
	for _, candidate := range separators {
		if in.settings.Separator != "" && in.settings.Separator != candidate.name {
			continue
		}
		if s := in.sampleWith(candidate); best.name == "" || s.beats(best) {
			best = s
		}
	}
	return best
}

func (s sample) beats(other sample) bool {
	if (s.width > 1) != (other.width > 1) {
		return s.width > 1 && (s.score > 0 || other.score == 0)
	}
	return s.score > other.score
}

func (in *input) sampleWith(candidate separator) sample {
	s := sample{separator: candidate}
	scores := map[int]int{}
	reader := records{text: in.text, separator: candidate.char, nextLine: in.line}
	for len(s.records) < fewRecords || len(s.records) < sampleRecords && len(in.text)-len(reader.text) < sampleBytes {
		from := reader
		if from.cells = nil; !reader.next() {
			break
		}
		s.records = append(s.records, record{slices.Clone(reader.cells), reader.line, from})
		width := len(reader.cells)
		for _, cell := range reader.cells {
			if isNumeric(cell) {
				scores[width] += len(cell)
			}
		}
		if scores[width] > s.score || s.score == 0 {
			s.width, s.score = width, scores[width]
		}
	}
	return s
}

// numericColumns reports, for each column, whether at least half of the values in the later rows are numbers.
func (s sample) numericColumns() []bool {
	balance, seen := make([]int, s.width), make([]bool, s.width)
	for _, r := range s.records {
		if len(r.cells) != s.width || !slices.ContainsFunc(r.cells, isNumeric) {
			continue
		}
		for j, cell := range r.cells {
			if isNumeric(cell) {
				balance[j], seen[j] = balance[j]+1, true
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

// notationOf infers the decimal mark from the features in the sample. It does not guess at 1,234.
func (in *input) notationOf(rows []record, features []int) (notation, error) {
	switch in.settings.Decimal {
	case "point":
		return notation{mark: '.', certain: true}, nil
	case "comma":
		return notation{mark: ',', certain: true}, nil
	}
	var points, commas int
	var doubt error
	for _, r := range rows {
		for _, j := range features {
			if j >= len(r.cells) {
				continue
			}
			cell := r.cells[j]
			switch last := strings.LastIndexAny(cell, ".,"); {
			case last < 0 || !isNumeric(cell):
			case cell[last] == '.' && !isGrouped(cell, "."):
				points++
			case cell[last] == ',' && !isGrouped(cell, ","):
				commas++
			case cell[last] == ',' && doubt == nil:
				doubt = in.errorf(r.line, "in %s the comma may mark decimals or thousands; set data.decimal to comma or point", config.Quote(cell))
			}
		}
	}
	switch {
	case commas > points:
		return notation{mark: ','}, nil
	case points > 0:
		return notation{mark: '.'}, nil
	}
	return notation{mark: '.'}, doubt
}
