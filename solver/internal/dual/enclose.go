package dual

import (
	"context"
	"math"
)

// refreshNearMargin is refresh for a search whose float32 columns are at hand and whose float64 values are dear.
// A variable at 0 adds nothing to the objective. If its gradient, with the most that rounding can have done to it,
// also lies beyond that of every variable it could move against, then it adds nothing to the violation or the gap.
// Such a variable keeps its float32 product, and the others get the float64 one.
func (s *State) refreshNearMargin(ctx context.Context, goal float64) {
	s.proof.valid = false
	s.rough.anchor()
	s.activateAll()
	s.listChanges(nil)
	radius, radii := make([]float64, len(s.Beta)), make([]float64, len(s.active))
	s.kernel.enclose(ctx, s.update, radii, s.active, s.changed, s.changes)
	scatter(s.Product, s.update, s.active)
	scatter(radius, radii, s.active)
	makeExact := func(wanted func(v int) bool) {
		variables := s.kernel.sharingRows(s.active, func(v int) bool { return radius[v] > 0 && wanted(v) })
		s.kernel.multiply(ctx, s.update, variables, s.changed, s.changes)
		for k, v := range variables {
			s.Product[v], radius[v] = s.update[k], 0
		}
		s.completeGradient()
	}
	makeExact(func(v int) bool { return s.Beta[v] != 0 || s.Lower[v] < 0 && s.Upper[v] > 0 })

	// The level of each group lies between the extremes of its exact gradients, or within goal of them.
	all := s.active
	s.active = nil
	for _, v := range all {
		if radius[v] == 0 {
			s.active = append(s.active, v)
		}
	}
	ranges := s.spread().ranges
	s.active = all
	makeExact(func(v int) bool {
		r := ranges[s.GroupOf(v)]
		if s.Upper[v] > 0 {
			return !(s.Gradient[v]-radius[v] > math.Max(r.least, r.most)+goal)
		}
		return !(s.Gradient[v]+radius[v] < math.Min(r.least, r.most)-goal)
	})
}
