// Command asm generates the assembly of package simd, once for AVX2 and once for AVX-512.
// It is a module of its own so that svmlab does not depend on avo.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These repeat the constants of package simd.
const (
	panelRows  = 32
	tileCols   = 6
	indexBits  = 13
	panelBytes = 8 * panelRows
)

// isa is an instruction set that the routines are written for.
type isa struct {
	name  string
	lanes int
	vec   func() reg.VecVirtual
	group int // vectors of a panel row that the registers hold at once
}

func main() {
	ConstraintExpr("!purego")
	for _, a := range []isa{{"AVX2", 4, YMM, 2}, {"AVX512", 8, ZMM, 4}} {
		a.dot()
		a.axpy()
		a.rotate()
		a.denseDots()
		a.sparseDots()
		a.gaussian()
		a.accumulate()
		a.pairUpdate()
		a.bestPartner()
		a.peak()
		if a.lanes == 4 {
			a.transpose()
		}
	}
	Generate()
}

func (a isa) function(name, signature string) {
	TEXT(name+a.name, NOSPLIT, signature)
	Pragma("noescape")
}

func (a isa) bytes() int { return 8 * a.lanes }

// at addresses the k-th vector after m.
func (a isa) at(m Mem, k int) Mem { return m.Offset(k * a.bytes()) }

func (a isa) load(m Mem) reg.VecVirtual {
	v := a.vec()
	VMOVUPD(m, v)
	return v
}

func (a isa) broadcast(from Op) reg.VecVirtual {
	v := a.vec()
	VBROADCASTSD(from, v)
	return v
}

func (a isa) scalar(param string) reg.VecVirtual { return a.broadcast(Load(Param(param), XMM())) }

func (a isa) zeros(n int) []reg.VecVirtual {
	vs := make([]reg.VecVirtual, n)
	for k := range vs {
		vs[k] = a.vec()
		VXORPD(vs[k], vs[k], vs[k])
	}
	return vs
}

// reduce folds the lanes of v with op into the low lane of the result.
func (a isa) reduce(v reg.VecVirtual, op func(...Op)) reg.Register {
	t := a.vec()
	if a.lanes == 8 {
		VEXTRACTF64X4(U8(1), v, t.AsY())
		op(t.AsY(), v.AsY(), v.AsY())
	}
	VEXTRACTF128(U8(1), v.AsY(), t.AsX())
	op(t.AsX(), v.AsX(), v.AsX())
	VPERMILPD(U8(1), v.AsX(), t.AsX())
	op(t.AsX(), v.AsX(), v.AsX())
	return v.AsX()
}

var pool = map[string]Mem{}

// constants returns read-only data, emitting it on first use.
func constants(name string, values ...Constant) Mem {
	if _, done := pool[name]; !done {
		pool[name] = GLOBL(name, RODATA|NOPTR)
		for k, v := range values {
			DATA(8*k, v)
		}
	}
	return pool[name]
}

func base(param string) Mem { return Mem{Base: Load(Param(param).Base(), GP64())} }

func length(param string) reg.Register { return Load(Param(param).Len(), GP64()) }

// loop runs body while count ≥ step, each time taking step from count and moving the pointers on by stride bytes.
func loop(name string, count reg.Register, step, stride int, pointers []Mem, body func()) {
	CMPQ(count, U32(step))
	JL(LabelRef(name + "Done"))
	Label(name)
	body()
	for _, p := range pointers {
		ADDQ(U32(stride), p.Base)
	}
	SUBQ(U32(step), count)
	CMPQ(count, U32(step))
	JGE(LabelRef(name))
	Label(name + "Done")
}

func finish() {
	VZEROUPPER()
	RET()
}

func ptrs(pointers ...Mem) []Mem { return pointers }

func loadOne(m Mem) reg.Register {
	v := XMM()
	VMOVSD(m, v)
	return v
}
