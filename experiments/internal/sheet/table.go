package sheet

import (
	"encoding/csv"
	"fmt"
	"strings"
	"unicode"
)

// Format is a way to write a table.
type Format string

// The formats.
const (
	Markdown Format = "markdown"
	LaTeX    Format = "latex"
	CSV      Format = "csv"
)

// Table is a heading and rows of equal length. Whatever its texts hold, they stay text in each format.
type Table struct {
	Head []string
	Rows [][]Cell
}

// Cell is one entry of a table.
type Cell struct {
	Text    string
	Numeric bool // a column with such a cell is set flush right
	Bold    bool // CSV has no bold
}

// Write returns the table in a format. LaTeX is a tabular that needs no package.
func (t Table) Write(format Format) (string, error) {
	switch format {
	case Markdown:
		return t.markdown(), nil
	case LaTeX:
		return t.latex(), nil
	case CSV:
		return t.csv()
	}
	return "", fmt.Errorf("unknown format %q; the choices are markdown, latex and csv", string(format))
}

// lines returns the heading and the rows, with each cell as show makes it.
func (t Table) lines(show func(Cell) string) [][]string {
	lines := make([][]string, 1+len(t.Rows))
	for _, heading := range t.Head {
		lines[0] = append(lines[0], show(Cell{Text: heading}))
	}
	for i, row := range t.Rows {
		for _, cell := range row {
			lines[1+i] = append(lines[1+i], show(cell))
		}
	}
	return lines
}

// alignments returns one of two marks for each column.
func (t Table) alignments(left, right string) []string {
	marks := make([]string, len(t.Head))
	for j := range marks {
		marks[j] = left
		for _, row := range t.Rows {
			if row[j].Numeric {
				marks[j] = right
			}
		}
	}
	return marks
}

func (t Table) csv() (string, error) {
	var out strings.Builder
	err := csv.NewWriter(&out).WriteAll(t.lines(func(c Cell) string { return Text(c.Text) }))
	return out.String(), err
}

func (t Table) markdown() string {
	lines := t.lines(func(c Cell) string {
		if c.Bold {
			return "**" + EscapeMarkdown(c.Text) + "**"
		}
		return EscapeMarkdown(c.Text)
	})
	var out strings.Builder
	for i, line := range lines {
		fmt.Fprintf(&out, "| %s |\n", strings.Join(line, " | "))
		if i == 0 {
			fmt.Fprintf(&out, "|%s|\n", strings.Join(t.alignments("---", "--:"), "|"))
		}
	}
	return out.String()
}

// EscapeMarkdown returns Markdown that shows the text as it is, on one line.
func EscapeMarkdown(text string) string {
	runes := []rune(oneLine(text))
	isWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var out strings.Builder
	for i, r := range runes {
		switch {
		case r == '<':
			out.WriteString("&lt;")
		case r == '_' && isWord(i-1) && isWord(i+1): // inside a word it marks nothing
			out.WriteRune(r)
		case strings.ContainsRune("\\`*_[]|&~$", r):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
