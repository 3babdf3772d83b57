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
	exact, err = b.train(b.svmlab, data, "")
	if err != nil {
		return err
	}
	loose, err = b.train(b.svmlab, data, looseTolerance)
	if err != nil {
		return err
	}
	model := filepath.Join(b.dir, "peer.model")
	liblinear, err = b.median("liblinear-train", "-s", "3", "-B", "1", data, model)
	if err != nil {
		return err
	}
	libsvm, err = b.libsvm(data, "-t", "0")
	if err != nil {
		return err
	}
	differ := disagreement(exact, loose, libsvm)
	fmt.Println("| Linear, C = 1 | svmlab s | at 1e-8 s | LIBLINEAR s | LIBSVM s |",
		"svmlab ÷ LIBLINEAR | Objectives differ by |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|")
	fmt.Printf("| a9a | %.3f | %.3f | %.3f | %.1f | %.2f | %.0e |\n",
		loose.seconds, exact.seconds, liblinear.seconds, libsvm.seconds, loose.seconds/liblinear.seconds, differ)
	return checkAgreement(differ)
}
