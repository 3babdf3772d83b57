package experiments

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/match"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
)

// matcher is the state of one call of Match.
type matcher struct {
	dataFile, picture string // as the user gave them
	options           MatchOptions
	job               job
	overrides         []config.Override // the picture, and what the user knows
	given             *config.Config    // the data file with those
	known             match.Known
	tried             int // models, in the readings that are finished
}

func newMatcher(dataFile, picture string, options MatchOptions) (*matcher, error) {
	m := &matcher{dataFile: dataFile, picture: picture, options: options, job: newJob(matchName, options.Options)}
	set, err := parseOverrides(options.Set)
	if err != nil {
		return nil, err
	}
	for _, key := range []string{"sweep", "data.file", "data.points", "published.image.file"} {
		if sets(set, key) {
			return nil, &InputError{File: "--set", Message: key + " cannot be set for match"}
		}
	}
	if options.Panel < 0 {
		return nil, &InputError{File: "--panel", Message: "panels are counted from 1, in reading order"}
	}
	dataPath, dataErr := pathFrom(options.Out, dataFile)
	picturePath, pictureErr := pathFrom(options.Out, picture)
	if dataErr != nil {
		return nil, dataErr
	}
	if pictureErr != nil {
		return nil, pictureErr
	}
	// The files come last, so that a mapping such as data={scale: standard} does not displace them.
	m.overrides = slices.Concat(implied(set), set,
		[]config.Override{config.Set("data.file", dataPath), config.Set("published.image.file", picturePath)})
	if options.Panel > 0 {
		m.overrides = append(m.overrides, config.Set("published.image.panel", options.Panel))
	}
	m.given, err = m.config("data: {file: rows}")
	if err == nil && m.given.Data.SaysNoLabel() && !m.given.Has("model") {
		m.overrides = append(m.overrides, config.Set("model", solver.OneClass))
		m.given, err = m.config("data: {file: rows}")
	}
	if err != nil {
		return nil, m.inConfigWords(err)
	}
	m.known = m.given.Known()
	// The config always has a kernel, which may be only the implied one.
	namesKernel := func(o config.Override) bool { return o.Key == "kernel" || o.Key == "kernel.type" }
	m.known.Kernel = slices.ContainsFunc(set, namesKernel) || m.given.Like == "LinearSVC"
	return m, nil
}

// sets reports whether an override is for a key or for a part of it.
func sets(overrides []config.Override, key string) bool {
	return slices.ContainsFunc(overrides, func(o config.Override) bool { return strings.HasPrefix(o.Key+".", key+".") })
}

// implied returns a kernel and a model that have a use for what is set. The search may change the kernel.
func implied(set []config.Override) []config.Override {
	family := kernel.Linear
	if sets(set, "kernel.degree") || sets(set, "kernel.coef0") {
		family = kernel.Polynomial
	} else if sets(set, "kernel.gamma") || sets(set, "kernel.sigma") {
		family = kernel.RBF
	}
	overrides := []config.Override{config.Set("kernel.type", family)}
	if sets(set, "epsilon") {
		overrides = append(overrides, config.Set("model", solver.EpsilonSVR))
	}
	return overrides
}

// pathFrom returns the way that a config in dir names a file: relative if the file is within dir, else absolute.
func pathFrom(dir, file string) (string, error) {
	info, err := os.Stat(file)
	if err != nil {
		return "", config.FileError(file, err)
	}
	if !info.Mode().IsRegular() {
		return "", &InputError{File: file, Message: "this is not a plain file"}
	}
	path, fileErr := filepath.Abs(file)
	dir, dirErr := filepath.Abs(dir)
	if err := errors.Join(fileErr, dirErr); err != nil {
		return "", err
	}
	if !utf8.ValidString(path) {
		return "", &InputError{File: file, Message: "a config cannot name a path that is not valid UTF-8"}
	}
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative), nil
	}
	return path, nil
}

// config returns a text as the config in the output folder, with some changes and then the user's settings.
func (m *matcher) config(text string, changes ...config.Override) (*config.Config, error) {
	cfg, err := config.Parse(filepath.Join(m.options.Out, matchName+".yaml"), []byte(text))
	if err != nil {
		return nil, err
	}
	return cfg.Apply(slices.Concat(changes, m.overrides)...)
}

// inConfigWords blames the command line for a fault in the config, which the user has not seen.
func (m *matcher) inConfigWords(err error) error {
	if bad, ok := errors.AsType[*fault.Error](err); ok && bad.Field == "Published.Image.File" {
		_, message, _ := strings.Cut(config.Spell(bad.Note), m.given.Published.Image.File+": ")
		if message != "" {
			return &InputError{File: m.picture, Message: message}
		}
	}
	err = inConfigWords(err)
	if bad, ok := errors.AsType[*InputError](err); ok && bad.File == filepath.Join(m.options.Out, matchName+".yaml") {
		return &InputError{File: "--set", Message: bad.Message}
	}
	return err
}
