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

// Check is how one experiment compares with its baseline. It has the fields Name; Verdict, which is
// "ok", "FAIL", "updated", "skipped" or "ERROR"; Err, the cause of the last two; Differences and Notes.
type Check = verify.Outcome

// Checks is a list of Check. Its method Summary counts the verdicts in one line.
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
// The checks are in the order of paths. They are nil if the run could not start or ctx ended.
func Verify(ctx context.Context, paths []string, options VerifyOptions) (Checks, error) {
	options.Expected, options.Out = cmp.Or(options.Expected, DefaultExpected), cmp.Or(options.Out, DefaultVerifyOut)
	files, err := findConfigs(paths)
	if err != nil {
		return nil, err
	}
	if err := options.prepare(); err != nil {
		return nil, err
	}
	checks, err := eachExperiment(ctx, files, options.Options, func(ctx context.Context, j job, file config.File) Check {
		return j.verify(ctx, file, options)
	})
	if err != nil {
		return nil, err
	}
	if options.JUnit != "" {
		err = atomicfile.Write(options.JUnit, func(w io.Writer) error { return verify.WriteJUnit(w, checks) })
	}
	return checks, err
}

// prepare refuses unusable folders before anything is solved.
func (o VerifyOptions) prepare() error {
	expected, errExpected := filepath.Abs(o.Expected)
	out, errOut := filepath.Abs(o.Out)
	if err := errors.Join(errExpected, errOut); err != nil {
		return err
	}
	if inside, err := filepath.Rel(expected, out); err == nil && filepath.IsLocal(inside) && !o.Update {
		return &InputError{File: "--out", Message: o.Out + " is among the baselines, which only --update may change; name another folder"}
	}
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
	cfg, err := loadConfig(file, nil)
	if err == nil {
		var check Check
		if check, err = j.check(ctx, cfg, options); err == nil {
			return check
		}
	}
	failure := j.failure(cfg, err)
	if failure.Skipped {
		return Check{Name: j.name, Verdict: verify.Skipped, Err: failure.Err}
	}
	return Check{Name: j.name, Verdict: verify.Broken, Err: failure.Err}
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
	for _, addition := range compared.Additions {
		notes = append(notes, addition.String())
	}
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
	return verify.Compare(d.cfg, baseline, files)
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
		if again, err = other.compare(baseline); err != nil {
			return nil, err
		}
	}
	return verify.WithoutPossibleCounts(ctx, compared.Unexplained(again), baseline, d.plan, j.settings)
}

// withBaselineAlpha returns what the run would have made had it found the baseline's α.
// It returns nil if that is not another optimum.
func (j job) withBaselineAlpha(ctx context.Context, d *described, baseline verify.Files) (*described, error) {
	fit, err := verify.WithBaselineAlpha(ctx, d.run.Fit, d.run.Train, baseline)
	if fit == nil || err != nil {
		return nil, err
	}
	moved := *d.fitted
	moved.run.Fit = fit
	return j.describe(ctx, &moved)
}
