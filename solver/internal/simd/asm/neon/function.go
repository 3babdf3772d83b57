package main

import (
	"math"

	"github.com/svmlab/svmlab/solver/internal/simd/asm/spec"
)

// exponential holds the constants of 2^t in registers. The method is that of the amd64 routines.
type exponential struct {
	g       *generator
	shifter vector
	series  []vector
}

func (g *generator) exponential() exponential {
	e := exponential{g: g, shifter: g.constant(g.Shifter())}
	for _, c := range g.Exp2 {
		e.series = append(e.series, g.constant(c))
	}
	return e
}

// split takes the nearest whole number from each t, and returns it where a float has its exponent.
func (e exponential) split(ts []vector) (wholes []vector) {
	g := e.g
	for _, t := range ts {
		whole, rounded := g.vector(), g.vector()
		g.do(add, t, e.shifter, whole)
		g.do(sub, whole, e.shifter, rounded)
		g.do(sub, t, rounded, t)
		g.emit("VSHL $%d, %s, %[2]s", g.Mantissa, g.arranged(whole))
		g.free(rounded)
		wholes = append(wholes, whole)
	}
	return wholes
}

// evaluate applies Horner's rule to the first terms of the series.
func (e exponential) evaluate(rs []vector, terms int) (sums []vector) {
	g := e.g
	for _, r := range rs {
		sum := g.copyOf(e.series[1])
		g.addProduct(e.series[0], r, sum)
		sums = append(sums, sum)
	}
	for _, coefficient := range e.series[2:terms] {
		for k, r := range rs {
			sum := g.copyOf(coefficient)
			g.addProduct(sums[k], r, sum)
			g.free(sums[k])
			sums[k] = sum
		}
	}
	return sums
}

func (g *generator) gaussian() {
	const chains = 4
	g.function("gaussian", "tile []T, rowNorms []T, colNorms []T, scale T, least T", "")
	tile, rowNorms, colNorms := g.base("tile"), g.base("rowNorms"), g.base("colNorms")
	scale, least, two, zero, e := g.scalar("scale"), g.scalar("least"), g.constant(2), g.zeros(1)[0], g.exponential()
	g.loop("column", g.length("colNorms"), 1, func() {
		norm := g.next(colNorms)
		for first := 0; first < g.panelVectors(); first += chains {
			var ts []vector
			for k := first; k < first+chains; k++ {
				t := g.load(rowNorms, k)
				g.do(add, t, norm, t)
				g.with(subProduct, two, tile, k, t)
				g.do(mul, t, scale, t)
				g.do(minimum, t, zero, t)
				g.do(maximum, t, least, t)
				ts = append(ts, t)
			}
			wholes := e.split(ts)
			for k, power := range e.evaluate(ts, len(e.series)) {
				g.addBits(wholes[k], power, power)
				g.store(power, tile, first+k)
				g.free(ts[k], wholes[k])
			}
		}
		g.advance(g.panelVectors()*vectorBytes, tile)
	})
	g.emit("RET")
}

// affine returns gamma·v + coef0 for the first vectors v of the tile.
func (g *generator) affine(tile integer, count int, gamma, coef0 vector) (values []vector) {
	for k := range count {
		v := g.copyOf(coef0)
		g.with(addProduct, gamma, tile, k, v)
		values = append(values, v)
	}
	return values
}

// power squares its base once for each bit of the degree.
func (g *generator) power() {
	const chains = 8
	g.function("power", "tile []T, gamma T, coef0 T, degree int", "")
	tile, degree, gamma, coef0, one := g.base("tile"), g.integer(), g.scalar("gamma"), g.scalar("coef0"), g.constant(1)
	g.loop("vectors", g.length("tile"), chains*g.lanes(), func() {
		bases := g.affine(tile, chains, gamma, coef0)
		var powers []vector
		for range bases {
			powers = append(powers, g.copyOf(one))
		}
		g.argument(degree, "degree", "")
		g.label("bit")
		g.emit("TBZ $0, %s, even", degree)
		for k, power := range powers {
			g.do(mul, power, bases[k], power)
		}
		g.label("even")
		g.emit("LSR $1, %s", degree)
		g.emit("CBZ %s, store", degree)
		for _, b := range bases {
			g.do(mul, b, b, b)
		}
		g.emit("B bit")
		g.label("store")
		for k, power := range powers {
			g.store(power, tile, k)
		}
		g.advance(chains*vectorBytes, tile)
	})
	g.emit("RET")
}

// tanh is m/(m + 2) with m = e^2t − 1. For e^2t = 2^(n+r), m = 2^n·(2^r − 1) + (2^n − 1) keeps its digits near 0.
func (g *generator) tanh() {
	const chains = 4
	g.function("tanh", "tile []T, gamma T, coef0 T", "")
	tile, gamma, coef0, e := g.base("tile"), g.scalar("gamma"), g.scalar("coef0"), g.exponential()
	scale, most, least := g.constant(2*math.Log2E), g.constant(spec.TanhLimit), g.constant(-spec.TanhLimit)
	one, two := e.series[len(e.series)-1], g.constant(2)
	g.loop("vectors", g.length("tile"), chains*g.lanes(), func() {
		ts := g.affine(tile, chains, gamma, coef0)
		for _, t := range ts {
			g.do(mul, t, scale, t)
			g.do(minimum, t, most, t)
			g.do(maximum, t, least, t)
		}
		wholes := e.split(ts)
		for k, q := range e.evaluate(ts, len(e.series)-1) {
			m, whole := ts[k], wholes[k]
			g.do(mul, q, ts[k], q)
			g.addBits(one, whole, whole)
			g.do(sub, whole, one, m)
			g.addProduct(whole, q, m)
			g.do(add, m, two, q)
			g.do(div, m, q, m)
			g.store(m, tile, k)
		}
		g.advance(chains*vectorBytes, tile)
	})
	g.emit("RET")
}
