package model

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/sparse"
)

// FileName is the name of the model in an experiment's folder.
const FileName = "model.svmlab"

// format is the version of the model file. Format 1 is a line of JSON, the header, and then these
// little-endian arrays, so that saving costs no more than a copy:
//
//	if scaled:  two arrays of Features float64: the scaler's shifts and factors
//	if linear:  for each pair, w as Features float64
//	otherwise:  for each pair, the places of its vectors as int32, then their α·y as float64; and then
//	  if sparse:  the length of each vector as int32, all columns as int32, all values as float64
//	  otherwise:  each vector as Features float64
const format = 1

type header struct {
	Format      int            `json:"svmlab_model"`
	Classes     []string       `json:"classes"`
	Order       []int          `json:"order"`
	Features    int            `json:"features"`
	Layout      dataset.Layout `json:"layout"`
	DropMissing bool           `json:"drop_missing"`
	Scaled      bool           `json:"scaled"`
	Kernel      storedKernel   `json:"kernel"`
	Pairs       []storedPair   `json:"pairs"`
	Vectors     int            `json:"vectors"` // distinct, over all pairs
	Sparse      bool           `json:"sparse"`
}

type storedKernel struct {
	Type   kernel.Type `json:"type"`
	Gamma  float64     `json:"gamma"`
	Coef0  float64     `json:"coef0"`
	Degree int         `json:"degree"`
}

type storedPair struct {
	B       float64 `json:"b"`
	Vectors int     `json:"vectors"`
}

// Write saves a model whose pairs all have machines.
func (m *Model) Write(w io.Writer) error {
	vectors, index := m.sharedVectors()
	h := header{
		Format: format, Classes: m.Classes, Order: m.Order, Features: m.Features, Layout: m.Layout, DropMissing: m.DropMissing,
		Scaled: m.Scaler != nil, Kernel: storedKernel(m.Kernel), Vectors: len(vectors),
	}
	if len(vectors) > 0 {
		_, h.Sparse = vectors[0].in.(*sparse.Matrix)
	}
	for p, pair := range m.Pairs {
		h.Pairs = append(h.Pairs, storedPair{pair.B, len(index[p])})
	}
	out := &arrayWriter{w: w, err: json.NewEncoder(w).Encode(h)}
	if h.Scaled {
		put(out, m.Scaler.Shift)
		put(out, m.Scaler.Factor)
	}
	for p, pair := range m.Pairs {
		if m.Kernel.IsLinear() {
			put(out, pair.W)
		} else {
			put(out, index[p])
			put(out, pair.Coef)
		}
	}
	out.putVectors(vectors, h.Sparse)
	return out.err
}

// arrayWriter keeps its first error.
type arrayWriter struct {
	w      io.Writer
	buffer []byte
	err    error
}

func (a *arrayWriter) putVectors(vectors []vector, isSparse bool) {
	if isSparse {
		for _, v := range vectors {
			columns, _ := v.entries()
			put(a, []int32{int32(len(columns))})
		}
		for _, v := range vectors {
			columns, _ := v.entries()
			put(a, columns)
		}
	}
	for _, v := range vectors {
		_, values := v.entries()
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
