package main

import (
	"fmt"
	"path/filepath"
)

// linear times a9a with the linear kernel. LIBLINEAR penalises b, so only LIBSVM's objective is comparable.
func (b *bench) linear() error {
	data, err := b.input("a9a")
	if err != nil {
		return err
	}
	var exact, loose, liblinear, libsvm timing
	if exact, err = b.train(data, ""); err != nil {
		return err
	}
	if loose, err = b.train(data, looseTolerance); err != nil {
		return err
	}
	if liblinear, err = b.median("liblinear-train", "-s", "3", "-B", "1", data, filepath.Join(b.dir, "peer.model")); err != nil {
		return err
	}
	if libsvm, err = b.libsvm(data, "-t", "0"); err != nil {
		return err
	}
	differ, err := disagreement(exact, loose, libsvm)
	fmt.Println("| Linear, C = 1 | svmlab s | at 1e-8 s | LIBLINEAR s | LIBSVM s | svmlab ÷ LIBLINEAR | Objectives differ by |\n|---|--:|--:|--:|--:|--:|--:|")
	fmt.Printf("| a9a | %.3f | %.3f | %.3f | %.1f | %.2f | %.0e |\n",
		loose.seconds, exact.seconds, liblinear.seconds, libsvm.seconds, loose.seconds/liblinear.seconds, differ)
	return err
}

// size shows how time and memory grow, on generated sets.
func (b *bench) size() error {
	const rbf = "kernel: {type: rbf, gamma: 0.02}\n"
	gaussians := func(rows, features int, distance float64) func() (string, error) {
		return func() (string, error) { return b.input(fmt.Sprintf("gaussians-%dx%d-%g", rows, features, distance)) }
	}
	documents := func(rows int) func() (string, error) {
		return func() (string, error) { return b.input(fmt.Sprintf("documents-%dx50", rows)) }
	}
	fmt.Println("| Generated problem | Data MB | Seconds | Peak MB |\n|---|--:|--:|--:|")
	for _, p := range []struct {
		name, kernel string
		bytes        float64 // 8 a dense value, 12 a sparse one
		data         func() (string, error)
	}{
		{"linear, 100,000 × 20", "", 8 * 100_000 * 20, gaussians(100_000, 20, 2)},
		{"linear, 1,000,000 × 20", "", 8 * 1_000_000 * 20, gaussians(1_000_000, 20, 2)},
		{"linear, 1,000,000 features, 1,000,000 non-zeros", "", 12 * 20_000 * 50, documents(20_000)},
		{"linear, 1,000,000 features, 10,000,000 non-zeros", "", 12 * 200_000 * 50, documents(200_000)},
		{"RBF, 200,000 × 20, `--memory 100MB`", rbf, 8 * 200_000 * 20, gaussians(200_000, 20, 4)},
		{"RBF, 200,000 × 100, `--memory 100MB`", rbf, 8 * 200_000 * 100, gaussians(200_000, 100, 6)},
	} {
		data, err := p.data()
		if err != nil {
			return err
		}
		t, err := b.train(data, p.kernel+looseTolerance)
		if err != nil {
			return err
		}
		peak, err := b.peakMegabytes(data, p.kernel+looseTolerance, "--memory", "100MB")
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.0f | %.2f | %.0f |\n", p.name, p.bytes/1e6, t.seconds, peak)
	}
	return nil
}
