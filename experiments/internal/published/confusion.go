package published

import (
	"cmp"
	"fmt"
	"math"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
)

const (
	gammaField     fault.Field = "Kernel.Gamma"
	scaleField     fault.Field = "Data.Scale"
	deviationField fault.Field = "Conventions.Deviation"
	likeField      fault.Field = "Like"
	lossField      fault.Field = "Loss"
	biasField      fault.Field = "Bias"
)

// Confusion is a model that authors often fit when they describe another.
type Confusion struct {
	Spec learn.Spec
	// Says finishes the sentence "it reproduces …", and names the setting that would fit it.
	Says fault.Note
}

// Confusions returns the usual confusions of spec, the likeliest first.
// width is the number that was given for an RBF kernel's γ or σ, or 0 if none was.
func Confusions(spec learn.Spec, width float64) []Confusion {
	var all []Confusion
	add := func(change func(*learn.Spec), says string, args ...any) {
		other := spec
		change(&other)
		all = append(all, Confusion{other, fault.Notef(says, args...)})
	}
	if spec.Kernel.Type == kernel.RBF && width > 0 {
		for _, reading := range widthReadings(width) {
			if math.Abs(reading.gamma-spec.Kernel.Gamma) > 1e-9*reading.gamma && !math.IsInf(reading.gamma, 0) {
				add(func(s *learn.Spec) { s.Kernel.Gamma = reading.gamma },
					"with %g read as %s, which is %s: %s",
					width, reading.as, gammaField, fmt.Sprintf("%.6g", reading.gamma))
			}
		}
	}
	switch scale := spec.Scale; {
	case scale.Method == learn.Standard && scale.Sample:
		add(func(s *learn.Spec) { s.Scale.Sample = false },
			"with deviations taken over n, as in scikit-learn, not n − 1 (%s: population)", deviationField)
	case scale.Method == learn.Standard:
		add(func(s *learn.Spec) { s.Scale.Sample = true },
			"with deviations taken over n − 1, as in R and MATLAB, not n (%s: sample)", deviationField)
	}
	if spec.Kernel.IsLinear() && spec.Formulation == solver.CSVC {
		all = append(all, linearConfusions(spec)...)
	}
	if spec.Scale.Method != "" {
		add(func(s *learn.Spec) { s.Scale.Method = "" }, "without scaling (%s: none)", scaleField)
	} else if spec.Kernel.Type != kernel.Precomputed {
		add(func(s *learn.Spec) { s.Scale = learn.Scaling{Method: learn.Standard} },
			"with standardised features (%s: standard)", scaleField)
		add(func(s *learn.Spec) { s.Scale = learn.Scaling{Method: learn.Standard, Sample: true, Target: true} },
			"with the data standardised over n − 1, as R's tools do unasked (%s: e1071)", likeField)
	}
	return all
}

type widthReading struct {
	as    string
	gamma float64
}

func widthReadings(width float64) []widthReading {
	return []widthReading{
		{"γ in exp(−γ‖x − z‖²), which kernlab calls sigma", width},
		{"σ in exp(−‖x − z‖²/2σ²)", 1 / (2 * width * width)},
		{"σ in exp(−‖x − z‖²/σ²)", 1 / (width * width)},
		{"σ² in exp(−‖x − z‖²/2σ²)", 1 / (2 * width)},
		{"σ² in exp(−‖x − z‖²/σ²)", 1 / width},
	}
}

// linearConfusions returns the linear classifiers of the common tools, but for spec itself.
func linearConfusions(spec learn.Spec) (all []Confusion) {
	for _, tool := range []struct {
		loss solver.Loss
		bias solver.Bias
		way  learn.Multiclass
		says fault.Note
	}{
		{solver.Hinge, solver.FreeBias, learn.OneVsOne,
			fault.Notef("with SVC in place of LinearSVC (%s: hinge, %s: free)", lossField, biasField)},
		{solver.SquaredHinge, solver.PenalisedBias, learn.OneVsRest,
			fault.Notef("with LinearSVC in place of SVC (%s: LinearSVC)", likeField)},
		{solver.Hinge, solver.PenalisedBias, learn.OneVsRest,
			fault.Notef("with LinearSVC and its hinge loss (%s: LinearSVC, %s: hinge)", likeField, lossField)},
	} {
		other := spec
		other.Loss = tool.loss
		other.Bias = tool.bias
		other.Multiclass = tool.way
		if tool.loss != cmp.Or(spec.Loss, solver.Hinge) || tool.bias != cmp.Or(spec.Bias, solver.FreeBias) {
			all = append(all, Confusion{other, tool.says})
		}
	}
	return all
}
