package gp

import "math"

// MaxGroups is the most sums that a problem can keep fixed.
const MaxGroups = 2

// Group is the variables From ≤ i < To.
type Group struct{ From, To int }

// Groups divides n variables at split, into one group if that is 0 or n.
func Groups(n, split int) []Group {
	if split == 0 || split == n {
		return []Group{{0, n}}
	}
	return []Group{{0, split}, {split, n}}
}

// Of returns the group's part of v.
func (g Group) Of(v []float64) []float64 { return v[g.From:g.To] }

func (s *Solver) groupOf(i int) int {
	if i < s.groups[0].To {
		return 0
	}
	return 1
}

// Extremes returns the least gradient of a variable of the group that can rise, and the greatest of one that can fall.
func (p *Problem) Extremes(group Group) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for i := group.From; i < group.To; i++ {
		g := p.Gradient[i]
		if math.IsNaN(g) {
			return g, g
		}
		if g < least && p.X[i] < p.Upper[i] {
			least = g
		}
		if g > most && p.X[i] > p.Lower[i] {
			most = g
		}
	}
	return least, most
}

// middle is the centre of the group's violating range. It is not finite if no variable can move against another.
func (p *Problem) middle(group Group) float64 {
	least, most := p.Extremes(group)
	return (least + most) / 2
}

// levels returns the multiplier of each fixed sum: the gradient that its free variables have at the minimum.
func (s *Solver) levels() (levels [MaxGroups]float64) {
	if !s.Balanced {
		return levels
	}
	for g, group := range s.groups {
		if anchor := s.basis.anchors[g]; anchor >= 0 {
			levels[g] = s.Gradient[anchor]
		} else {
			levels[g] = s.middle(group)
		}
	}
	return levels
}
