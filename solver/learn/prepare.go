package learn

import (
	"slices"

	"gonum.org/v1/gonum/mat"
)

// A transformer is a step that was fitted to training rows, and maps any rows in the same way.
// Transform never changes x. A nil pointer of each type here leaves the rows as they are.
type transformer interface {
	Transform(x mat.Matrix) mat.Matrix
}

// Preparation turns rows in the data's units into the rows that the machines take, in the order of its fields.
// Steps that are not needed are nil, and the Transform of a nil step leaves the rows as they are.
type Preparation struct {
	Imputer  *Imputer
	Scaler   *Scaler
	Encoder  *Encoder
	Selector *Selector
}

// Transform returns the prepared rows. No step changes x.
func (p Preparation) Transform(x mat.Matrix) mat.Matrix {
	for _, step := range []transformer{p.Imputer, p.Scaler, p.Encoder, p.Selector} {
		x = step.Transform(x)
	}
	return x
}

// prepare fits each step to what the one before made of the training rows, and returns those rows prepared.
func (s Spec) prepare(d *Data) (p Preparation, x mat.Matrix, err error) {
	p.Imputer = fitImputer(s.Impute, d)
	x = p.Imputer.Transform(d.X)
	p.Scaler, err = fitScaler(s.Scale, x, d.categorical)
	if err != nil {
		return p, nil, err
	}
	x = p.Scaler.Transform(x)
	p.Encoder, err = fitEncoder(x, d.Features, s.Contrasts)
	if err != nil {
		return p, nil, err
	}
	x = p.Encoder.Transform(x)
	if s.Kernel.IsLinear() {
		p.Selector = fitSelector(x)
	}
	return p, p.Selector.Transform(x), nil
}

// EncodedScaler returns the scaling as it acts on encoded features, or nil if there is none.
func (p Preparation) EncodedScaler() *Scaler {
	if p.Scaler == nil || p.Encoder == nil {
		return p.Scaler
	}
	wide := new(Scaler)
	for j, coded := range p.Encoder.Coded() {
		wide.Shift = append(wide.Shift, slices.Repeat(p.Scaler.Shift[j:j+1], width(coded))...)
		wide.Factor = append(wide.Factor, slices.Repeat(p.Scaler.Factor[j:j+1], width(coded))...)
	}
	return wide
}
