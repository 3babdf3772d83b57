package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/sparse"
)

// libsvmFile is a model of svm-train as it is read, line by line.
type libsvmFile struct {
	formulation solver.Formulation
	kernel      kernel.Kernel
	labels      []string
	numbers     map[string][]float64 // the other lines of the header
	inBody      bool

	coef    [][]float64 // by vector, against each other class
	starts  []int
	columns []int32
	values  []float64
	highest int // the highest index of a feature
}

// ParseLIBSVM reads a model of any of the five types. Its classes are in the file's order.
func ParseLIBSVM(path, text string) (*File, error) {
	f := &libsvmFile{numbers: map[string][]float64{}, starts: []int{0}, highest: 1}
	number := 0
	for line := range strings.Lines(text) {
		number++
		var err error
		switch fields := strings.Fields(line); {
		case len(fields) == 0:
		case !strings.HasSuffix(line, "\n"):
			err = errors.New("the file ends in mid-line, so it is cut short")
		case f.inBody:
			err = f.readVector(fields)
		default:
			err = f.readHeader(fields[0], fields[1:])
		}
		if err != nil {
			return nil, fault.In(path, number, "%v", err)
		}
	}
	m, err := f.model()
	if err != nil {
		return nil, fault.Unreadable(path, err)
	}
	return m, nil
}

func (f *libsvmFile) readHeader(key string, values []string) (err error) {
	word := strings.Join(values, " ")
	switch key {
	case "svm_type":
		f.formulation = solver.Formulation(strings.ReplaceAll(word, "_", "-"))
		if word == "" || learn.TaskOf(f.formulation) == "" {
			return fmt.Errorf("unknown svm_type %s", fault.Quote(word))
		}
	case "kernel_type":
		f.kernel.Type = kernel.Type(word)
	case "label":
		f.labels = values
	case "degree", "gamma", "coef0", "nr_class", "total_sv", "rho", "nr_sv", "probA", "probB", "prob_density_marks":
		f.numbers[key], err = finiteNumbers(values)
	case "SV":
		f.inBody = true
		return f.checkHeader()
	default:
		return fmt.Errorf("unknown key %s in a LIBSVM model", fault.Quote(key))
	}
	return err
}

func (f *libsvmFile) classifies() bool { return learn.TaskOf(f.formulation) == metric.Classification }

func (f *libsvmFile) checkHeader() error {
	classes := len(f.labels)
	pairs := classes * (classes - 1) / 2
	probA, probB := f.numbers["probA"], f.numbers["probB"]
	switch {
	case !f.classifies() && (len(f.numbers["rho"]) != 1 || len(f.numbers["total_sv"]) != 1 || f.labels != nil):
		return errors.New("the header needs one rho, total_sv and no labels")
	case !f.classifies():
	case classes < 2 || len(f.numbers["nr_sv"]) != classes || len(f.numbers["rho"]) != pairs:
		return errors.New("the header needs two or more labels, an nr_sv for each and a rho for each pair")
	case len(probA) != len(probB) || probA != nil && len(probA) != pairs:
		return errors.New("probabilities need a probA and a probB for each pair")
	}
	if f.kernel.Type == "" {
		return errors.New("the header has no kernel_type")
	}
	scalar := func(key string) float64 { return cmp.Or(f.numbers[key]...) }
	f.kernel.Gamma = scalar("gamma")
	f.kernel.Coef0 = scalar("coef0")
	f.kernel.Degree = int(scalar("degree"))
	return f.kernel.Validate()
}

func (f *libsvmFile) readVector(fields []string) error {
	others := max(len(f.labels)-1, 1)
	if len(fields) < others {
		return fmt.Errorf("expected %d coefficients", others)
	}
	coef, err := finiteNumbers(fields[:others])
	if err != nil {
		return err
	}
	last := int64(-1)
	for _, field := range fields[others:] {
		indexText, valueText, _ := strings.Cut(field, ":")
		index, indexErr := strconv.ParseInt(indexText, 10, 32)
		value, valueErr := finiteNumber(valueText)
		if indexErr != nil || valueErr != nil || index <= last || index > maxFeatures {
			return fmt.Errorf("expected index:value with indices rising to at most %d, found %s",
				maxFeatures, fault.Quote(field))
		}
		f.columns = append(f.columns, int32(index))
		f.values = append(f.values, value)
		last = index
	}
	f.coef = append(f.coef, coef)
	f.starts = append(f.starts, len(f.values))
	f.highest = max(f.highest, int(last))
	return nil
}

