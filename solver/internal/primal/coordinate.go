package primal

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"github.com/svmlab/svmlab/solver/internal/table"
)

const (
	// The penalty on Σβ, as a share of the mean ‖x‖². A larger one would shorten every step.
	balancePenalty = 0.1
	// Sweeps may go on this long without halving the violation, with many and with few free rows.
	longPatience, shortPatience = 1000, 30
)

// coordinateSteps projects the gradient one row at a time, in random order (Hsieh et al. 2008),
// which suits many sparse features. An augmented Lagrangian drives Σβ to 0, and its multiplier is b.
func coordinateSteps(ctx context.Context, p Problem, beta, norms []float64) {
	rng, sums := rand.New(rand.NewPCG(1, 1)), p.sums(beta)
	w, total, rho := sums[:p.X.Cols], &sums[p.X.Cols], balancePenalty*stat.Mean(norms, nil)
	order, active := table.Sequence(len(beta)), len(beta)
	b, reach, best, checked, since := 0.0, math.Inf(1), math.Inf(1), math.Inf(1), 0
	for ; since < longPatience && (since < shortPatience || active > fewFree); since++ {
		rng.Shuffle(active, func(i, j int) { order[i], order[j] = order[j], order[i] })
		whole, violation := active == len(beta), 0.0
		for k := 0; k < active; k++ {
			if k%1024 == 0 && ctx.Err() != nil {
				return
			}
			i := order[k]
			g := p.X.Dot(i, w) - p.Y[i] + b + rho**total
			if next := min(max(beta[i]-g/(norms[i]+rho), p.Lower[i]), p.Upper[i]); next != beta[i] {
				p.add(sums, next-beta[i], i)
				beta[i], violation = next, max(violation, 2*math.Abs(g))
			} else if math.Abs(g) > reach {
				active--
				order[k], order[active] = order[active], i
				k--
			}
		}
		b += rho * *total
		violation = max(violation, rho*math.Abs(*total))
		p.Progress(violation)
		if reach = violation / 2; violation < best/2 {
			best, since = violation, 0
		}
		switch done := violation <= p.Tolerance/2; {
		case whole && done:
			return
		case whole:
			checked = violation
		case done || violation < checked/30:
			active = len(beta) // look again at the rows set aside
		}
	}
}
