package gram

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/svmlab/svmlab/solver/internal/simd"
	"github.com/svmlab/svmlab/solver/internal/table"
)

// invertedProduct serves very sparse data. It lists, for each feature, the columns that have it,
// so that only pairs of non-zeros are multiplied.
type invertedProduct[T simd.Float] struct {
	operands
	// manhattan replaces x·z by the overlap of x and z: the smaller of |x| and |z| if their signs agree,
	// and otherwise 0. Then |x − z| = |x| + |z| − 2·overlap.
	manhattan bool
	lists     []span  // by feature: its postings
	features  []int32 // those that have any
	postings  []posting[T]
}

type span struct{ from, to int32 }

type posting[T simd.Float] struct {
	value T
	place int32 // of its column in a tile
}

func (p *invertedProduct[T]) Cost() int { return 64 + 32*p.x.Width()*p.z.Width()/p.x.Cols }

func (p *invertedProduct[T]) norm(rows *table.Table, i int) (sum, size float64) {
	if !p.manhattan {
		return squaredNorm(rows, i)
	}
	_, values := rows.Row(i)
	sum = floats.Norm(values, 1)
	return sum, sum
}

// Load sorts the batch's non-zeros by feature, by counting.
func (p *invertedProduct[T]) Load(_ context.Context, cols []int) int {
	p.lists = resize(p.lists, p.z.Cols)
	for _, f := range p.features {
		p.lists[f] = span{}
	}
	p.features = p.features[:0]
	for _, j := range cols {
		index, _ := p.z.Row(j)
		for _, f := range index {
			if p.lists[f].to == 0 {
				p.features = append(p.features, f)
			}
			p.lists[f].to++
		}
	}
	var total int32
	for _, f := range p.features {
		count := p.lists[f].to
		p.lists[f] = span{total, total}
		total += count
	}
	p.postings = resize(p.postings, int(total))
	for k, j := range cols {
		index, values := p.z.Row(j)
		for e, f := range index {
			p.postings[p.lists[f].to] = posting[T]{T(values[e]), int32(k * panelRows)}
			p.lists[f].to++
		}
	}
	return batchCols
}

func (p *invertedProduct[T]) LayOut(*scratch[T], []int) {}

func (p *invertedProduct[T]) Fill(tile []T, _ *scratch[T], rows []int, _ int) {
	clear(tile)
	for k, i := range rows {
		index, values := p.x.Row(i)
		for e, f := range index {
			x, sums, matches := T(values[e]), tile[k:], p.postings[p.lists[f].from:p.lists[f].to]
			if p.manhattan {
				for _, z := range matches {
					sums[z.place] += max(0, min(x, z.value), min(-x, -z.value))
				}
				continue
			}
			for _, z := range matches {
				sums[z.place] += x * z.value
			}
		}
	}
}
