// Package modelfile saves and opens models: in svmlab's own format, and in LIBSVM's.
package modelfile

import (
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
)

// FileName is the name of the model in an experiment's folder.
const FileName = "model.svmlab"

// File is a model, with what it takes to read rows for it.
type File struct {
	*learn.Model
	Layout      dataset.Layout // where a file like the training file has the features
	DropMissing bool           // rows with missing values were left out of training
	Imported    bool           // it is a model of LIBSVM
}

// format is the newest version of the file. It is a line of JSON, the header, and then these
// little-endian arrays, so that saving costs no more than a copy. A prepared row has n numbers:
// one for each kept column, or else for each encoded feature.
//
//	if imputed:  Features float64: what fills each column
//	if scaled:   two arrays of Features float64: the scaler's shifts and factors
//	if selected: the Kept columns as int32
//	if linear:   for each machine, w as n float64
//	otherwise:   for each machine, the places of its vectors as int32, then their coefficients as float64; and then
//	  if sparse:   the length of each vector as int32, all columns as int32, all values as float64
//	  otherwise:   each vector as n float64
//
// A model that needs nothing of the header's extras is written as format 1, which every release opens.
const format = 2

type header struct {
	Format      int             `json:"svmlab_model"`
	Classes     []string        `json:"classes"`
	Order       []int           `json:"order"`
	Features    int             `json:"features"` // the columns of the data
	Layout      dataset.Layout  `json:"layout"`
	DropMissing bool            `json:"drop_missing"`
	Scaled      bool            `json:"scaled"`
	Kernel      storedKernel    `json:"kernel"`
	Machines    []storedMachine `json:"pairs"`
	Vectors     int             `json:"vectors"` // distinct, over all machines
	Sparse      bool            `json:"sparse"`
	extras
}

// extras is what format 2 adds to the header.
type extras struct {
	Formulation solver.Formulation `json:"model,omitempty"` // empty for C-SVC
	OneVsRest   bool               `json:"one_vs_rest,omitempty"`
	LeastLoss   bool               `json:"least_loss,omitempty"`
	Imputed     bool               `json:"imputed,omitempty"`
	Categories  [][]int            `json:"categories,omitempty"` // the encoder's
	Contrasts   bool               `json:"contrasts,omitempty"`
	Kept        int                `json:"kept,omitempty"`     // the number of the selector's columns
	Sigmoids    [][2]float64       `json:"sigmoids,omitempty"` // A and B of each machine
}

type storedKernel struct {
	Type   kernel.Type `json:"type"`
	Gamma  float64     `json:"gamma"`
	Coef0  float64     `json:"coef0"`
	Degree int         `json:"degree"`
}

type storedMachine struct {
	B       float64 `json:"b"`
	Vectors int     `json:"vectors"`
}
