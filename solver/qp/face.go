package qp

import (
	"math"
	"slices"

	"github.com/svmlab/svmlab/solver/qp/internal/dd"
)

// face is the subspace over which the active-set method keeps the objective at its minimum: the
// span of the edges of some nonbasic variables, the superbasic ones. It is held as conjugate
// directions of positive curvature, which an exchange of basic variables leaves valid.
type face struct {
	superbasic []int
	directions [][]dd.Number
	curvatures []dd.Number
}

func (f *face) add(variable int, d []dd.Number, curvature dd.Number) {
	f.superbasic = append(f.superbasic, variable)
	f.directions = append(f.directions, d)
	f.curvatures = append(f.curvatures, curvature)
}

// addNewton adds to d the step within the face that cancels a gradient.
func (f *face) addNewton(gradient, d []dd.Number) {
	for i, direction := range f.directions {
		dd.Axpy(dd.Dot(gradient, direction).Div(f.curvatures[i]).Neg(), direction, d)
	}
}

// hold shrinks the face to the directions that leave variable k still. The superbasic variable
// that goes is k itself, or the one that takes k's place in the basis.
func (f *face) hold(k, superbasic int) {
	f.superbasic = slices.DeleteFunc(f.superbasic, func(j int) bool { return j == superbasic })
	// Plane rotations, without their square roots, gather all the motion of k in one direction.
	last := -1
	for i, d := range f.directions {
		switch {
		case d[k].IsZero():
		case last < 0:
			last = i
		default:
			last = f.rotate(last, i, k)
		}
	}
	if last < 0 {
		*f = face{}
		return
	}
	f.directions = slices.Delete(f.directions, last, last+1)
	f.curvatures = slices.Delete(f.curvatures, last, last+1)
}

// rotate mixes two directions into a conjugate pair of which one moves variable k, and returns that one.
func (f *face) rotate(i, j, k int) int {
	speed := func(i int) float64 { return f.directions[i][k].Size() / math.Sqrt(f.curvatures[i].Float()) }
	if speed(i) < speed(j) {
		i, j = j, i
	}
	moving, still := f.directions[i], f.directions[j]
	share := still[k].Div(moving[k])
	curvature := f.curvatures[j].AddMul(share.Mul(share), f.curvatures[i])
	dd.Axpy(share.Neg(), moving, still)
	still[k] = dd.Number{}
	dd.Axpy(share.Mul(f.curvatures[i]).Div(curvature), still, moving)
	f.curvatures[i] = f.curvatures[i].Mul(f.curvatures[j].Div(curvature))
	f.curvatures[j] = curvature
	return i
}
