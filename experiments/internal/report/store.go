package report

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// EntryFile holds an experiment's Entry in its folder, so that a later run of other
// configs keeps it in the report for as long as the folder is there.
const EntryFile = ".report.json"

// format is the version of EntryFile.
const format = 1

// Save writes the content of EntryFile.
func (e *Entry) Save(w io.Writer) error { return json.NewEncoder(w).Encode(e) }

// WithEarlier returns the entries of this run, and those of the other experiments in the folder out.
// An experiment that now failed or was skipped keeps its earlier result, under the new verdict.
// One that cannot be read is left out until its experiment is run again.
func WithEarlier(out string, entries []*Entry) []*Entry {
	folders, _ := os.ReadDir(out)
	all := slices.Clone(entries)
	for _, folder := range folders {
		name := folder.Name()
		at := slices.IndexFunc(entries, func(e *Entry) bool { return e.Name == name })
		if !folder.IsDir() || at >= 0 && entries[at].Data != nil {
			continue
		}
		var entry Entry
		data, err := os.ReadFile(filepath.Join(out, name, EntryFile))
		if err != nil || json.Unmarshal(data, &entry) != nil || entry.Format != format {
			continue
		}
		entry.Name, entry.Earlier = name, true // the folder may have been renamed
		if at < 0 {
			all = append(all, &entry)
		} else {
			entry.Verdict, entry.Message, all[at] = entries[at].Verdict, entries[at].Message, &entry
		}
	}
	return all
}
