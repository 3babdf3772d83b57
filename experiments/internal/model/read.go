package model

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/sparse"
)

// maxFeatures is the width of the widest model that is read.
const maxFeatures = 1 << 26

var errDamaged = errors.New("the model is damaged or cut short; run its experiment again")

// Open reads the model of an experiment's folder, a model file, or a model of LIBSVM.
// Every error is a *config.Error.
func Open(path string) (*Model, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		dir := path
		path = filepath.Join(dir, FileName)
		if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
			return nil, &config.Error{File: dir, Message: "there is no " + FileName + " here; name the folder of one solved experiment, such as results/current/NAME"}
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, config.FileError(path, err)
	}
	return parse(path, data)
}

func parse(path string, data []byte) (*Model, error) {
	switch {
	case bytes.HasPrefix(data, []byte("svm_type")):
		return parseLIBSVM(path, string(data))
	case !bytes.HasPrefix(data, []byte(`{"svmlab_model":`)):
		return nil, &config.Error{File: path, Message: "this is neither a " + FileName + " nor a model of LIBSVM's svm-train"}
	}
	line, arrays, _ := bytes.Cut(data, []byte("\n"))
	var h header
	err := json.Unmarshal(line, &h) // fills in the format even if a later one changes the type of another key
	if h.Format > format {
		return nil, &config.Error{File: path, Message: fmt.Sprintf("this model has format %d, which needs a newer svmlab", h.Format)}
	}
	var m *Model
	if err == nil && h.consistent() {
		m = h.read(&arrayReader{rest: arrays})
	}
	if m == nil {
		return nil, config.FileError(path, errDamaged)
	}
	return m, nil
}

func (h *header) consistent() bool {
	ranked := len(h.Order)
	return h.Format == format && ranked >= 2 && len(h.Pairs) == ranked*(ranked-1)/2 &&
		len(slices.Compact(slices.Sorted(slices.Values(h.Order)))) == ranked &&
		slices.Min(h.Order) >= 0 && slices.Max(h.Order) < len(h.Classes) &&
		h.Features >= 1 && h.Features <= maxFeatures && h.Vectors >= 0 && h.Vectors <= math.MaxInt32 &&
		kernel.Kernel(h.Kernel).Validate() == nil
}

// read returns nil if the arrays do not fit the header.
func (h *header) read(in *arrayReader) *Model {
	m := &Model{
		Classes: h.Classes, Order: h.Order, Pairs: pairsOf(h.Order), Kernel: kernel.Kernel(h.Kernel),
		Features: h.Features, Layout: h.Layout, DropMissing: h.DropMissing,
	}
	if h.Scaled {
		m.Scaler = &dataset.Scaler{Shift: take[float64](in, h.Features), Factor: take[float64](in, h.Features)}
	}
	places := make([][]int, len(m.Pairs))
	for p, stored := range h.Pairs {
		machine := &solver.Model{Kernel: m.Kernel, B: stored.B}
		if m.Pairs[p].Model = machine; m.Kernel.IsLinear() {
			machine.W = take[float64](in, h.Features)
			continue
		}
		for _, place := range take[int32](in, stored.Vectors) {
			in.damaged = in.damaged || place < 0 || int(place) >= h.Vectors
			places[p] = append(places[p], int(place))
		}
		machine.Coef = take[float64](in, stored.Vectors)
	}
	vectors := h.readVectors(in)
	if in.damaged || len(in.rest) > 0 {
		return nil
	}
	for p := range m.Pairs {
		m.Pairs[p].useVectors(vectors, places[p])
	}
	return m
}

func (h *header) readVectors(in *arrayReader) mat.Matrix {
	if !h.Sparse {
		if values := take[float64](in, h.Vectors*h.Features); len(values) > 0 {
			return mat.NewDense(h.Vectors, h.Features, values)
		}
		return nil
	}
	starts := []int{0}
	for i, length := range take[int32](in, h.Vectors) {
		starts = append(starts, starts[i]+int(length))
	}
	stored := starts[len(starts)-1]
	vectors, err := sparse.New(h.Features, starts, take[int32](in, stored), take[float64](in, stored))
	in.damaged = in.damaged || err != nil
	return vectors
}

type arrayReader struct {
	rest    []byte
	damaged bool
}

// take reads n numbers. It allocates no more than the file holds, whatever the header claims.
func take[T int32 | float64](in *arrayReader, n int) []T {
	if in.damaged = in.damaged || n < 0 || n > len(in.rest)/binary.Size(T(0)); in.damaged {
		return nil
	}
	values := make([]T, n)
	used, err := binary.Decode(in.rest, binary.LittleEndian, values)
	in.rest, in.damaged = in.rest[used:], err != nil
	return values
}
