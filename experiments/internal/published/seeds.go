package published

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/svmlab/svmlab/experiments/internal/result"
)

// seedCount returns how many seeds to try, or 0 where even a few would take long.
// It goes by the size of the data, never by the clock, so that the result is the same on any machine.
func seedCount(rows, fits int) int {
	const most, fewest, mostFits, work = 200, 20, 2000, 2e9 // a fit costs about rows²
	seeds := int(min(most, mostFits/float64(fits), work/(float64(fits)*float64(rows)*float64(rows))))
	if seeds < fewest {
		return 0
	}
	return seeds
}

// byChance reports whether a score depends on rows that were drawn without the publication's seed.
func (e Experiment) byChance(key string) bool {
	return strings.HasPrefix(key, "cv_") && (e.UnseededFolds || e.UnseededSplit) ||
		(strings.HasPrefix(key, "test_") || strings.HasPrefix(key, "train_")) && e.UnseededSplit
}

// placeAmongSeeds says where each printed score falls among those of many seeded splits or folds.
func (r review) placeAmongSeeds(ctx context.Context) error {
	claims := slices.DeleteFunc(r.open(), func(claim *result.ValueClaim) bool {
		_, isNumber := claim.Got.(float64)
		return !isNumber || !r.model.byChance(claim.Key)
	})
	if len(claims) == 0 {
		return nil
	}
	folds := slices.ContainsFunc(claims, func(c *result.ValueClaim) bool { return strings.HasPrefix(c.Key, "cv_") })
	fits := 1
	if folds {
		fits += r.model.Folds
	}
	draws := make([][]draw, len(claims))
	for seed := range int64(seedCount(r.res.Rows, fits)) {
		other, err := r.model.Rerun(ctx, Change{Spec: r.model.Spec, Seed: &seed, Folds: folds})
		if err != nil || !other.Status.Converged() {
			continue // as when a draw leaves a class out
		}
		for i, claim := range claims {
			again := checkValue(claim.Key, r.spec, other)
			if value, ok := again.Got.(float64); ok {
				draws[i] = append(draws[i], draw{seed, value, again.Verdict == result.Match})
			}
		}
	}
	for i, claim := range claims {
		if printed, ok := parseNumber(r.spec.Values[claim.Key].Printed.Text); ok && len(draws[i]) > 1 {
			claim.Spread = spreadOf(draws[i], printed.value)
			r.explain(claim, "%s", describeSpread(claim.Spread, draws[i], printed.value))
		}
	}
	return ctx.Err()
}

// draw is the score that one seed gives.
type draw struct {
	seed  int64
	value float64
	match bool
}

func spreadOf(draws []draw, printed float64) *result.Spread {
	values, below := make([]float64, len(draws)), 0.0
	for i, d := range draws {
		values[i] = d.value
		if d.match {
			below += 0.5
		} else if d.value < printed {
			below++
		}
	}
	mean, deviation := stat.PopMeanStdDev(values, nil)
	return &result.Spread{
		Seeds: len(draws), Min: slices.Min(values), Max: slices.Max(values), Mean: mean, SD: deviation,
		Percentile: 100 * below / float64(len(draws)),
	}
}

func describeSpread(s *result.Spread, draws []draw, printed float64) string {
	text := fmt.Sprintf("no seed is given; over %d seeded splits it runs from %.4g to %.4g "+
		"(mean %.4g, deviation %.2g), ",
		s.Seeds, s.Min, s.Max, s.Mean, s.SD)
	hits := slices.DeleteFunc(slices.Clone(draws), func(d draw) bool { return !d.match })
	switch {
	case len(hits) == 0 && printed > s.Max:
		return text + "and the printed value is above them all, which the luck of a split hardly explains"
	case len(hits) == 0 && printed < s.Min:
		return text + "and the printed value is below them all, which the luck of a split hardly explains"
	}
	text += fmt.Sprintf("and the printed value is at percentile %.0f, so another split may well explain it",
		s.Percentile)
	if len(hits) > 0 {
		text += fmt.Sprintf("; %d of the seeds give it, the first being %d", len(hits), hits[0].seed)
	}
	return text
}
