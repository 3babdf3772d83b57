package experiments

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/paper"
	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/experiments/internal/report"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/experiments/internal/sheet"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// TableOptions are the options of Table.
type TableOptions struct {
	// Keys are keys of result.json or, for a sweep, columns of sweep.csv. The default is the usual score,
	// from nested cross-validation, cross-validation, test rows or training rows: the first that all results have.
	Keys   []string
	Format string // "markdown", which is the default, "latex" or "csv"
}

// Table writes results as the table of a paper. Each of dirs is the folder of an experiment, or a folder of those.
// Several data sets, each tried with several kernels, become rows and columns. One sweep by itself
// is laid out by its settings, unless it is nested or Keys asks for what only its result has.
func Table(w io.Writer, dirs []string, options TableOptions) error {
	results, err := readResults(dirs)
	if err != nil {
		return inConfigWords(err)
	}
	layout, isSweep, err := sweepLayout(results, options.Keys)
	if err == nil && !isSweep {
		layout, err = resultsLayout(results, options.Keys)
	}
	if err != nil {
		return inConfigWords(err)
	}
	format := cmp.Or(sheet.Format(options.Format), sheet.Markdown)
	layout.Apart = format == sheet.CSV
	text, err := layout.Table().Write(format)
	if err != nil {
		return &InputError{File: "--format", Message: err.Error()}
	}
	_, err = io.WriteString(w, text)
	return err
}

// storedResult is the result in an experiment's folder.
type storedResult struct {
	Result
	dir  string
	data report.Source // the name and hash of its training file, as far as the folder says
}

func readResults(dirs []string) (results []storedResult, err error) {
	for _, dir := range dirs {
		found, err := resultFolders(dir)
		if err != nil {
			return nil, err
		}
		for _, dir := range found {
			r, err := readResult(dir)
			if err != nil {
				return nil, err
			}
			results = append(results, r)
		}
	}
	if results == nil {
		return nil, &InputError{File: "table", Message: "name the folder of one or more results"}
	}
	return results, nil
}

// resultFolders returns dir if it holds a result, and otherwise its folders that do.
func resultFolders(dir string) (found []string, err error) {
	hasResult := func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, result.FileName))
		return err == nil
	}
	if hasResult(dir) {
		return []string{dir}, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fault.Unreadable(dir, err)
	}
	for _, entry := range entries {
		if inner := filepath.Join(dir, entry.Name()); hasResult(inner) {
			found = append(found, inner)
		}
	}
	if found == nil {
		return nil, fault.In(dir, 0, "there is no %s here or in a folder here; svmlab run writes them", result.FileName)
	}
	return found, nil
}

func readResult(dir string) (storedResult, error) {
	path := filepath.Join(dir, result.FileName)
	text, err := os.ReadFile(path)
	if err != nil {
		return storedResult{}, fault.Unreadable(path, err)
	}
	var r Result
	if err := json.Unmarshal(text, &r); err != nil || r.Status == "" {
		return storedResult{}, fault.In(path, 0, "this is not a result of svmlab, or it is damaged")
	}
	return storedResult{r, dir, report.DataOf(dir)}, nil
}

func (r *storedResult) value(key string) any {
	if !r.Status.Converged() && key != "status" {
		return nil // its numbers are not those of a solution
	}
	value, _ := published.Lookup(&r.Result, key)
	return value
}

func resultsLayout(results []storedResult, keys []string) (paper.Layout, error) {
	for _, key := range keys {
		if _, err := published.Lookup(&Result{}, key); err != nil {
			return paper.Layout{}, &InputError{File: "--keys", Message: err.Error()}
		}
	}
	list, grid := make([]paper.Entry, len(results)), make([]paper.Entry, len(results))
	for i := range results {
		r := &results[i]
		name, _ := filepath.Abs(r.dir) // so that . has its name too
		problem := cmp.Or(r.data.SHA256, fmt.Sprint(r.Rows+r.TestRows, r.Classes))
		list[i] = paper.Entry{Row: []string{filepath.Base(name)}, Problem: problem, Value: r.value}
		if slices.ContainsFunc(list[:i], func(e paper.Entry) bool { return e.Row[0] == list[i].Row[0] }) {
			list[i].Row[0] = fmt.Sprintf("%s (%d)", r.dir, i+1)
		}
		grid[i] = paper.Entry{
			Row: []string{dataName(r.data.Name)}, Column: r.Kernel.Type, Problem: problem, Value: r.value,
		}
	}
	if keys == nil {
		keys = usualKeys(list)
	}
	if isGrid(grid) {
		return paper.Layout{Headings: []string{"data set"}, Keys: keys, Entries: grid}, nil
	}
	return paper.Layout{Headings: []string{"experiment"}, Keys: keys, Entries: list}, nil
}

// dataName returns a file's name without its ending.
func dataName(path string) string {
	name := strings.TrimSuffix(path, ".gz")
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// isGrid reports whether there are several rows, each with several columns and none of those twice.
func isGrid(entries []paper.Entry) bool {
	columns := map[string][]string{}
	for _, e := range entries {
		if e.Row[0] == "" || slices.Contains(columns[e.Row[0]], e.Column) {
			return false
		}
		columns[e.Row[0]] = append(columns[e.Row[0]], e.Column)
	}
	return len(columns) > 1 && len(entries) >= 2*len(columns)
}

// usualKeys returns, for each task among the entries, its usual score on the first kind of rows that they all have:
// nested folds, folds, test rows or training rows.
func usualKeys(entries []paper.Entry) (keys []string) {
	lacks := func(key score.Key) func(paper.Entry) bool {
		return func(e paper.Entry) bool { return e.Value(key.String()) == nil }
	}
	for _, task := range []metric.Task{metric.Classification, metric.Regression, metric.Novelty} {
		m := score.Headline(task)[0]
		trained := score.Key{Rows: score.Train, Metric: m}
		ofTask := slices.DeleteFunc(slices.Clone(entries), lacks(trained))
		for _, key := range []score.Key{
			{Rows: score.Nested, Metric: m, Statistic: score.Mean}, {Rows: score.CV, Metric: m, Statistic: score.Mean},
			{Rows: score.CV, Metric: m}, {Rows: score.Test, Metric: m}, trained,
		} {
			if len(ofTask) > 0 && !slices.ContainsFunc(ofTask, lacks(key)) {
				keys = append(keys, key.String())
				break
			}
		}
	}
	if keys == nil {
		return []string{"status"}
	}
	return keys
}
