package table

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestFirstEqual(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	values := []float64{0, math.Copysign(0, -1), 1, -1, 1e-200, 1 + 0x1p-52}
	x := mat.NewDense(500, 3, nil)
	x.Apply(func(int, int, float64) float64 { return values[rng.IntN(len(values))] }, x)
	rows := rng.Perm(500)[:400]
	for _, table := range []*Table{New(x), New(x).toSparse(3, nil)} {
		for k, got := range table.FirstEqual(rows) {
			row := x.RawRowView(rows[k])
			want := slices.IndexFunc(rows, func(i int) bool { return slices.Equal(x.RawRowView(i), row) })
			if got != want {
				t.Fatalf("the first to equal %v is at %d, want %d", row, got, want)
			}
		}
	}
}
