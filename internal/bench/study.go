package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"
)

// grid times the practical guide's search on svmguide1: 11 × 10 settings with 5 folds.
func (b *bench) grid() error {
	const sweep = `kernel: {type: rbf, gamma: 2}
cross_validation: {folds: 5, seed: 1}
sweep: {C: {log2: [-5, 15], step: 2}, kernel.gamma: {log2: [3, -15], step: 2}}
`
	raw, err := b.input("svmguide1")
	if err != nil {
		return err
	}
	scaled, err := once(b.peer("svm-scale"), raw)
	if err != nil {
		return err
	}
	data := filepath.Join(b.dir, "svmguide1-scaled.svm")
	if err := os.WriteFile(data, []byte(scaled.output), 0o644); err != nil {
		return err
	}
	var exact, loose timing
	exact, err = b.train(b.svmlab, data, sweep)
	if err != nil {
		return err
	}
	loose, err = b.train(b.svmlab, data, sweep+looseTolerance)
	if err != nil {
		return err
	}
	libsvm, err := b.libsvmGrid(data)
	fmt.Println("| 550 fits | svmlab s | at 1e-8 s | `svm-train -v 5`, two at a time, s | × LIBSVM |")
	fmt.Println("|---|--:|--:|--:|--:|")
	fmt.Printf("| svmguide1 | %.2f | %.2f | %.1f | %.0f |\n",
		loose.seconds, exact.seconds, libsvm, libsvm/loose.seconds)
	return err
}

func (b *bench) libsvmGrid(data string) (seconds float64, err error) {
	var group errgroup.Group
	group.SetLimit(2)
	start := time.Now()
	for c := -5.0; c <= 15; c += 2 {
		for gamma := 3.0; gamma >= -15; gamma -= 2 {
			group.Go(func() error {
				flags := fields("-q -v 5 -c %g -g %g", math.Exp2(c), math.Exp2(gamma))
				_, err := once(b.peer("svm-train"), append(flags, data)...)
				return err
			})
		}
	}
	err = group.Wait()
	return time.Since(start).Seconds(), err
}

// figures times what `make figures` runs.
func (b *bench) figures() error {
	t, err := b.median(b.svmlab, "run", "--out", b.out())
	fmt.Printf("Every shipped experiment, with figures and report: %.2f s\n", t.seconds)
	return err
}
