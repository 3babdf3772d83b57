// Package report builds index.html: one page, needing no other file, of every experiment in an output folder.
package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
)

// FileName is the name of the report in the output folder.
const FileName = "index.html"

var (
	//go:embed page.html
	pageText string
	//go:embed page.css
	styleText string
	//go:embed page.js
	scriptText string
)

type page struct {
	Style, Script template.HTML
	Tally         []cell
	Entries       []*Entry
}

// Write writes the report of the entries, in order of name.
func Write(w io.Writer, entries []*Entry) error {
	// The style and the script stay out of the template, which would scan them at every run.
	return template.Must(template.New("page").Parse(pageText)).Execute(w, page{
		Style:   template.HTML("<style>\n" + styleText + "</style>"),
		Script:  template.HTML("<script>\n" + scriptText + "</script>"),
		Tally:   tally(entries),
		Entries: slices.SortedFunc(slices.Values(entries), func(a, b *Entry) int { return strings.Compare(a.Name, b.Name) }),
	})
}

// tally counts the experiments of each verdict, the worst first.
func tally(entries []*Entry) []cell {
	count := map[cell]int{}
	for _, entry := range entries {
		count[entry.Verdict]++
	}
	var badges []cell
	for _, verdict := range []cell{failed, notSeparable, unfinished, mismatch, knownMismatch, match, solved, stationary, skipped} {
		if n := count[verdict]; n > 0 {
			badges = append(badges, cell{fmt.Sprint(n, " ", verdict.Text), verdict.Tone})
		}
	}
	return badges
}
