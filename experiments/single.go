package experiments

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/internal/atomicfile"
)

// These are the stages for the commands that look at the model of one experiment, and not at its scores or claims.
// Their errors are already in the words of the config.

// loadOne loads the experiment that an argument names.
func loadOne(ctx context.Context, argument string, set []string, options Options) (job, *loaded, error) {
	overrides, err := parseOverrides(set)
	if err != nil {
		return job{}, nil, err
	}
	files, err := findConfigs([]string{argument})
	if err != nil {
		return job{}, nil, err
	}
	if len(files) != 1 {
		return job{}, nil, &InputError{File: argument, Message: fmt.Sprintf("holds %d configs; name one", len(files))}
	}
	j := newJob(files[0].Name(), options)
	cfg, err := loadConfig(files[0], overrides)
	if err != nil {
		return job{}, nil, err
	}
	if cfg.Sweep == nil { // only a sweep can depend on the claims, whose picture may be absent
		cfg.Published = nil
	}
	e, err := load(ctx, cfg)
	if err == nil {
		return j, e, nil
	}
	failure := j.failure(files[0], cfg, err)
	if failure.Skipped {
		return job{}, nil, &InputError{File: argument, Message: failure.Err.Error()}
	}
	return job{}, nil, failure.Err
}

// fitModel is fit without the cross-validation, unless a sweep needs that.
// It first checks that the folder out, if there is one, can be written.
func (j job) fitModel(ctx context.Context, e *loaded, out string) (*fitted, error) {
	if out != "" {
		if err := atomicfile.Probe(out); err != nil {
			return nil, &InputError{File: "--out", Message: err.Error()}
		}
	}
	if e.plan == nil {
		e.settings[0].folds = nil
	}
	f, err := j.fit(ctx, e, sweep.Store{})
	return f, e.cfg.Explain(err)
}

// sweepNotes says which setting stands for a sweep.
func (f *fitted) sweepNotes() []string {
	if f.table == nil {
		return nil
	}
	var values []string
	for i, text := range f.table.Settings[f.table.Shown()].Values {
		if text != "" {
			values = append(values, f.table.Keys[i]+" = "+text)
		}
	}
	return []string{"Of the sweep, this is the setting that a run shows: " + strings.Join(values, ", ") + "."}
}

// saveFigures writes all the files to a folder, or none, and returns their paths.
func saveFigures(dir string, files map[string][]byte) (paths []string, err error) {
	var batch atomicfile.Batch
	defer batch.Discard()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		if err := batch.Add(path, atomicfile.Bytes(files[name])); err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, batch.Commit()
}
