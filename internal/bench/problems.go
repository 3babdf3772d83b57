package main

import (
	"fmt"
	"strings"
)

// looseTolerance is the peers' default.
const looseTolerance = "solver: {tolerance: 1e-3}"

// problem is one fit, stated for each program.
type problem struct {
	name, set string
	config    string   // svmlab's
	libsvm    []string // svm-train's flags
	onedal    []string // C and γ; nil if oneDAL is not timed
	recent    bool     // an older svmlab cannot solve it
}

var rbfProblems = []problem{
	rbf("spam", 10, 1), rbf("dna", 10, 0.01), rbf("satellite", 10, 2), rbf("letter", 10, 8), rbf("shuttle", 100, 10),
	rbf("a9a", 1, 0.05), rbf("keywords", 10, 0.05), rbf("fashion", 10, 0.02), rbf("fashion-10", 10, 0.02),
}

var polynomialProblems = []problem{cubic("a9a", 0.05), cubic("letter", 1)}

var formulationProblems = []problem{
	formulation("friedman", 0.5, "epsilon-svr", "epsilon", 0.1, "-s 3 -p"),
	formulation("letter", 8, "nu-svc", "nu", 0.2, "-s 1 -n"),
	formulation("letter", 8, "one-class", "nu", 0.2, "-s 2 -n"),
}

func rbf(set string, c, gamma float64) problem {
	return problem{
		name: fmt.Sprintf("%s, C %g, γ %g", set, c, gamma), set: set,
		config: fmt.Sprintf("kernel: {type: rbf, gamma: %g}\nC: %g\n", gamma, c),
		libsvm: fields("-c %g -g %g", c, gamma), onedal: fields("%g %g", c, gamma),
	}
}

// cubic is the kernel (γ x·z + 1)³ with C = 1.
func cubic(set string, gamma float64) problem {
	return problem{
		name: fmt.Sprintf("%s, cubic, γ %g", set, gamma), set: set,
		config: fmt.Sprintf("kernel: {type: polynomial, gamma: %g, coef0: 1, degree: 3}\nC: 1\n", gamma),
		libsvm: fields("-t 1 -g %g -r 1 -d 3", gamma),
	}
}

// formulation has the RBF kernel and one more setting, whose value follows flags for LIBSVM.
func formulation(set string, gamma float64, model, key string, value float64, flags string) problem {
	return problem{
		name: fmt.Sprintf("%s, %s, %s %g, γ %g", set, model, key, value, gamma), set: set, recent: true,
		config: fmt.Sprintf("kernel: {type: rbf, gamma: %g}\nmodel: %s\n%s: %g\n", gamma, model, key, value),
		libsvm: fields("-g %g %s %g", gamma, flags, value),
	}
}

func fields(format string, values ...any) []string {
	return strings.Fields(fmt.Sprintf(format, values...))
}
