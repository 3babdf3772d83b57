package experiments

import (
	"os"
	"path/filepath"

	"github.com/svmlab/svmlab/internal/atomicfile"
)

// Example is a built-in experiment.
type Example struct {
	Name, Title string
	Config      string // the YAML text
	Study       bool   // it is long, and runs only when it is named
}

// Examples lists the built-in experiments.
func Examples() ([]Example, error) {
	byDefault, byName, err := builtInConfigs()
	if err != nil {
		return nil, err
	}
	var examples []Example
	for i, file := range append(byDefault, byName...) {
		cfg, err := file.Load()
		if err != nil {
			return nil, err
		}
		examples = append(examples, Example{
			Name: cfg.Name, Title: cfg.Title, Config: cfg.Text, Study: i >= len(byDefault),
		})
	}
	return examples, nil
}

// Save writes the config into dir, or a study into dir/studies, and returns its path.
// A file that is already there may hold someone's changes: it is kept, and written is false.
func (e Example) Save(dir string) (path string, written bool, err error) {
	if e.Study {
		dir = filepath.Join(dir, studies)
	}
	path = filepath.Join(dir, e.Name+".yaml")
	if _, err := os.Lstat(path); err == nil {
		return path, false, nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", false, err
	}
	return path, true, atomicfile.WriteBytes(path, []byte(e.Config))
}
