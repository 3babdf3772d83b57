package report

import (
	"encoding/base64"
	"html/template"
	"net/http"
	"strings"
)

// Entry is what the report shows of one experiment. It is all plain text and pictures,
// so that it can be stored and shown again by a later run.
type Entry struct {
	Format   int
	Name     string
	Title    string
	Verdict  cell
	Message  string // why the experiment was skipped or failed
	Overview overview
	Warnings []string
	Figures  []picture // the main one first
	Numbers  []fact
	Parts    []part
	Data     []fact
	Config   string
	Earlier  bool `json:"-"` // it comes from the folder, not from this run
}

// overview is an experiment's row in the table at the top.
type overview struct{ Kernel, C, Rows, SupportVectors, TrainErrors, Accuracy string }

// part is a headed block under the figures: the published claims, a sweep, the pairs.
type part struct {
	Heading  string
	Notes    []string
	Tables   []table
	Slider   *slider
	Pictures []picture
	Wide     bool // each picture has a row to itself
}

type fact struct{ Label, Value string }

// table has a heading for each column, and the first cell of each row heads that row.
type table struct {
	Caption string
	Head    []string
	Rows    [][]cell
	Claims  bool   // its cells are sentences, which wrap
	Note    string // says what was left out
}

type cell struct {
	Text string
	Tone tone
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

// slider wipes between two pictures of one size.
type slider struct{ Published, Ours picture }

type picture struct {
	Alt  string
	SVG  bool
	Data []byte
}

// Source returns the picture as a src attribute. Base64 needs no escaping, and is spared the time of it.
func (p picture) Source() template.HTMLAttr {
	kind := "image/svg+xml"
	if !p.SVG {
		kind, _, _ = strings.Cut(http.DetectContentType(p.Data), ";")
	}
	return template.HTMLAttr(`src="data:` + kind + `;base64,` + base64.StdEncoding.EncodeToString(p.Data) + `"`)
}

func cells(texts ...string) []cell {
	row := make([]cell, len(texts))
	for i, text := range texts {
		row[i].Text = cut(text)
	}
	return row
}
