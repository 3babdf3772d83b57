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
	"github.com/svmlab/svmlab/solver/sparse"
)

// libsvmFile is a model of svm-train as it is read, line by line.
type libsvmFile struct {
	kernel  kernel.Kernel
	labels  []string
	numbers map[string][]float64 // the other lines of the header
	inBody  bool

	coef    [][]float64 // by vector, against each other class
	starts  []int
	columns []int32
	values  []float64
	highest int // index
}

// parseLIBSVM reads a C-SVC or ν-SVC model. Its classes are in the file's order.
func parseLIBSVM(path, text string) (*File, error) {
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
		if word != "c_svc" && word != "nu_svc" {
			return fmt.Errorf("svm_type %s is not a classifier; svmlab reads c_svc and nu_svc", fault.Quote(word))
		}
	case "kernel_type":
		f.kernel.Type = kernel.Type(word)
	case "label":
		f.labels = values
	case "degree", "gamma", "coef0", "nr_class", "total_sv", "rho", "nr_sv", "probA", "probB":
		f.numbers[key], err = finiteNumbers(values)
	case "SV":
		f.inBody = true
		return f.checkHeader()
	default:
		return fmt.Errorf("unknown key %s in a LIBSVM model", fault.Quote(key))
	}
	return err
}

func (f *libsvmFile) checkHeader() error {
	classes := len(f.labels)
	if classes < 2 || len(f.numbers["nr_sv"]) != classes || len(f.numbers["rho"]) != classes*(classes-1)/2 {
		return errors.New("the header needs two or more labels, an nr_sv for each and a rho for each pair")
	}
	if f.kernel.Type == "" {
		return errors.New("the header has no kernel_type")
	}
	scalar := func(key string) float64 { return cmp.Or(f.numbers[key]...) }
	f.kernel.Gamma, f.kernel.Coef0, f.kernel.Degree = scalar("gamma"), scalar("coef0"), int(scalar("degree"))
	return f.kernel.Validate()
}

func (f *libsvmFile) readVector(fields []string) error {
	others := len(f.labels) - 1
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
			return fmt.Errorf("expected index:value with indices rising to at most %d, found %s", maxFeatures, fault.Quote(field))
		}
		f.columns, f.values, last = append(f.columns, int32(index)), append(f.values, value), index
	}
	f.coef, f.starts, f.highest = append(f.coef, coef), append(f.starts, len(f.values)), max(f.highest, int(last))
	return nil
}

func (f *libsvmFile) model() (*File, error) {
	first := []int{0} // the vectors of class i are first[i] up to first[i+1]
	for i, count := range f.numbers["nr_sv"] {
		first = append(first, first[i]+int(min(count, float64(len(f.coef)+1))))
	}
	if !f.inBody || !slices.IsSorted(first) || first[len(first)-1] != len(f.coef) {
		return nil, fmt.Errorf("%d support vectors are not as many as the header says; the file may be cut short", len(f.coef))
	}
	layout := dataset.Layout{Features: f.highest + 1, ZeroBased: slices.Contains(f.columns, 0)}
	if !layout.ZeroBased {
		layout.Features--
		for k := range f.columns {
			f.columns[k]--
		}
	}
	vectors, err := sparse.New(layout.Features, f.starts, f.columns, f.values)
	if err != nil {
		return nil, err
	}
	m := &learn.Model{Formulation: solver.CSVC, Classes: f.labels, Inputs: layout.Features, Kernel: f.kernel}
	if len(f.coef) > 0 {
		m.Vectors = vectors
	}
	for class := range f.labels {
		m.Order = append(m.Order, class)
	}
	m.Machines = learn.MachinesFor(m.Order, learn.OneVsOne)
	for p := range m.Machines {
		pair := &m.Machines[p]
		pair.B = -f.numbers["rho"][p]
		// A vector has no coefficient against its own class, so those against later classes move up one.
		for _, side := range [][2]int{{pair.Positive, pair.Negative - 1}, {pair.Negative, pair.Positive}} {
			for row := first[side[0]]; row < first[side[0]+1]; row++ {
				if c := f.coef[row][side[1]]; c != 0 {
					pair.Support = append(pair.Support, row)
					pair.Coef = append(pair.Coef, c)
				}
			}
		}
	}
	return &File{Model: m, Layout: layout}, nil
}

func finiteNumbers(fields []string) (numbers []float64, err error) {
	numbers = make([]float64, len(fields))
	for i, field := range fields {
		if numbers[i], err = finiteNumber(field); err != nil {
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
