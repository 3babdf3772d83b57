package modelfile

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/sparse"
)

// Write saves the model, none of whose machines may be absent.
func (f *File) Write(w io.Writer) error {
	h := f.header()
	out := &arrayWriter{w: w, err: json.NewEncoder(w).Encode(h)}
	if f.Imputer != nil {
		put(out, f.Imputer.Fill)
	}
	if f.Scaler != nil {
		put(out, f.Scaler.Shift)
		put(out, f.Scaler.Factor)
	}
	if f.Selector != nil {
		put(out, f.Selector.Kept)
	}
	for _, machine := range f.Machines {
		places := make([]int32, len(machine.Support))
		for k, place := range machine.Support {
			places[k] = int32(place)
		}
		put(out, machine.W)
		put(out, places)
		put(out, machine.Coef[:len(places)])
	}
	out.putVectors(f.Vectors, h.Vectors, h.Sparse)
	return out.err
}

func (f *File) header() header {
	h := header{
		Format: format, Classes: f.Classes, Order: f.Order,
		Features: f.Inputs, Layout: f.Layout, DropMissing: f.DropMissing,
		Scaled: f.Scaler != nil, Kernel: storedKernel(f.Kernel), extras: f.extras(),
	}
	firstKernels := []kernel.Type{kernel.Linear, kernel.Polynomial, kernel.RBF, kernel.Sigmoid}
	if reflect.ValueOf(h.extras).IsZero() && slices.Contains(firstKernels, f.Kernel.Type) {
		h.Format = 1
	}
	if f.Vectors != nil {
		h.Vectors, _ = f.Vectors.Dims()
		_, h.Sparse = f.Vectors.(*sparse.Matrix)
	}
	for _, machine := range f.Machines {
		h.Machines = append(h.Machines, storedMachine{machine.B, len(machine.Support)})
	}
	return h
}

func (f *File) extras() extras {
	several := len(f.Machines) > 1
	e := extras{
		OneVsRest: several && f.Multiclass == learn.OneVsRest, LeastLoss: several && f.Voting == learn.LeastLoss,
		Imputed: f.Imputer != nil,
	}
	if f.Formulation != solver.CSVC {
		e.Formulation = f.Formulation
	}
	if f.Encoder != nil {
		e.Categories, e.Contrasts = f.Encoder.Seen, f.Encoder.Contrasts
	}
	if f.Selector != nil {
		e.Kept = len(f.Selector.Kept)
	}
	for _, machine := range f.Machines {
		if machine.Sigmoid != nil {
			e.Sigmoids = append(e.Sigmoids, [2]float64{machine.Sigmoid.A, machine.Sigmoid.B})
		}
	}
	return e
}

// arrayWriter keeps its first error.
type arrayWriter struct {
	w      io.Writer
	buffer []byte
	err    error
}

func (a *arrayWriter) putVectors(vectors mat.Matrix, count int, isSparse bool) {
	if isSparse {
		for row := range count {
			columns, _ := matrices.StoredRow(vectors, row)
			put(a, []int32{int32(len(columns))})
		}
		for row := range count {
			columns, _ := matrices.StoredRow(vectors, row)
			put(a, columns)
		}
	}
	for row := range count {
		_, values := matrices.StoredRow(vectors, row)
		put(a, values)
	}
}

// put encodes through one small buffer, where binary.Write would allocate a copy of each array.
func put[T int32 | float64](a *arrayWriter, values []T) {
	for chunk := range slices.Chunk(values, 4096) {
		if a.err == nil {
			a.buffer, a.err = binary.Append(a.buffer[:0], binary.LittleEndian, chunk)
		}
		if a.err == nil {
			_, a.err = a.w.Write(a.buffer)
		}
	}
}
