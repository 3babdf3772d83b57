package report

import (
	"path/filepath"
	"slices"
)

// DataOf returns the training file of the experiment in a folder, or the zero Source if its entry does not say.
// The result does not name it, so that it stays the same when the file is renamed.
func DataOf(dir string) Source {
	entry := storedResult(filepath.Split(filepath.Clean(dir)))
	if entry == nil {
		return Source{}
	}
	at := slices.IndexFunc(entry.Data, func(f fact) bool { return f.Label == "SHA-256" })
	if at < 1 {
		return Source{}
	}
	return Source{Role: entry.Data[at-1].Label, Name: entry.Data[at-1].Value, SHA256: entry.Data[at].Value}
}
