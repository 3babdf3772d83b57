package modelfile

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/sparse"
)

// libsvmKernels are the kernels that LIBSVM knows, under the same names.
var libsvmKernels = []kernel.Type{kernel.Linear, kernel.Polynomial, kernel.RBF, kernel.Sigmoid, kernel.Precomputed}

// LIBSVM returns the model in the text format of svm-train. A linear model acts on the file's
// units. Any other acts on scaled rows, so it needs ScaleRanges too.
func (f *File) LIBSVM() ([]byte, error) {
	k := f.Kernel
	if !slices.Contains(libsvmKernels, k.Type) {
		return nil, fmt.Errorf("LIBSVM has no %s kernel, so this model cannot be exported", k.Type)
	}
	out := fmt.Appendf(nil, "svm_type %s\nkernel_type %s\n", strings.ReplaceAll(string(f.Formulation), "-", "_"), k.Type)
	if usesGamma, _, _ := k.Type.Uses(); usesGamma {
		out = fmt.Appendf(out, "degree %d\ngamma %v\ncoef0 %v\n", k.Degree, k.Gamma, k.Coef0)
	}
	table := f.vectorTable()
	lines := slices.Concat(table.byRank...)
	out = fmt.Appendf(out, "nr_class %d\ntotal_sv %d\nrho %s\n", len(table.byRank), len(lines), words(table.rho))
	if f.Task() == metric.Classification {
		out = f.appendClasses(out, table)
	}
	out = append(out, "SV\n"...)
	for _, line := range lines {
		out = f.appendLine(out, line)
	}
	return out, nil
}

func (f *File) appendClasses(out []byte, table *vectorTable) []byte {
	labels, _ := f.libsvmLabels()
	var ranked, counts []int
	for rank, class := range f.Order {
		ranked = append(ranked, labels[class])
		counts = append(counts, len(table.byRank[rank]))
	}
	out = fmt.Appendf(out, "label %s\n", words(ranked))
	if f.HasProbabilities() && !f.againstTheRest() {
		var a, b []float64
		for _, machine := range f.Machines {
			a = append(a, machine.Sigmoid.A)
			b = append(b, machine.Sigmoid.B)
		}
		out = fmt.Appendf(out, "probA %s\nprobB %s\n", words(a), words(b))
	}
	return fmt.Appendf(out, "nr_sv %s\n", words(counts))
}

func (f *File) againstTheRest() bool { return len(f.Machines) > 1 && f.Multiclass == learn.OneVsRest }

