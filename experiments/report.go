package experiments

import (
	"cmp"
	"io"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/folder"
	"github.com/svmlab/svmlab/experiments/internal/report"
)

// reportedConfig returns a config as it ran. cfg is nil if it did not load.
func reportedConfig(cfg *config.Config, overrides []string) report.Config {
	if cfg == nil {
		return report.Config{}
	}
	shown := report.Config{Title: cfg.Title, Text: cfg.Text, Dir: cfg.Dir, Overrides: overrides}
	if len(overrides) > 0 {
		shown.Text = cfg.Effective()
	}
	return shown
}

// failedEnding pairs a failure with its entry in the report. cfg is nil if it did not load.
func failedEnding(failure Outcome, cfg *config.Config, overrides []string) ending {
	entry := report.NewEntry(report.Run{
		Name: failure.Name, Config: reportedConfig(cfg, overrides), Err: failure.Err, Skipped: failure.Skipped,
	})
	return ending{failure, entry}
}

func (d *described) forReport(name string, overrides []string, overlay []byte) report.Run {
	asked, read := d.chosen.cfg.Data, d.chosen.data
	sources := []report.Source{{Role: "Data", Name: cmp.Or(asked.File, "points in the config"), SHA256: read.Hash}}
	if asked.Test != nil {
		sources = append(sources, report.Source{Role: "Test data", Name: asked.Test.File, SHA256: read.TestHash})
	}
	return report.Run{
		Name: name, Config: reportedConfig(d.cfg, overrides), Result: d.result, Sources: sources,
		Files: d.files, Published: d.compared.Original, Ours: d.compared.Ours, Overlay: overlay,
	}
}

// writeReport writes the report of all that is in out. entries are those of the configs that were just run.
func writeReport(out string, files []config.File, entries []*report.Entry) error {
	return folder.WriteTop(out, ReportName, func(w io.Writer) error {
		for i, entry := range entries {
			if err := report.RecordFailure(out, entry, files[i].Location()); err != nil {
				return err
			}
		}
		return report.Write(w, report.WithEarlier(out, entries))
	})
}
