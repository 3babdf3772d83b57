package main

import (
	"fmt"
	"strings"
)

// programs returns the svmlab to time and, if one is given, the older one.
func (b *bench) programs() []string {
	if b.older == "" {
		return []string{b.svmlab}
	}
	return []string{b.svmlab, b.older}
}

// startup times the least that svmlab can do.
func (b *bench) startup() error {
	many := *b
	many.runs = 101
	for _, program := range b.programs() {
		t, err := many.median(program, "--version")
		if err != nil {
			return err
		}
		peak, err := weigh(program, "--version")
		if err != nil {
			return err
		}
		fmt.Printf("`%s --version`: %.1f ms, %.0f MB\n", program, 1000*t.seconds, peak)
	}
	return nil
}

// size shows how time and memory grow, on generated sets.
func (b *bench) size() error {
	const rbf = "kernel: {type: rbf, gamma: 0.02}\n"
	titles := []string{"Seconds | Peak MB |"}
	if b.older != "" {
		titles = append(titles, " Older seconds | Older peak MB |")
	}
	fmt.Println("| Generated problem | Data MB | " + strings.Join(titles, ""))
	fmt.Println("|---|--:|" + strings.Repeat("--:|--:|", len(titles)))
	for _, p := range []struct {
		name, kernel, set string
		bytes             float64 // 8 a dense value, 12 a sparse one
	}{
		{"linear, 100,000 × 20", "", "gaussians-100000x20-2", 8 * 100_000 * 20},
		{"linear, 1,000,000 × 20", "", "gaussians-1000000x20-2", 8 * 1_000_000 * 20},
		{"linear, 1,000,000 features, 1,000,000 non-zeros", "", "documents-20000x50", 12 * 20_000 * 50},
		{"linear, 1,000,000 features, 10,000,000 non-zeros", "", "documents-200000x50", 12 * 200_000 * 50},
		{"RBF, 200,000 × 20, `--memory 100MB`", rbf, "gaussians-200000x20-4", 8 * 200_000 * 20},
		{"RBF, 200,000 × 100, `--memory 100MB`", rbf, "gaussians-200000x100-6", 8 * 200_000 * 100},
	} {
		data, err := b.input(p.set)
		if err != nil {
			return err
		}
		row := fmt.Sprintf("| %s | %.0f |", p.name, p.bytes/1e6)
		for _, program := range b.programs() {
			t, peak, err := b.trainAndWeigh(program, data, p.kernel+looseTolerance, "--memory", "100MB")
			if err != nil {
				return err
			}
			row += fmt.Sprintf(" %.2f | %.0f |", t.seconds, peak)
		}
		fmt.Println(row)
	}
	return nil
}
