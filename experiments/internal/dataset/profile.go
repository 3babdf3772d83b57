package dataset

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/svmlab/svmlab/experiments/internal/config"
)

// Profile is a proposal for how to read a file that has no config yet.
type Profile struct {
	LIBSVM  bool
	Label   config.Column
	Ignored []Ignored
	Missing bool // some row lacks a value that would be used
}

// Ignored is a column that should not be a feature.
type Ignored struct {
	Column config.Column
	Reason string
}

// manyValues is the number of different values from which a column is not taken for classes.
const manyValues = 100

// identifierName matches "Patient ID", "patient_id" and "PatientID", but not "acid" or "LIPID".
var identifierName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[ _.-](?i:id)$|[a-z]I[Dd]$`) })

// tally is what a column holds, over the whole file.
type tally struct {
	values                 map[string]bool // up to manyValues of them
	numbers, missing, rows int
	rising, first, last    int // the leading rows that hold ever larger whole numbers, and their range
}

// Inspect proposes the label column and the columns to ignore for the file at path.
func Inspect(ctx context.Context, path string, dialect config.Dialect) (profile Profile, err error) {
	in := input{name: path, settings: config.Data{Dialect: dialect}}
	_, err = Location{Path: path}.read(ctx, MaxBytes, "", func(content []byte) error {
		if err := in.setText(content); err != nil {
			return err
		}
		if profile.LIBSVM = in.isLIBSVM(); profile.LIBSVM {
			return nil
		}
		t, err := in.survey()
		if err != nil || len(t.dataColumns()) < 2 { // loading explains the latter
			return err
		}
		profile = t.propose(t.tallies(ctx))
		return ctx.Err()
	})
	return profile, err
}

func (t *table) tallies(ctx context.Context) []tally {
	tallies := make([]tally, len(t.kinds))
	for j := range tallies {
		tallies[j].values = map[string]bool{}
	}
	for rows := t.rows[0].from; ctx.Err() == nil && rows.next(); {
		for j, cell := range rows.cells[:min(len(rows.cells), len(tallies))] {
			tallies[j].add(cell)
		}
	}
	return tallies
}

func (c *tally) add(cell string) {
	switch c.rows++; {
	case isNumeric(cell):
		c.numbers++
	case isMissing(cell):
		c.missing++
	}
	if len(c.values) < manyValues && !isMissingLabel(cell) {
		c.values[cell] = true
	}
	if c.rising < c.rows-1 {
		return
	}
	if number, err := strconv.Atoi(cell); err == nil && (c.rows == 1 || number > c.last) {
		if c.rising, c.last = c.rows, number; c.rows == 1 {
			c.first = number
		}
	}
}

func (c *tally) isText() bool { return 2*c.numbers < c.rows-c.missing }

// couldBeClasses allows two classes in any file, and more if each has two rows on average.
func (c *tally) couldBeClasses() bool {
	n := len(c.values)
	return n == 2 || n > 2 && n < manyValues && 2*n <= c.rows
}

func (t *table) propose(tallies []tally) Profile {
	columns := t.dataColumns()
	label := t.likeliestLabel(columns, tallies)
	profile := Profile{Label: t.column(label)}
	for _, j := range columns {
		if reason := t.reasonToIgnore(j, &tallies[j]); j != label && reason != "" {
			profile.Ignored = append(profile.Ignored, Ignored{t.column(j), reason})
		} else if tallies[j].missing > 0 && (j != label || !tallies[j].values["-"] && !tallies[j].values["none"]) {
			profile.Missing = true
		}
	}
	return profile
}

// likeliestLabel prefers a telling name, then text, then the last column, then the first.
func (t *table) likeliestLabel(columns []int, tallies []tally) int {
	last := columns[len(columns)-1]
	best, bestRank := last, 0
	for _, j := range columns {
		c, rank := &tallies[j], 0
		switch {
		case !c.couldBeClasses():
			continue
		case t.isNamed(j, "label", "labels", "class", "target", "species", "diagnosis", "outcome"):
			rank = 6
		case j == last && (c.isText() || len(c.values) == 2 || t.isNamed(j, "y")):
			rank = 5
		case c.isText():
			rank = 4
		case j == last && len(c.values) <= len(tallies[columns[0]].values):
			rank = 3
		case j == columns[0]:
			rank = 2
		default:
			rank = 1
		}
		if rank > bestRank || rank == bestRank && len(c.values) < len(tallies[best].values) {
			best, bestRank = j, rank
		}
	}
	return best
}

func (t *table) reasonToIgnore(j int, c *tally) string {
	const tooLongForChance = 10
	rises := c.rising == c.rows && c.rows >= tooLongForChance && len(t.dataColumns()) > 2
	switch {
	case 2*c.missing > c.rows:
		return "mostly empty"
	case c.isText():
		return "text"
	case t.isNamed(j, "id", "index", "row", "no", "no.") || t.names != nil && identifierName().MatchString(t.names[j]):
		return "an identifier"
	case rises && c.last-c.first == c.rows-1:
		return "a row number"
	case rises && j == t.dataColumns()[0]:
		return "whole numbers that only rise, as an identifier's do"
	}
	return ""
}

func (t *table) isNamed(j int, names ...string) bool {
	return t.names != nil && slices.Contains(names, strings.ToLower(t.names[j]))
}

// column refers to column j by name where that is unambiguous.
func (t *table) column(j int) config.Column {
	if t.names != nil && len(t.named(t.names[j])) == 1 {
		return config.Column{Name: t.names[j]}
	}
	return config.Column{Number: j + 1}
}
