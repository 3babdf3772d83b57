package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/experiments/internal/verify"
	"github.com/svmlab/svmlab/internal/atomicfile"
)

// Check is how one experiment compares with its baseline. It is a struct with these fields:
//
//	Name        string
//	Verdict     a string type: "ok", "FAIL", "updated", "skipped" or "ERROR"
//	Err         error, the cause of "skipped" or "ERROR"
//	Differences a slice of struct{ File, Key, Text string }, the cause of "FAIL" or "updated"
//	Notes       []string, what was let pass or left unchecked
//
// A difference has a String method, and its Key is empty if it concerns the whole file.
// The method Failed() bool reports whether the verdict is "FAIL" or "ERROR".
type Check = verify.Outcome

// Checks is a slice of Check. Its method Summary() string counts the verdicts in one line.
type Checks = verify.Outcomes

// VerifyOptions are the options of Verify.
type VerifyOptions struct {
	Options
	Expected string // the folder of baselines; DefaultExpected if empty
	Update   bool   // rewrite baselines that differ, in place of failing
	Out      string // the folder for difference pictures; DefaultVerifyOut if empty
	JUnit    string // if not empty, the file for a JUnit XML report
}

// Verify runs the experiments that paths name, as Run does but in memory, and compares each with its baseline.
//
// The checks are in the order of paths. If these name only folders, a skipped check follows for each baseline
// whose config is gone. They are nil if the run could not start or ctx ended.
func Verify(ctx context.Context, paths []string, options VerifyOptions) (Checks, error) {
	options.Expected, options.Out = cmp.Or(options.Expected, DefaultExpected), cmp.Or(options.Out, DefaultVerifyOut)
	files, err := findConfigs(paths)
	if err != nil {
		return nil, err
	}
	if err := options.prepare(); err != nil {
		return nil, err
	}
	check := func(ctx context.Context, j job, file config.File) Check { return j.verify(ctx, file, options) }
	checks, err := eachExperiment(ctx, files, options.Options, check)
	if err != nil {
		return nil, err
	}
	checks = append(checks, orphans(paths, files, options.Expected)...)
	if options.JUnit != "" {
		atomicfile.Clean(filepath.Dir(options.JUnit))
		err = atomicfile.Write(options.JUnit, func(w io.Writer) error { return verify.WriteJUnit(w, checks) })
	}
	return checks, err
}

// orphans returns a check for each baseline that has no config. Naming single configs leaves the rest out on purpose.
func orphans(paths []string, files []config.File, expected string) []Check {
	for _, path := range paths {
		if !isFolder(path) {
			return nil
		}
	}
	var checks []Check
	for _, name := range verify.Baselines(expected) {
		if ownConfig(name) == "" && !slices.ContainsFunc(files, func(f config.File) bool { return f.Name() == name }) {
			dir := filepath.Join(expected, name)
			err := fmt.Errorf("the baseline %s has no config among those checked; if its config is gone, delete it",
				dir)
			checks = append(checks, Check{Name: name, Verdict: verify.Skipped, Err: err})
		}
	}
	return checks
}

// prepare refuses unusable folders before anything is solved.
func (o VerifyOptions) prepare() error {
	expected, errExpected := filepath.Abs(o.Expected)
	out, errOut := filepath.Abs(o.Out)
	if err := errors.Join(errExpected, errOut); err != nil {
		return err
	}
	if inside, err := filepath.Rel(expected, out); err == nil && filepath.IsLocal(inside) && !o.Update {
		const among = " is among the baselines, which only --update may change; name another folder"
		return &InputError{File: "--out", Message: o.Out + among}
	}
	atomicfile.Clean(o.Expected)
	if o.Update {
		if err := atomicfile.Probe(o.Expected); err != nil {
			return &InputError{File: "--expected", Message: err.Error()}
		}
	}
	if o.JUnit != "" {
		if err := atomicfile.Probe(filepath.Dir(o.JUnit)); err != nil {
			return &InputError{File: "--junit", Message: err.Error()}
		}
	}
	return nil
}

