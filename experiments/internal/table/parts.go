package table

import (
	"cmp"
	"context"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
)

const defaultPartSize = 128 << 10

// part is a run of whole lines. Parts are parsed in parallel, each into its own stretch of the final arrays.
type part struct {
	text   string
	line   int // of the start of text
	breaks int // line ends in text

	rows, values stretch // values is for sparse storage only
	low, high    int     // the range of LIBSVM indices

	lastLine int    // of a delimited table's last row
	lastCell string // the first in that row that is not empty

	dropped  []int // lines with a missing value
	misfits  []Misfit
	misfitAt map[int]int // by column
}

// stretch is the share of an array that is set aside for a part, and how much of it is filled.
type stretch struct{ start, room, used int }

// cut divides text at line ends into parts of about the given size. If quoted is set, it avoids those between quotes.
func cut(text string, size int, quoted bool) []*part {
	var parts []*part
	for text != "" {
		end, quotes := 0, 0
		for step := size; end < len(text) && (end == 0 || quotes%2 == 1); step = 0 {
			from := end
			end = min(end+step, len(text))
			line, _, _ := strings.Cut(text[end:], "\n")
			end = min(end+len(line)+1, len(text))
			if quoted {
				quotes += strings.Count(text[from:end], `"`)
			}
		}
		parts = append(parts, &part{text: text[:end]})
		text = text[end:]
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
			errs[i] = work(parts[i])
			if errs[i] != nil {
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

// countRows sets aside a row for each line of the part, where a row takes at least the given number of bytes.
// So empty lines cannot make a wide table ask for much memory.
func (p *part) countRows(rowBytes int) {
	p.breaks = strings.Count(p.text, "\n")
	p.rows.room = min(p.breaks, len(p.text)/rowBytes)
	if !strings.HasSuffix(p.text, "\n") {
		p.rows.room++
	}
}

// place gives each part its first line and its stretches, once their sizes are counted, and returns the total room.
func place(parts []*part, line int) (rows, values int) {
	for _, p := range parts {
		p.line = line
		p.rows.start = rows
		p.values.start = values
		line += p.breaks
		rows += p.rows.room
		values += p.values.room
	}
	return rows, values
}

// gather joins all that the parts hold but the matrix.
func gather(parts []*part, lines []int, texts [][]string) *Rows {
	rows := &Rows{Lines: closeGaps(lines, parts, rowsOf, 1), notation: pointNotation}
	for _, column := range texts {
		rows.Texts = append(rows.Texts, closeGaps(column, parts, rowsOf, 1))
	}
	misfitAt := map[int]int{}
	for _, p := range parts {
		rows.Dropped = append(rows.Dropped, p.dropped...)
		for _, m := range p.misfits {
			if at, known := misfitAt[m.Column]; known {
				rows.Misfits[at].Count += m.Count
				continue
			}
			misfitAt[m.Column] = len(rows.Misfits)
			rows.Misfits = append(rows.Misfits, m)
		}
	}
	return rows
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
