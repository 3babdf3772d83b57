package experiments

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image/png"
	"io"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/describe"
	"github.com/svmlab/svmlab/experiments/internal/folder"
	"github.com/svmlab/svmlab/experiments/internal/modelfile"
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
// It is struct{ K, N int }, and has no methods.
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
	run := func(ctx context.Context, j job, file config.File) ending { return j.run(ctx, file, overrides, options) }
	ended, err := eachExperiment(ctx, files, options.Options, run)
	if err != nil {
		return nil, err
	}
	outcomes, entries := make([]Outcome, len(files)), make([]*report.Entry, len(files))
	for i, e := range ended {
		outcomes[i], entries[i] = e.outcome, e.entry
	}
	if options.Shard != (Shard{}) {
		return outcomes, nil
	}
	return outcomes, writeReport(options.Out, files, entries)
}

// ending is how the run of one experiment ended, for the caller and for the report.
type ending struct {
	outcome Outcome
	entry   *report.Entry // nil for a shard
}

func (j job) run(ctx context.Context, file config.File, overrides []config.Override, options RunOptions) ending {
	cfg, err := loadConfig(file, overrides)
	if err != nil {
		return failedEnding(j.failure(file, nil, err), nil, options.Set)
	}
	ended, err := j.runInFolder(ctx, cfg, options)
	if err != nil {
		return failedEnding(j.failure(file, cfg, err), cfg, options.Set)
	}
	return ended
}

// runInFolder locks the experiment's folder before the solving starts, and writes it once all has succeeded.
func (j job) runInFolder(ctx context.Context, cfg *config.Config, options RunOptions) (ending, error) {
	sharing := options.Shard != Shard{}
	if sharing && cfg.Sweep == nil {
		return ending{}, errNoSweep
	}
	e, err := load(ctx, cfg)
	if err != nil {
		return ending{}, err
	}
	dir, err := folder.Open(options.Out, j.name, sharing)
	if err != nil {
		return ending{}, err
	}
	defer dir.Close()
	store := sweep.StoreIn(dir.Dir)
	if sharing {
		_, note, err := j.solveSweep(ctx, e, store, options.Shard)
		return ending{outcome: Outcome{Name: j.name, Note: note}}, err
	}
	d, err := j.perform(ctx, e, store)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return ending{}, err
	}
	overlay, err := d.overlay()
	if err != nil {
		return ending{}, err
	}
	entry := report.NewEntry(d.forReport(j.name, options.Set, overlay))
	if err := dir.Replace(d.output(entry, overlay), result.FileName); err != nil {
		return ending{}, err
	}
	store.Prune(e.plan)
	return ending{d.outcome(j.name), entry}, nil
}

// output is the last stage: it returns a writer for every file of the experiment's folder. Beyond the baseline's
// files, these hold rows of the data or the published picture.
func (d *described) output(entry *report.Entry, overlay []byte) map[string]func(io.Writer) error {
	files := map[string]func(io.Writer) error{result.FileName: d.result.WriteJSON, report.EntryFile: entry.Save}
	for name, content := range d.files {
		files[name] = atomicfile.Bytes(content)
	}
	if d.result.Solved() {
		model := modelfile.File{
			Model: d.run.Fit.Model, Layout: d.chosen.data.Train.Layout,
			DropMissing: d.chosen.cfg.Data.Missing == "drop",
		}
		files[modelfile.FileName] = model.Write
	}
	if folds := d.run.HeldOut(); folds != nil && folds.Status().Converged() {
		files[describe.HeldOutFile] = d.run.WriteHeldOut
	}
	if overlay != nil {
		files[published.OverlayFile] = atomicfile.Bytes(overlay)
	}
	return files
}

// overlay returns our boundary on the published picture as a PNG, or nil.
func (d *described) overlay() ([]byte, error) {
	if d.compared.Overlay == nil {
		return nil, nil
	}
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, d.compared.Overlay)
	return file.Bytes(), err
}
