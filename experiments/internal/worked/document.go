package worked

import (
	"fmt"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/sheet"
	"github.com/svmlab/svmlab/internal/digits"
)

// formula is mathematics in Unicode, such as ½ αᵀHα. A plain string is a user's text.
type formula string

// markup is a way to write the parts of a document. Each method returns a block of text.
type markup interface {
	// text escapes a user's text, and math writes a formula that stands within a line.
	text(string) string
	math(formula) string
	// heading takes a level from 0, the title's, and text that is already written in the markup.
	heading(level int, text string) string
	display(formula) string
	// arguments shows the matrices that a line of MATLAB then uses.
	arguments(matrices []matrix, call string) string
	table(sheet.Table) string
	// whole makes a file of the blocks.
	whole(body string) string
}

// matrix is an argument of quadprog.
type matrix struct {
	name       string
	rows, cols int
	transposed bool // it is a column, shown as a row
	at         func(i, j int) float64
}

// shortened reports whether only a corner is shown.
func (m matrix) shortened() bool { return m.cols > mostVariables }

// rounded reports whether the whole matrix is shown, but not all of its digits.
func (m matrix) rounded() bool {
	for k := 0; k < m.rows*m.cols && !m.shortened(); k++ {
		const allDigits = 13
		if value := m.at(k/m.cols, k%m.cols); string(decimal(value)) != digits.Significant(value, allDigits) {
			return true
		}
	}
	return false
}

// cells returns the entries to show, with dots for those that are left out.
func (m matrix) cells() [][]formula {
	rows, cols := m.rows, m.cols
	if m.shortened() {
		rows, cols = min(rows, cornerSize), cornerSize
	}
	cells := make([][]formula, rows)
	for i := range cells {
		for j := range cols {
			cells[i] = append(cells[i], decimal(m.at(i, j)))
		}
		if cols < m.cols {
			cells[i] = append(cells[i], "…")
		}
	}
	if rows < m.rows {
		cells = append(cells, []formula{"⋮"})
	}
	return cells
}

// document collects blocks.
type document struct {
	markup
	blocks []string
}

func (d *document) add(block string) { d.blocks = append(d.blocks, block) }

// say adds a paragraph. Each %s of the format takes an argument, and its formulas stand between dollar signs.
// An argument within a formula must be a formula or a number.
func (d *document) say(format string, args ...any) { d.add(d.line(format, args...)) }

func (d *document) section(level int, format string, args ...any) {
	d.add(d.heading(level, d.line(format, args...)))
}

// show adds a formula on a line of its own.
func (d *document) show(format string, args ...any) { d.add(d.display(formulaf(format, args...))) }

func (d *document) line(format string, args ...any) string {
	var out strings.Builder
	for k, part := range strings.Split(format, "$") {
		taken := strings.Count(part, "%s")
		if k%2 == 1 {
			out.WriteString(d.math(formulaf(part, args[:taken]...)))
		} else {
			out.WriteString(d.text(string(formulaf(part, args[:taken]...))))
		}
		args = args[taken:]
	}
	return out.String()
}

// formulaf is fmt.Sprintf for a format whose verbs are all %s. It shows numbers as the document does.
func formulaf(format string, args ...any) formula {
	shown := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case number:
			shown[i] = arg.formula()
		case float64:
			shown[i] = decimal(arg)
		case int:
			shown[i] = count(arg)
		default:
			shown[i] = arg
		}
	}
	return formula(fmt.Sprintf(format, shown...))
}

func (d *document) String() string { return d.whole(strings.Join(d.blocks, "\n\n") + "\n") }
