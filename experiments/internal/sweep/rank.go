package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/model"
	"github.com/svmlab/svmlab/experiments/internal/result"
)

// A measure is something that can rank a sweep.
type measure struct {
	name  string
	needs string
	taken func(*config.Config) bool
}

// measures are in order of preference.
func measures() []measure {
	return []measure{
		{config.RankByPicture, "published.image", func(c *config.Config) bool { return c.Published != nil && c.Published.Image != nil }},
		{config.RankByCV, "cross_validation", func(c *config.Config) bool { return c.CrossValidation != nil }},
		{config.RankByTest, "data.test or data.split", func(c *config.Config) bool { return c.Data.Test != nil || c.Data.Split != nil }},
		{config.RankByTrain, "", func(*config.Config) bool { return true }},
	}
}

func (p *Plan) chooseRanking(cfg *config.Config) (string, error) {
	takenByAll := func(m measure) bool {
		return !slices.ContainsFunc(p.Settings, func(s *Setting) bool { return !m.taken(s.Config) })
	}
	all := measures()
	chosen := all[slices.IndexFunc(all, func(m measure) bool {
		return m.name == cfg.Sweep.RankBy || cfg.Sweep.RankBy == "" && takenByAll(m)
	})]
	if !takenByAll(chosen) {
		return "", cfg.Errorf("sweep.rank_by", "ranking by %s needs %s", chosen.name, chosen.needs)
	}
	return chosen.name, nil
}

// Rank gathers the folds of a solved plan, ranks the settings and returns the best. Of equal scores the smaller C
// wins, being the smoother model, and then the earlier row. If no setting has a score, it returns the first.
func (p *Plan) Rank() *Setting {
	var scored []*Setting
	for _, s := range p.Settings {
		s.gatherFolds()
		if _, ok := s.whole.Scores[p.RankBy]; ok {
			scored = append(scored, s)
		}
	}
	slices.SortStableFunc(scored, func(a, b *Setting) int {
		order := cmp.Compare(b.whole.Scores[p.RankBy], a.whole.Scores[p.RankBy])
		if p.RankBy == config.RankByPicture {
			order = -order
		}
		return cmp.Or(order, byBound(a, b))
	})
	for i, s := range scored {
		s.rank = i + 1
	}
	return append(scored, p.Settings[0])[0]
}

// gatherFolds adds the cross-validation to the scores. One failed fold fails the setting.
func (s *Setting) gatherFolds() {
	for _, fold := range s.folds {
		if !model.Converged(fold.Status) && model.Converged(s.whole.Status) {
			s.whole = measurement{Fold: fold}
		}
	}
	if s.folds != nil && s.whole.Scores != nil {
		var r result.Result
		result.AddFolds(&r, s.folds)
		s.whole.Scores[config.RankByCV] = *r.CVAccuracy
	}
}

// Folds returns the setting's cross-validation, which the refitted best need not repeat.
func (s *Setting) Folds() []result.Fold { return s.folds }

// Describe adds to the result of the best setting how it was chosen.
func (p *Plan) Describe(best *Setting, r *result.Result) {
	r.Sweep = &result.Sweep{Settings: len(p.Settings), RankedBy: p.RankBy, Best: map[string]any{}}
	for i, text := range best.Values {
		if number, err := strconv.ParseFloat(text, 64); err == nil && number-number == 0 {
			r.Sweep.Best[p.Keys[i]] = number
		} else if text != "" {
			r.Sweep.Best[p.Keys[i]] = text
		}
	}
	unranked := 0
	for _, s := range p.Settings {
		if s.rank == 0 {
			unranked++
		}
	}
	if unranked > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%d of the %d settings have no %s and are not ranked; %s gives the status of each.", unranked, len(p.Settings), p.RankBy, TableName))
	}
	switch p.RankBy {
	case config.RankByTrain:
		r.Warnings = append(r.Warnings, "The settings are ranked by training accuracy, which rewards overfitting. Add cross_validation to choose among them.")
	case config.RankByTest:
		r.Warnings = append(r.Warnings, "The best setting was chosen on the test rows, so its test accuracy is optimistic. Add cross_validation to choose without them.")
	}
}
