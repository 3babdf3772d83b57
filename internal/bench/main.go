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
	svmlab, older, peers, dir string
	runs                      int
}

type part struct {
	name string
	run  func() error
}

func main() {
	var b bench
	flag.StringVar(&b.svmlab, "svmlab", "bin/svmlab", "the program to time")
	flag.StringVar(&b.older, "older", "", "an older svmlab, to time and weigh beside it")
	flag.StringVar(&b.peers, "peers", "bin/peers", "a conda environment with libsvm and scikit-learn-intelex")
	flag.StringVar(&b.dir, "dir", "bin/bench", "where to keep inputs and outputs")
	flag.IntVar(&b.runs, "runs", 7, "the most runs to take the median of")
	flag.Parse()
	log.SetFlags(0)
	parts, err := b.choose(flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	if err := os.MkdirAll(b.dir, 0o755); err != nil {
		log.Fatal(err)
	}
	// A run is long, so one failure does not cost the rest of it.
	failed := false
	for _, p := range parts {
		if err := p.run(); err != nil {
			log.Printf("%s failed: %v", p.name, err)
			failed = true
		}
		fmt.Println()
	}
	if failed {
		os.Exit(1)
	}
}

// choose returns the named parts, or all of them if there is no name.
func (b *bench) choose(names []string) (chosen []part, err error) {
	parts := []part{
		{"startup", b.startup},
		{"rbf", func() error { return b.compare(rbfProblems) }},
		{"polynomial", func() error { return b.compare(polynomialProblems) }},
		{"formulations", func() error { return b.compare(formulationProblems) }},
		{"linear", b.linear},
		{"size", b.size},
		{"grid", b.grid},
		{"figures", b.figures},
		{"pictures", b.pictures},
	}
	if len(names) == 0 {
		return parts, nil
	}
	for _, name := range names {
		at := slices.IndexFunc(parts, func(p part) bool { return p.name == name })
		if at < 0 {
			return nil, fmt.Errorf("there is no part %q: see docs/performance.md", name)
		}
		chosen = append(chosen, parts[at])
	}
	return chosen, nil
}
