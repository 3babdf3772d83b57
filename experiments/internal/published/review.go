package published

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/solver/learn"
)

const labelsField fault.Field = "Data.Labels"

// Experiment is what it takes to find out why a printed number misses. With the zero value nothing is refitted.
type Experiment struct {
	Train *learn.Data
	Width float64 // as Confusions takes it
	// UnseededSplit and UnseededFolds say that those rows were drawn with no seed from the publication.
	UnseededSplit, UnseededFolds bool
	Folds                        int // of the cross-validation
	// SupportRange, if not nil, bounds the number of support vectors over all optima.
	SupportRange func(context.Context) (least, most int, err error)
	// Rerun returns the result of the experiment with a change.
	Rerun func(context.Context, Change) (*result.Result, error)
}

// Change is how a rerun differs from the experiment.
type Change struct {
	Spec  learn.Spec
	Seed  *int64 // if not nil, for whatever was drawn without one
	Folds bool   // whether to cross-validate too
}

// checkValues judges each printed value, and explains those that miss where it can.
func (c *Claims) checkValues(ctx context.Context, res *result.Result, model Model) ([]result.ValueClaim, error) {
	claims := c.judgeValues(res)
	if !res.Solved() {
		return claims, nil
	}
	r := review{spec: c.spec, res: res, model: model, claims: claims, explained: map[string]bool{}}
	if model.Train != nil {
		if err := r.acceptOtherOptima(ctx); err != nil {
			return nil, err
		}
	}
	r.explainSigns()
	r.explainStatistics()
	if model.Rerun == nil {
		return claims, nil
	}
	r.explainUnits()
	if err := r.placeAmongSeeds(ctx); err != nil {
		return nil, err
	}
	if err := r.explainCounts(ctx); err != nil {
		return nil, err
	}
	return claims, r.tryConfusions(ctx, c)
}

func (c *Claims) judgeValues(res *result.Result) (claims []result.ValueClaim) {
	for _, key := range slices.Sorted(maps.Keys(c.spec.Values)) {
		claims = append(claims, checkValue(key, c.spec, res))
	}
	return claims
}

// review is a second look at the claims, whose notes it rewrites.
type review struct {
	spec      Spec
	res       *result.Result
	model     Model
	claims    []result.ValueClaim
	explained map[string]bool // by key
}

// open returns the claims that miss a value of ours, and have no explanation yet. A threshold needs none.
func (r review) open() (open []*result.ValueClaim) {
	for i := range r.claims {
		claim := &r.claims[i]
		if claim.Verdict == result.Mismatch && claim.Got != nil && !r.explained[claim.Key] &&
			r.spec.Values[claim.Key].Relation == Equal {
			open = append(open, claim)
		}
	}
	return open
}

func (r review) explain(claim *result.ValueClaim, format string, args ...any) {
	claim.Note = r.spec.Spell(fault.Notef(format, args...))
	r.explained[claim.Key] = true
}

// wouldMatch reports whether the claim would match had the result been got.
func (r review) wouldMatch(claim *result.ValueClaim, got any) bool {
	return r.spec.matcher(claim.Key, r.res).compare(r.spec.Values[claim.Key].Printed, got).match
}

// quantity returns the last word of a key: w for pairs.1.w.2.
func quantity(key string) string {
	name := strings.TrimRight(key, ".0123456789")
	return name[strings.LastIndex(name, ".")+1:]
}

// explainSigns blames the order of the classes only if everything that it would negate is negated.
func (r review) explainSigns() {
	negatedToo := func(name string) (all, some bool) {
		all = true
		for i := range r.claims {
			if claim := &r.claims[i]; quantity(claim.Key) == name {
				all = all && r.wouldMatch(claim, negated(claim.Got))
				some = true
			}
		}
		return all, some
	}
	wNegated, hasW := negatedToo("w")
	bNegated, _ := negatedToo("b")
	twoSided := len(r.res.Classes) > 0
	for _, claim := range r.open() {
		switch name := quantity(claim.Key); {
		case !r.wouldMatch(claim, negated(claim.Got)):
		case name == "objective":
			r.explain(claim,
				"only the sign differs: the authors print the maximum of the dual, or the primal's minimum")
		case (name == "w" || name == "b") && hasW && wNegated && bNegated && twoSided:
			r.explain(claim, "only the sign differs: the classes are the other way round, which %s sets", labelsField)
		case name == "b" && !hasW && twoSided:
			r.explain(claim,
				"only the sign differs: LIBSVM and R print rho = −b, or the classes are the other way round")
		case name == "b":
			r.explain(claim, "only the sign of b differs: the authors write w·x − b, or print LIBSVM's rho = −b")
		}
	}
}

// explainStatistics notices a mean over folds that is taken for the score of all rows together, or the reverse,
// and a deviation over n − 1.
func (r review) explainStatistics() {
	for _, claim := range r.open() {
		key, isScore := score.Parse(claim.Key)
		if !isScore {
			continue
		}
		if folds := float64(r.model.Folds); key.Statistic == score.Deviation {
			if key.Rows == score.CV && r.wouldMatch(claim, claim.Got.(float64)*math.Sqrt(folds/(folds-1))) {
				r.explain(claim, "it reproduces as the deviation over n − 1 folds; ours is over n")
			}
			continue
		}
		for _, other := range []score.Key{key.With(score.Mean), key.With(score.Pooled)} {
			if value, ok := r.res.Metrics[other.String()]; ok && r.wouldMatch(claim, value) {
				r.explain(claim, "it reproduces as %s", other)
			}
		}
	}
}

// tryConfusions refits with each usual confusion, until one gives the printed values without spoiling others.
func (r review) tryConfusions(ctx context.Context, c *Claims) error {
	refittable := func() []*result.ValueClaim {
		return slices.DeleteFunc(r.open(), func(claim *result.ValueClaim) bool { return !refitted(claim.Key) })
	}
	folds := slices.ContainsFunc(r.claims, func(claim result.ValueClaim) bool {
		return strings.HasPrefix(claim.Key, "cv_")
	})
	for _, confusion := range Confusions(r.model.Spec, r.model.Width) {
		if len(refittable()) == 0 {
			return nil
		}
		other, err := r.model.Rerun(ctx, Change{Spec: confusion.Spec, Folds: folds})
		if err != nil || !other.Status.Converged() {
			continue // a model that cannot be fitted explains nothing
		}
		matches, spoils := map[string]bool{}, false
		for i, again := range c.judgeValues(other) {
			matches[again.Key] = again.Verdict == result.Match
			spoils = spoils || refitted(again.Key) && r.claims[i].Verdict == result.Match && !matches[again.Key]
		}
		for _, claim := range refittable() {
			if matches[claim.Key] && !spoils {
				r.explain(claim, "it reproduces %s", confusion.Says)
			}
		}
	}
	return ctx.Err()
}

// refitted reports whether a key is among the outcomes of a rerun, which repeats no sweep.
func refitted(key string) bool {
	start, _, _ := strings.Cut(strings.ReplaceAll(key, "_", "."), ".")
	return !slices.Contains([]string{"sweep", "nested", "like", "kernel", "rows", "features", "classes"}, start)
}
