package experiments

import (
	"context"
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

// A reading is one way to take the file's columns as features and a label, loaded with the picture.
type reading struct{ setting }

// read loads a config. If the picture shows only some of the features, it loads it again with those alone.
func (m *matcher) read(ctx context.Context, cfg *config.Config) (*reading, error) {
	s, err := newLoader().setting(ctx, cfg)
	if err != nil {
		return nil, err
	}
	r, picture := &reading{s}, s.claims.Picture()
	if picture.NeedsPanel() {
		return nil, &InputError{File: m.picture, Message: panelAdvice(config.Spell(picture.Obstacle))}
	}
	var changes []config.Override
	if picture.Partial() {
		plotted := config.Set("data.features", r.columns(picture.Columns...))
		changes = []config.Override{plotted, {Key: "data.ignore"}, {Key: "data.categorical"}}
	}
	// Authors plot no row that lacks a value, and seldom train on one.
	if picture.Plot != nil && cfg.Data.Missing == "median" && !m.given.Has("data.missing") {
		changes = append(changes, config.Set("data.missing", "drop"))
	}
	if changes == nil {
		return r, nil
	}
	narrow, err := cfg.Apply(changes...)
	if err != nil {
		return nil, err
	}
	r.setting, err = newLoader().setting(ctx, narrow)
	return r, err
}

// panelAdvice speaks of the flag in place of the key.
func panelAdvice(note string) string {
	return strings.ReplaceAll(note, "Set published.image.panel", "Give --panel N")
}

// columns names features as a config does: by their headers where those are distinct, and else by number.
func (r *reading) columns(features ...int) (names []any) {
	layout := r.data.Train.Layout
	headers := append(slices.Clone(layout.Names), layout.LabelName)
	isUnique := func(j int) bool { return !slices.Contains(slices.Concat(headers[:j], headers[j+1:]), headers[j]) }
	for _, j := range features {
		switch {
		case layout.Names != nil && headers[j] != "" && isUnique(j):
			names = append(names, layout.Names[j])
		case layout.Columns != nil:
			names = append(names, layout.Columns[j]+1)
		case layout.Chosen != nil:
			names = append(names, layout.Chosen[j]+1)
		default:
			names = append(names, j+1)
		}
	}
	return names
}

// proposedReading reads the file as Init would.
func (m *matcher) proposedReading(ctx context.Context, changes ...config.Override) (*reading, error) {
	given, err := m.given.Apply(append(changes, config.Set("data.file", m.dataFile))...)
	if err != nil {
		return nil, err
	}
	p, err := propose(ctx, m.dataFile, given)
	if err != nil {
		return nil, err
	}
	var model []config.Override
	if p.model != solver.CSVC {
		model = append(model, config.Set("model", p.model))
	}
	cfg, err := m.config(p.dataSection(), model...)
	if err != nil {
		return nil, err
	}
	return m.read(ctx, cfg)
}
