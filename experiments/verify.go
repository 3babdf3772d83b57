package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"

	"github.com/svmlab/svmlab/experiments/internal/figure"
	"github.com/svmlab/svmlab/experiments/internal/result"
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
	checks := make(Checks, len(files))
	err = eachExperiment(ctx, files, options.Options, func(ctx context.Context, i int, e *experiment) {
		e.perform(ctx)
		checks[i] = e.check(ctx, options)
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

// check compares a performed experiment with its baseline.
func (e *experiment) check(ctx context.Context, options VerifyOptions) Check {
	check := Check{Name: e.Name, Verdict: verify.Skipped, Err: e.Err}
	if check.Err == nil {
		check.Err = e.judge(ctx, options, &check)
	}
	if check.Err != nil && !e.Skipped {
		check.Verdict = verify.Broken
	}
	return check
}

func (e *experiment) judge(ctx context.Context, options VerifyOptions, check *Check) error {
	dir := filepath.Join(options.Expected, e.Name)
	baseline, err := verify.Load(dir)
	if err != nil {
		return err
	}
	if len(baseline) == 0 && !options.Update {
		check.Verdict = verify.Failed
		check.Differences = []verify.Difference{{File: dir, Text: "no baseline; svmlab verify --update writes one"}}
		return nil
	}
	compared, err := verify.Compare(e.cfg, baseline, e.files)
	if err != nil {
		return err
	}
	unexplained, err := e.unexplained(ctx, baseline, compared)
	if err != nil {
		return err
	}
	check.Verdict, check.Notes = verify.Passed, compared.Notes
	if e.Failed() {
		check.Notes = append(check.Notes, "svmlab run fails on this experiment: "+e.failure())
	}
	if options.Update && len(unexplained)+len(compared.Additions) > 0 {
		check.Verdict, check.Differences = verify.Updated, compared.Changes()
		return compared.Update(dir)
	}
	if len(unexplained) < len(compared.Differences) {
		check.Notes = append(check.Notes, "α is not unique: the baseline's differs, and is as good")
	}
	for _, addition := range compared.Additions {
		check.Notes = append(check.Notes, addition.String())
	}
	if options.Update {
		return nil
	}
	if len(unexplained) > 0 {
		check.Verdict = verify.Failed
	}
	check.Differences, err = compared.Illustrate(unexplained, filepath.Join(options.Out, e.Name))
	return err
}

func (e *experiment) failure() string {
	if e.Result.Published.Failed() {
		return "it does not match what was published"
	}
	return fmt.Sprint("its status is ", e.Result.Status)
}

// unexplained returns the differences that remain once it is allowed that α need not be unique.
func (e *experiment) unexplained(ctx context.Context, baseline verify.Files, compared *verify.Comparison) ([]verify.Difference, error) {
	if len(compared.Differences) == 0 {
		return nil, nil
	}
	files, err := e.withBaselineAlpha(ctx, baseline)
	if err != nil {
		return nil, err
	}
	other := compared
	if files != nil {
		if other, err = verify.Compare(e.cfg, baseline, files); err != nil {
			return nil, err
		}
	}
	return verify.WithoutPossibleCounts(ctx, compared.Unexplained(other), baseline, e.plan, e.settings)
}

// withBaselineAlpha returns the files that the run would have made had it found the baseline's α,
// or nil if that is not another optimum.
func (e *experiment) withBaselineAlpha(ctx context.Context, baseline verify.Files) (verify.Files, error) {
	fit, err := verify.WithBaselineAlpha(ctx, e.solved, e.fit, e.data.Train, baseline)
	if fit == nil || err != nil {
		return nil, err
	}
	moved, err := result.New(ctx, fit, e.data.Train, nil)
	if err != nil {
		return nil, err
	}
	r := *e.Result
	r.C, r.Solution, r.Pairs, r.SupportVectorsPerClass = moved.C, moved.Solution, moved.Pairs, moved.SupportVectorsPerClass
	compared, err := e.claims.Check(ctx, &r, e.data.Train, fit.Model)
	if err != nil {
		return nil, err
	}
	r.Published = compared.Detail
	drawn, err := figure.Draw(ctx, e.subject(e.solved), fit)
	if err != nil {
		return nil, err
	}
	files := maps.Clone(e.files)
	maps.Copy(files, drawn.Files)
	files[result.FileName], err = r.JSON()
	return files, err
}
