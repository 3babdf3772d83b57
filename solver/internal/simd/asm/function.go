package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/svmlab/svmlab/solver/internal/simd/asm/spec"
)

// gaussian takes two columns at a time: enough independent chains to hide the latency of the series.
func (a isa) gaussian() {
	a.function("gaussian", "func(tile, rowNorms, colNorms []T, scale, least T)")
	tile, rowNorms, colNorms := base("tile"), base("rowNorms"), base("colNorms")
	scale, least := a.scalar("scale"), a.scalar("least")
	perColumn := panelRows / a.lanes
	loop("columns", length("colNorms"), 2, 2*a.Size, ptrs(colNorms), func() {
		for first := 0; first < 2*perColumn; first += 2 * a.group {
			exponents := make([]reg.VecVirtual, 2*a.group)
			minusTwo, zero := a.broadcast(a.floats("minusTwo", -2)), a.zeros(1)[0]
			for k := range exponents {
				v := first + k
				t := a.broadcast(colNorms.Offset(v / perColumn * a.Size))
				a.add(a.at(rowNorms, v%perColumn), t, t)
				a.addProduct(a.at(tile, v), minusTwo, t)
				a.mul(scale, t, t)
				a.min(zero, t, t)
				a.max(least, t, t)
				exponents[k] = t
			}
			wholes := a.splitExponents(exponents)
			powers := a.series(exponents, len(a.Exp2))
			for k, power := range powers {
				a.addBits(wholes[k], power, power)
			}
			for k, power := range powers {
				VMOVUPD(power, a.at(tile, first+k))
			}
		}
		ADDQ(U32(2*a.panelBytes()), tile.Base)
	})
	finish()
}

// splitExponents takes the nearest whole number from each t, and returns it where a float has its exponent.
// Adding that to the bits of 2^t makes up for it.
func (a isa) splitExponents(ts []reg.VecVirtual) (wholes []reg.VecVirtual) {
	shifter := a.broadcast(a.floats("shifter", a.Shifter()))
	for _, t := range ts {
		whole, rounded := a.vec(), a.vec()
		a.add(shifter, t, whole)
		a.sub(shifter, whole, rounded)
		a.sub(rounded, t, t)
		a.shiftBits(U8(a.Mantissa), whole, whole)
		wholes = append(wholes, whole)
	}
	return wholes
}

// series evaluates the first terms of the polynomial for 2^r. With all but the last it gives (2^r − 1)/r.
func (a isa) series(rs []reg.VecVirtual, terms int) (sums []reg.VecVirtual) {
	table := a.floats("exp2Series", a.Exp2...)
	for range rs {
		sums = append(sums, a.broadcast(table))
	}
	for c := 1; c < terms; c++ {
		coefficient := a.broadcast(table.Offset(a.Size * c))
		for k, r := range rs {
			a.horner(coefficient, r, sums[k])
		}
	}
	return sums
}

// batch is how many vectors power and tanh take at once: four, unless a column has fewer.
func (a isa) batch() int { return min(4, panelRows/a.lanes) }

// affine returns gamma·v + coef0 for the first batch of vectors v of the tile.
func (a isa) affine(tile Mem, gamma, coef0 reg.VecVirtual) (values []reg.VecVirtual) {
	for k := range a.batch() {
		v := a.load(a.at(tile, k))
		a.horner(coef0, gamma, v)
		values = append(values, v)
	}
	return values
}

// power squares its base once for each bit of the degree.
func (a isa) power() {
	a.function("power", "func(tile []T, gamma, coef0 T, degree int)")
	tile, gamma, coef0 := base("tile"), a.scalar("gamma"), a.scalar("coef0")
	loop("vectors", length("tile"), a.batch()*a.lanes, a.batch()*a.bytes(), ptrs(tile), func() {
		bases, degree := a.affine(tile, gamma, coef0), Load(Param("degree"), GP64())
		powers := make([]reg.VecVirtual, len(bases))
		for k := range powers {
			powers[k] = a.broadcast(a.floats("one", 1))
		}
		Label("bit")
		TESTQ(U32(1), degree)
		JZ(LabelRef("even"))
		for k, power := range powers {
			a.mul(bases[k], power, power)
		}
		Label("even")
		SHRQ(U8(1), degree)
		JZ(LabelRef("store"))
		for _, b := range bases {
			a.mul(b, b, b)
		}
		JMP(LabelRef("bit"))
		Label("store")
		for k, power := range powers {
			VMOVUPD(power, a.at(tile, k))
		}
	})
	finish()
}

// tanh is m/(m + 2) with m = e^2t − 1. For e^2t = 2^(n+r), m = 2^n·(2^r − 1) + (2^n − 1) keeps its digits near 0.
func (a isa) tanh() {
	a.function("tanh", "func(tile []T, gamma, coef0 T)")
	tile, gamma, coef0 := base("tile"), a.scalar("gamma"), a.scalar("coef0")
	loop("vectors", length("tile"), a.batch()*a.lanes, a.batch()*a.bytes(), ptrs(tile), func() {
		ts := a.affine(tile, gamma, coef0)
		scale := a.broadcast(a.floats("twoLog2E", 2*math.Log2E))
		most := a.broadcast(a.floats("tanhMost", spec.TanhLimit))
		least := a.broadcast(a.floats("tanhLeast", -spec.TanhLimit))
		for _, t := range ts {
			a.mul(scale, t, t)
			a.min(most, t, t)
			a.max(least, t, t)
		}
		wholes := a.splitExponents(ts)
		quotients := a.series(ts, len(a.Exp2)-1)
		one := a.broadcast(a.floats("one", 1))
		for k, q := range quotients {
			m, whole := ts[k], wholes[k]
			a.mul(ts[k], q, q)
			a.addBits(one, whole, whole)
			a.sub(one, whole, m)
			a.addProduct(whole, q, m)
			a.add(a.broadcast(a.floats("two", 2)), m, q)
			a.div(q, m, m)
			VMOVUPD(m, a.at(tile, k))
		}
	})
	finish()
}
