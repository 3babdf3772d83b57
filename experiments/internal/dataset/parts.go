package dataset

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/config"
)

// input is the text of one file and the settings to read it with.
type input struct {
	name     string
	text     string // may be a mapped file: copy any part that is kept
	line     int    // of the start of text
	settings config.Data
	like     *Layout // the training file's layout; nil when this is the training file
	labelled bool    // whether labels are needed, or merely allowed
	partSize int     // the bytes that one goroutine parses at a time
}

const defaultPartSize = 128 << 10

func (in *input) errorf(line int, format string, args ...any) error {
	return &config.Error{File: in.name, Line: line, Message: fmt.Sprintf(format, args...)}
}

// sheet is the rows of a file before their labels are assigned to classes.
type sheet struct {
	name     string
	x        mat.Matrix
	lines    []int
	label    []int // of each row, as an index into labels
	labels   []label
	layout   Layout
	warnings []string
}

// label is one spelling of a label, with the first line that has it.
type label struct {
	text string
	line int
}

// part is a run of whole lines. Parts are parsed in parallel, each into its own stretch of the final arrays.
type part struct {
	text   string
	line   int // of the start of text
	breaks int // line ends in text

	rows, values stretch // values is for sparse storage only
	low, high    int     // the range of LIBSVM indices

	labels  []label
	labelAt map[string]int
	dropped []int // lines with a missing value
}

// stretch is the share of an array that is set aside for a part, and how much of it is filled.
type stretch struct{ start, room, used int }

// cut divides the text at line ends. If quoted is set, it avoids those between quotes.
func (in *input) cut(quoted bool) []*part {
	var parts []*part
	for text := in.text; text != ""; {
		end, quotes := 0, 0
		for step := in.partSize; end < len(text) && (end == 0 || quotes%2 == 1); step = 0 {
			from := end
			end = min(end+step, len(text))
			line, _, _ := strings.Cut(text[end:], "\n")
			end = min(end+len(line)+1, len(text))
			if quoted {
				quotes += strings.Count(text[from:end], `"`)
			}
		}
		parts, text = append(parts, &part{text: text[:end]}), text[end:]
	}
	return parts
}

