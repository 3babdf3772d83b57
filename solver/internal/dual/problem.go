package dual

import "github.com/svmlab/svmlab/solver/internal/gp"

// NoRow is the row of a variable whose kernel values are all 0. Only the last variable may have it.
// With no bounds, such a variable takes up its group's sum, and so lifts the equality from the others.
const NoRow = -1

// Problem is a dual in signed variables. Its slices have one element a variable.
type Problem struct {
	Rows         []int // of the kernel matrix; variables may share a row
	Target       []float64
	Ridge        []float64 // added to the diagonal; not negative
	Lower, Upper []float64 // may be infinite
	Split        int       // if not 0, the variables from this one on are a second group
	Sums         [gp.MaxGroups]float64
}

// Levels has, for each group, the gradient that its free variables share at the minimum.
// It is minus the multiplier of the group's equality.
type Levels [gp.MaxGroups]float64

// NewProblem returns a problem of one group with a variable for each of rows, and with all else 0.
func NewProblem(rows []int) Problem {
	p := Problem{Rows: rows}
	for _, v := range []*[]float64{&p.Target, &p.Ridge, &p.Lower, &p.Upper} {
		*v = make([]float64, len(rows))
	}
	return p
}

// Groups returns the ranges of variables that each have a fixed sum.
func (p *Problem) Groups() []gp.Group { return gp.Groups(len(p.Rows), p.Split) }

// GroupOf returns the group of variable v, 0 or 1.
func (p *Problem) GroupOf(v int) int {
	if p.Split > 0 && v >= p.Split {
		return 1
	}
	return 0
}

// Rebalance removes from beta the rounding error of the equalities.
func (p *Problem) Rebalance(beta []float64) {
	for g, group := range p.Groups() {
		gp.Rebalance(group.Of(beta), group.Of(p.Lower), group.Of(p.Upper), p.Sums[g])
	}
}
