package drawing

// Groups is a partition of the numbers from 0, in which parts can be joined.
type Groups []int32

// NewGroups puts each of n numbers in a part of its own.
func NewGroups(n int) Groups {
	g := make(Groups, n)
	for i := range g {
		g[i] = int32(i)
	}
	return g
}

// Find returns the least number in the part of i.
func (g Groups) Find(i int) int {
	for int(g[i]) != i {
		g[i] = g[g[i]]
		i = int(g[i])
	}
	return i
}

// Join merges the parts of i and j.
func (g Groups) Join(i, j int) {
	i, j = g.Find(i), g.Find(j)
	g[max(i, j)] = int32(min(i, j))
}

// Sizes returns the size of each part, at the place of its least number.
func (g Groups) Sizes() []int {
	sizes := make([]int, len(g))
	for i := range g {
		sizes[g.Find(i)]++
	}
	return sizes
}
