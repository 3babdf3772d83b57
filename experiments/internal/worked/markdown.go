package worked

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/svmlab/svmlab/experiments/internal/sheet"
)

// markdown leaves formulas in Unicode, so that it reads as well in a terminal as in a browser.
type markdown struct{}

func (markdown) text(text string) string  { return sheet.EscapeMarkdown(text) }
func (markdown) math(f formula) string    { return strings.ReplaceAll(string(f), "*", "∗") }
func (markdown) display(f formula) string { return "    " + string(f) }
func (markdown) whole(body string) string { return body }

func (markdown) heading(level int, text string) string {
	return strings.Repeat("#", level+1) + " " + text
}

func (markdown) table(t sheet.Table) string {
	text, _ := t.Write(sheet.Markdown) // the format is known
	return strings.TrimSuffix(text, "\n")
}

// arguments is a script that MATLAB runs, unless it is shortened.
func (markdown) arguments(matrices []matrix, call string) string {
	var out strings.Builder
	for _, m := range matrices {
		cells, width := m.cells(), 0
		for _, row := range cells {
			for _, cell := range row {
				width = max(width, utf8.RuneCountInString(string(cell)))
			}
		}
		if len(cells) == 1 {
			width = 0
		}
		var lines []string
		for _, row := range cells {
			var line string
			for _, cell := range row {
				line += fmt.Sprintf(" %*s", width, strings.ReplaceAll(string(cell), "−", "-"))
			}
			lines = append(lines, line[1:])
		}
		start, end := m.name+" = [", "];\n"
		if m.transposed && m.cols > 1 {
			end = "]';\n"
		}
		out.WriteString(start + strings.Join(lines, "\n"+strings.Repeat(" ", len(start))) + end)
	}
	return "```matlab\n" + out.String() + call + "\n```"
}
