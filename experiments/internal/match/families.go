package match

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
	"github.com/svmlab/svmlab/solver/learn"
	"github.com/svmlab/svmlab/solver/learn/metric"
)

// An option is one choice on the way to a family. The zero value changes nothing.
type option struct {
	complexity float64
	apply      func(*family)
}

// kernelOf frees γ, unless the kernel is a polynomial with no constant, whose γ does nothing that C does not.
func kernelOf(complexity float64, k kernel.Kernel) option {
	return option{complexity, func(f *family) {
		f.base.Kernel, f.base.GammaRule = k, ""
		usesGamma, _, _ := k.Type.Uses()
		if k.Type == kernel.Polynomial && k.Coef0 == 0 {
			f.base.GammaRule = learn.GammaScale
		} else if usesGamma {
			f.free = append(f.free, Gamma)
		}
	}}
}

// polynomials returns the options for each degree, with the constants 0 and 1.
// Any other constant draws the boundaries that 1 does, at another γ and C.
func polynomials(complexity float64, degrees ...int) (options []option) {
	for _, degree := range degrees {
		for _, coef0 := range []float64{0, 1} {
			k := kernel.Kernel{Type: kernel.Polynomial, Degree: degree, Coef0: coef0}
			options = append(options, kernelOf(complexity+0.1*float64(degree), k))
		}
	}
	return options
}

// polynomialByConstant frees the constant in place of γ.
func polynomialByConstant(degree int) option {
	return option{6, func(f *family) {
		f.base.Kernel, f.base.GammaRule = kernel.Kernel{Type: kernel.Polynomial, Degree: degree}, learn.GammaScale
		f.free = append(f.free, Coef0)
	}}
}

func scaled(complexity float64, method learn.ScaleMethod) option {
	return option{complexity, func(f *family) { f.base.Scale.Method = method }}
}

func linear() []option { return []option{kernelOf(0, kernel.Kernel{Type: kernel.Linear})} }
func rbf() []option    { return []option{kernelOf(3, kernel.Kernel{Type: kernel.RBF})} }

func usualScales() []option { return []option{scaled(0, ""), scaled(1, learn.Standard)} }

// rareScales are scikit-learn's MinMaxScaler and svm-scale.
func (s *searcher) rareScales() []option {
	if s.Known.Conventions {
		return []option{scaled(3, learn.MinMax)}
	}
	return []option{
		{3, func(f *family) { f.base.Scale.Method, f.base.Scale.FromZero = learn.MinMax, true }},
		scaled(3.5, learn.MinMax),
	}
}

// asLIBLINEAR gives the formulation of LinearSVC and LinearSVR.
func asLIBLINEAR(complexity float64, loss solver.Loss) option {
	return option{complexity, func(f *family) {
		f.base.Loss, f.base.Bias = loss, solver.PenalisedBias
		if s := &f.base; learn.TaskOf(s.Formulation) == metric.Classification {
			s.Multiclass = learn.OneVsRest
		}
	}}
}

func (s *searcher) task() metric.Task { return learn.TaskOf(s.Spec.Formulation) }

// commonFamilies returns those behind nearly all published pictures.
func (s *searcher) commonFamilies() []*family {
	if s.task() == metric.Novelty && !s.Known.Kernel {
		return s.combine(rbf(), usualScales()) // no other kernel closes an outline around the data
	}
	families := s.combine(slices.Concat(linear(), rbf(), polynomials(4.5, 2, 3)), usualScales())
	switch s.task() {
	case metric.Classification:
		liblinear := []option{asLIBLINEAR(1.5, solver.SquaredHinge), asLIBLINEAR(3, solver.Hinge)}
		return append(families, s.combine(linear(), usualScales(), liblinear)...)
	case metric.Regression:
		return append(families, s.combine(linear(), usualScales(), []option{asLIBLINEAR(2, solver.Hinge)})...)
	case metric.Novelty:
	}
	return families
}

// leadingFamilies returns those of two or more parameters that have come nearest so far.
func (s *searcher) leadingFamilies() (families []*family) {
	trials := slices.DeleteFunc(solved(ranked(s.trials)), func(t trial) bool { return len(t.family.free) < 2 })
	for _, t := range trials {
		if !t.family.isRelative && len(families) < s.budget(6) && !slices.Contains(families, t.family) {
			families = append(families, t.family)
		}
	}
	return families
}

// rareFamilies returns the other kernels, scalings and formulations, each with the usual choice of the rest.
func (s *searcher) rareFamilies() []*family {
	if s.task() == metric.Novelty && !s.Known.Kernel {
		return s.combine(rbf(), s.rareScales())
	}
	kernels := append(polynomials(6, 4, 5),
		kernelOf(6, kernel.Kernel{Type: kernel.Sigmoid}), kernelOf(8, kernel.Kernel{Type: kernel.Laplacian}),
		polynomialByConstant(10))
	if s.Known.Gamma {
		kernels = append(kernels, polynomialByConstant(2), polynomialByConstant(3))
	}
	families := slices.Concat(
		s.combine(slices.Concat(linear(), rbf()), s.rareScales()),
		s.combine(slices.Concat(linear(), rbf()), usualScales(), s.rareFormulations()),
		s.combine(kernels, usualScales()),
	)
	for _, f := range families {
		f.isRare = true
	}
	return families
}

