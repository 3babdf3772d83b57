package main

// sum adds up one term for each pair of elements. addTerm may overwrite its first operand.
func (g *generator) sum(name string, addTerm func(x, y, sum vector)) {
	g.function(name, "x []T, y []T", "sum T")
	x, y, n, sums := g.base("x"), g.base("y"), g.length("x"), g.zeros(8)
	for name, count := range inTurn(len(sums)) {
		g.loop(name, n, count*g.lanes(), func() {
			for k, sum := range sums[:count] {
				u, v := g.load(x, k), g.load(y, k)
				addTerm(u, v, sum)
				g.free(u, v)
			}
			g.advance(count*vectorBytes, x, y)
		})
	}
	g.loop("tail", n, 1, func() {
		addTerm(g.loadOne(x), g.loadOne(y), sums[0])
		g.advance(g.Size, x, y)
	})
	for _, sum := range sums[1:] {
		g.do(add, sums[0], sum, sums[0])
	}
	g.result("sum", addPairs, sums[0])
	g.emit("RET")
}

func (g *generator) addSquaredDifference(x, y, sum vector) {
	g.do(sub, x, y, x)
	g.addProduct(x, x, sum)
}

// inTurn names a loop over many vectors at a time, and then one over single vectors.
func inTurn(many int) func(yield func(name string, count int) bool) {
	return func(yield func(string, int) bool) {
		if yield("many", many) {
			yield("one", 1)
		}
	}
}

func (g *generator) axpy() {
	g.function("axpy", "a T, x []T, y []T", "")
	x, y, n, factor := g.base("x"), g.base("y"), g.length("x"), g.scalar("a")
	for name, count := range inTurn(4) {
		g.loop(name, n, count*g.lanes(), func() {
			for k := range count {
				v := g.load(y, k)
				g.with(addProduct, factor, x, k, v)
				g.store(v, y, k)
			}
			g.advance(count*vectorBytes, x, y)
		})
	}
	g.loop("tail", n, 1, func() {
		v := g.loadOne(y)
		g.addProduct(factor, g.loadOne(x), v)
		g.emit("FMOV%s F%d, (%s)", g.suffix(), v, y)
		g.advance(g.Size, x, y)
	})
	g.emit("RET")
}

// rotate handles whole vectors only.
func (g *generator) rotate() {
	g.function("rotate", "c T, s T, x []T, y []T", "")
	x, y, c, s := g.base("x"), g.base("y"), g.scalar("c"), g.scalar("s")
	g.loop("one", g.length("x"), g.lanes(), func() {
		u, v, first, second := g.load(x, 0), g.load(y, 0), g.vector(), g.vector()
		g.do(mul, u, c, first)
		g.do(mul, v, c, second)
		g.do(addProduct, v, s, first)
		g.do(subProduct, u, s, second)
		g.store(first, x, 0)
		g.store(second, y, 0)
		g.advance(vectorBytes, x, y)
	})
	g.emit("RET")
}
