package main

import (
	"fmt"

	"gonum.org/v1/gonum/stat"
)

type rbfSet struct {
	name     string
	c, gamma float64
}

// rbf times the seven RBF sets.
func (b *bench) rbf() error {
	fmt.Println("| Set | C, γ | svmlab s | at 1e-8 s | LIBSVM s | oneDAL s | × LIBSVM | × faster peer | Objectives differ by |")
	fmt.Println("|---|---|--:|--:|--:|--:|--:|--:|--:|")
	var overLIBSVM, overBest []float64
	for _, set := range []rbfSet{
		{"spam", 10, 1}, {"dna", 10, 0.01}, {"satellite", 10, 2}, {"letter", 10, 8},
		{"shuttle", 100, 10}, {"a9a", 1, 0.05}, {"fashion", 10, 0.02},
	} {
		libsvm, best, err := b.rbfRow(set)
		if err != nil {
			return fmt.Errorf("%s: %w", set.name, err)
		}
		overLIBSVM, overBest = append(overLIBSVM, libsvm), append(overBest, best)
	}
	fmt.Printf("| geometric mean | | | | | | **%.1f** | **%.1f** | |\n", stat.GeometricMean(overLIBSVM, nil), stat.GeometricMean(overBest, nil))
	return nil
}

func (b *bench) rbfRow(set rbfSet) (overLIBSVM, overBest float64, err error) {
	data, err := b.input(set.name)
	if err != nil {
		return 0, 0, err
	}
	settings := fmt.Sprintf("kernel: {type: rbf, gamma: %g}\nC: %g\n", set.gamma, set.c)
	var exact, loose, libsvm, onedal timing
	if exact, err = b.train(data, settings); err != nil {
		return 0, 0, err
	}
	if loose, err = b.train(data, settings+looseTolerance); err != nil {
		return 0, 0, err
	}
	if libsvm, err = b.libsvm(data, "-c", fmt.Sprint(set.c), "-g", fmt.Sprint(set.gamma)); err != nil {
		return 0, 0, err
	}
	if onedal, err = b.onedal(data, set.c, set.gamma); err != nil {
		return 0, 0, err
	}
	differ, err := disagreement(exact, loose, libsvm, onedal)
	overLIBSVM, overBest = libsvm.seconds/loose.seconds, min(libsvm.seconds, onedal.seconds)/loose.seconds
	fmt.Printf("| %s | %g, %g | %.3f | %.3f | %.2f | %.2f | %.1f | %.1f | %.0e |\n", set.name, set.c, set.gamma,
		loose.seconds, exact.seconds, libsvm.seconds, onedal.seconds, overLIBSVM, overBest, differ)
	return overLIBSVM, overBest, err
}

// looseTolerance is the peers' default.
const looseTolerance = "solver: {tolerance: 1e-3}"
