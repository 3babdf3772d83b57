// Package report builds index.html: one page, needing no other file, that says which experiments of an output
// folder reproduce their sources, which do not, and why.
package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/internal/phrase"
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
	Headline      string
	Groups        []group
}

// Write writes the report of the entries: problems first, and then in order of name.
func Write(w io.Writer, entries []*Entry) error {
	groups := grouped(entries)
	// The style and the script stay out of the template, which would scan them at every run.
	layout := template.New("page").Funcs(template.FuncMap{"wrapping": wrapping})
	return template.Must(layout.Parse(pageText)).Execute(w, page{
		Style:    template.HTML("<style>\n" + styleText + "</style>"),
		Script:   template.HTML("<script>\n" + scriptText + "</script>"),
		Headline: headline(groups),
		Groups:   groups,
	})
}

// grouped returns a group for each verdict that occurs.
func grouped(entries []*Entry) []group {
	groups := emptyGroups()
	byName := func(a, b *Entry) int { return strings.Compare(a.Name, b.Name) }
	for _, entry := range slices.SortedFunc(slices.Values(entries), byName) {
		i := slices.IndexFunc(groups, func(g group) bool { return g.Verdict.Text == entry.Verdict.Text })
		i = max(i, 0) // a stored verdict that is unknown needs attention too
		groups[i].Entries = append(groups[i].Entries, entry)
	}
	return slices.DeleteFunc(groups, func(g group) bool { return g.Entries == nil })
}

// headline answers the report's question in one sentence.
func headline(groups []group) string {
	size, total := map[cell]int{}, 0
	for _, g := range groups {
		size[g.Verdict] = len(g.Entries)
		total += len(g.Entries)
	}
	var parts []string
	say := func(n int, one, many string) {
		if n > 0 {
			parts = append(parts, counted(n, one, many))
		}
	}
	say(size[match], "reproduces", "reproduce")
	say(size[mismatch]+size[knownMismatch], "does not reproduce", "do not reproduce")
	say(size[undecided], "is undecided", "are undecided")
	say(size[failed]+size[notSeparable]+size[unfinished], "is not solved", "are not solved")
	say(size[skipped], "was skipped", "were skipped")
	say(size[solved]+size[stationary], "is solved", "are solved")
	switch {
	case len(parts) == 0:
		return "There are no experiments."
	case total == 1:
		return "The experiment" + strings.TrimPrefix(parts[0], "1") + "."
	case len(parts) > 1 && size[solved]+size[stationary] > 0:
		parts[len(parts)-1] += " with no claims"
	}
	return fmt.Sprintf("Of %d experiments, %s.", total, phrase.And(parts))
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
