package gram

import (
	"cmp"
	"context"
	"slices"

	"github.com/svmlab/svmlab/solver/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/parallel"
	"github.com/svmlab/svmlab/solver/internal/simd"
)

const (
	// slabBytes is the memory that the cache takes at a time, as it fills.
	slabBytes = 32 << 20
	// Fewer columns than this would not last from one working set to the next.
	leastCapacity = 384
	// A value that costs more multiply-adds than this is slower to compute than to fetch from a scattered place.
	mirrorAbove = 256
)

// cache keeps whole columns. When it is full, those unused for longest make room.
type cache struct {
	height, capacity int
	columns          [][]float64 // by column; nil if absent
	lastUse          []int
	held             []int
	clock            int
	slab             []float64
	sums             []float64
}

// newCache returns nil if the bytes hold too few columns.
func newCache(rows, cols int, bytes int64) *cache {
	height := roundUp(rows, panelRows)
	capacity := int(min(bytes/int64(8*height), int64(cols)))
	if capacity < min(leastCapacity, cols) {
		return nil
	}
	return &cache{height: height, capacity: capacity, columns: make([][]float64, cols), lastUse: make([]int, cols)}
}

// suits reports whether the product is better taken through whole columns than computed for its rows alone.
// A column that finds room costs nothing extra, as the final gradient will need all of it.
func (c *cache) suits(rows, cols []int) bool {
	if c == nil {
		return false
	}
	missing := 0
	for _, j := range cols {
		if c.columns[j] == nil {
			missing++
		}
	}
	return missing <= c.capacity-len(c.held) || missing*(c.height-panelRows) <= len(cols)*len(rows)
}

// reserve gives memory to the absent ones of cols, and returns them.
func (c *cache) reserve(cols []int) (missing []int) {
	c.clock++
	for _, j := range cols {
		c.lastUse[j] = c.clock
		if c.columns[j] == nil {
			missing = append(missing, j)
		}
	}
	if len(c.held)+len(missing) > c.capacity {
		slices.SortFunc(c.held, func(a, b int) int { return cmp.Compare(c.lastUse[a], c.lastUse[b]) })
	}
	for _, j := range missing {
		if room := c.capacity - len(c.held); room == 0 {
			oldest := c.held[0]
			c.columns[j], c.columns[oldest], c.held = c.columns[oldest], nil, c.held[1:]
		} else {
			if len(c.slab) == 0 {
				c.slab = memory.Resize(nil, min(room, slabBytes/8/c.height+1)*c.height)
			}
			c.columns[j], c.slab = c.slab[:c.height], c.slab[c.height:]
		}
		c.held = append(c.held, j)
	}
	return missing
}

// fillColumns computes the columns that reserve has just given memory to. Where a value is dear and
// K is symmetric, it reads Kᵢⱼ from column i if the cache has that already.
func (m *Matrix) fillColumns(ctx context.Context, missing []int) {
	c := m.cache
	rows, known := m.All(), []int(nil)
	if m.x == m.z && m.valueCost() > mirrorAbove {
		rows, known = nil, slices.Sorted(slices.Values(c.held[:len(c.held)-len(missing)]))
		for i, rest := 0, known; i < m.x.Rows; i++ {
			if len(rest) > 0 && rest[0] == i {
				rest = rest[1:]
			} else {
				rows = append(rows, i)
			}
		}
	}
	m.eachTile(ctx, rows, missing, func(row, col int, tile []float64) {
		for k, j := range missing[col:][:len(tile)/panelRows] {
			column, values := c.columns[j], tile[k*panelRows:][:panelRows]
			if known == nil {
				copy(column[row:], values)
				continue
			}
			for e, i := range rows[row:min(row+panelRows, len(rows))] {
				column[i] = values[e]
			}
		}
	})
	parallel.For(ctx, m.threads, len(known), 128*len(missing), func(_, from, to int) {
		for _, j := range missing {
			column := c.columns[j]
			for _, i := range known[from:to] {
				column[i] = c.columns[i][j]
			}
		}
	})
}

func (m *Matrix) multiplyCached(ctx context.Context, out []float64, rows, cols []int, coef []float64) {
	c := m.cache
	c.sums = memory.Resize(c.sums, c.height)
	clear(c.sums)
	for first := 0; first < len(cols); first += c.capacity {
		group := cols[first:min(first+c.capacity, len(cols))]
		missing := c.reserve(group)
		if m.fillColumns(ctx, missing); ctx.Err() != nil {
			// Some columns are incomplete: start afresh.
			m.cache = newCache(c.height, len(c.columns), int64(c.capacity)*int64(8*c.height))
			return
		}
		// Long runs read faster than short ones, so each thread takes one stretch of every column.
		stretch := min(roundUp(c.height/m.threads+1, panelRows), 4096)
		parallel.For(ctx, m.threads, roundUp(c.height, stretch)/stretch, 16*stretch*len(group), func(_, from, to int) {
			from, to = from*stretch, min(to*stretch, c.height)
			for k, j := range group {
				simd.Axpy(coef[first+k], c.columns[j][from:to], c.sums[from:])
			}
		})
	}
	for k, i := range rows {
		out[k] = c.sums[i]
	}
}
