package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// tagger returns a function that puts each lane's position in the low bits of its value,
// so that one minimum or maximum finds both. Each call moves on by a vector.
func (a isa) tagger() func(reg.VecVirtual) {
	position := a.load(constants("lanes", U64(0), U64(1), U64(2), U64(3), U64(4), U64(5), U64(6), U64(7)))
	step := a.broadcast(constants("step"+a.name, U64(a.lanes)))
	mask := a.broadcast(constants("valueMask", U64(1<<64-1<<indexBits)))
	return func(v reg.VecVirtual) {
		VANDPD(mask, v, v)
		VORPD(position, v, v)
		VPADDQ(step, position, position)
	}
}

// pairUpdate and bestPartner handle whole vectors only.
func (a isa) pairUpdate() {
	a.function("pairUpdate", "func(t float64, g, qi, qj, noRise, noFall []float64, start float64) (least, most float64)")
	g, qi, qj, noRise, noFall := base("g"), base("qi"), base("qj"), base("noRise"), base("noFall")
	t, least, most, tag := a.scalar("t"), a.scalar("start"), a.zeros(1)[0], a.tagger()
	VSUBPD(least, most, most)
	loop("one", length("g"), a.lanes, a.bytes(), ptrs(g, qi, qj, noRise, noFall), func() {
		v, rise := a.load(qi), a.vec()
		VSUBPD(qj, v, v)
		VFMADD213PD(g, t, v)
		VMOVUPD(v, g)
		VADDPD(noRise, v, rise)
		tag(rise)
		VMINPD(rise, least, least)
		VSUBPD(noFall, v, v)
		VMAXPD(v, most, most)
	})
	Store(a.reduce(least, VMINPD), ReturnIndex(0))
	Store(a.reduce(most, VMAXPD), ReturnIndex(1))
	finish()
}

func (a isa) bestPartner() {
	a.function("bestPartner", "func(gi, qii, flat float64, g, qi, diagonal, noFall []float64) float64")
	g, qi, diagonal, noFall := base("g"), base("qi"), base("diagonal"), base("noFall")
	gi, qii, flat, tag := a.scalar("gi"), a.scalar("qii"), a.scalar("flat"), a.tagger()
	minusTwo, zero, best := a.broadcast(constants("minusTwo", F64(-2))), a.zeros(1)[0], a.zeros(1)[0]
	loop("one", length("g"), a.lanes, a.bytes(), ptrs(g, qi, diagonal, noFall), func() {
		gain, curvature := a.load(g), a.vec()
		VSUBPD(noFall, gain, gain)
		VSUBPD(gi, gain, gain)
		VMAXPD(zero, gain, gain)
		VMULPD(gain, gain, gain)
		VADDPD(diagonal, qii, curvature)
		VFMADD231PD(qi, minusTwo, curvature)
		VMAXPD(flat, curvature, curvature)
		VDIVPD(curvature, gain, gain)
		tag(gain)
		VMAXPD(gain, best, best)
	})
	Store(a.reduce(best, VMAXPD), ReturnIndex(0))
	finish()
}
