package modelfile

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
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
	out := fmt.Appendf(nil, "svm_type %s\nkernel_type %s\n",
		strings.ReplaceAll(string(f.Formulation), "-", "_"), k.Type)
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
	columns, values := matrices.StoredRow(line.in, line.row)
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
