package sweep

import (
	"context"
	"errors"
	"sync"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/model"
	"github.com/svmlab/svmlab/experiments/internal/parallel"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/solver"
)

// overflow is the status of a setting whose kernel values are too large. It spoils only its own row.
const overflow solver.Status = "overflow"

// Shard is share K of N, counted from 1. The zero value is the whole.
type Shard struct{ K, N int }

// A measurement is what a part finds for one setting: the Confusion of a fold, or the Scores of the whole set.
type measurement struct {
	result.Fold
	Scores map[string]float64 `json:"scores,omitempty"` // by column of the table
}

// Tally counts the parts of a sweep.
type Tally struct {
	Parts  int // in this shard
	Done   int
	Reused int // of those done: found in the store
}

// Solve finds the shard's parts in the store, or solves them and adds them to it.
// It calls report at the start and after each part.
func (p *Plan) Solve(ctx context.Context, store Store, shard Shard, settings solver.Settings, report func(Tally)) (Tally, error) {
	var tally Tally
	var missing []*part
	for i, part := range p.parts {
		if shard.N > 0 && i%shard.N != shard.K-1 {
			continue
		}
		if found := store.load(part); found != nil {
			part.record(found)
			tally.Reused++
		} else {
			missing = append(missing, part)
		}
	}
	tally.Parts, tally.Done = tally.Reused+len(missing), tally.Reused
	report(tally)
	if len(p.parts) > 1 {
		settings.Progress = nil // the count of parts says more
	}
	var mutex sync.Mutex
	err := parallel.Each(ctx, len(missing), settings, func(ctx context.Context, i int, share solver.Settings) error {
		found, err := missing[i].solve(ctx, share)
		if err != nil {
			return err
		}
		missing[i].record(found)
		mutex.Lock()
		tally.Done++
		report(tally)
		mutex.Unlock()
		return store.save(missing[i], found)
	})
	return tally, err
}

func (p *part) record(found []measurement) {
	for i, s := range p.settings {
		if p.fold == wholeSet {
			s.whole = found[i]
		} else {
			s.folds[p.fold] = found[i].Fold
		}
	}
}

func (p *part) solve(ctx context.Context, settings solver.Settings) ([]measurement, error) {
	found := make([]measurement, len(p.settings))
	measure := p.measureFold
	if p.fold == wholeSet {
		measure = p.measureWhole
	}
	err := measure(ctx, found, settings)
	if errors.Is(err, solver.ErrOverflow) {
		for i := range found {
			found[i] = measurement{Fold: result.Fold{Status: overflow}}
		}
		return found, nil
	}
	return found, err
}

func (p *part) measureFold(ctx context.Context, found []measurement, settings solver.Settings) error {
	first := p.settings[0]
	folds, err := result.ScoreFold(ctx, first.Config, first.Data.Train, p.fold, p.bounds(), settings)
	for i, fold := range folds {
		found[i].Fold = fold
	}
	return err
}

func (p *part) measureWhole(ctx context.Context, found []measurement, settings solver.Settings) error {
	first := p.settings[0]
	fits, err := model.FitAlong(ctx, first.Config, first.Data.Train, p.bounds(), settings)
	if err != nil {
		return err
	}
	for i, fit := range fits {
		if found[i].Status = fit.Status(); !model.Converged(fit.Status()) {
			continue
		}
		if found[i].Scores, err = first.scoresOf(ctx, fit); err != nil {
			return err
		}
	}
	return nil
}

func (s *Setting) scoresOf(ctx context.Context, fit *model.Fitted) (map[string]float64, error) {
	r, err := result.New(ctx, fit, s.Data.Train, s.Data.Test)
	if err != nil {
		return nil, err
	}
	scores := map[string]float64{
		config.RankByTrain: r.TrainAccuracy, "train_errors": float64(r.TrainErrors),
		"support_vectors": float64(r.SupportVectors), "objective": r.Objective,
	}
	if r.TestAccuracy != nil {
		scores[config.RankByTest] = *r.TestAccuracy
	}
	if r.Margin != nil {
		scores["margin"] = *r.Margin
	}
	if s.Claims.HasPicture() {
		claim, err := s.Claims.Measure(ctx, fit.Model)
		if err != nil {
			return nil, err
		}
		if claim.DistancePixels != nil {
			scores[config.RankByPicture] = *claim.DistancePixels
		}
	}
	return scores, nil
}
