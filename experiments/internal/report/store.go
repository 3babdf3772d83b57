package report

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/folder"
)

// EntryFile holds an experiment's Entry in its folder, so that a later run of other
// configs keeps it in the report for as long as the folder is there.
const EntryFile = ".report.json"

// format is the version of EntryFile.
const format = 2

// Save writes the content of EntryFile.
func (e *Entry) Save(w io.Writer) error { return json.NewEncoder(w).Encode(e) }

// hasResult reports whether the experiment got as far as writing its folder.
func (e *Entry) hasResult() bool { return e.Data != nil }

// A failure is the entry of a run that failed or was skipped, which leaves the experiment's folder as it was.
type failure struct {
	Entry *Entry
	// It is forgotten once the user deletes what it is about: the folder if there was one, or else the config.
	HadResult  bool
	ConfigPath string // empty for a built-in experiment
}

// RecordFailure keeps an entry that has no result for the reports of later runs, until the experiment succeeds.
// It does nothing with any other entry.
func RecordFailure(out string, e *Entry, configPath string) error {
	if e.hasResult() {
		return nil
	}
	data, err := json.Marshal(failure{Entry: e, HadResult: storedResult(out, e.Name) != nil, ConfigPath: configPath})
	if err != nil {
		return err
	}
	return folder.SaveFailure(out, e.Name, data)
}

// WithEarlier returns the entries of this run, and the latest of each other experiment in the folder out.
// One that failed or was skipped holds its last result as Previous.
// An entry that cannot be read is left out until its experiment is run again.
func WithEarlier(out string, entries []*Entry) []*Entry {
	all := slices.Clone(entries)
	for _, name := range folder.Names(out) {
		if slices.ContainsFunc(entries, func(e *Entry) bool { return e.Name == name }) {
			continue
		}
		if entry := storedLatest(out, name); entry != nil {
			entry.Earlier = true
			all = append(all, entry)
		}
	}
	for i, entry := range all {
		if !entry.hasResult() {
			withPrevious := *entry
			withPrevious.Previous = storedResult(out, entry.Name)
			all[i] = &withPrevious
		}
	}
	return all
}

// storedLatest returns the entry of an experiment's last run, whether that failed or not, or nil.
func storedLatest(out, name string) *Entry {
	result := storedResult(out, name)
	var latest failure
	err := json.Unmarshal(folder.Failure(out, name), &latest)
	if err != nil || latest.Entry == nil || latest.Entry.Format != format {
		return result
	}
	if result != nil {
		return latest.Entry
	}
	_, err = os.Stat(latest.ConfigPath)
	if latest.HadResult || latest.ConfigPath != "" && errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return latest.Entry
}

// storedResult returns the entry of an experiment's last run that succeeded, or nil.
func storedResult(out, name string) *Entry {
	var entry Entry
	data, err := os.ReadFile(filepath.Join(out, name, EntryFile))
	if err == nil {
		err = json.Unmarshal(data, &entry)
	}
	if err == nil && entry.Format == 1 {
		err = entry.upgrade(data)
	}
	if err != nil || entry.Format != format || !entry.hasResult() {
		return nil
	}
	entry.Name = name // the folder may have been renamed
	return &entry
}
