package experiments

import (
	"context"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/match"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn/metric"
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
			return nil, &InputError{File: "--set", Message: key + " cannot be set: match is given the files, and searches"}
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
	m.known.Kernel = sets(set, "kernel.type") || slices.ContainsFunc(set, func(o config.Override) bool {
		return o.Key == "kernel"
	}) || m.given.Like == "LinearSVC"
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
		return "", &InputError{File: file, Message: "a config cannot name this path, as it is not valid UTF-8; rename it"}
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

// explain blames the command line for a fault in the config, which the user has not seen.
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
		changes = append(changes, config.Set("data.features", r.columns(picture.Columns...)), config.Override{Key: "data.ignore"})
	}
	if picture.Partial() && !m.given.Has("data.categorical") {
		changes = append(changes, config.Override{Key: "data.categorical"})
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
	for _, j := range features {
		switch {
		case layout.Names != nil && layout.Names[j] != "" && !slices.Contains(slices.Delete(slices.Clone(headers), j, j+1), headers[j]):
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

// otherReadings lets the picture choose the columns. It looks for any two of them there, and then takes each likely
// column as the classes, the upright one as a target, or none as a label. Readings that do not load are left out.
func (m *matcher) otherReadings(ctx context.Context, first *reading) iter.Seq[*reading] {
	return func(yield func(*reading) bool) {
		all, err := m.unlabelled(ctx, first)
		if err != nil || all.claims.Picture().Plot == nil {
			return
		}
		for _, changes := range m.otherRoles(first, all) {
			cfg, err := all.cfg.Apply(changes...)
			if err == nil {
				cfg, err = cfg.Apply(m.overrides...)
			}
			if err != nil || first.isReadAs(cfg) {
				continue
			}
			if other, err := m.read(ctx, cfg); err == nil && !yield(other) {
				return
			}
		}
	}
}

// unlabelled loads every column as a feature, but for one that marks the training rows.
func (m *matcher) unlabelled(ctx context.Context, first *reading) (*reading, error) {
	changes := []config.Override{config.Set("model", solver.OneClass), config.Set("data.label_column", "none")}
	for _, key := range []string{"features", "ignore", "categorical", "labels"} {
		changes = append(changes, config.Override{Key: "data." + key})
	}
	for _, key := range []string{"like", "loss", "bias", "cross_validation", "figure"} {
		changes = append(changes, config.Override{Key: key})
	}
	if first.cfg.Data.Missing != "" {
		changes = append(changes, config.Set("data.missing", "median"))
	}
	cfg, err := first.cfg.Apply(changes...)
	if err != nil {
		return nil, err
	}
	s, err := newLoader().setting(ctx, cfg)
	return &reading{s}, err
}

// otherRoles returns the changes that give the columns of an unlabelled reading their roles, the likeliest first.
func (m *matcher) otherRoles(first, all *reading) (roles [][]config.Override) {
	const mostClasses, mostLabels = 10, 3
	picture := all.claims.Picture()
	role := func(model any, label any, features []any) {
		roles = append(roles, []config.Override{
			{Key: "model"}, config.Set("data.label_column", label), config.Set("data.features", features),
		})
		if model != solver.CSVC {
			roles[len(roles)-1][0] = config.Set("model", model)
		}
	}
	plotted := all.columns(picture.Columns...)
	for j := all.data.Train.Layout.Features - 1; j >= 0 && len(roles) < mostLabels; j-- {
		values := len(slices.Compact(slices.Sorted(slices.Values(mat.Col(nil, j, all.train().X)))))
		if values >= 2 && values <= min(mostClasses, all.train().Len()/2) && !slices.Contains(picture.Columns, j) {
			role(solver.CSVC, all.columns(j)[0], plotted)
		}
	}
	// Where classes were found in the picture, a curve through all the points is not what it shows.
	if first.cfg.Task() != metric.Classification || first.claims.Picture().Plot == nil {
		up := match.Vertical(picture.Plot)
		role(solver.EpsilonSVR, plotted[up], plotted[1-up:2-up])
	}
	role(solver.OneClass, "none", plotted)
	return roles
}

// isReadAs reports whether a config gives the plotted columns the roles that they have in r.
func (r *reading) isReadAs(cfg *config.Config) bool {
	sameLabel := cfg.Canonical("data.label_column") == r.cfg.Canonical("data.label_column")
	return r.claims.Picture().Plot != nil && cfg.Task() == r.cfg.Task() && (sameLabel || cfg.Task() == metric.Novelty)
}
