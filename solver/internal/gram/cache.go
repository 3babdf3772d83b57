package gram

import (
	"cmp"
	"context"
	"slices"
	"unsafe"

	"github.com/svmlab/svmlab/internal/memory"
	"github.com/svmlab/svmlab/solver/internal/parallel"
	"github.com/svmlab/svmlab/solver/internal/simd"
)

const (
	// A value that costs fewer multiply-adds than this is as quick to compute as to fetch from memory.
	cacheAbove = 64
	// The cache takes memory as it fills: half of what it has at a time, within these bytes.
	leastSlab, largestSlab = 4 << 20, 32 << 20
	// Fewer columns than this would not last from one working set to the next.
	leastCapacity = 8 * tileCols
	// A value that costs more multiply-adds than this is slower to compute than to fetch from a scattered place.
	mirrorAbove = 256
)

// cache keeps whole columns. When it is full, those unused for longest make room.
type cache[T simd.Float] struct {
	height, capacity int
	columns          [][]T // by column; nil if absent
	lastUse          []int
	held             []int
	clock            int
	slab             []T
	sums             []float64
}

// dear reports whether values are worth keeping, given the memory.
func (t *tiler[T]) dear() bool { return t.cost() > cacheAbove }

// keepColumns starts an empty cache if values are dear and the bytes hold enough columns.
func (t *tiler[T]) keepColumns(bytes int64) {
	t.cache = nil
	height, cols := roundUp(t.x.Rows, panelRows), t.z.Rows
	if !t.dear() || height == 0 {
		return
	}
	capacity := int(min(bytes/int64(height)/int64(unsafe.Sizeof(T(0))), int64(roundUp(cols, tileCols))))
	if capacity >= min(leastCapacity, roundUp(cols, tileCols)) {
		t.cache = &cache[T]{height: height, capacity: capacity, columns: make([][]T, cols), lastUse: make([]int, cols)}
	}
}

