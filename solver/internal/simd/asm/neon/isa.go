package main

import (
	"fmt"
	"log"
	"math"
	"slices"
)

const vectorBytes = 16

// vector is the number of a vector register.
type vector int

// operation is an instruction of three vectors, with its encoding for four float32.
// Go's assembler lacks these, so they are written as words.
type operation struct {
	name     string
	encoding uint32
}

var (
	add        = operation{"fadd", 0x4e20d400}
	sub        = operation{"fsub", 0x4ea0d400}
	mul        = operation{"fmul", 0x6e20dc00}
	div        = operation{"fdiv", 0x6e20fc00}
	minimum    = operation{"fminnm", 0x4ea0c400}
	maximum    = operation{"fmaxnm", 0x4e20c400}
	addProduct = operation{"fmla", 0x4e20cc00}
	subProduct = operation{"fmls", 0x4ea0cc00}
	// These combine neighbouring lanes.
	addPairs     = operation{"faddp", 0x6e20d400}
	minimumPairs = operation{"fminnmp", 0x6ea0c400}
	maximumPairs = operation{"fmaxnmp", 0x6e20c400}
)

// do sets out = x op y, or adds x·y to out, or takes it away.
func (g *generator) do(op operation, x, y, out vector) {
	word := op.encoding | uint32(g.Size/8)<<22 | uint32(y)<<16 | uint32(x)<<5 | uint32(out)
	g.emit("WORD $0x%08x // %s v%d.%[6]s, v%[4]d.%[6]s, v%[5]d.%[6]s",
		word, op.name, out, x, y, map[int]string{4: "4s", 8: "2d"}[g.Size])
}

func (g *generator) lanes() int { return vectorBytes / g.Size }

// suffix is Go's letter for one value of the precision.
func (g *generator) suffix() string { return map[int]string{4: "S", 8: "D"}[g.Size] }

// arranged names v as lanes of the precision.
func (g *generator) arranged(v vector) string {
	return fmt.Sprintf("V%d.%s%d", v, g.suffix(), g.lanes())
}

func (g *generator) vector() vector {
	v := slices.Index(g.taken[:], false)
	if v < 0 {
		log.Fatal("out of vector registers")
	}
	g.taken[v] = true
	return vector(v)
}

func (g *generator) free(vs ...vector) {
	for _, v := range vs {
		g.taken[v] = false
	}
}

func (g *generator) zeros(n int) (vs []vector) {
	for range n {
		v := g.vector()
		g.bitwise("VEOR", v, v, v)
		vs = append(vs, v)
	}
	return vs
}

func (g *generator) bitwise(name string, x, y, out vector) {
	g.emit("%s V%d.B16, V%d.B16, V%d.B16", name, x, y, out)
}

func (g *generator) addBits(x, y, out vector) {
	g.emit("VADD %s, %s, %s", g.arranged(x), g.arranged(y), g.arranged(out))
}

func (g *generator) copyOf(from vector) vector {
	v := g.vector()
	g.bitwise("VORR", from, from, v)
	return v
}

// load takes the k-th vector after p.
func (g *generator) load(p integer, k int) vector {
	v := g.vector()
	g.emit("FMOVQ %d(%s), F%d", k*vectorBytes, p, v)
	return v
}

// store puts v in the k-th vector after p, and frees it.
func (g *generator) store(v vector, p integer, k int) {
	g.emit("FMOVQ F%d, %d(%s)", v, k*vectorBytes, p)
	g.free(v)
}

// loadOne puts a value in the first lane, and zeros in the others.
func (g *generator) loadOne(p integer) vector {
	v := g.vector()
	g.emit("FMOV%s (%s), F%d", g.suffix(), p, v)
	return v
}

// next spreads the value at p over a vector, and moves p on.
func (g *generator) next(p integer) vector {
	v := g.vector()
	g.emit("VLD1R.P %d(%s), [%s]", g.Size, p, g.arranged(v))
	return v
}

// scalar spreads an argument over a vector.
func (g *generator) scalar(name string) vector {
	v := g.vector()
	g.emit("FMOV%s %s+%d(FP), F%d", g.suffix(), name, g.offsets[name], v)
	g.emit("VDUP V%d.%s[0], %s", v, g.suffix(), g.arranged(v))
	return v
}

// pattern spreads some bits over a vector, by way of a register that nothing else uses.
func (g *generator) pattern(bits uint64) vector {
	v := g.vector()
	g.emit("MOVD $%#x, R19", bits)
	g.emit("VDUP R19, %s", g.arranged(v))
	return v
}

func (g *generator) constant(value float64) vector {
	if g.Size == 4 {
		return g.pattern(uint64(math.Float32bits(float32(value))))
	}
	return g.pattern(math.Float64bits(value))
}

// result folds the lanes of v with an operation on pairs, and returns that under the given name.
func (g *generator) result(name string, op operation, v vector) {
	for lanes := g.lanes(); lanes > 1; lanes /= 2 {
		g.do(op, v, v, v)
	}
	g.emit("FMOV%s F%d, %s+%d(FP)", g.suffix(), v, name, g.offsets[name])
}

func (g *generator) addProduct(x, y, sum vector) { g.do(addProduct, x, y, sum) }

// addMinimum is addProduct with min(x, y) in place of x·y.
func (g *generator) addMinimum(x, y, sum vector) {
	least := g.vector()
	g.do(minimum, x, y, least)
	g.do(add, sum, least, sum)
	g.free(least)
}

// with is do with the k-th vector after p as y.
func (g *generator) with(op operation, x vector, p integer, k int, out vector) {
	y := g.load(p, k)
	g.do(op, x, y, out)
	g.free(y)
}