// eachPart runs work on all processors. It returns the error that is first in the file, whatever the timing.
func eachPart(ctx context.Context, parts []*part, work func(*part) error) error {
	errs := make([]error, len(parts))
	var next atomic.Int64
	var failed atomic.Bool
	worker := func() {
		for !failed.Load() && ctx.Err() == nil {
			i := int(next.Add(1)) - 1
			if i >= len(parts) {
				return
			}
			if errs[i] = guard(func() error { return work(parts[i]) }); errs[i] != nil {
				failed.Store(true)
			}
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(parts)) - 1 {
		helpers.Go(worker)
	}
	worker()
	helpers.Wait()
	return cmp.Or(ctx.Err(), cmp.Or(errs...))
}

// place gives each part its first line and its stretches, once their sizes are counted, and returns the total room.
func (in *input) place(parts []*part) (rows, values int, err error) {
	line := in.line
	for _, p := range parts {
		p.line, p.rows.start, p.values.start = line, rows, values
		line, rows, values = line+p.breaks, rows+p.rows.room, values+p.values.room
	}
	if rows > maxRows {
		return 0, 0, in.errorf(0, "%d rows are more than the limit of %d", rows, maxRows)
	}
	return rows, values, nil
}

func (in *input) checkCells(cells int) error {
	if cells > maxCells {
		return in.errorf(0, "%d numbers are more than the limit of %d", cells, maxCells)
	}
	return nil
}

// glance returns the place of text among the part's first few labels, or -1. For most files it saves using a map.
func (p *part) glance(text string) int {
	for id, l := range p.labels[:min(len(p.labels), 4)] {
		if len(l.text) == len(text) && l.text[0] == text[0] && l.text == text {
			return id
		}
	}
	return -1
}

// addRow records the line and label of the row whose features have just been stored.
func (in *input) addRow(s *sheet, p *part, line int, text string) error {
	row := p.rows.start + p.rows.used
	p.rows.used++
	s.lines[row] = line
	if !in.labelled {
		return nil
	}
	id := p.glance(text)
	if id < 0 {
		var known bool
		if id, known = p.labelAt[text]; !known {
			if p.labelAt == nil {
				p.labelAt = map[string]int{}
			}
			id = len(p.labels)
			p.labelAt[text], p.labels = id, append(p.labels, label{text, line})
		}
	}
	if s.label[row] = id; id >= maxLabels {
		return in.tooManyLabels(line)
	}
	return nil
}

func (in *input) tooManyLabels(line int) error {
	return in.errorf(line, "there are more than %d different labels; check that data.label_column names the column of classes", maxLabels)
}

// missing drops the row or reports the missing value, as the settings ask.
func (in *input) missing(p *part, line int, where, cell string) error {
	if in.settings.Missing == "drop" {
		p.dropped = append(p.dropped, line)
		return nil
	}
	if cell != "" {
		cell = " (" + config.Quote(cell) + ")"
	}
	return in.errorf(line, "%s has no value%s; fill it in, or set data.missing: drop to leave out such rows", where, cell)
}

func newSheet(name string, rows int) *sheet {
	return &sheet{name: name, lines: make([]int, rows), label: make([]int, rows)}
}

// gather joins the parts' labels and lines. The caller then closes the gaps in the features likewise.
func (in *input) gather(s *sheet, parts []*part, numbers notation) error {
	var dropped []int
	ids := map[string]int{}
	for _, p := range parts {
		dropped = append(dropped, p.dropped...)
		renumbered := make([]int, len(p.labels))
		for k, l := range p.labels {
			if !isText(l.text) {
				return in.notText(l.line, l.text)
			}
			name := canonicalLabel(l.text, numbers)
			id, known := ids[name]
			if !known {
				id = len(s.labels)
				ids[name], s.labels = id, append(s.labels, label{name, l.line})
			}
			if renumbered[k] = id; id >= maxLabels {
				return in.tooManyLabels(l.line)
			}
		}
		for row := p.rows.start; in.labelled && row < p.rows.start+p.rows.used; row++ {
			s.label[row] = renumbered[s.label[row]]
		}
	}
	s.lines, s.label = closeGaps(s.lines, parts, rowsOf, 1), closeGaps(s.label, parts, rowsOf, 1)
	switch {
	case len(s.lines) == 0 && len(dropped) > 0:
		return in.errorf(0, "every row has a missing value; leave out the empty column with data.ignore")
	case len(s.lines) == 0:
		return in.errorf(0, "there are no rows of data")
	case len(dropped) > 0:
		s.warnings = append(s.warnings, fmt.Sprintf("Rows with missing values were left out of %s: %d of %d, the first on line %d.",
			filepath.Base(in.name), len(dropped), len(dropped)+len(s.lines), dropped[0]))
	}
	return nil
}

// isText reports whether a name was decoded properly. Two names that were not might come out alike.
func isText(name string) bool { return !strings.ContainsRune(name, utf8.RuneError) }

func (in *input) notText(line int, name string) error {
	return in.errorf(line, "%s is not valid text; save the file as UTF-8, or set data.encoding (such as windows-1252 or gbk)", config.Quote(name))
}

func rowsOf(p *part) stretch   { return p.rows }
func valuesOf(p *part) stretch { return p.values }

// closeGaps moves the filled stretches of all, whose items have the given width, up against each other.
func closeGaps[T any](all []T, parts []*part, stretchOf func(*part) stretch, width int) []T {
	end := 0
	for _, p := range parts {
		s := stretchOf(p)
		if s.start != end {
			copy(all[end*width:], all[s.start*width:(s.start+s.used)*width])
		}
		end += s.used
	}
	return all[:end*width]
}
