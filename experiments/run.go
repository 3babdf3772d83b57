package experiments

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image/png"
	"io"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/folder"
	"github.com/svmlab/svmlab/experiments/internal/model"
	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/experiments/internal/report"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/internal/atomicfile"
)

// The folders that empty options stand for.
const (
	DefaultOut       = "results/current"
	DefaultExpected  = "results/expected"
	DefaultVerifyOut = "results/verify"
)

// ReportName is the name of the report in the output folder.
const ReportName = report.FileName

// Shard is share K of N of a sweep, counted from 1. The zero value is the whole.
type Shard = sweep.Shard

// RunOptions are the options of Run.
type RunOptions struct {
	Options
	Out string   // the output folder; DefaultOut if empty
	Set []string // overrides for every config, each as "dotted.key=YAML value"
	// Shard, if set, solves only that share of each sweep and saves it for a later Run to gather.
	Shard Shard
}

var errNoSweep = errors.New("it has no sweep to share, and is left to the run without --shard")

// Run runs the experiments that paths name: config files, folders of them, or names of built-in ones.
// No paths stand for the folder configs or, without one, the built-in experiments. It writes a folder
// for each and a report of all. An experiment that ends in an error leaves its folder as it was.
//
// The outcomes are in the order of paths. They are nil if the run could not start or ctx ended.
func Run(ctx context.Context, paths []string, options RunOptions) ([]Outcome, error) {
	options.Out = cmp.Or(options.Out, DefaultOut)
	overrides, err := parseOverrides(options.Set)
	if err != nil {
		return nil, err
	}
	if shard := options.Shard; shard != (Shard{}) && (shard.K < 1 || shard.K > shard.N) {
		return nil, &InputError{File: "--shard", Message: "expected K/N with K from 1 to N, such as 2/8"}
	}
	files, err := findConfigs(paths)
	if err != nil {
		return nil, err
	}
	if err := folder.Prepare(options.Out); err != nil {
		return nil, &InputError{File: "--out", Message: err.Error()}
	}
	outcomes, entries := make([]Outcome, len(files)), make([]*report.Entry, len(files))
	err = eachExperiment(ctx, files, options.Options, func(ctx context.Context, i int, e *experiment) {
		e.end(e.run(ctx, overrides, options))
		if e.entry == nil || e.Err != nil {
			e.entry = report.NewEntry(e.forReport(options.Set))
		}
		outcomes[i], entries[i] = e.Outcome, e.entry
	})
	if err != nil {
		return nil, err
	}
	if options.Shard != (Shard{}) {
		return outcomes, nil
	}
	return outcomes, folder.WriteTop(options.Out, ReportName, func(w io.Writer) error {
		return report.Write(w, report.WithEarlier(options.Out, entries))
	})
}

func parseOverrides(assignments []string) ([]config.Override, error) {
	var overrides []config.Override
	for _, assignment := range assignments {
		key, value, ok := strings.Cut(assignment, "=")
		if key = strings.TrimSpace(key); !ok || key == "" {
			return nil, &InputError{File: "--set", Message: "expected KEY=VALUE, such as C=10, found " + config.Quote(assignment)}
		}
		override, err := config.ParseOverride(key, value)
		if err != nil {
			return nil, &InputError{File: "--set", Message: err.Error()}
		}
		overrides = append(overrides, override)
	}
	return overrides, nil
}

// run is perform with a folder: locked before the solving starts, and written once all of it has succeeded.
func (e *experiment) run(ctx context.Context, overrides []config.Override, options RunOptions) error {
	sharing := options.Shard != Shard{}
	if err := e.loadConfig(overrides); err != nil {
		return err
	}
	if sharing && e.cfg.Sweep == nil {
		return errNoSweep
	}
	if err := e.loadInputs(ctx); err != nil {
		return err
	}
	dir, err := folder.Open(options.Out, e.Name, sharing)
	if err != nil {
		return err
	}
	defer dir.Close()
	store := sweep.StoreIn(dir.Dir)
	if sharing {
		return e.solveSweep(ctx, store, options.Shard)
	}
	if err := cmp.Or(e.solve(ctx, store), ctx.Err()); err != nil {
		return err
	}
	if overlay := e.compared.Overlay; overlay != nil {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, overlay); err != nil {
			return err
		}
		e.files[published.OverlayFile] = encoded.Bytes()
	}
	e.entry = report.NewEntry(e.forReport(options.Set))
	if err := dir.Replace(e.output(), result.FileName); err != nil {
		return err
	}
	store.Prune(e.plan)
	return nil
}

// output returns every file of the experiment's folder. Beyond the baseline's, these are the model, the overlay
// and the report's entry, which hold rows of the data and the published picture.
func (e *experiment) output() map[string]func(io.Writer) error {
	files := map[string]func(io.Writer) error{report.EntryFile: e.entry.Save}
	for name, content := range e.files {
		files[name] = atomicfile.Bytes(content)
	}
	if e.Result.Solved() {
		files[model.FileName] = e.fit.Write
	}
	return files
}

func (e *experiment) forReport(overrides []string) report.Run {
	run := report.Run{
		Name: e.Name, Config: e.cfg, Overrides: overrides, Err: e.Err, Skipped: e.Skipped, Result: e.Result,
		Files: e.files, Published: e.compared.Original, Ours: e.compared.Ours,
	}
	if e.Result == nil {
		return run
	}
	data := e.solved.Data
	run.Sources = []report.Source{{Role: "Data", Name: cmp.Or(data.File, "points in the config"), SHA256: e.data.Hash}}
	if data.Test != nil {
		run.Sources = append(run.Sources, report.Source{Role: "Test data", Name: data.Test.File, SHA256: e.data.TestHash})
	}
	return run
}