func (s *searcher) rareFormulations() []option {
	formulation := func(formulation solver.Formulation) option {
		return option{3, func(f *family) { f.base.Formulation = formulation }}
	}
	switch s.task() {
	case metric.Classification:
		options := []option{formulation(solver.NuSVC)}
		if counts := s.Train.Counts(); slices.Min(counts) != slices.Max(counts) {
			options = append(options, option{3.5, func(f *family) { f.base.Balanced = true }})
		}
		if len(s.Train.Classes) > 2 {
			options = append(options, option{3, func(f *family) { f.base.Multiclass = learn.OneVsRest }})
		}
		return options
	case metric.Regression:
		return []option{formulation(solver.NuSVR)}
	case metric.Novelty:
	}
	return nil
}

// relatives returns families that draw nearly what f does, so that they need no survey of their own.
func (s *searcher) relatives(f *family) (families []*family) {
	var options []option
	if len(s.Train.Classes) > 2 && f.base.Multiclass != learn.OneVsRest && !s.Known.Voting {
		for k, voting := range []learn.Voting{learn.LowestClass, learn.LeastLoss} {
			options = append(options, option{0.5 + 2*float64(k), func(f *family) { f.base.Voting = voting }})
		}
	}
	// With many rows, n − 1 in place of n moves no pixel.
	isVisible := s.Train.Len() <= surveyRows || s.task() == metric.Regression
	if f.base.Scale.Method == learn.Standard && !s.Known.Conventions && isVisible {
		options = append(options, option{1.5, func(f *family) {
			f.base.Scale.Sample, f.base.Scale.Target = true, s.task() == metric.Regression // as in R
		}})
	}
	if f.base.GammaRule == learn.GammaScale && !s.Known.Gamma && !f.frees(Coef0) && f.base.Scale.Method == "" {
		for k, gamma := range []float64{f.gammaAuto, 1} {
			options = append(options, option{0.2 + 0.3*float64(k), func(f *family) {
				f.base.GammaRule, f.base.Kernel.Gamma = "", gamma
			}})
		}
	}
	for _, o := range options {
		relative := *f
		relative.isRelative = true
		relative.take(o)
		families = append(families, s.admit(relative)...)
	}
	return families
}

// misdrawnFamilies returns the commonest families as the commonest flaws would draw them.
func (s *searcher) misdrawnFamilies() []*family {
	if len(s.Train.Classes) > 2 || s.task() != metric.Classification {
		return nil
	}
	through := func(flaw *flaw) []option { return []option{{0, func(f *family) { f.flaw = flaw }}} }
	return slices.Concat(
		s.combine(rbf(), usualScales(), through(withoutB())),
		s.combine(rbf(), usualScales()[1:], through(gridScaledAlone(s.frame()))),
	)
}

func (f *family) take(o option) {
	f.complexity += o.complexity
	f.free = slices.Clone(f.free)
	o.apply(f)
}

// combine returns a family for each way to take one option from every list, as far as what is known allows.
func (s *searcher) combine(lists ...[]option) (families []*family) {
	partial := []family{{base: s.Spec}}
	for _, options := range lists {
		var longer []family
		for _, f := range partial {
			for _, o := range options {
				longer = append(longer, f)
				longer[len(longer)-1].take(o)
			}
		}
		partial = longer
	}
	for _, f := range partial {
		families = append(families, s.admit(f)...)
	}
	return families
}

// admit puts what is known into a family, and frees the rest. It returns nothing if the family has no use for
// something that is known, cannot be fitted to these rows, or has been admitted before.
func (s *searcher) admit(f family) []*family {
	s.Known.impose(&f, s.Spec)
	if len(s.Train.Classes) <= 2 {
		f.base.Multiclass = s.Spec.Multiclass
	}
	isSame := func(g *family) bool {
		return reflect.DeepEqual(g.base, f.base) && slices.Equal(g.free, f.free) && g.flaw == f.flaw
	}
	if !s.Known.areUsedBy(f.base) || slices.ContainsFunc(s.families, isSame) || !s.measure(&f) {
		return nil
	}
	s.families = append(s.families, &f)
	return []*family{&f}
}

func parametersOf(f solver.Formulation) []Parameter {
	return map[solver.Formulation][]Parameter{
		solver.CSVC: {C}, solver.NuSVC: {Nu}, solver.OneClass: {Nu},
		solver.EpsilonSVR: {Epsilon, C}, solver.NuSVR: {Nu, C},
	}[cmp.Or(f, solver.CSVC)]
}
