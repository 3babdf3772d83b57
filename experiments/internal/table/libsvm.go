package table

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/internal/memory"
	"github.com/svmlab/svmlab/solver/sparse"
)

// isLIBSVM reports whether most of the first lines that tell are a label and index:value pairs.
func isLIBSVM(in *input) bool {
	const enough = 20
	votes, seen := 0, 0
	for line := range strings.Lines(in.text) {
		line = libsvmContent(line)
		if first, rest := cutField(line); rest == "" && !strings.Contains(first, ":") {
			continue
		}
		if hasPairs(line) {
			votes++
		}
		seen++
		if seen == enough {
			break
		}
	}
	return in.Separator == "" && votes > 0 && 2*votes >= seen
}

// hasPairs reports whether a line's second and last fields are like index:value. A value that is not a number
// counts if nothing else could separate cells, so that the line is refused in the terms of its own format.
func hasPairs(line string) bool {
	_, rest := cutField(line)
	second, _ := cutField(rest)
	index, value, isPair := strings.Cut(line[strings.LastIndexAny(line, " \t")+1:], ":")
	return isPair && IsNumeric(index) && (second == "" || strings.Contains(second, ":")) &&
		(IsNumeric(value) || !strings.ContainsAny(line, ",;|") && !strings.Contains(value, ":"))
}

