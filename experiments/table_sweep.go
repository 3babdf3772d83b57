package experiments

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/paper"
	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/experiments/internal/sheet"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/internal/suggest"
)

// sweepLayout lays out a sweep by its settings, if that is what the results are.
func sweepLayout(results []storedResult, keys []string) (layout paper.Layout, isSweep bool, err error) {
	first := results[0]
	nested := first.NestedFoldAccuracies != nil || first.NestedFoldMSE != nil
	if len(results) > 1 || first.Sweep == nil || nested && keys == nil {
		return layout, false, nil
	}
	path := filepath.Join(first.dir, sweep.TableName)
	text, err := os.ReadFile(path)
	if err != nil {
		return layout, false, fault.Unreadable(path, err)
	}
	lines, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil || len(lines) < 2 || slices.Index(lines[0], "rank") < 1 {
		return layout, false, fault.In(path, 0, "this is not the table of a sweep, or it is damaged")
	}
	head := lines[0]
	for _, key := range keys {
		if slices.Contains(head, key) {
			continue
		}
		if _, err := published.Lookup(&Result{}, key); err == nil {
			return layout, false, nil
		}
		message := fmt.Sprintf("the sweep has no column %s; %s", fault.Quote(key), suggest.Advice(key, head))
		return layout, false, &InputError{File: "--keys", Message: message}
	}
	settings := head[:slices.Index(head, "rank")]
	across := keyAcross(settings)
	for _, line := range lines[1:] {
		layout.Entries = append(layout.Entries, sweepEntry(head, line, across, first.Sweep.RankedBy == ""))
	}
	layout.Headings = slices.DeleteFunc(slices.Clone(settings), func(key string) bool { return key == across })
	layout.Keys = keys
	if keys == nil {
		layout.Keys = sweepKeys(first.Sweep.RankedBy, layout.Entries)
	}
	return layout, true, nil
}

// keyAcross returns the swept key whose values head the columns: the kernel, or else the last of several.
func keyAcross(settings []string) string {
	if len(settings) < 2 {
		return ""
	}
	if at := slices.IndexFunc(settings, namesKernel); at >= 0 {
		return settings[at]
	}
	return settings[len(settings)-1]
}

func namesKernel(key string) bool { return key == "kernel" || key == "kernel.type" }

// sweepEntry reads a line of a sweep's table. In a sweep that is not ranked, only settings with
// the same data and folds compete.
func sweepEntry(head, line []string, across string, unranked bool) paper.Entry {
	e := paper.Entry{Value: func(key string) any {
		if at := slices.Index(head, key); at >= 0 && line[at] != "" {
			return plainValue(line[at])
		}
		return nil
	}}
	for j, key := range head[:slices.Index(head, "rank")] {
		value := cmp.Or(sheet.Plain(line[j]), "default")
		section, _, _ := strings.Cut(key, ".")
		if unranked && key != "data.scale" && slices.Contains([]string{"data", "cross_validation", "like"}, section) {
			e.Problem += value + "\n"
		}
		switch {
		case key != across:
			e.Row = append(e.Row, value)
		case namesKernel(key):
			e.Column = value
		default:
			e.Column = key + " = " + value
		}
	}
	return e
}

func sweepKeys(rankedBy string, entries []paper.Entry) []string {
	if rankedBy == "" {
		return usualKeys(entries)
	}
	return []string{rankedBy}
}