func (f *libsvmFile) model() (*File, error) {
	counts := f.numbers["nr_sv"]
	if !f.classifies() {
		counts = f.numbers["total_sv"]
	}
	first := []int{0} // the vectors of class i are first[i] up to first[i+1]
	for i, count := range counts {
		first = append(first, first[i]+int(min(count, float64(len(f.coef)+1))))
	}
	if !f.inBody || !slices.IsSorted(first) || first[len(first)-1] != len(f.coef) {
		return nil, fmt.Errorf("%d support vectors are not as many as the header says; the file may be cut short",
			len(f.coef))
	}
	layout, vectors, err := f.vectors()
	if err != nil {
		return nil, err
	}
	m := &learn.Model{Formulation: f.formulation, Classes: f.labels, Kernel: f.kernel}
	_, m.Inputs = vectors.Dims()
	if len(f.coef) > 0 {
		m.Vectors = vectors
	}
	for class := range f.labels {
		m.Order = append(m.Order, class)
	}
	m.Machines = learn.MachinesFor(m.Order, learn.OneVsOne)
	for p := range m.Machines {
		f.fillMachine(&m.Machines[p], p, first)
	}
	return &File{Model: m, Layout: layout, Imported: true}, nil
}

// vectors returns the support vectors, whose first column is index 0 only if one of them has that index.
func (f *libsvmFile) vectors() (dataset.Layout, *sparse.Matrix, error) {
	if f.kernel.Type == kernel.Precomputed { // a vector is its serial number, at index 0
		rows := int(min(slices.Max(append([]float64{1}, f.values...)), maxFeatures))
		vectors, err := sparse.New(rows+1, f.starts, f.columns, f.values)
		return dataset.Layout{Features: rows, Kernel: true}, vectors, err
	}
	layout, columns := dataset.Layout{Features: f.highest + 1, ZeroBased: true}, f.columns
	if !slices.Contains(columns, 0) {
		layout, columns = dataset.Layout{Features: f.highest}, shifted(columns, -1)
	}
	vectors, err := sparse.New(layout.Features, f.starts, columns, f.values)
	return layout, vectors, err
}

func shifted(columns []int32, by int32) []int32 {
	moved := make([]int32, len(columns))
	for k, column := range columns {
		moved[k] = column + by
	}
	return moved
}

func (f *libsvmFile) fillMachine(machine *learn.Machine, p int, first []int) {
	machine.B = -f.numbers["rho"][p]
	type source struct{ class, column int }
	sources := []source{{0, 0}}
	if f.classifies() {
		// A vector has no coefficient against its own class, so those against later classes move up one.
		sources = []source{{machine.Positive, machine.Negative - 1}, {machine.Negative, machine.Positive}}
	}
	for _, s := range sources {
		for row := first[s.class]; row < first[s.class+1]; row++ {
			if c := f.coef[row][s.column]; c != 0 {
				machine.Support = append(machine.Support, row)
				machine.Coef = append(machine.Coef, c)
			}
		}
	}
	if a := f.numbers["probA"]; f.classifies() && len(a) > 0 {
		machine.Sigmoid = &learn.Sigmoid{A: a[p], B: f.numbers["probB"][p]}
	}
}

// ByIndex returns an imported model as it acts on rows whose column j is LIBSVM's index j, of the given width.
// Its file does not say which features the training data had, only which the support vectors use.
func (f *File) ByIndex(width int) *learn.Model {
	m := *f.Model
	m.Inputs = width
	vectors, ok := f.Vectors.(*sparse.Matrix)
	if !ok {
		return &m
	}
	shift := int32(1)
	if f.Layout.ZeroBased || f.Layout.Kernel {
		shift = 0
	}
	rows, cols := vectors.Dims()
	starts := []int{0}
	var columns []int32
	var values []float64
	for row := range rows {
		index, stored := vectors.Row(row)
		columns = append(columns, shifted(index, shift)...)
		values = append(values, stored...)
		starts = append(starts, len(values))
	}
	m.Vectors, _ = sparse.New(max(cols+int(shift), width), starts, columns, values) // the columns still ascend
	return &m
}

func finiteNumbers(fields []string) (numbers []float64, err error) {
	numbers = make([]float64, len(fields))
	for i, field := range fields {
		numbers[i], err = finiteNumber(field)
		if err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

func finiteNumber(text string) (float64, error) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("expected a finite number, found %s", fault.Quote(text))
	}
	return value, nil
}