// verify performs an experiment in memory, and compares it with its baseline.
func (j job) verify(ctx context.Context, file config.File, options VerifyOptions) Check {
	atomicfile.Clean(filepath.Join(options.Expected, j.name))
	atomicfile.Clean(filepath.Join(options.Out, j.name))
	cfg, err := loadConfig(file, nil)
	if err != nil {
		return unchecked(j.failure(file, nil, err))
	}
	check, err := j.check(ctx, cfg, options)
	if err != nil {
		return unchecked(j.failure(file, cfg, err))
	}
	return check
}

// unchecked is the check of an experiment that was skipped or ended in an error.
func unchecked(failure Outcome) Check {
	if failure.Skipped {
		return Check{Name: failure.Name, Verdict: verify.Skipped, Err: failure.Err}
	}
	return Check{Name: failure.Name, Verdict: verify.Broken, Err: failure.Err}
}

func (j job) check(ctx context.Context, cfg *config.Config, options VerifyOptions) (Check, error) {
	e, err := load(ctx, cfg)
	if err != nil {
		return Check{}, err
	}
	d, err := j.perform(ctx, e, sweep.Store{})
	if err != nil {
		return Check{}, err
	}
	dir := filepath.Join(options.Expected, j.name)
	baseline, err := verify.Load(dir)
	if err != nil {
		return Check{}, err
	}
	if len(baseline) == 0 && !options.Update {
		missing := verify.Difference{File: dir, Text: "no baseline; svmlab verify --update writes one"}
		return Check{Name: j.name, Verdict: verify.Failed, Differences: []verify.Difference{missing}}, nil
	}
	compared, err := d.compare(baseline)
	if err != nil {
		return Check{}, err
	}
	unexplained, err := j.unexplained(ctx, d, baseline, compared)
	if err != nil {
		return Check{}, err
	}
	notes := slices.Concat(compared.Notes, d.failureNotes())
	if options.Update && len(unexplained)+len(compared.Additions) > 0 {
		updated := Check{Name: j.name, Verdict: verify.Updated, Differences: compared.Changes(), Notes: notes}
		return updated, compared.Update(dir)
	}
	if len(unexplained) < len(compared.Differences) {
		notes = append(notes, "α is not unique: the baseline's differs, and is as good")
	}
	notes = append(notes, compared.Remarks()...)
	if options.Update {
		return Check{Name: j.name, Verdict: verify.Passed, Notes: notes}, nil
	}
	verdict := verify.Passed
	if len(unexplained) > 0 {
		verdict = verify.Failed
	}
	differences, err := compared.Illustrate(unexplained, filepath.Join(options.Out, j.name))
	return Check{Name: j.name, Verdict: verdict, Differences: differences, Notes: notes}, err
}

func (d *described) compare(baseline verify.Files) (*verify.Comparison, error) {
	files, err := d.baseline()
	if err != nil {
		return nil, err
	}
	return verify.Compare(d.cfg.VerifySettings(), baseline, files)
}

func (d *described) failureNotes() []string {
	const fails = "svmlab run fails on this experiment: "
	switch {
	case d.result.Published.Failed():
		return []string{fails + "it does not match what was published"}
	case d.result.Published.Undecided():
		return []string{fails + "its published picture cannot be judged"}
	case !d.result.Status.Converged():
		return []string{fmt.Sprint(fails, "its status is ", d.result.Status)}
	}
	return nil
}

// unexplained returns the differences that remain once it is allowed that α need not be unique.
func (j job) unexplained(
	ctx context.Context, d *described, baseline verify.Files, compared *verify.Comparison,
) ([]verify.Difference, error) {
	if len(compared.Differences) == 0 {
		return nil, nil
	}
	other, err := j.withBaselineAlpha(ctx, d, baseline)
	if err != nil {
		return nil, err
	}
	again := compared
	if other != nil {
		again, err = other.compare(baseline)
		if err != nil {
			return nil, err
		}
	}
	return verify.WithoutPossibleCounts(ctx, compared.Unexplained(again), baseline, d.plan, j.settings)
}

// withBaselineAlpha returns what the run would have made had it found the baseline's α.
// It returns nil if that is not another optimum.
func (j job) withBaselineAlpha(ctx context.Context, d *described, baseline verify.Files) (*described, error) {
	fit, err := verify.WithBaselineAlpha(ctx, d.run.Fit, d.run.Train, baseline, j.settings)
	if fit == nil || err != nil {
		return nil, err
	}
	moved := *d.fitted
	moved.run.Fit = fit
	return j.describe(ctx, &moved)
}