// libsvmLabels returns the label of each class in an exported model. LIBSVM knows only integers,
// so unless every name is one, the classes are numbered from 1.
func (f *File) libsvmLabels() (labels []int, renumbered bool) {
	for _, name := range f.Classes {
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

// A term is a vector of a machine, with its coefficient.
type term struct {
	id   int // equal for the terms of one vector
	in   mat.Matrix
	row  int
	coef float64
}

// terms returns machine p as a sum over vectors, and its b.
// A linear machine becomes the single vector w, which is exact and takes the scaling in.
func (f *File) terms(p int) (terms []term, b float64) {
	w, b := f.Hyperplane(p)
	if w != nil {
		return []term{{id: p, in: withoutZeros(w), coef: 1}}, b
	}
	for k, row := range f.Machines[p].Support {
		terms = append(terms, term{row, f.Vectors, row, f.Machines[p].Coef[k]})
	}
	return terms, b
}

// vectorTable is the body of a LIBSVM model. Each vector is listed under a class, by that class's rank in Order,
// and has a coefficient against each other class. A model without classes lists all under the first of two.
type vectorTable struct {
	byRank [][]*vectorLine
	rho    []float64 // −b of each pair
	known  map[[2]int]*vectorLine
}

type vectorLine struct {
	term
	against []float64
}

func (t *vectorTable) add(v term, rank, rival int) {
	line := t.known[[2]int{v.id, rank}]
	if line == nil {
		line = &vectorLine{v, make([]float64, len(t.byRank)-1)}
		t.known[[2]int{v.id, rank}] = line
		t.byRank[rank] = append(t.byRank[rank], line)
	}
	if rival > rank {
		rival-- // a class has no column for itself
	}
	line.against[rival] = v.coef
}

func (f *File) vectorTable() *vectorTable {
	t := &vectorTable{byRank: make([][]*vectorLine, max(len(f.Order), 2)), known: map[[2]int]*vectorLine{}}
	p := 0
	for first := range t.byRank {
		for second := first + 1; second < len(t.byRank); second++ {
			if f.againstTheRest() {
				f.addDifference(t, first, second)
			} else {
				f.addMachine(t, p, first, second)
			}
			p++
		}
	}
	return t
}

func (f *File) addMachine(t *vectorTable, p, positive, negative int) {
	terms, b := f.terms(p)
	t.rho = append(t.rho, 0-b)
	for _, v := range terms {
		if v.coef < 0 && f.Task() == metric.Classification {
			t.add(v, negative, positive)
		} else {
			t.add(v, positive, negative)
		}
	}
}

// addDifference makes a pair of two machines against the rest, as gᵢ − gⱼ.
// The class with the highest g then wins all its pairs, and so the vote.
func (f *File) addDifference(t *vectorTable, i, j int) {
	ofI, bi := f.terms(i)
	ofJ, bj := f.terms(j)
	t.rho = append(t.rho, bj-bi)
	for _, v := range ofI {
		t.add(v, i, j)
	}
	for _, v := range ofJ {
		v.coef = -v.coef
		t.add(v, j, i)
	}
}

// firstIndex returns the LIBSVM index of the first feature: that of the training file, if its features are all used.
func (f *File) firstIndex() int {
	if f.Layout.ZeroBased && f.Layout.Chosen == nil {
		return 0
	}
	return 1
}

func (f *File) appendLine(out []byte, line *vectorLine) []byte {
	out = append(out, words(line.against)...)
	if f.Kernel.Type == kernel.Precomputed {
		return fmt.Appendf(out, " 0:%.0f \n", line.in.At(line.row, 0))
	}
	columns, values := entries(line.in, line.row)
	for k, value := range values {
		if value == 0 && k < len(values)-1 { // the last one tells a reader the number of features
			continue
		}
		column := k
		if columns != nil {
			column = int(columns[k])
		}
		out = strconv.AppendInt(append(out, ' '), int64(f.firstIndex()+column), 10)
		out = strconv.AppendFloat(append(out, ':'), value, 'g', -1, 64)
	}
	return append(out, " \n"...) // LIBSVM needs the space after a vector of no features
}

// withoutZeros returns w as one sparse row. Its last entry stays, to tell the number of features.
func withoutZeros(w []float64) mat.Matrix {
	var columns []int32
	var values []float64
	for j, value := range w {
		if value != 0 || j == len(w)-1 {
			columns = append(columns, int32(j))
			values = append(values, value)
		}
	}
	row, _ := sparse.New(len(w), []int{0, len(values)}, columns, values) // the columns ascend
	return row
}

// ScaleRanges returns the scaling as a range file of svm-scale: for each feature, the values that become −1 and 1.
// It is nil when LIBSVM needs none. A constant feature is left out, which makes it 0 there as it is here.
func (f *File) ScaleRanges() []byte {
	scaler := f.EncodedScaler()
	if scaler == nil || f.Kernel.IsLinear() {
		return nil
	}
	out := []byte("x\n-1 1\n")
	for j, factor := range scaler.Factor {
		if shift := scaler.Shift[j]; factor != 0 {
			out = fmt.Appendln(out, f.firstIndex()+j, shift-1/factor, shift+1/factor)
		}
	}
	return out
}

// words separates numbers by spaces, each with the digits that read back exactly.
func words[T int | float64](numbers []T) string { return strings.Trim(fmt.Sprint(numbers), "[]") }
