package report

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/solver"
)

// Limits that keep the page small whatever the input.
const (
	shownText        = 600 // characters of a title, a cell or a message
	shownConfig      = 20_000
	shownConfigLines = 300
	shownWarnings    = 20
)

var (
	failed        = cell{"failed", bad}
	notSeparable  = cell{"not separable", bad}
	unfinished    = cell{"not converged", bad}
	mismatch      = cell{"mismatch", bad}
	knownMismatch = cell{"known mismatch", caution}
	match         = cell{"match", good}
	solved        = cell{"solved", ""}
	stationary    = cell{"stationary", caution}
	skipped       = cell{"skipped", quiet}
)

// Run is what became of one experiment.
type Run struct {
	Name      string
	Config    *config.Config // nil if it did not load
	Overrides []string       // of Config, as KEY=VALUE
	Err       error          // why it failed or was skipped
	Skipped   bool
	Result    *result.Result // nil if it did not get that far
	Sources   []Source
	Files     map[string][]byte // figures and the sweep table, by file name
	// Published is the published picture, and Ours our boundary at the same size and scale.
	Published, Ours image.Image
}

// Source is a file or a list of points that rows were read from.
type Source struct{ Role, Name, SHA256 string }

// NewEntry returns what the report shows of a run.
func NewEntry(run Run) *Entry {
	e := &Entry{Format: format, Name: run.Name, Verdict: verdictOf(run)}
	if run.Config != nil {
		e.Title, e.Config = cut(run.Config.Title), excerpt(run.Config.Text)
		for _, override := range run.Overrides {
			e.Config += "\n# changed by --set " + cut(override)
		}
	}
	if run.Err != nil {
		e.Message = cut(withoutFolders(run.Err.Error(), run.Config))
	}
	r := run.Result
	if r == nil {
		return e
	}
	for _, warning := range r.Warnings[:min(len(r.Warnings), shownWarnings)] {
		e.Warnings = append(e.Warnings, cut(warning))
	}
	if more := len(r.Warnings) - shownWarnings; more > 0 {
		e.Warnings = append(e.Warnings, fmt.Sprintf("There are %d more in %s.", more, result.FileName))
	}
	if r.Solved() {
		e.Overview = overviewOf(r)
	} else if len(e.Warnings) > 0 {
		e.Message, e.Warnings = e.Warnings[0], e.Warnings[1:] // it names the rows that overlap
	}
	e.Numbers, e.Data = keyNumbers(r), dataFacts(run)
	e.Figures = figures(run.Files, "figure", cmp.Or(e.Title, e.Name))
	for _, p := range []part{claimsPart(run), sweepPart(run), confusionPart(r), pairsPart(r)} {
		if len(p.Tables)+len(p.Notes) > 0 {
			e.Parts = append(e.Parts, p)
		}
	}
	return e
}

func verdictOf(run Run) cell {
	switch r := run.Result; {
	case run.Skipped:
		return skipped
	case r == nil:
		return failed
	case r.Status == solver.NotSeparable:
		return notSeparable
	case r.Status == solver.IterationLimit:
		return unfinished
	case r.Published.Failed():
		return mismatch
	case run.Err != nil:
		return failed
	case r.Published != nil && r.Published.Verdict == result.Match:
		return match
	case r.Published != nil:
		return knownMismatch
	case r.Status == solver.Stationary:
		return stationary
	}
	return solved
}

func dataFacts(run Run) []fact {
	r := run.Result
	size := fmt.Sprintf("rows %d, features %d, classes %d", r.Rows, r.Features, len(r.Classes))
	if r.TestRows > 0 {
		size += fmt.Sprint(", test rows ", r.TestRows)
	}
	facts := []fact{{"Size", size}}
	for _, source := range run.Sources {
		facts = append(facts, fact{source.Role, filepath.Base(source.Name)}, fact{"SHA-256", source.SHA256})
	}
	return facts
}

// withoutFolders shortens each absolute path in a message to its file's name, as reports get passed on.
// The folders that the run knows are removed first, because their names may hold spaces.
func withoutFolders(message string, cfg *config.Config) string {
	current, _ := os.Getwd()
	known := append(filepath.SplitList(os.Getenv("SVMLAB_DATA")), current)
	if cfg != nil {
		known = append([]string{cfg.Dir}, known...)
	}
	for _, dir := range known {
		if filepath.IsAbs(dir) && filepath.Dir(dir) != dir {
			message = strings.ReplaceAll(message, filepath.Clean(dir)+string(filepath.Separator), "")
		}
	}
	return regexp.MustCompile(`(^|[\s"'(])(/|[A-Za-z]:\\)[^:;,"'\n]*[/\\]`).ReplaceAllString(message, "$1")
}

func cut(text string) string {
	if short := fmt.Sprintf("%.*s", shownText, text); short != text {
		return short + "…"
	}
	return text
}

// excerpt shortens a config that holds many points. It keeps both ends, as the settings may follow the points.
func excerpt(text string) string {
	text = strings.TrimSpace(text)
	lines := strings.Split(text, "\n")
	if half := shownConfigLines / 2; len(lines) > shownConfigLines {
		text = fmt.Sprintf("%s\n# … %d lines left out …\n%s",
			strings.Join(lines[:half], "\n"), len(lines)-2*half, strings.Join(lines[len(lines)-half:], "\n"))
	}
	if half := shownConfig / 2; len(text) > shownConfig {
		text = strings.ToValidUTF8(text[:half]+"\n# … left out …\n"+text[len(text)-half:], "")
	}
	return text
}
