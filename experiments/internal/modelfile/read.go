package modelfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/sparse"
)

// maxFeatures is the width of the widest model that is read.
const maxFeatures = 1 << 26

var errDamaged = errors.New("the model is damaged or cut short; run its experiment again")

// Open reads the model of an experiment's folder, a model file, or a model of LIBSVM.
func Open(path string) (*File, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		dir := path
		path = filepath.Join(dir, FileName)
		if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
			return nil, fault.In(dir, 0,
				"there is no %s here; name the folder of one solved experiment, such as results/current/NAME", FileName)
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.Unreadable(path, err)
	}
	return parse(path, data)
}

func parse(path string, data []byte) (*File, error) {
	switch {
	case bytes.HasPrefix(data, []byte("svm_type")):
		return ParseLIBSVM(path, string(data))
	case !bytes.HasPrefix(data, []byte(`{"svmlab_model":`)):
		return nil, fault.In(path, 0, "this is neither a %s nor a model of LIBSVM's svm-train", FileName)
	}
	line, arrays, _ := bytes.Cut(data, []byte("\n"))
	var h header
	err := json.Unmarshal(line, &h) // fills in the format even if a later one changes the type of another key
	if h.Format > format {
		return nil, fault.In(path, 0, "this model has format %d, which needs a newer svmlab", h.Format)
	}
	var m *File
	if err == nil && h.consistent() {
		m = h.read(&arrayReader{rest: arrays})
	}
	if m == nil {
		return nil, fault.Unreadable(path, errDamaged)
	}
	return m, nil
}

func (h *header) consistent() bool {
	sizesFit := h.Features >= 1 && h.Features <= maxFeatures && h.Vectors >= 0 && h.Vectors <= math.MaxInt32
	listsFit := (h.Categories == nil || len(h.Categories) == h.Features) &&
		(h.Sigmoids == nil || len(h.Sigmoids) == len(h.Machines))
	return h.Format >= 1 && sizesFit && listsFit && h.classesConsistent() && kernel.Kernel(h.Kernel).Validate() == nil
}

func (h *header) classesConsistent() bool {
	if task := learn.TaskOf(h.Formulation); task != metric.Classification {
		return task != "" && h.Order == nil && h.Classes == nil && h.Sigmoids == nil && len(h.Machines) == 1
	}
	ranked := len(h.Order)
	machines := ranked * (ranked - 1) / 2
	if h.OneVsRest && ranked > 2 {
		machines = ranked
	}
	return ranked >= 2 && len(h.Machines) == machines &&
		len(slices.Compact(slices.Sorted(slices.Values(h.Order)))) == ranked &&
		slices.Min(h.Order) >= 0 && slices.Max(h.Order) < len(h.Classes)
}

// read returns nil if the arrays do not fit the header.
func (h *header) read(in *arrayReader) *File {
	m := &learn.Model{
		Formulation: cmp.Or(h.Formulation, solver.CSVC), Kernel: kernel.Kernel(h.Kernel), Inputs: h.Features,
		Classes: h.Classes, Order: h.Order, Preparation: h.readPreparation(in),
	}
	if h.OneVsRest {
		m.Multiclass = learn.OneVsRest
	}
	if h.LeastLoss {
		m.Voting = learn.LeastLoss
	}
	width := cmp.Or(h.Kept, m.Features())
	m.Machines = learn.MachinesFor(h.Order, m.Multiclass)
	for p := range m.Machines {
		h.readMachine(in, p, &m.Machines[p], width)
	}
	m.Vectors = h.readVectors(in, width)
	if in.damaged || len(in.rest) > 0 {
		return nil
	}
	return &File{Model: m, Layout: h.Layout, DropMissing: h.DropMissing}
}

func (h *header) readPreparation(in *arrayReader) (p learn.Preparation) {
	width := h.Features
	if h.Imputed {
		p.Imputer = &learn.Imputer{Fill: take[float64](in, width)}
	}
	if h.Scaled {
		p.Scaler = &learn.Scaler{Shift: take[float64](in, width), Factor: take[float64](in, width)}
	}
	if h.Categories != nil {
		p.Encoder = &learn.Encoder{Seen: h.Categories, Contrasts: h.Contrasts}
		width = p.Encoder.Features()
	}
	if h.Kept != 0 {
		p.Selector = &learn.Selector{Kept: take[int32](in, h.Kept), Of: width}
		in.require(slices.IsSorted(p.Selector.Kept))
		for _, column := range p.Selector.Kept {
			in.require(column >= 0 && int(column) < width)
		}
	}
	return p
}

func (h *header) readMachine(in *arrayReader, p int, machine *learn.Machine, width int) {
	stored := h.Machines[p]
	machine.B = stored.B
	if h.Sigmoids != nil {
		machine.Sigmoid = &learn.Sigmoid{A: h.Sigmoids[p][0], B: h.Sigmoids[p][1]}
	}
	if kernel.Kernel(h.Kernel).IsLinear() {
		machine.W = take[float64](in, width)
		return
	}
	for _, place := range take[int32](in, stored.Vectors) {
		in.require(place >= 0 && int(place) < h.Vectors)
		machine.Support = append(machine.Support, int(place))
	}
	machine.Coef = take[float64](in, stored.Vectors)
}

func (h *header) readVectors(in *arrayReader, width int) mat.Matrix {
	if h.Vectors == 0 {
		return nil
	}
	if !h.Sparse {
		if values := take[float64](in, h.Vectors*width); len(values) > 0 {
			return mat.NewDense(h.Vectors, width, values)
		}
		return nil
	}
	starts := []int{0}
	for i, length := range take[int32](in, h.Vectors) {
		starts = append(starts, starts[i]+int(length))
	}
	stored := starts[len(starts)-1]
	vectors, err := sparse.New(width, starts, take[int32](in, stored), take[float64](in, stored))
	in.require(err == nil)
	return vectors
}

type arrayReader struct {
	rest    []byte
	damaged bool
}

// require marks the file as damaged unless it is sound.
func (in *arrayReader) require(sound bool) { in.damaged = in.damaged || !sound }

// take reads n numbers. It allocates no more than the file holds, whatever the header claims.
func take[T int32 | float64](in *arrayReader, n int) []T {
	in.require(n >= 0 && n <= len(in.rest)/binary.Size(T(0)))
	if in.damaged {
		return nil
	}
	values := make([]T, n)
	used, err := binary.Decode(in.rest, binary.LittleEndian, values)
	in.require(err == nil)
	in.rest = in.rest[used:]
	return values
}
