package report

import (
	"cmp"
	"encoding/base64"
	"html/template"
	"net/http"
	"strings"
	"unicode/utf8"
)

// Entry is what the report shows of one experiment. It is all plain text and pictures,
// so that it can be stored and shown again by a later run.
type Entry struct {
	Format  int
	Name    string
	Title   string
	Verdict cell
	// Message is why there is no solution, and Reasons are the claims that do not hold or else what was compared.
	Message string
	Reasons []string
	Brief   string // the main score
	Best    string // the setting of a sweep that the entry describes

	Source     string // of the claims
	Claims     []claim
	ClaimsNote string
	Comparison *comparison

	Warnings []string
	Figures  []picture // the main one first
	Numbers  []fact
	Parts    []part
	Data     []fact

	Config     string
	ConfigNote string
	Excerpt    bool // Config may not run as the experiment did

	Earlier  bool   `json:"-"` // it comes from the folder, not from this run
	Previous *Entry `json:"-"` // the last result of an experiment that has since failed or been skipped
}

// claim is a row of the table of claims.
type claim struct {
	Subject, Published, Ours, Tolerance string
	Verdict                             cell
	Notes                               []string
}

// comparison holds the published picture, our drawing at the same size, and the one on the other.
type comparison struct {
	Published, Ours, Overlay picture
	Key                      string // says whose curve is whose, as the key in a scaled overlay is too small to read
}

// part is a headed block under the figures: the scores, a sweep, the pairs.
type part struct {
	Heading  string
	Answer   string // the one sentence to take away
	Notes    []string
	Tables   []table
	Pictures []picture
}

type fact struct{ Label, Value string }

// table has a heading for each column, and the first cell of each row heads that row.
type table struct {
	Caption  string
	Head     []string
	Rows     [][]cell
	Sortable bool
	Note     string // says what was left out
}

// longestWord is the length up to which a word or a number in a printed table is kept whole.
const longestWord = 14

// Width returns how many characters wide the table is when all that may wrap is wrapped.
func (t table) Width() int {
	const padding, narrowest = 2, 4
	width := 0
	for j, heading := range t.Head {
		column := unbroken(heading)
		for _, row := range t.Rows {
			if j < len(row) {
				column = max(column, unbroken(row[j].Text))
			}
		}
		width += cmp.Or(column, narrowest) + padding
	}
	return width
}

// unbroken returns the length of the longest word of text, or 0 if that is too long to keep whole.
func unbroken(text string) (length int) {
	for word := range strings.FieldsSeq(text) {
		length = max(length, utf8.RuneCountInString(word))
	}
	if length > longestWord {
		return 0
	}
	return length
}

// wrapping returns the class that lets a printed cell break inside a word, if its text needs that.
func wrapping(text string) string {
	if text != "" && unbroken(text) == 0 {
		return " long"
	}
	return ""
}

type cell struct {
	Text string
	Tone tone `json:",omitempty"`
}

// tone is a class of the style sheet. It only repeats what the text says.
type tone string

const (
	good    tone = "good"
	bad     tone = "bad"
	caution tone = "caution"
	quiet   tone = "quiet"
	marked  tone = "marked"
)

type picture struct {
	Alt  string
	File string // the name under which it is downloaded, less the extension
	SVG  bool
	Data []byte
	PDF  []byte `json:",omitempty"` // the same figure, if the run made one
}

// Source returns the picture as a src attribute. Base64 needs no escaping, and is spared the time of it.
func (p picture) Source() template.HTMLAttr {
	kind := "image/svg+xml"
	if !p.SVG {
		kind, _, _ = strings.Cut(http.DetectContentType(p.Data), ";")
	}
	return dataAttribute("src", kind, p.Data)
}

// PDFLink returns the PDF as an href attribute.
func (p picture) PDFLink() template.HTMLAttr { return dataAttribute("href", "application/pdf", p.PDF) }

func dataAttribute(name, kind string, data []byte) template.HTMLAttr {
	return template.HTMLAttr(name + `="data:` + kind + `;base64,` + base64.StdEncoding.EncodeToString(data) + `"`)
}

func cells(texts ...string) []cell {
	row := make([]cell, len(texts))
	for i, text := range texts {
		row[i].Text = cut(text)
	}
	return row
}
