package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// sum adds up one term for each pair of elements. addTerm takes whole vectors, and addLastTerm single values.
func (a isa) sum(name string, addTerm, addLastTerm instruction) {
	a.function(name, "func(x, y []float64) float64")
	x, y, n := base("x"), base("y"), length("x")
	sums := a.zeros(4)
	loop("four", n, 4*a.lanes, 4*a.bytes(), ptrs(x, y), func() {
		for k, sum := range sums {
			addTerm(a.at(y, k), a.load(a.at(x, k)), sum)
		}
	})
	loop("one", n, a.lanes, a.bytes(), ptrs(x, y), func() { addTerm(y, a.load(x), sums[0]) })
	a.add(sums[1], sums[0], sums[0])
	a.add(sums[3], sums[2], sums[2])
	a.add(sums[2], sums[0], sums[0])
	sum := a.reduce(sums[0], a.add)
	loop("tail", n, 1, 8, ptrs(x, y), func() { addLastTerm(y, a.loadOne(x), sum) })
	Store(sum, ReturnIndex(0))
	finish()
}

// squaredDifference returns an addProduct with (x − y)² in place of x·y. It overwrites its second operand.
func squaredDifference(sub, addProduct instruction) instruction {
	return func(ops ...Op) {
		sub(ops[0], ops[1], ops[1])
		addProduct(ops[1], ops[1], ops[2])
	}
}

func (a isa) axpy() {
	a.function("axpy", "func(a T, x, y []T)")
	x, y, n, factor := base("x"), base("y"), length("x"), a.scalar("a")
	vectors := func(count int) func() {
		return func() {
			for k := range count {
				v := a.load(a.at(y, k))
				a.addProduct(a.at(x, k), factor, v)
				VMOVUPD(v, a.at(y, k))
			}
		}
	}
	loop("four", n, 4*a.lanes, 4*a.bytes(), ptrs(x, y), vectors(4))
	loop("one", n, a.lanes, a.bytes(), ptrs(x, y), vectors(1))
	loop("tail", n, 1, a.Size, ptrs(x, y), func() {
		v := a.loadOne(y)
		a.addProductOne(x, factor.AsX(), v)
		a.moveOne(v, y)
	})
	finish()
}

// rotate handles whole vectors only.
func (a isa) rotate() {
	a.function("rotate", "func(c, s float64, x, y []float64)")
	x, y, n, c, s := base("x"), base("y"), length("x"), a.scalar("c"), a.scalar("s")
	loop("one", n, a.lanes, a.bytes(), ptrs(x, y), func() {
		u, v, first, second := a.load(x), a.load(y), a.vec(), a.vec()
		a.mul(u, c, first)
		a.mul(v, c, second)
		a.addProduct(v, s, first)
		VFNMADD231PD(u, s, second)
		VMOVUPD(first, x)
		VMOVUPD(second, y)
	})
	finish()
}

// peak issues twelve independent multiply-adds a round and touches no memory.
func (a isa) peak() {
	a.function("peak", "func(rounds int)")
	rounds, sums, zero := Load(Param("rounds"), GP64()), a.zeros(12), a.zeros(1)[0]
	loop("round", rounds, 1, 0, nil, func() {
		for _, sum := range sums {
			a.addProduct(zero, zero, sum)
		}
	})
	finish()
}