// suits reports whether the product is better taken through whole columns than computed for its rows alone.
// A column that finds room costs nothing extra, as the final gradient will need all of it.
func (c *cache[T]) suits(rows, cols []int) bool {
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

// reserve gives memory to the absent ones of cols, which may repeat, and returns them.
func (c *cache[T]) reserve(cols []int) (missing []int) {
	c.clock++
	for _, j := range cols {
		if c.columns[j] == nil && c.lastUse[j] != c.clock {
			missing = append(missing, j)
		}
		c.lastUse[j] = c.clock
	}
	if len(c.held)+len(missing) > c.capacity {
		slices.SortFunc(c.held, func(a, b int) int { return cmp.Compare(c.lastUse[a], c.lastUse[b]) })
	}
	for _, j := range missing {
		c.columns[j] = c.freeColumn()
		c.held = append(c.held, j)
	}
	return missing
}

// freeColumn returns new memory or, if the cache is full, that of the first column held.
func (c *cache[T]) freeColumn() (column []T) {
	room := c.capacity - len(c.held)
	if room == 0 {
		oldest := c.held[0]
		column, c.columns[oldest] = c.columns[oldest], nil
		c.held = c.held[1:]
		return column
	}
	if len(c.slab) == 0 {
		columnBytes := c.height * int(unsafe.Sizeof(T(0)))
		bytes := min(max(len(c.held)*columnBytes/2, leastSlab), largestSlab)
		c.slab = memory.Resize[T](nil, min(room, max(1, bytes/columnBytes))*c.height)
	}
	column, c.slab = c.slab[:c.height], c.slab[c.height:]
	return column
}

// forget empties the cache.
func (c *cache[T]) forget() {
	clear(c.columns)
	c.held, c.slab = nil, nil
}

// fillColumns computes the columns that reserve has just given memory to. Where a value is dear and
// K is symmetric, it reads Kᵢⱼ from column i if the cache has that already.
func (t *tiler[T]) fillColumns(ctx context.Context, missing []int) {
	if len(missing) == 0 {
		return
	}
	c := t.cache
	isKnown := make([]bool, t.x.Rows)
	if t.x == t.z && t.cost() > mirrorAbove {
		for _, i := range c.held[:len(c.held)-len(missing)] {
			isKnown[i] = true
		}
	}
	var known, unknown []int
	for i, is := range isKnown {
		if is {
			known = append(known, i)
		} else {
			unknown = append(unknown, i)
		}
	}
	t.eachTile(ctx, unknown, missing, false, func(_ *scratch[T], row, col int, tile []T) {
		rows := unknown[row:min(row+panelRows, len(unknown))]
		for k, j := range missing[col:][:len(tile)/panelRows] {
			scatter(c.columns[j], rows, tile[k*panelRows:])
		}
	})
	t.mirror(ctx, known, missing)
}

// mirror copies Kᵢⱼ from the known columns to the missing ones. It goes by way of a small block,
// so that it reads along one column at a time and writes along another, as memory likes.
func (t *tiler[T]) mirror(ctx context.Context, known, missing []int) {
	const together = 64
	c, width := t.cache, len(missing)|1
	blocks := roundUp(len(known), together) / together
	parallel.For(ctx, t.threads, blocks, 128*together*len(missing), func(worker, from, to int) {
		w := &t.scratch[worker]
		w.tile = memory.Resize(w.tile, together*width)
		for rows := range slices.Chunk(known[from*together:min(to*together, len(known))], together) {
			for k, i := range rows {
				gather(w.tile[k*width:], c.columns[i], missing)
			}
			for e, j := range missing {
				column, values := c.columns[j], w.tile[e:]
				for k, i := range rows {
					column[i] = values[k*width]
				}
			}
		}
	})
}

// gather sets out[k] = values[places[k]].
func gather[T simd.Float](out, values []T, places []int) {
	out = out[:len(places)]
	for k, place := range places {
		out[k] = values[place]
	}
}

// scatter sets out[places[k]] = values[k], for ascending places.
func scatter[T simd.Float](out []T, places []int, values []T) {
	values = values[:len(places)]
	if places[len(places)-1]-places[0] == len(places)-1 {
		copy(out[places[0]:], values)
		return
	}
	for k, place := range places {
		out[place] = values[k]
	}
}

func (t *tiler[T]) multiplyCached(ctx context.Context, out []float64, rows, cols []int, coef []T) {
	c, loops := t.cache, simd.For[T]()
	c.sums = memory.Resize(c.sums, c.height)
	clear(c.sums)
	// Long runs read faster than short ones, so each thread takes one stretch of every column.
	stretch := min(roundUp(c.height/t.threads+1, panelRows), 4096)
	stretches := roundUp(c.height, stretch) / stretch
	for first, size := 0, c.capacity/tileCols*tileCols; first < len(cols); first += size {
		group := cols[first:min(first+size, len(cols))]
		t.fillColumns(ctx, c.reserve(group))
		if ctx.Err() != nil {
			c.forget() // some columns are incomplete
			return
		}
		parallel.For(ctx, t.threads, stretches, 16*stretch*len(group), func(worker, from, to int) {
			from, to = from*stretch, min(to*stretch, c.height)
			w := &t.scratch[worker]
			w.tile = memory.Resize(w.tile, to-from)
			for run := 0; run < len(group); run += tileCols {
				clear(w.tile)
				for k, j := range group[run:min(run+tileCols, len(group))] {
					loops.Axpy(coef[first+run+k], c.columns[j][from:to], w.tile)
				}
				addTo(c.sums[from:to], w.tile)
			}
		})
	}
	for k, i := range rows {
		out[k] = c.sums[i]
	}
}

// blockCached computes only the values whose row and column are both absent from the cache.
func (t *tiler[T]) blockCached(ctx context.Context, q []T, stride int, index []int) {
	var cached, missing, missingCols []int // positions in index, and the columns at the missing ones
	for k, j := range index {
		if t.cache.columns[j] != nil {
			cached = append(cached, k)
		} else {
			missing = append(missing, k)
			missingCols = append(missingCols, j)
		}
	}
	t.eachTile(ctx, missingCols, missingCols, true, func(_ *scratch[T], row, col int, tile []T) {
		places := missing[row:min(row+panelRows, len(missing))]
		for j, k := range missing[col:][:len(tile)/panelRows] {
			scatter(q[k*stride:], places, tile[j*panelRows:])
		}
	})
	parallel.For(ctx, t.threads, len(missing), 32*len(missing), func(_, from, to int) {
		for first, k := range missing[:to] { // the other triangle
			for _, e := range missing[max(from, first+1):to] {
				q[e*stride+k] = q[k*stride+e]
			}
		}
	})
	parallel.For(ctx, t.threads, len(cached), 32*len(index), func(_, from, to int) {
		for _, k := range cached[from:to] {
			gather(q[k*stride:], t.cache.columns[index[k]], index)
		}
		for _, e := range missing { // by symmetry
			for _, k := range cached[from:to] {
				q[e*stride+k] = q[k*stride+e]
			}
		}
	})
}
