package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// pictures times a verdict and a search on each published picture in $SVMLAB_DATA. A case is a folder with the
// picture, data.csv, the authors' settings in stated.yaml and, in case.json, the flags that a search needs.
func (b *bench) pictures() error {
	var cases []string
	for _, dir := range filepath.SplitList(os.Getenv("SVMLAB_DATA")) {
		found, _ := filepath.Glob(filepath.Join(dir, "*", "case.json")) // a path that is no pattern has no cases
		cases = append(cases, found...)
	}
	if cases == nil {
		fmt.Println("No folder of $SVMLAB_DATA holds published pictures, so none was timed.")
		return nil
	}
	var verdicts, searches []float64
	for _, path := range cases {
		dir := filepath.Dir(path)
		seconds, err := b.timeJudging("run", filepath.Join(dir, "stated.yaml"))
		if err != nil {
			return err
		}
		verdicts = append(verdicts, seconds)
		args, err := searchArguments(dir)
		if err != nil {
			return err
		}
		if args == nil {
			continue
		}
		seconds, err = b.timeJudging(args...)
		if err != nil {
			return err
		}
		searches = append(searches, seconds)
	}
	fmt.Println("| Whole process | Pictures | Median s | Longest s |\n|---|--:|--:|--:|")
	printSpread("Verdict, with any diagnosis: `svmlab run`", verdicts)
	printSpread("Search: `svmlab match`", searches)
	return nil
}

// searchArguments returns the command that searches a case, or nil if the case has no one answer.
func searchArguments(dir string) ([]string, error) {
	text, err := os.ReadFile(filepath.Join(dir, "case.json"))
	if err != nil {
		return nil, err
	}
	var about struct {
		Flags []string `json:"match_flags"`
	}
	if err := json.Unmarshal(text, &about); err != nil || about.Flags == nil {
		return nil, err
	}
	pictures, _ := filepath.Glob(filepath.Join(dir, "picture.*"))
	return slices.Concat([]string{"match", filepath.Join(dir, "data.csv")}, pictures, about.Flags), nil
}

// timeJudging returns the seconds of one run, which must write a result. Its verdict may be any.
func (b *bench) timeJudging(args ...string) (float64, error) {
	if err := os.RemoveAll(b.out()); err != nil {
		return 0, err
	}
	start := time.Now()
	output, err := exec.Command(b.svmlab, append(args, "--out", b.out())...).CombinedOutput()
	seconds := time.Since(start).Seconds()
	if results, _ := filepath.Glob(filepath.Join(b.out(), "*", "result.json")); results == nil {
		return 0, errors.Join(fmt.Errorf("svmlab %v wrote no result:\n%s", args, output), err)
	}
	return seconds, nil
}

func printSpread(name string, seconds []float64) {
	if seconds == nil {
		return
	}
	slices.Sort(seconds)
	last := len(seconds) - 1
	median := (seconds[last/2] + seconds[(last+1)/2]) / 2
	fmt.Printf("| %s | %d | %.2f | %.1f |\n", name, len(seconds), median, seconds[last])
}
