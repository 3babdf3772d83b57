package experiments

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/folder"
	"github.com/svmlab/svmlab/experiments/internal/match"
	"github.com/svmlab/svmlab/experiments/internal/published"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/internal/atomicfile"
	"github.com/svmlab/svmlab/solver"
)

// matchName is the name of the experiment that Match writes.
const matchName = "match"

// MatchOptions are the options of Match.
type MatchOptions struct {
	Options
	Out   string   // the output folder; DefaultOut if empty
	Panel int      // which plot of the picture, from 1 in reading order; 0 if only one shows the data
	Set   []string // what is known, each as "dotted.key=YAML value"
}

// Matched is what Match found.
type Matched struct {
	// Reproduces reports whether the config's boundary is the drawn one. If not, the config is the nearest.
	Reproduces bool
	// Summary says what fits and how closely, in a few sentences. The first is the verdict.
	Summary []string
	// Config is the path of the config, and Overlay that of its boundary drawn over the picture.
	// Overlay is empty if the data was not found in the picture.
	Config, Overlay string
	// Outcome is the run of the config.
	Outcome Outcome
}

// Match finds the settings behind a picture of a boundary, given the data file that it was drawn from.
// It writes the simplest that fit, or else the nearest, to match.yaml in the output folder, and runs that config.
func Match(ctx context.Context, dataFile, picture string, options MatchOptions) (*Matched, error) {
	options.Out = cmp.Or(options.Out, DefaultOut)
	m, err := newMatcher(dataFile, picture, options)
	if err != nil {
		return nil, err
	}
	if err := folder.Prepare(options.Out); err != nil {
		return nil, &InputError{File: "--out", Message: err.Error()}
	}
	found, err := m.find(ctx)
	if err != nil {
		return nil, m.inConfigWords(err)
	}
	return m.write(ctx, found)
}

// finding is a way to read the data, and the settings that suit it.
type finding struct {
	*reading
	answer *match.Answer // nil if the picture does not show the data
}

func (f finding) fits() bool { return f.answer != nil && f.answer.Fits }

// find searches the data as Init would read it. If it has no labels to read, as when they are all the same,
// it may still be that of a one-class outline.
func (m *matcher) find(ctx context.Context) (finding, error) {
	first, err := m.proposedReading(ctx)
	if err == nil {
		return m.searchReadings(ctx, first)
	}
	if m.given.Has("model") {
		return finding{}, err
	}
	if outline, again := m.proposedReading(ctx, config.Set("model", solver.OneClass)); again == nil {
		if found, again := m.search(ctx, outline); again == nil && found.fits() {
			return found, nil
		}
	}
	return finding{}, cmp.Or(ctx.Err(), err)
}

// searchReadings searches one reading after another, until one explains the picture.
// Failing that it returns the first in which there was anything to search.
func (m *matcher) searchReadings(ctx context.Context, proposed *reading) (finding, error) {
	best := finding{reading: proposed}
	var unfit error
	for r := range m.readings(ctx, proposed) {
		found, err := m.search(ctx, r)
		switch {
		case errors.Is(err, match.ErrNoModel):
			unfit = err
		case err != nil:
			return finding{}, err
		case found.answer == nil:
		case found.answer.Flaw != "":
			return found, nil
		// Each further reading is another chance of a coincidence, so one that displaces classes needs round values.
		case found.fits() && (found.answer.Round || best.answer == nil || best.train().Class == nil):
			return found, nil
		case best.answer == nil && r.train().Len() > match.ManyRows:
			return found, nil
		case best.answer == nil:
			best = found
		}
	}
	if best.answer == nil && unfit != nil {
		return finding{}, m.whyUnfit(ctx, proposed, unfit)
	}
	return best, ctx.Err()
}

func (m *matcher) search(ctx context.Context, r *reading) (finding, error) {
	picture := r.claims.Picture()
	if picture.Plot == nil {
		return finding{reading: r}, nil
	}
	settings, before := m.job.settings, m.tried
	answer, err := match.Search(ctx, match.Problem{
		Plot: picture.Plot, Train: picture.Train, Spec: r.spec, Known: m.known, Settings: settings,
		Progress: func(tried int) { m.job.progress(Progress{Tried: before + tried}) },
	})
	if answer != nil {
		m.tried += answer.Tried
	}
	return finding{r, answer}, err
}

// whyUnfit returns the solver's own complaint, if it has one, about a reading on which no model could be fitted.
func (m *matcher) whyUnfit(ctx context.Context, r *reading, unfit error) error {
	spec := r.spec
	spec.MaxIterations = 1
	if _, err := spec.Fit(ctx, r.train(), m.job.settings); err != nil {
		return err
	}
	return &InputError{File: m.dataFile, Message: unfit.Error()}
}

// write saves the config and runs it. Whether it reproduces the picture is the verdict of that run.
func (m *matcher) write(ctx context.Context, found finding) (*Matched, error) {
	cfg := found.cfg
	if found.answer != nil {
		adopted, err := cfg.Adopt(found.answer.Spec)
		if err != nil {
			return nil, err
		}
		cfg = adopted
	}
	text, out := m.configText(cfg, found), m.options.Out
	if err := folder.WriteTop(out, matchName+".yaml", atomicfile.Bytes([]byte(text))); err != nil {
		return nil, err
	}
	path := filepath.Join(out, matchName+".yaml")
	outcomes, err := Run(ctx, []string{path}, RunOptions{Options: m.options.Options, Out: out})
	if err != nil {
		return nil, err
	}
	if outcomes[0].Err != nil {
		return nil, outcomes[0].Err
	}
	claim := outcomes[0].Result.Published.Image
	matched := &Matched{Reproduces: found.fits() && claim.Verdict == result.Match, Config: path, Outcome: outcomes[0]}
	matched.Summary = m.summary(found, claim)
	if found.answer != nil {
		matched.Overlay = filepath.Join(out, matchName, published.OverlayFile)
	}
	return matched, nil
}

// diagnose names the cause of a mismatch with the picture, if one is known that fits.
func (j job) diagnose(ctx context.Context, s setting, detail *result.Published) error {
	picture := s.claims.Picture()
	if picture == nil || picture.Plot == nil || detail.Image.Verdict != result.Mismatch {
		return nil
	}
	problem := match.Problem{Plot: picture.Plot, Train: picture.Train, Spec: s.spec, Settings: j.settings}
	cause, err := match.Diagnose(ctx, problem, published.Confusions(s.spec, s.cfg.Kernel.Width()))
	if cause != nil {
		detail.Image.Diagnosis = config.Spell(*cause)
	}
	return err
}
