// Command asm generates the amd64 assembly of package simd, for AVX2 and AVX-512.
// It is a module of its own so that svmlab does not depend on avo.
package main

import (
	"math"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/svmlab/svmlab/solver/internal/simd/asm/spec"
)

const (
	panelRows = spec.PanelRows
	tileCols  = spec.TileCols
)

func main() {
	ConstraintExpr("!purego")
	avx2, avx512 := double("AVX2", 4, YMM, 2), double("AVX512", 8, ZMM, 4)
	singleAVX2, singleAVX512 := single("AVX2", 8, YMM), single("AVX512", 16, ZMM)
	for _, a := range []isa{avx2, avx512} {
		a.sum("dot", a.addProduct, VFMADD231SD)
		a.sum("squaredDistance", squaredDifference(a.sub, a.addProduct), squaredDifference(VSUBSD, VFMADD231SD))
		a.rotate()
		a.denseDots()
		a.peak()
	}
	for _, a := range []isa{singleAVX2, singleAVX512} {
		a.denseSums("denseDots", a.addProduct)
	}
	for _, a := range []isa{avx2, avx512, singleAVX2, singleAVX512} {
		a.axpy()
		a.denseSums("denseMinima", a.addMinimum)
		a.sparseDots()
		a.gaussian()
		a.power()
		a.tanh()
		a.accumulate()
		a.pairUpdate()
		a.bestPartner()
	}
	for _, a := range []isa{avx2, singleAVX2} {
		a.transpose()
	}
	avx2.addRows()
	avx2.accumulateCounts()
	Generate()
}

// function starts a routine. T in its signature stands for the precision.
func (a isa) function(name, signature string) {
	TEXT(name+a.Name+a.name, NOSPLIT, strings.ReplaceAll(signature, "T", a.Type))
	Pragma("noescape")
}

// at addresses the k-th vector after m.
func (a isa) at(m Mem, k int) Mem { return m.Offset(k * a.bytes()) }

func (a isa) load(m Mem) reg.VecVirtual {
	v := a.vec()
	VMOVUPD(m, v)
	return v
}

func (a isa) broadcast(from Op) reg.VecVirtual {
	v := a.vec()
	a.spread(from, v)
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
	if a.bytes() == 64 {
		VEXTRACTF64X4(U8(1), v, t.AsY())
		op(t.AsY(), v.AsY(), v.AsY())
	}
	VEXTRACTF128(U8(1), v.AsY(), t.AsX())
	op(t.AsX(), v.AsX(), v.AsX())
	VPERMILPD(U8(1), v.AsX(), t.AsX())
	op(t.AsX(), v.AsX(), v.AsX())
	if a.Size == 4 {
		VMOVSHDUP(v.AsX(), t.AsX())
		op(t.AsX(), v.AsX(), v.AsX())
	}
	return v.AsX()
}

var pool = map[string]Mem{}

// constants returns read-only data, emitting it on first use.
func (a isa) constants(name string, values ...Constant) Mem {
	name += a.Name
	if _, done := pool[name]; !done {
		pool[name] = GLOBL(name, RODATA|NOPTR)
		for k, v := range values {
			DATA(a.Size*k, v)
		}
	}
	return pool[name]
}

// floats is constants for numbers in the precision.
func (a isa) floats(name string, values ...float64) Mem {
	data := make([]Constant, len(values))
	for k, v := range values {
		data[k] = F64(v)
		if a.Size == 4 {
			data[k] = U32(math.Float32bits(float32(v)))
		}
	}
	return a.constants(name, data...)
}

// integers is constants for bit patterns as wide as the precision.
func (a isa) integers(name string, values ...uint64) Mem {
	data := make([]Constant, len(values))
	for k, v := range values {
		data[k] = U64(v)
		if a.Size == 4 {
			data[k] = U32(v)
		}
	}
	return a.constants(name, data...)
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

func (a isa) loadOne(m Mem) reg.Register {
	v := XMM()
	a.moveOne(m, v)
	return v
}
