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

// Objectives of different solvers must agree this well, relatively.
const agreement = 1e-5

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

// median repeats a run up to b.runs times, stopping once twenty seconds are spent.
func (b *bench) median(program string, args ...string) (timing, error) {
	var runs []timing
	for spent := 0.0; len(runs) < b.runs && spent < 20; {
		// A sweep would resume from what the last run left.
		if err := os.RemoveAll(b.out()); err != nil {
			return timing{}, err
		}
		t, err := once(program, args...)
		if err != nil {
			return t, err
		}
		runs, spent = append(runs, t), spent+t.seconds
	}
	slices.SortFunc(runs, func(a, b timing) int { return cmp.Compare(a.seconds, b.seconds) })
	return runs[len(runs)/2], nil
}

// experiment writes a config for the data and returns the arguments that run it.
func (b *bench) experiment(data, settings string) ([]string, error) {
	path := filepath.Join(b.dir, "experiment.yaml")
	text := fmt.Sprintf("data: {file: %q}\nfigure: none\n%s\n", filepath.Base(data), settings)
	return []string{"run", path, "--out", b.out()}, os.WriteFile(path, []byte(text), 0o644)
}

// train times svmlab, which must reach the optimum.
func (b *bench) train(data, settings string) (timing, error) {
	args, err := b.experiment(data, settings)
	if err != nil {
		return timing{}, err
	}
	t, err := b.median(b.svmlab, args...)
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

// peakMegabytes returns svmlab's largest resident size, as GNU time reports it.
func (b *bench) peakMegabytes(data, settings string, flags ...string) (float64, error) {
	args, err := b.experiment(data, settings)
	if err != nil {
		return 0, err
	}
	t, err := once("time", slices.Concat([]string{"-f", "peak = %M", b.svmlab}, args, flags)...)
	if err != nil {
		return 0, err
	}
	kibibytes, err := printed(t.output, "peak")
	return kibibytes * 1024 / 1e6, err
}

// printed finds "name = number" in a program's output.
func printed(output, name string) (float64, error) {
	match := regexp.MustCompile(name + ` = ([-+.\de]+)`).FindStringSubmatch(output)
	if match == nil {
		return 0, fmt.Errorf("no %q in this output:\n%s", name, output)
	}
	return strconv.ParseFloat(match[1], 64)
}

func (b *bench) libsvm(data string, flags ...string) (timing, error) {
	t, err := b.median(b.peer("svm-train"), slices.Concat(flags, []string{"-m", "2000", data, filepath.Join(b.dir, "peer.model")})...)
	if err == nil {
		t.objective, err = printed(t.output, "obj")
	}
	return t, err
}

func (b *bench) onedal(data string, c, gamma float64) (timing, error) {
	t, err := once(b.peer("python"), "-W", "ignore", "-c", onedalScript, data, fmt.Sprint(c), fmt.Sprint(gamma), fmt.Sprint(min(b.runs, 3)))
	if err == nil {
		lines := strings.Split(strings.TrimSpace(t.output), "\n")
		_, err = fmt.Sscan(lines[len(lines)-1], &t.seconds, &t.objective)
	}
	return t, err
}

func (b *bench) out() string { return filepath.Join(b.dir, "out") }

func (b *bench) peer(program string) string { return filepath.Join(b.peers, "bin", program) }

// disagreement returns the largest relative difference from the first objective, and an error if it is too large.
func disagreement(runs ...timing) (worst float64, err error) {
	for _, t := range runs[1:] {
		worst = max(worst, math.Abs(t.objective/runs[0].objective-1))
	}
	if !(worst <= agreement) {
		err = fmt.Errorf("the objectives differ by %.1e", worst)
	}
	return worst, err
}
