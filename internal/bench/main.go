// Command bench times svmlab beside LIBSVM, oneDAL and LIBLINEAR, checks that their objectives
// agree, and prints the tables of docs/performance.md. Arguments choose among its parts.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
)

type bench struct {
	svmlab, peers, dir string
	runs               int
}

func main() {
	var b bench
	flag.StringVar(&b.svmlab, "svmlab", "bin/svmlab", "the program to time")
	flag.StringVar(&b.peers, "peers", "bin/peers", "a conda environment with libsvm and scikit-learn-intelex")
	flag.StringVar(&b.dir, "dir", "bin/bench", "where to keep inputs and outputs")
	flag.IntVar(&b.runs, "runs", 7, "runs to take the median of")
	flag.Parse()
	log.SetFlags(0)
	if err := os.MkdirAll(b.dir, 0o755); err != nil {
		log.Fatal(err)
	}
	for _, part := range []struct {
		name string
		run  func() error
	}{{"rbf", b.rbf}, {"linear", b.linear}, {"size", b.size}, {"grid", b.grid}, {"figures", b.figures}} {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), part.name) {
			continue
		}
		if err := part.run(); err != nil {
			log.Fatalf("%s: %v", part.name, err)
		}
		fmt.Println()
	}
}
