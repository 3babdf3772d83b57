package folder

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/svmlab/svmlab/internal/atomicfile"
)

// setbackFile, in an experiment's state, says why its latest run wrote nothing. Replace removes it.
const setbackFile = "setback.json"

// SaveSetback records, under a prepared out, that an experiment failed or was skipped.
func SaveSetback(out, name string, data []byte) error {
	state := filepath.Join(out, stateDir, name)
	if err := os.MkdirAll(state, 0o777); err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(state, setbackFile), data)
}

// Setback returns what SaveSetback was given, or nil if the experiment has since succeeded.
func Setback(out, name string) []byte {
	data, _ := os.ReadFile(filepath.Join(out, stateDir, name, setbackFile))
	return data
}

// Names returns, in order, every name under out that may be that of an experiment.
func Names(out string) []string {
	var names []string
	for _, dir := range []string{out, filepath.Join(out, stateDir)} {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if entry.IsDir() {
				names = append(names, entry.Name())
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
