package main

import "github.com/svmlab/svmlab/solver/internal/simd/asm/spec"

// tagger returns a function that puts each lane's position in the low bits of its value,
// so that one minimum or maximum finds both. Each call moves on by a vector.
func (g *generator) tagger() func(vector) {
	position := g.vector()
	for lane := range g.lanes() {
		g.emit("MOVD $%d, R19", lane)
		g.emit("VMOV R19, V%d.%s[%d]", position, g.suffix(), lane)
	}
	step, mask := g.pattern(uint64(g.lanes())), g.pattern(1<<64-1<<spec.IndexBits)
	return func(v vector) {
		g.bitwise("VAND", mask, v, v)
		g.bitwise("VORR", position, v, v)
		g.addBits(step, position, position)
	}
}

// pairUpdate and bestPartner handle whole vectors only.
func (g *generator) pairUpdate() {
	g.function("pairUpdate", "t T, gradient []T, qi []T, qj []T, noRise []T, noFall []T, start T", "least T, most T")
	gradient, qi, qj := g.base("gradient"), g.base("qi"), g.base("qj")
	noRise, noFall := g.base("noRise"), g.base("noFall")
	t, least, most, tag := g.scalar("t"), g.scalar("start"), g.zeros(1)[0], g.tagger()
	g.do(sub, most, least, most)
	g.loop("one", g.length("gradient"), g.lanes(), func() {
		v, other := g.load(gradient, 0), g.load(qi, 0)
		g.with(sub, other, qj, 0, other)
		g.addProduct(t, other, v)
		g.with(add, v, noRise, 0, other)
		tag(other)
		g.do(minimum, least, other, least)
		g.with(sub, v, noFall, 0, other)
		g.do(maximum, most, other, most)
		g.store(v, gradient, 0)
		g.advance(vectorBytes, gradient, qi, qj, noRise, noFall)
	})
	g.result("least", minimumPairs, least)
	g.result("most", maximumPairs, most)
	g.emit("RET")
}

func (g *generator) bestPartner() {
	g.function("bestPartner", "gi T, qii T, flat T, gradient []T, qi []T, diagonal []T, noFall []T", "best T")
	gradient, qi, diagonal, noFall := g.base("gradient"), g.base("qi"), g.base("diagonal"), g.base("noFall")
	gi, qii, flat, tag := g.scalar("gi"), g.scalar("qii"), g.scalar("flat"), g.tagger()
	two, zero, best := g.constant(2), g.zeros(1)[0], g.zeros(1)[0]
	g.loop("one", g.length("gradient"), g.lanes(), func() {
		gain, curvature := g.load(gradient, 0), g.vector()
		g.with(sub, gain, noFall, 0, gain)
		g.do(sub, gain, gi, gain)
		g.do(maximum, gain, zero, gain)
		g.do(mul, gain, gain, gain)
		g.with(add, qii, diagonal, 0, curvature)
		g.with(subProduct, two, qi, 0, curvature)
		g.do(maximum, curvature, flat, curvature)
		g.do(div, gain, curvature, gain)
		tag(gain)
		g.do(maximum, best, gain, best)
		g.advance(vectorBytes, gradient, qi, diagonal, noFall)
	})
	g.result("best", maximumPairs, best)
	g.emit("RET")
}
