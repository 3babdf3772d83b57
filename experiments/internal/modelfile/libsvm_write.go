package modelfile

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"
)

// LIBSVMLabels returns the label of each class in an exported model. LIBSVM knows only integers,
// so unless every name is one, the classes are numbered from 1.
func (m *File) LIBSVMLabels() (labels []int, renumbered bool) {
	for _, name := range m.Classes {
		value, err := strconv.ParseFloat(name, 64)
		whole := err == nil && value == math.Trunc(value) && math.Abs(value) <= math.MaxInt32
		renumbered = renumbered || !whole || slices.Contains(labels, int(value))
		labels = append(labels, int(value))
	}
	if renumbered {
		for class := range labels {
			labels[class] = class + 1
		}
	}
	return labels, renumbered
}

// A vector is a row of a matrix.
type vector struct {
	in  mat.Matrix
	row int
}

// A libsvmVector is a line of a LIBSVM model: a vector with its coefficient against each other class.
type libsvmVector struct {
	vector
	coef []float64
}

// LIBSVM returns the model in the text format of svm-train. A linear model acts on the file's
// units. Any other acts on scaled rows, so it needs ScaleRanges too.
func (m *File) LIBSVM() []byte {
	byRank, offsets := m.libsvmVectors()
	labels, _ := m.LIBSVMLabels()
	var ranked, counts []int
	total := 0
	for rank, class := range m.Order {
		ranked, counts = append(ranked, labels[class]), append(counts, len(byRank[rank]))
		total += len(byRank[rank])
	}
	k := m.Kernel
	out := fmt.Appendf(nil, "svm_type c_svc\nkernel_type %s\n", k.Type)
	if !k.IsLinear() {
		out = fmt.Appendf(out, "degree %d\ngamma %v\ncoef0 %v\n", k.Degree, k.Gamma, k.Coef0)
	}
	out = fmt.Appendf(out, "nr_class %d\ntotal_sv %d\nrho %s\nlabel %s\nnr_sv %s\nSV\n",
		len(m.Order), total, words(offsets), words(ranked), words(counts))
	for _, v := range slices.Concat(byRank...) {
		out = v.appendLine(out)
	}
	return out
}

// libsvmVectors groups the vectors by the rank of their class in Order, and gives each pair's rho = −b.
// A linear pair becomes the single vector w, which is exact and takes the scaling in.
func (m *File) libsvmVectors() (byRank [][]*libsvmVector, rho []float64) {
	byRank = make([][]*libsvmVector, len(m.Order))
	type identity struct{ id, rank int }
	known := map[identity]*libsvmVector{}
	add := func(id int, v vector, class, other int, coef float64) {
		rank, against := slices.Index(m.Order, class), slices.Index(m.Order, other)
		line := known[identity{id, rank}]
		if line == nil {
			line = &libsvmVector{v, make([]float64, len(m.Order)-1)}
			known[identity{id, rank}], byRank[rank] = line, append(byRank[rank], line)
		}
		if against > rank {
			against-- // a class has no column for itself
		}
		line.coef[against] = coef
	}
	for p, pair := range m.Machines {
		w, b := m.Hyperplane(p)
		rho = append(rho, -b)
		if w != nil {
			add(p, vector{mat.NewDense(1, len(w), w), 0}, pair.Positive, pair.Negative, 1)
			continue
		}
		for k, id := range pair.Support {
			class, other := pair.Positive, pair.Negative
			if pair.Coef[k] < 0 {
				class, other = other, class
			}
			add(id, vector{m.Vectors, id}, class, other, pair.Coef[k])
		}
	}
	return byRank, rho
}

func (v *libsvmVector) appendLine(out []byte) []byte {
	out = append(out, words(v.coef)...)
	columns, values := entries(v.in, v.row)
	for k, value := range values {
		if value == 0 && k < len(values)-1 { // the last one tells a reader the number of features
			continue
		}
		if columns != nil {
			k = int(columns[k])
		}
		out = strconv.AppendInt(append(out, ' '), int64(k+1), 10)
		out = strconv.AppendFloat(append(out, ':'), value, 'g', -1, 64)
	}
	return append(out, " \n"...) // LIBSVM needs the space after a vector of no features
}

// ScaleRanges returns the scaling as a range file of svm-scale: for each feature, the values that become −1 and 1.
// It is nil when LIBSVM needs none. A constant feature is left out, which makes it 0 there as it is here.
func (m *File) ScaleRanges() []byte {
	if m.Scaler == nil || m.Kernel.IsLinear() {
		return nil
	}
	out := []byte("x\n-1 1\n")
	for j, factor := range m.Scaler.Factor {
		if shift := m.Scaler.Shift[j]; factor != 0 {
			out = fmt.Appendln(out, j+1, shift-1/factor, shift+1/factor)
		}
	}
	return out
}

// words separates numbers by spaces, each with the digits that read back exactly.
func words[T int | float64](numbers []T) string { return strings.Trim(fmt.Sprint(numbers), "[]") }
