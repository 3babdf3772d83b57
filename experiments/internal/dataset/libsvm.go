package dataset

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/solver/sparse"
)

// denseShare is the inverse of the share of non-zeros from which LIBSVM text is stored dense.
const denseShare = 3

// isLIBSVM reports whether most of the first lines that tell are a label and index:value pairs.
func isLIBSVM(text string) bool {
	votes, seen := 0, 0
	for line := range strings.Lines(text) {
		line = libsvmContent(line)
		first, rest := cutField(line)
		if rest == "" && !strings.Contains(first, ":") {
			continue
		}
		last := line[strings.LastIndexAny(line, " \t")+1:]
		second, _ := cutField(rest)
		if index, value, _ := strings.Cut(last, ":"); isNumeric(index) && isNumeric(value) && (second == "" || strings.Contains(second, ":")) {
			votes++
		}
		if seen++; seen == 20 {
			break
		}
	}
	return votes > 0 && 2*votes >= seen
}

// libsvmContent returns a line without its comment and outer white space.
func libsvmContent(line string) string {
	if comment := strings.IndexByte(line, '#'); comment >= 0 {
		line = line[:comment]
	}
	if line = strings.TrimSpace(line); isComment(line) {
		return ""
	}
	return line
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func skipBlanks(text string, i int) int {
	for i < len(text) && isBlank(text[i]) {
		i++
	}
	return i
}

// cutField returns the text before the first white space and the text after it.
func cutField(text string) (field, rest string) {
	end := 0
	for end < len(text) && !isBlank(text[end]) {
		end++
	}
	return text[:end], text[skipBlanks(text, end):]
}

// libsvmReader stores the rows of LIBSVM text, dense or sparse.
type libsvmReader struct {
	*input
	*sheet
	base, cols int       // the index of the first column, and how many there are
	dense      bool      // whether values has every cell
	values     []float64 // row after row
	index      []int32   // the column of each value, if sparse
	starts     []int     // while parsing, starts[i+1] is the length of row i, if sparse
}

// readLIBSVM first takes the range of indices from the ends of each line, so that rows can be parsed
// straight into place. Only unsorted indices can prove that range wrong, and then it parses again.
func (in *input) readLIBSVM(ctx context.Context) (*sheet, error) {
	parts := in.cut(false)
	if err := eachPart(ctx, parts, surveyLIBSVM); err != nil {
		return nil, err
	}
	rows, pairs, err := in.place(parts)
	if err != nil {
		return nil, err
	}
	for {
		r := &libsvmReader{input: in, sheet: newSheet(in.name, rows)}
		r.base, r.cols = in.columnsOf(parts)
		if err := r.allocate(rows, pairs); err != nil {
			return nil, err
		}
		if err := eachPart(ctx, parts, r.parse); err != nil {
			return nil, err
		}
		if base, cols := in.columnsOf(parts); base == r.base && cols == r.cols {
			return r.sheet, r.finish(parts)
		}
	}
}

func surveyLIBSVM(p *part) error {
	p.low = 1
	for line := range strings.Lines(p.text) {
		p.breaks++
		if line = libsvmContent(line); line == "" {
			continue
		}
		p.rows.room++
		p.values.room += strings.Count(line, ":")
		if first := strings.IndexByte(line, ':'); first >= 0 {
			p.low = min(p.low, indexBefore(line, first))
			p.high = max(p.high, indexBefore(line, strings.LastIndexByte(line, ':')))
		}
	}
	return nil
}

// indexBefore returns the index that ends at a colon, or 1 if there is no usable one.
func indexBefore(line string, colon int) int {
	start := colon
	for start > 0 && line[start-1]-'0' < 10 {
		start--
	}
	if index, _ := scanDigits(line, start, 0); start < colon && index <= maxFeatures {
		return int(index)
	}
	return 1
}

// columnsOf returns the first index and the number of columns. A second file has at least those of the training file.
func (in *input) columnsOf(parts []*part) (base, cols int) {
	low, high := 1, 0
	for _, p := range parts {
		low, high = min(low, p.low), max(high, p.high)
	}
	if in.like == nil || in.like.Features == 0 {
		return low, max(high-low+1, 1)
	}
	if base = 1; in.like.ZeroBased {
		base = 0
	}
	return base, max(high-base+1, in.like.Features)
}

func (r *libsvmReader) allocate(rows, pairs int) error {
	size := pairs
	// A model takes rows of another width than its own only if they are sparse.
	sameWidth := r.like == nil || r.cols == r.like.Features
	if r.dense = sameWidth && rows*r.cols <= min(denseShare*pairs, maxCells); r.dense {
		size = rows * r.cols
	}
	if err := r.checkCells(size); err != nil {
		return err
	}
	if r.values = make([]float64, size); !r.dense {
		r.index, r.starts = make([]int32, size), make([]int, rows+1)
	}
	return nil
}

func (r *libsvmReader) parse(p *part) error {
	*p = part{text: p.text, line: p.line, low: 1, rows: stretch{start: p.rows.start}, values: stretch{start: p.values.start}}
	var pairs []pair
	line := p.line - 1
	for text := range strings.Lines(p.text) {
		line++
		if text = libsvmContent(text); text == "" {
			continue
		}
		label, rest := cutField(text)
		usual := p.glance(label) >= 0 // and so already checked
		if !usual && strings.Contains(label, ":") {
			label, rest = "", text
		}
		var bad string
		var err error
		switch pairs, bad = scanPairs(pairs[:0], rest); {
		case bad != "":
			err = r.badPair(p, line, bad)
		case r.labelled && !usual && isMissingLabel(label):
			err = r.missing(p, line, "the label", label)
		case r.labelled && !usual && strings.Contains(label, ","):
			err = r.errorf(line, "%s is a list of labels; a row must have one", config.Quote(label))
		default:
			if err = r.store(p, line, pairs); err == nil {
				err = r.addRow(r.sheet, p, line, label)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *libsvmReader) badPair(p *part, line int, field string) error {
	index, value, isPair := strings.Cut(field, ":")
	switch number, end := scanDigits(index, 0, 0); {
	case !isPair || end == 0 || end < len(index):
		return r.errorf(line, "expected index:value as in LIBSVM text, found %s", config.Quote(field))
	case end >= 10 || number > maxFeatures:
		return r.errorf(line, "feature index %.30s is above the limit of %d; number the features from 1 without gaps", index, maxFeatures)
	case isMissing(value):
		return r.missing(p, line, "feature "+index, value)
	}
	return r.errorf(line, "feature %s: %s is not a finite number with a decimal point", index, config.Quote(value))
}

func (r *libsvmReader) store(p *part, line int, pairs []pair) error {
	if firstDisorder(pairs) > 0 {
		slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(a.index, b.index) })
		if k := firstDisorder(pairs); k > 0 {
			return r.errorf(line, "feature %d is given twice", pairs[k].index)
		}
	}
	if len(pairs) == 0 {
		return nil
	}
	low, high := pairs[0].index, pairs[len(pairs)-1].index
	p.low, p.high = min(p.low, low), max(p.high, high)
	switch row := p.rows.start + p.rows.used; {
	case low < r.base && r.like != nil && r.like.Features > 0:
		return r.errorf(line, "there is a feature 0 here, but the training file numbers its features from 1")
	case low < r.base || high-r.base >= r.cols: // the range was wrong, and all is parsed again
	case r.dense:
		cells := r.values[row*r.cols : (row+1)*r.cols]
		for _, pair := range pairs {
			cells[pair.index-r.base] = pair.value
		}
	default:
		at := p.values.start + p.values.used
		for k, pair := range pairs {
			r.index[at+k], r.values[at+k] = int32(pair.index-r.base), pair.value
		}
		r.starts[row+1] = len(pairs)
		p.values.used += len(pairs)
	}
	return nil
}

func (r *libsvmReader) finish(parts []*part) (err error) {
	if err := r.gather(r.sheet, parts, notation{mark: '.'}); err != nil {
		return err
	}
	r.layout = Layout{Features: r.cols, ZeroBased: r.base == 0}
	if r.dense {
		r.x = mat.NewDense(len(r.lines), r.cols, closeGaps(r.values, parts, rowsOf, r.cols))
		return nil
	}
	starts := r.starts[:1+len(closeGaps(r.starts[1:], parts, rowsOf, 1))]
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	if r.x, err = sparse.New(r.cols, starts, closeGaps(r.index, parts, valuesOf, 1), closeGaps(r.values, parts, valuesOf, 1)); err != nil {
		return fmt.Errorf("storing the rows: %w", err)
	}
	return nil
}
