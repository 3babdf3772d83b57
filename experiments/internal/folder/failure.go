package folder

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/svmlab/svmlab/internal/atomicfile"
)

// failureFile, in an experiment's state, says why its latest run wrote nothing. Replace removes it.
const failureFile = "failure.json"

// SaveFailure records, under a prepared out, that an experiment failed or was skipped.
func SaveFailure(out, name string, data []byte) error {
	state := filepath.Join(out, stateDir, name)
	if err := os.MkdirAll(state, 0o777); err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(state, failureFile), data)
}

// Failure returns what SaveFailure was given, or nil if the experiment has since succeeded.
func Failure(out, name string) []byte {
	data, _ := os.ReadFile(filepath.Join(out, stateDir, name, failureFile))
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