// libsvmContent returns a line without its comment and outer white space.
func libsvmContent(line string) string {
	if comment := strings.IndexByte(line, '#'); comment >= 0 {
		line = line[:comment]
	}
	line = strings.TrimSpace(line)
	if isComment(line) {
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

func openLIBSVM(_ context.Context, in *input) (*Table, error) {
	t := &Table{File: in.name, Columns: []Column{{Kind: Words}}, Indexed: true, Line: in.line}
	t.read = func(ctx context.Context, request Request) (*Rows, error) { return in.readLIBSVM(ctx, t, request) }
	return t, nil
}

// libsvmReader stores the rows of LIBSVM text, dense or sparse.
type libsvmReader struct {
	table      *Table
	request    Request
	base, cols int       // the index of the first column, and how many there are
	dense      bool      // whether values has every cell
	values     []float64 // row after row
	index      []int32   // the column of each value, if sparse
	starts     []int     // while parsing, starts[i+1] is the length of row i, if sparse
	labels     []string
	lines      []int
}

// readLIBSVM first takes the range of indices from the ends of each line, so that rows can be parsed
// straight into place. Only unsorted indices can prove that range wrong, and then it parses again.
func (in *input) readLIBSVM(ctx context.Context, t *Table, request Request) (*Rows, error) {
	parts := cut(in.text, in.partSize, false)
	if err := eachPart(ctx, parts, surveyLIBSVM); err != nil {
		return nil, err
	}
	rows, pairs := place(parts, in.line)
	for {
		r := &libsvmReader{table: t, request: request}
		r.base, r.cols = columnsOf(parts, request.Indices)
		if err := r.allocate(rows, pairs); err != nil {
			return nil, err
		}
		if err := eachPart(ctx, parts, r.parse); err != nil {
			return nil, err
		}
		if base, cols := columnsOf(parts, request.Indices); base == r.base && cols == r.cols {
			return r.finish(parts)
		}
	}
}

func surveyLIBSVM(p *part) error {
	p.low = 1
	for line := range strings.Lines(p.text) {
		p.breaks++
		line = libsvmContent(line)
		if line == "" {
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
	if index, _ := scanDigits(line, start, 0); start < colon && index <= MaxColumns {
		return int(index)
	}
	return 1
}

// columnsOf returns the first index and the number of columns.
func columnsOf(parts []*part, fixed *Indices) (base, cols int) {
	low, high := 1, 0
	for _, p := range parts {
		low, high = min(low, p.low), max(high, p.high)
	}
	switch {
	case fixed == nil:
		return low, max(high-low+1, 1)
	case fixed.ZeroBased:
		return 0, max(high+1, fixed.Count)
	}
	return 1, max(high, fixed.Count, 1)
}

func (r *libsvmReader) allocate(rows, pairs int) error {
	// A model takes rows of another width than its own only if they are sparse.
	fixed := r.request.Indices
	r.dense = (fixed == nil || r.cols == fixed.Count) && suitsDense(rows, r.cols, pairs)
	size := pairs
	if r.dense {
		size = rows * r.cols
	}
	if err := r.table.CheckSize(rows, size); err != nil {
		return err
	}
	r.values = memory.Make[float64](size)
	r.labels = make([]string, rows)
	r.lines = make([]int, rows)
	if !r.dense {
		r.index, r.starts = memory.Make[int32](size), make([]int, rows+1)
	}
	return nil
}

func (r *libsvmReader) parse(p *part) error {
	p.low = 1
	p.high = 0
	p.rows.used = 0
	p.values.used = 0
	p.dropped = nil
	var pairs []pair
	line := p.line - 1
	for text := range strings.Lines(p.text) {
		line++
		text = libsvmContent(text)
		if text == "" {
			continue
		}
		label, rest := cutField(text)
		if strings.IndexByte(label, ':') >= 0 {
			label, rest = "", text
		}
		if strings.HasPrefix(rest, "qid:") { // SVMlight's query number is not a feature
			_, rest = cutField(rest)
		}
		pairs, rest = scanPairs(pairs[:0], rest)
		for rest != "" {
			field, after := cutField(rest)
			index, err := r.missingIndex(line, field)
			if err != nil {
				return err
			}
			if r.request.Missing == Drop {
				break
			}
			pairs, rest = scanPairs(append(pairs, pair{index, math.NaN()}), after)
		}
		if rest != "" {
			p.dropped = append(p.dropped, line)
			continue
		}
		if err := r.store(p, line, pairs); err != nil {
			return err
		}
		row := p.rows.start + p.rows.used
		r.labels[row], r.lines[row] = label, line
		p.rows.used++
	}
	return nil
}

// missingIndex returns the index of a field whose value is missing, if that is allowed. Any other is an error.
func (r *libsvmReader) missingIndex(line int, field string) (int, error) {
	file := r.table.File
	index, value, isPair := strings.Cut(field, ":")
	number, end := scanDigits(index, 0, 0)
	switch {
	case !isPair || end == 0 || end < len(index):
		return 0, fault.In(file, line, "expected index:value as in LIBSVM text, found %s", fault.Quote(field))
	case end >= 10 || number > MaxColumns:
		return 0, fault.In(file, line, "feature index %.30s is above the limit of %d; "+
			"number the features from 1 without gaps", index, MaxColumns)
	case !isMissing(value):
		return 0, fault.In(file, line, "feature %s: the value must be a number, finite and with a decimal point; "+
			"found %s", index, fault.Quote(value))
	case number == 0 && len(r.request.Numbers) > 0: // the caller fills that column, as it does a kernel's serial number
	case r.request.Missing == Refuse:
		return 0, r.table.NoValue(line, "feature "+index, value)
	}
	return int(number), nil
}

func (r *libsvmReader) store(p *part, line int, pairs []pair) error {
	if k := sortPairs(pairs); k > 0 {
		return fault.In(r.table.File, line, "feature %d is given twice", pairs[k].index)
	}
	if len(pairs) == 0 {
		return nil
	}
	low, high := pairs[0].index, pairs[len(pairs)-1].index
	p.low, p.high = min(p.low, low), max(p.high, high)
	switch row := p.rows.start + p.rows.used; {
	case low < r.base && r.request.Indices != nil:
		return fault.In(r.table.File, line,
			"there is a feature 0 here, but the training file numbers its features from 1")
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

// sortPairs orders pairs by index, and returns the place of the first that repeats an index, or 0.
func sortPairs(pairs []pair) int {
	if firstDisorder(pairs) == 0 {
		return 0
	}
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(a.index, b.index) })
	return firstDisorder(pairs)
}

func (r *libsvmReader) finish(parts []*part) (*Rows, error) {
	rows := gather(parts, r.lines, [][]string{r.labels})
	rows.Texts = slices.Repeat(rows.Texts, len(r.request.Texts))
	rows.ZeroBased = r.base == 0
	if r.dense {
		rows.X = dense(r.cols, closeGaps(r.values, parts, rowsOf, r.cols))
		return rows, nil
	}
	starts := r.starts[:1+len(closeGaps(r.starts[1:], parts, rowsOf, 1))]
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	index, values := closeGaps(r.index, parts, valuesOf, 1), closeGaps(r.values, parts, valuesOf, 1)
	var err error
	rows.X, err = sparse.New(r.cols, starts, index, values)
	return rows, err
}
