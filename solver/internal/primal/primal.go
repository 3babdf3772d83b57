// Package primal brings a large linear SVM close to its optimum by keeping w = Σβx, in time
// linear in the data and without any kernel value. Package dual then finishes and proves the answer.
package primal

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/dual"
	"github.com/svmlab/svmlab/solver/internal/gp"
	"github.com/svmlab/svmlab/solver/internal/table"
)

const (
	// Up to fewFeatures, factoring a matrix of features by features is cheaper than any other way.
	// Beyond MaxFactored it takes too much memory.
	fewFeatures, MaxFactored = 128, 3000
	// Where a factored Hessian is possible, coordinate steps may first take this share of its cost.
	coordinateShare = 0.1
	// Working sets are quick on a face of fewer variables than this.
	fewFree = 2000
	// A loop over the variables looks this often whether its context has ended.
	checkEvery = 1024
)

// Problem is a dual whose kernel is the dot product of the rows of X.
type Problem struct {
	dual.Problem
	X *table.Table
}

// Settings say when to stop.
type Settings struct {
	Tolerance float64
	// Unit returns the size of the gradients that matter, which Tolerance is a share of.
	Unit     func(dual.Levels) float64
	MaxSteps int // if not 0, limits the Newton steps and the sweeps over the rows together
	Threads  int
	Progress func(violation float64)
	// IsRay, if not nil, reports whether β has grown so far that it proves that there is no minimum.
	IsRay func(beta []float64) bool
}

// search is what the two methods share.
type search struct {
	Problem
	Settings
	beta  []float64
	norms []float64 // ‖x‖² by row
	steps int
}

// Approach improves the feasible point beta in place. It reports whether set.IsRay accepted the point,
// and stops early if ctx ends.
func Approach(ctx context.Context, p Problem, set Settings, beta []float64) (isRay bool) {
	s := &search{Problem: p, Settings: set, beta: beta, norms: p.X.SquaredNorms()}
	if floats.Sum(s.norms) == 0 {
		return false
	}
	switch features := p.X.Cols; {
	case features <= fewFeatures:
		isRay = s.implicitSteps(ctx)
	case features > MaxFactored:
		s.coordinateSteps(ctx, math.Inf(1))
	default:
		// Coordinate steps are quickest on a well-conditioned problem, and crawl on any other. They get a share of
		// what factoring would cost. With fewer unsettled variables than features, working sets finish sooner.
		unsettled := s.coordinateSteps(ctx, coordinateShare*s.implicitCost())
		if unsettled > features {
			isRay = s.implicitSteps(ctx)
		}
	}
	if !isRay {
		s.balance()
	}
	return isRay
}

func (s *search) spent() bool { return s.MaxSteps > 0 && s.steps >= s.MaxSteps }

// unit returns Unit for the groups' biases, which are minus their levels.
func (s *search) unit(biases []float64) float64 {
	var levels dual.Levels
	for g, b := range biases {
		levels[g] = -b
	}
	return s.Unit(levels)
}

// everyVariable returns 0, 1, 2, … in the memory of buffer.
func (p *Problem) everyVariable(buffer []int32) []int32 {
	all := slices.Grow(buffer[:0], len(p.Rows))[:len(p.Rows)]
	for v := range all {
		all[v] = int32(v)
	}
	return all
}

// dot returns w times the row of variable v.
func (p *Problem) dot(v int, w []float64) float64 {
	if p.Rows[v] == dual.NoRow {
		return 0
	}
	return p.X.Dot(p.Rows[v], w)
}

// margin returns w·x + b of variable v, where the point is w followed by each group's b.
func (p *Problem) margin(v int, point []float64) float64 {
	return p.dot(v, point) + point[p.X.Cols+p.GroupOf(v)]
}

// add adds a times variable v to sums.
func (p *Problem) add(sums []float64, a float64, v int) {
	if p.Rows[v] != dual.NoRow {
		p.X.AddRow(sums, a, p.Rows[v])
	}
	sums[p.X.Cols+p.GroupOf(v)] += a
}

// sums returns Σβx, followed by the residual of each group's equality.
func (p *Problem) sums(beta []float64) []float64 {
	sums := make([]float64, p.X.Cols+len(p.Groups()))
	for v, b := range beta {
		if b != 0 {
			p.add(sums, b, v)
		}
	}
	for g := range p.Groups() {
		sums[p.X.Cols+g] -= p.Sums[g]
	}
	return sums
}

// balance makes the equalities exact by projection, of the free variables alone if they have room.
func (s *search) balance() {
	for g, group := range s.Groups() {
		beta, lower, upper := group.Of(s.beta), group.Of(s.Lower), group.Of(s.Upper)
		var free []int
		var x, least, most []float64
		for i, b := range beta {
			if lower[i] < b && b < upper[i] {
				free = append(free, i)
				x = append(x, b)
				least = append(least, lower[i])
				most = append(most, upper[i])
			}
		}
		if !gp.Project(x, least, most, floats.Sum(x)-(floats.SumCompensated(beta)-s.Sums[g])) {
			gp.Project(beta, lower, upper, s.Sums[g])
			continue
		}
		for k, i := range free {
			beta[i] = x[k]
		}
	}
}
