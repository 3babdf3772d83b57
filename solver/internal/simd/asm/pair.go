package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/reg"

	"github.com/svmlab/svmlab/solver/internal/simd/asm/spec"
)

// tagger returns a function that puts each lane's position in the low bits of its value,
// so that one minimum or maximum finds both. Each call moves on by a vector.
func (a isa) tagger() func(reg.VecVirtual) {
	position := a.load(a.integers("lanes", 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
	step := a.broadcast(a.integers("step"+a.name, uint64(a.lanes)))
	mask := a.broadcast(a.integers("valueMask", 1<<64-1<<spec.IndexBits))
	return func(v reg.VecVirtual) {
		VANDPD(mask, v, v)
		VORPD(position, v, v)
		a.addBits(step, position, position)
	}
}

// pairUpdate and bestPartner handle whole vectors only.
func (a isa) pairUpdate() {
	a.function("pairUpdate", "func(t T, g, qi, qj, noRise, noFall []T, start T) (least, most T)")
	g, qi, qj, noRise, noFall := base("g"), base("qi"), base("qj"), base("noRise"), base("noFall")
	t, least, most, tag := a.scalar("t"), a.scalar("start"), a.zeros(1)[0], a.tagger()
	a.sub(least, most, most)
	loop("one", length("g"), a.lanes, a.bytes(), ptrs(g, qi, qj, noRise, noFall), func() {
		v, rise := a.load(qi), a.vec()
		a.sub(qj, v, v)
		a.horner(g, t, v)
		VMOVUPD(v, g)
		a.add(noRise, v, rise)
		tag(rise)
		a.min(rise, least, least)
		a.sub(noFall, v, v)
		a.max(v, most, most)
	})
	Store(a.reduce(least, a.min), ReturnIndex(0))
	Store(a.reduce(most, a.max), ReturnIndex(1))
	finish()
}

func (a isa) bestPartner() {
	a.function("bestPartner", "func(gi, qii, flat T, g, qi, diagonal, noFall []T) T")
	g, qi, diagonal, noFall := base("g"), base("qi"), base("diagonal"), base("noFall")
	gi, qii, flat, tag := a.scalar("gi"), a.scalar("qii"), a.scalar("flat"), a.tagger()
	minusTwo, zero, best := a.broadcast(a.floats("minusTwo", -2)), a.zeros(1)[0], a.zeros(1)[0]
	loop("one", length("g"), a.lanes, a.bytes(), ptrs(g, qi, diagonal, noFall), func() {
		gain, curvature := a.load(g), a.vec()
		a.sub(noFall, gain, gain)
		a.sub(gi, gain, gain)
		a.max(zero, gain, gain)
		a.mul(gain, gain, gain)
		a.add(diagonal, qii, curvature)
		a.addProduct(qi, minusTwo, curvature)
		a.max(flat, curvature, curvature)
		a.div(curvature, gain, gain)
		tag(gain)
		a.max(gain, best, best)
	})
	Store(a.reduce(best, a.max), ReturnIndex(0))
	finish()
}
