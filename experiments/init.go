package experiments

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/solver"
)

// Schema returns the JSON Schema of a config, for editors.
func Schema() ([]byte, error) { return config.Schema() }

// Init returns a commented config for the data file at path. It runs as it is, saved in the current folder or beside
// the file. Each setting, such as "data.decimal=comma" or "model=one-class", overrides what Init would infer.
func Init(ctx context.Context, path string, settings ...string) (string, error) {
	given, err := initSettings(path, settings)
	if err != nil {
		return "", err
	}
	p, err := propose(ctx, path, given)
	if err != nil {
		return "", inConfigWords(err)
	}
	title := "title: " + scalar(dataName(filepath.Base(path))) + "\n\n"
	return p.summary() + title + p.dataSection() + p.scaleAdvice() + p.splitAdvice() + "\n" + p.modelAdvice(), nil
}

// proposal is what Init has settled about a file.
type proposal struct {
	dataset.Profile
	given       *config.Config // the file and the user's settings
	model       solver.Formulation
	precomputed bool
	data        *dataset.Data // as the proposed config reads it
}

func propose(ctx context.Context, path string, given *config.Config) (*proposal, error) {
	profile, err := dataset.Inspect(ctx, path, given.DataSpec(), given.Has("model"))
	if err != nil {
		return nil, err
	}
	if profile.Unlabelled {
		given, err = given.With("data.label_column", "none")
		if err != nil {
			return nil, err
		}
	}
	p := &proposal{Profile: profile, given: given, model: given.Model}
	if profile.Task == dataset.Regression && !given.Has("model") {
		p.model = solver.EpsilonSVR
	}
	spec, err := p.spec()
	if err != nil {
		return nil, err
	}
	p.data, err = dataset.Load(ctx, spec)
	if err == nil && dataset.LooksLikeKernel(&p.data.Train.Data) {
		spec.Kernel, p.precomputed = true, true
		p.data, err = dataset.Load(ctx, spec)
	}
	return p, err
}

// spec returns the way to read the file that the proposed text itself gives.
func (p *proposal) spec() (dataset.Spec, error) {
	cfg, err := config.Parse("config", []byte(p.dataSection()+"model: "+string(p.model)+"\n"))
	if err != nil {
		return dataset.Spec{}, err
	}
	return cfg.DataSpec(), nil
}

// readingKeys are the keys of the data section that Init lets the user set.
var readingKeys = []string{
	"format", "separator", "decimal", "header", "skip_lines", "encoding", "sheet", "variables",
	"label_column", "labels", "features", "ignore", "categorical", "missing",
}

// initSettings returns a config that holds only the file and the user's settings.
func initSettings(path string, settings []string) (*config.Config, error) {
	reference, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if !utf8.ValidString(reference) {
		const message = "a config cannot name this path, as it is not valid UTF-8; rename the file"
		return nil, &InputError{File: path, Message: message}
	}
	// Only a file in the current folder has one relative path from both places where the config may be saved.
	if here, err := os.Getwd(); err == nil && here == filepath.Dir(reference) {
		reference = filepath.Base(reference)
	}
	cfg, err := config.Parse("--set", []byte("data: {file: "+strconv.Quote(reference)+"}"))
	if err != nil {
		return nil, err
	}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		if name := strings.TrimPrefix(key, "data."); slices.Contains(readingKeys, name) {
			key = "data." + name
		} else if key != "model" {
			return nil, &InputError{File: "--set", Message: fmt.Sprintf(
				"expected model=NAME or data.KEY=VALUE, where KEY is one of %s; found %s",
				strings.Join(readingKeys, ", "), fault.Quote(setting))}
		}
		cfg, err = cfg.With(key, value)
		if err != nil {
			return nil, err
		}
	}
	if cfg.Data.SaysNoLabel() && !cfg.Has("model") {
		return cfg.With("model", string(solver.OneClass))
	}
	return cfg, nil
}
