package match

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/plotting/compare"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// The most rows on which a diagnosis fits other models, and on which it varies two numbers at once.
const (
	refitRows = 3000
	jointRows = 1000
)

// A cause is a candidate for why the picture is not the stated model's boundary.
type cause struct {
	says             fault.Note
	cost, complexity float64
	model            func(solver.Settings) *learn.Model // as it is drawn; nil if it cannot be solved
}

// diagnosis is the state of one call of Diagnose.
type diagnosis struct {
	*searcher
	stated     *learn.Fitted
	statedCost float64
	confusions []published.Confusion
}

// Diagnose returns the simplest cause that turns the boundary of p.Spec into one that passes the plot's verdict,
// or nil if it knows none. confusions are the models that authors mistake for that one.
func Diagnose(ctx context.Context, p Problem, confusions []published.Confusion) (*fault.Note, error) {
	d := diagnosis{searcher: newSearcher(ctx, p), confusions: confusions}
	d.stated = d.solve(setting{family: &family{base: d.Spec}}, d.Settings)
	if d.stated == nil {
		return nil, ctx.Err()
	}
	d.statedCost = d.cost(d.stated.Model)
	for _, causes := range []func() ([]cause, error){d.plainFlaws, d.singleCauses, d.earlyStop, d.jointCauses} {
		candidates, err := causes()
		if err != nil {
			return nil, err
		}
		if found := d.firstCause(candidates); found != nil {
			return found, nil
		}
	}
	return nil, ctx.Err()
}

// firstCause judges the best few causes, of those that come nearer to the picture than the stated model does.
func (d *diagnosis) firstCause(causes []cause) *fault.Note {
	const judged, gain, near = 4, 0.05, 0.4
	causes = slices.DeleteFunc(causes, func(c cause) bool { return !(c.cost < d.statedCost-gain) })
	if len(causes) == 0 {
		return nil
	}
	least := slices.MinFunc(causes, func(a, b cause) int { return cmp.Compare(a.cost, b.cost) }).cost
	causes = slices.DeleteFunc(causes, func(c cause) bool { return c.cost > least+near })
	score := func(c cause) float64 { return c.cost + price(least)*c.complexity }
	slices.SortStableFunc(causes, func(a, b cause) int { return cmp.Compare(score(a), score(b)) })
	for _, c := range causes[:min(len(causes), judged)] {
		if m := c.model(d.Settings); m != nil && d.verdictOn(m).Verdict == compare.Match {
			return &c.says
		}
	}
	return nil
}

// plainFlaws returns the causes that need no other fit, and have no number that could be bent to the picture.
func (d *diagnosis) plainFlaws() ([]cause, error) { return d.misdrawn(d.flawsOf(d.stated)) }

// singleCauses returns the other levels, the usual confusions, and each number changed alone.
func (d *diagnosis) singleCauses() ([]cause, error) {
	causes, err := d.otherLevels()
	if err != nil || d.Train.Len() > refitRows {
		return causes, err
	}
	confused, err := inParallel(d.searcher, d.confusions, func(c published.Confusion, share solver.Settings) cause {
		c.Spec.Probability = false
		t := d.try([]setting{{family: &family{base: c.Spec}}}, d.Train, share)[0]
		return d.refitted(t, fault.Notef("the picture fits this model %s", c.Says))
	})
	if err != nil {
		return nil, err
	}
	var alone [][]Parameter
	for _, p := range d.numbers() {
		alone = append(alone, []Parameter{p})
	}
	varied, err := d.vary(alone...)
	return slices.Concat(causes, confused, varied), err
}

// jointCauses returns those in which γ is another, and so is C or ν.
func (d *diagnosis) jointCauses() ([]cause, error) {
	numbers := d.numbers()
	if numbers[0] != Gamma || d.Train.Len() > jointRows {
		return nil, nil
	}
	return d.vary([]Parameter{Gamma, numbers[len(numbers)-1]})
}

// numbers returns the parameters of the stated model that a caption may have wrong.
func (d *diagnosis) numbers() []Parameter {
	numbers, k := parametersOf(d.Spec.Formulation), d.Spec.Kernel
	if usesGamma, _, _ := k.Type.Uses(); usesGamma && (k.Type != kernel.Polynomial || k.Coef0 != 0) {
		return slices.Concat([]Parameter{Gamma}, numbers)
	}
	return numbers
}

func (d *diagnosis) misdrawn(flaws []*flaw) ([]cause, error) {
	return inParallel(d.searcher, flaws, func(f *flaw, _ solver.Settings) cause {
		drawn := f.apply(d.stated.Model)
		says := fault.Notef("the picture fits this model %s", f.phrase)
		return cause{says, d.cost(drawn), f.complexity, func(solver.Settings) *learn.Model { return drawn }}
	})
}

// otherLevels tries each level of g that has one digit, and those with two around the best.
func (d *diagnosis) otherLevels() ([]cause, error) {
	if len(d.stated.Machines) > 1 || d.task() == metric.Regression {
		return nil, nil
	}
	var levels []float64
	for _, level := range oneDigit.in(interval{0.05, 5}) {
		levels = append(levels, level, -level)
	}
	at := func(levels []float64) (flaws []*flaw) {
		for _, level := range levels {
			flaws = append(flaws, atLevel(level))
		}
		return flaws
	}
	coarse, err := d.misdrawn(at(levels))
	if err != nil {
		return nil, err
	}
	best := 0
	for k, c := range coarse {
		if c.cost < coarse[best].cost {
			best = k
		}
	}
	var finer []float64
	for share := 0.6; share < 1.55; share += 0.05 {
		finer = append(finer, rounded(share*levels[best], 2))
	}
	fine, err := d.misdrawn(at(slices.DeleteFunc(ascending(finer), func(v float64) bool { return v == rounded(v, 1) })))
	return append(coarse, fine...), err
}

// vary searches each list of parameters, with all else as stated.
func (d *diagnosis) vary(lists ...[]Parameter) (causes []cause, err error) {
	var families []*family
	for _, free := range lists {
		f := &family{base: d.Spec, free: free, complexity: 2 * float64(len(free))}
		if d.measure(f) {
			families = append(families, f)
		}
	}
	d.trials, d.Known = nil, Known{Voting: true, Conventions: true}
	err = d.explore(families, setting.surveyed, 2*len(families))
	for _, t := range shortlist(ranked(d.trials), 4, 3) {
		causes = append(causes, d.refitted(t, d.otherNumbers(t.setting)))
	}
	return causes, err
}

func (d *diagnosis) refitted(t trial, says fault.Note) cause {
	return cause{says, t.cost, t.complexity(), func(share solver.Settings) *learn.Model {
		if fit := d.solve(t.setting, share); fit != nil {
			return fit.Model
		}
		return nil
	}}
}

// otherNumbers says which values fit in place of the stated ones.
func (d *diagnosis) otherNumbers(s setting) fault.Note {
	var found, stated []string
	for _, p := range s.family.free {
		if math.Abs(s.values[p] / *p.of(&d.stated.Spec) - 1) > 1e-9 || p == C && d.Spec.C.Rule != solver.Fixed {
			found = append(found, p.String()+" = "+p.valueIn(s.spec()))
			stated = append(stated, p.String()+" = "+p.valueIn(d.Spec))
		}
	}
	return fault.Notef("the picture fits this model with %s, not %s",
		strings.Join(found, " and "), strings.Join(stated, " and "))
}
