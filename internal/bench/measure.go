package main

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

//go:embed time_onedal.py
var onedalScript string

const (
	// Objectives of different solvers must agree this well, relatively.
	agreement = 1e-5
	// A run is not repeated once it has taken so many seconds in all.
	patience = 4
)

// timing is one program's run.
type timing struct {
	seconds   float64
	objective float64
	output    string
}

// once runs a program as a whole process.
func once(program string, args ...string) (timing, error) {
	start := time.Now()
	output, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		return timing{}, fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, output)
	}
	return timing{seconds: time.Since(start).Seconds(), output: string(output)}, nil
}

// median repeats a run up to b.runs times, or until the patience is spent.
func (b *bench) median(program string, args ...string) (timing, error) {
	var runs []timing
	for spent := 0.0; len(runs) < b.runs && spent < patience; {
		// A sweep would resume from what the last run left.
		if err := os.RemoveAll(b.out()); err != nil {
			return timing{}, err
		}
		t, err := once(program, args...)
		if err != nil {
			return t, err
		}
		runs = append(runs, t)
		spent += t.seconds
	}
	slices.SortFunc(runs, func(a, b timing) int { return cmp.Compare(a.seconds, b.seconds) })
	middle := runs[len(runs)/2]
	middle.seconds = (middle.seconds + runs[(len(runs)-1)/2].seconds) / 2
	return middle, nil
}

// experiment writes a config for the data and returns the arguments that run it.
func (b *bench) experiment(data, settings string) ([]string, error) {
	path := filepath.Join(b.dir, "experiment.yaml")
	text := fmt.Sprintf("data: {file: %q}\nfigure: none\n%s\n", filepath.Base(data), settings)
	return []string{"run", path, "--out", b.out()}, os.WriteFile(path, []byte(text), 0o644)
}

// train times an svmlab, which must reach the optimum. With many classes the objective is the sum over machines.
func (b *bench) train(svmlab, data, settings string) (timing, error) {
	args, err := b.experiment(data, settings)
	if err != nil {
		return timing{}, err
	}
	t, err := b.median(svmlab, args...)
	if err != nil {
		return t, err
	}
	text, err := os.ReadFile(filepath.Join(b.out(), "experiment", "result.json"))
	if err != nil {
		return t, err
	}
	var result struct{ Objective float64 }
	err = json.Unmarshal(text, &result)
	t.objective = result.Objective
	return t, err
}

// trainAndWeigh is train, and one more run for the largest resident size in megabytes, as GNU time reports it.
func (b *bench) trainAndWeigh(svmlab, data, settings string, flags ...string) (t timing, peak float64, err error) {
	t, err = b.train(svmlab, data, settings)
	if err != nil {
		return t, 0, err
	}
	args, err := b.experiment(data, settings)
	if err != nil {
		return t, 0, err
	}
	peak, err = weigh(svmlab, append(args, flags...)...)
	return t, peak, err
}

func weigh(program string, args ...string) (megabytes float64, err error) {
	t, err := once("time", slices.Concat([]string{"-f", "peak = %M", program}, args)...)
	if err != nil {
		return 0, err
	}
	kibibytes, err := printed(t.output, "peak")
	return kibibytes * 1024 / 1e6, err
}

// printed returns the sum of every "name = number" in a program's output.
func printed(output, name string) (sum float64, err error) {
	matches := regexp.MustCompile(name+` = ([-+.\de]+)`).FindAllStringSubmatch(output, -1)
	if matches == nil {
		return 0, fmt.Errorf("no %q in this output:\n%s", name, output)
	}
	for _, match := range matches {
		value, err := strconv.ParseFloat(match[1], 64)
		if err != nil {
			return 0, err
		}
		sum += value
	}
	return sum, nil
}

func (b *bench) libsvm(data string, flags ...string) (timing, error) {
	args := slices.Concat(flags, []string{"-m", "2000", data, filepath.Join(b.dir, "peer.model")})
	t, err := b.median(b.peer("svm-train"), args...)
	if err == nil {
		t.objective, err = printed(t.output, "obj")
	}
	return t, err
}

func (b *bench) onedal(data string, settings []string) (timing, error) {
	script := []string{"-W", "ignore", "-c", onedalScript, data}
	args := slices.Concat(script, settings, fields("%d %d", b.runs, patience))
	t, err := once(b.peer("python"), args...)
	if err == nil {
		lines := strings.Split(strings.TrimSpace(t.output), "\n")
		_, err = fmt.Sscan(lines[len(lines)-1], &t.seconds, &t.objective)
	}
	return t, err
}

func (b *bench) out() string { return filepath.Join(b.dir, "out") }

func (b *bench) peer(program string) string { return filepath.Join(b.peers, "bin", program) }

// disagreement returns the largest relative difference from the first objective.
func disagreement(runs ...timing) (worst float64) {
	for _, t := range runs[1:] {
		worst = max(worst, math.Abs(t.objective/runs[0].objective-1))
	}
	return worst
}

func checkAgreement(disagreement float64) error {
	if !(disagreement <= agreement) {
		return fmt.Errorf("the objectives differ by %.1e", disagreement)
	}
	return nil
}
