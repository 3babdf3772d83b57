package figure

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/learn"
)

// Table makes data of rows that end with a class number, which is also their target.
func Table(rows ...[]float64) *learn.Data {
	features := len(rows[0]) - 1
	x := mat.NewDense(len(rows), features, nil)
	d := &learn.Data{X: x}
	for i, row := range rows {
		x.SetRow(i, row[:features])
		d.Class = append(d.Class, int(row[features]))
		d.Target = append(d.Target, row[features])
	}
	for class := range slices.Max(d.Class) + 1 {
		d.Classes = append(d.Classes, strconv.Itoa(class))
	}
	return d
}

// Blobs are normal clouds, whose classes take turns.
func Blobs(rows, features, classes int) *learn.Data {
	random := rand.New(rand.NewPCG(5, 6))
	var all [][]float64
	for i := range rows {
		var row []float64
		for j := range features {
			row = append(row, random.NormFloat64()+2*math.Sin(float64((i%classes)*(j+1))))
		}
		all = append(all, append(row, float64(i%classes)))
	}
	return Table(all...)
}
