package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/fetch"
)

// DefaultFetchTimeout is the time allowed for one download.
const DefaultFetchTimeout = 10 * time.Minute

// FetchOptions are the settings of Fetch. The zero value is ready for use.
type FetchOptions struct {
	// Timeout is the time allowed for each file. 0 means DefaultFetchTimeout.
	Timeout time.Duration
	// Progress, if not nil, is called as bytes arrive. total is -1 if the server does not give it.
	Progress func(file string, done, total int64)
	// Report, if not nil, is called as each file is dealt with.
	Report func(Fetched)
}

// Fetched is what became of one external file.
type Fetched struct {
	Path       string // where the file is; if Err is set, its name in the config
	Downloaded bool   // false if a good copy was there already
	Err        error
}

// Fetch downloads to data/external the files that configs name by url and sha256, unless a good copy can be found.
// configs are files, folders or names, as for Run; none stands for the default experiments and the studies.
// One failure does not stop the rest: the error joins them all.
func Fetch(ctx context.Context, configs []string, options FetchOptions) error {
	files, err := configsToFetch(configs)
	if err != nil {
		return err
	}
	var errs []error
	note := func(f Fetched) {
		errs = append(errs, f.Err)
		if options.Report != nil {
			options.Report(f)
		}
	}
	hashes := map[string]string{} // of the names dealt with
	for _, file := range files {
		cfg, err := file.Load()
		if err != nil {
			note(Fetched{Path: file.Path, Err: err})
			continue
		}
		for _, e := range externalFiles(cfg) {
			name, hash := filepath.Clean(e.File), strings.ToLower(e.SHA256)
			switch earlier, seen := hashes[name]; {
			case ctx.Err() != nil:
				return ctx.Err()
			case !seen:
				hashes[name] = hash
				note(e.fetch(ctx, options))
			case earlier != hash:
				const clash = "%s is also the name of a file with another sha256; rename one"
				note(Fetched{Path: e.File, Err: cfg.Errorf(config.Key(e.field), clash, fault.Quote(e.File))})
			}
		}
	}
	return errors.Join(errs...)
}

func configsToFetch(args []string) ([]config.File, error) {
	files, err := findConfigs(args)
	if err != nil || len(args) > 0 {
		return files, err
	}
	var studyFiles []config.File
	builtIn := len(files) > 0 && filepath.Dir(files[0].Path) != defaultConfigs
	switch ownStudies := filepath.Join(defaultConfigs, studies); {
	case builtIn:
		_, studyFiles, err = builtInConfigs()
	case isFolder(ownStudies):
		studyFiles, err = config.Find(ownStudies)
	}
	return append(files, studyFiles...), err
}

// externalFile is a file with a URL, and the field in which a config names it.
type externalFile struct {
	config.Source
	cfg   *config.Config
	field fault.Field
}

// externalFiles includes those that a sweep over data or published brings in.
func externalFiles(cfg *config.Config) []externalFile {
	named := []externalFile{{cfg.Data.Source, cfg, "Data.File"}}
	if cfg.Data.Test != nil {
		named = append(named, externalFile{cfg.Data.Test.Source, cfg, "Data.Test.File"})
	}
	if cfg.Published != nil && cfg.Published.Image != nil {
		named = append(named, externalFile{cfg.Published.Image.Source, cfg, "Published.Image.File"})
	}
	files := slices.DeleteFunc(named, func(e externalFile) bool { return e.URL == "" })
	if cfg.Sweep == nil {
		return files
	}
	for _, axis := range cfg.Sweep.Axes {
		for _, step := range axis.Steps {
			if !slices.ContainsFunc(step, namesFile) {
				continue
			}
			// A step that is valid only together with another axis is left for the run to judge.
			if swept, err := cfg.Apply(append(slices.Clip(step), config.Override{Key: "sweep"})...); err == nil {
				files = append(files, externalFiles(swept)...)
			}
		}
	}
	return files
}

func namesFile(o config.Override) bool {
	return strings.HasPrefix(o.Key, "data") || strings.HasPrefix(o.Key, "published")
}

func (e externalFile) fetch(ctx context.Context, options FetchOptions) Fetched {
	target := filepath.Join(dataset.ExternalDir, e.File)
	if at, err := dataset.Locate(e.cfg.Source(e.field, e.Source)); err == nil {
		// A bad copy is replaced only if it is ours. Anywhere else it is the user's, and would hide the download.
		if err := at.Verify(ctx, e.SHA256); err == nil || at.Path != target {
			return Fetched{Path: at.Path, Err: e.cfg.Explain(err)}
		}
	}
	timeout := cmp.Or(options.Timeout, DefaultFetchTimeout)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	downloader := fetch.Downloader{Dir: dataset.ExternalDir, MaxBytes: dataset.MaxBytes}
	if options.Progress != nil {
		downloader.Progress = func(done, total int64) { options.Progress(e.File, done, total) }
	}
	err := downloader.Get(ctx, fetch.Source{File: e.File, URL: e.URL, SHA256: e.SHA256})
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("%s: not downloaded within %v; try again with a longer --timeout", e.File, timeout)
		return Fetched{Path: e.File, Err: err}
	case err != nil:
		return Fetched{Path: e.File, Err: fmt.Errorf("%s: %w", e.File, err)}
	}
	return Fetched{Path: target, Downloaded: true}
}
