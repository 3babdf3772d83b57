package report

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/internal/digest"
)

// Limits that keep the page small whatever the input.
const (
	shownText     = 600 // characters of a title, a cell or a message
	shownWarnings = 20
)

// Run is what became of one experiment.
type Run struct {
	Name    string
	Config  Config
	Err     error // why it failed or was skipped
	Skipped bool
	Result  *result.Result // nil if it did not get that far
	Sources []Source
	Files   map[string][]byte // figures and the sweep table, by file name
	// Published is the published picture, and Ours our boundary at the same size and scale.
	Published, Ours image.Image
	Overlay         []byte // the one drawn on the other, as a PNG
}

// Config describes an experiment's config. It is empty if that did not load.
type Config struct {
	Title     string
	Text      string   // runs as the experiment did
	Dir       string   // is kept out of messages
	Overrides []string // from the command line, which Text includes
}

// Source is a file or a list of points that rows were read from.
type Source struct{ Role, Name, SHA256 string }

// NewEntry returns what the report shows of a run.
func NewEntry(run Run) *Entry {
	e := &Entry{Format: format, Name: run.Name, Verdict: verdictOf(run, nil)}
	e.Title, e.Config = cut(run.Config.Title), run.Config.Text
	if overrides := run.Config.Overrides; len(overrides) > 0 {
		e.ConfigNote = cut("It includes --set " + strings.Join(overrides, " --set ") + ".")
	}
	if run.Err != nil {
		e.Message = cut(withoutFolders(run.Err.Error(), run.Config.Dir))
	}
	if run.Result == nil {
		return e
	}
	d, err := digestOf(run.Result)
	if err != nil {
		e.Verdict, e.Message = failed, cut(err.Error())
		return e
	}
	e.addResult(run, d)
	return e
}

// digestOf leaves out the lists that may have millions of entries.
func digestOf(r *result.Result) (*digest.Digest, error) {
	short := *r
	short.W, short.SparseW, short.Alpha, short.DualCoef, short.Pairs = nil, nil, nil, nil, nil
	text, err := short.JSON()
	if err != nil {
		return nil, err
	}
	return digest.Read(text)
}

func (e *Entry) addResult(run Run, d *digest.Digest) {
	r := run.Result
	for _, warning := range r.Warnings[:min(len(r.Warnings), shownWarnings)] {
		e.Warnings = append(e.Warnings, cut(warning))
	}
	if more := len(r.Warnings) - shownWarnings; more > 0 {
		e.Warnings = append(e.Warnings, fmt.Sprintf("There are %d more in %s.", more, result.FileName))
	}
	if !r.Solved() && len(e.Warnings) > 0 {
		e.Message, e.Warnings = e.Warnings[0], e.Warnings[1:] // it names the rows that overlap
	}
	claims := claimsOf(d)
	e.Verdict, e.Reasons, e.Brief = verdictOf(run, claims), reasons(d.Claims()), brief(d)
	if e.Verdict == unfinished {
		e.Message = fmt.Sprintf("The conditions for the optimum are still violated by %s.", rough(r.KKTViolation))
	}
	e.Claims, e.ClaimsNote = shownClaims(claims), leftOut(len(claims), shownRows, "claims", result.FileName)
	if r.Published != nil {
		e.Source, e.Comparison = cut(r.Published.Source), comparisonOf(run)
	}
	if r.Sweep != nil && len(r.Sweep.Best) > 0 {
		e.Best = cut(fmt.Sprintf("Best of %d settings: %s.", r.Sweep.Settings, settingsText(r.Sweep.Best)))
	}
	e.Numbers, e.Data = keyNumbers(r, d), dataFacts(run)
	e.Figures = figures(run, "figure", cmp.Or(e.Title, e.Name))
	for _, p := range []part{sweepPart(run), scoresPart(r, d), pairsPart(r), likePart(r.Like)} {
		if len(p.Tables) > 0 {
			e.Parts = append(e.Parts, p)
		}
	}
}

func dataFacts(run Run) []fact {
	r := run.Result
	size := []string{counted(r.Rows, "row", "rows"), counted(r.Features, "feature", "features")}
	if len(r.Classes) > 1 {
		size = append(size, counted(len(r.Classes), "class", "classes"))
	}
	if r.TestRows > 0 {
		size = append(size, counted(r.TestRows, "test row", "test rows"))
	}
	facts := []fact{{"Size", strings.Join(size, ", ")}}
	for _, source := range run.Sources {
		facts = append(facts, fact{source.Role, filepath.Base(source.Name)}, fact{"SHA-256", source.SHA256})
	}
	return facts
}

// withoutFolders shortens each absolute path in a message to its file's name, as reports get passed on.
// The folders that the run knows are removed first, because their names may hold spaces.
func withoutFolders(message, configDir string) string {
	current, _ := os.Getwd()
	known := append([]string{current, configDir}, filepath.SplitList(os.Getenv("SVMLAB_DATA"))...)
	for _, dir := range known {
		if filepath.IsAbs(dir) && filepath.Dir(dir) != dir {
			message = strings.ReplaceAll(message, filepath.Clean(dir)+string(filepath.Separator), "")
		}
	}
	return regexp.MustCompile(`(^|[\s"'(])(/|[A-Za-z]:\\)[^:;,"'\n]*[/\\]`).ReplaceAllString(message, "$1")
}

func cut(text string) string { return digest.Cut(text, shownText) }
