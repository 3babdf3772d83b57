// Package sweep tries many settings of one experiment and ranks them.
//
// The work is cut into parts: a run of values of C, with all other settings fixed, on the whole
// training set or on one fold. A part is always solved in one go, from a cold start and in the
// same order, so its numbers do not depend on which process solved it or what else that solved.
// That is what lets a sweep be resumed or shared out and still give the same table.
package sweep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/experiments/internal/result"
)

// longestRun limits the values of C in a part, so that a long list can be resumed and shared too.
const longestRun = 12

// maxSolves limits the settings times the folds.
const maxSolves = 1_000_000

// wholeSet stands in place of a fold's number for the fit to all training rows.
const wholeSet = -1

// Plan is a sweep that is checked and ready to solve.
type Plan struct {
	Keys     []string
	RankBy   string
	Settings []*Setting // in the order of the table: the first key varies slowest
	parts    []*part
}

// Setting is one row of a sweep.
type Setting struct {
	Values []string // by key; empty where a paired setting leaves the key alone
	Config *config.Config
	Data   *dataset.Data
	*evidence

	whole measurement
	folds []result.Fold
	rank  int // from 1; 0 when the setting has no score
}

// A part is the unit of work.
type part struct {
	settings []*Setting // equal but for C, which ascends
	fold     int
}

// NewPlan checks every setting of cfg.Sweep and loads the files that they need.
func NewPlan(ctx context.Context, cfg *config.Config) (plan *Plan, err error) {
	plan = &Plan{Keys: cfg.Sweep.Keys()}
	if err := plan.expand(cfg); err != nil {
		return nil, err
	}
	if plan.RankBy, err = plan.chooseRanking(cfg); err != nil {
		return nil, err
	}
	if err := plan.loadFiles(ctx); err != nil {
		return nil, err
	}
	plan.cutParts()
	return plan, nil
}

func (p *Plan) expand(cfg *config.Config) error {
	base, err := cfg.Apply(config.Override{Key: "sweep"})
	if err != nil {
		return err
	}
	solves := 0
	for _, overrides := range combinations(cfg.Sweep.Axes) {
		s := &Setting{Values: make([]string, len(p.Keys))}
		for _, o := range overrides {
			s.Values[slices.Index(p.Keys, o.Key)] = o.Text()
		}
		if s.Config, err = base.Apply(overrides...); err != nil {
			return err
		}
		if cv := s.Config.CrossValidation; cv != nil {
			if solves += cv.Folds; solves > maxSolves {
				return cfg.Errorf("sweep", "the settings times the folds are more than the limit of %d", maxSolves)
			}
			s.folds = make([]result.Fold, cv.Folds)
		}
		p.Settings = append(p.Settings, s)
	}
	return nil
}

func combinations(axes []config.Axis) [][]config.Override {
	all := [][]config.Override{nil}
	for _, axis := range axes {
		var longer [][]config.Override
		for _, start := range all {
			for _, step := range axis.Steps {
				longer = append(longer, slices.Concat(start, step))
			}
		}
		all = longer
	}
	return all
}

// loadFiles reads the data and the picture once for each different way of reading them.
func (p *Plan) loadFiles(ctx context.Context) (err error) {
	data, claims := map[string]*dataset.Data{}, map[string]*evidence{}
	for _, s := range p.Settings {
		key := s.Config.Canonical("data")
		if data[key] == nil {
			if data[key], err = dataset.Load(ctx, s.Config); err != nil {
				return err
			}
		}
		s.Data = data[key]
		key = s.Config.Canonical("published")
		if claims[key] == nil {
			if claims[key], err = loadEvidence(s.Config); err != nil {
				return err
			}
		}
		s.evidence = claims[key]
	}
	return nil
}

// evidence is what was published.
type evidence struct {
	Claims      *published.Claims
	pictureHash string
}

func loadEvidence(cfg *config.Config) (*evidence, error) {
	claims, err := published.Load(cfg)
	if err != nil || !claims.HasPicture() {
		return &evidence{Claims: claims}, err
	}
	picture, err := dataset.ReadFile(cfg, "published.image", cfg.Published.Image.Source, dataset.MaxBytes)
	return &evidence{claims, fmt.Sprintf("%x", sha256.Sum256(picture))}, err
}

func (p *Plan) cutParts() {
	var groups [][]*Setting
	places := map[string]int{}
	for _, s := range p.Settings {
		key := s.describe(wholeSet) + s.describe(0)
		if _, known := places[key]; !known {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], s)
	}
	for _, group := range groups {
		slices.SortStableFunc(group, byBound)
		for run := range slices.Chunk(group, longestRun) {
			for fold := wholeSet; fold < len(run[0].folds); fold++ {
				p.parts = append(p.parts, &part{run, fold})
			}
		}
	}
}

// byBound puts the rules that take C from the data after the numbers.
func byBound(a, b *Setting) int {
	return cmp.Compare(cmp.Or(a.Config.C.Value, math.Inf(1)), cmp.Or(b.Config.C.Value, math.Inf(1)))
}

// describe returns everything but C that the numbers of one fold depend on.
func (s *Setting) describe(fold int) string {
	lines := []string{s.Data.Hash}
	for _, key := range []string{"data", "kernel", "class_weights", "solver"} {
		lines = append(lines, s.Config.Canonical(key))
	}
	if fold != wholeSet {
		return strings.Join(append(lines, fmt.Sprint(fold, s.Config.CrossValidation)), "\n")
	}
	if lines = append(lines, s.Data.TestHash); s.Claims.HasPicture() {
		lines = append(lines, s.pictureHash, s.Config.Canonical("published.image"))
	}
	return strings.Join(lines, "\n")
}

func (p *part) bounds() []config.Bound {
	bounds := make([]config.Bound, len(p.settings))
	for i, s := range p.settings {
		bounds[i] = s.Config.C
	}
	return bounds
}

// hash identifies the part by all that affects it.
func (p *part) hash() [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendln(nil, p.settings[0].describe(p.fold), p.bounds()))
}
