// Package published checks a result against the numbers and the picture of a publication.
package published

import (
	"context"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/plotting/compare"
	"github.com/svmlab/svmlab/solver/learn"
)

// OverlayFile is the name of the overlay in an experiment's folder. It contains the published
// picture, which is usually someone else's, so it must never enter a baseline.
const OverlayFile = "overlay.png"

// Claims is the published section of a config, checked and with its picture read.
// It is safe for concurrent use. A nil Claims claims nothing.
type Claims struct {
	cfg         *config.Config
	original    image.Image
	picture     *compare.Picture
	pictureHash string
}

// Load prepares the claims of cfg, so that a bad key or picture is reported before anything is solved.
// It returns nil if there are none. An external picture that is absent is a *dataset.AbsentError.
func Load(cfg *config.Config) (*Claims, error) {
	section := cfg.Published
	if section == nil || len(section.Values) == 0 && section.Image == nil {
		return nil, nil
	}
	for _, key := range slices.Sorted(maps.Keys(section.Values)) {
		if err := validateClaim(key, section.Values[key].Value); err != nil {
			return nil, cfg.Errorf("published.values."+key, "%v", err)
		}
	}
	c := &Claims{cfg: cfg}
	if section.Image == nil {
		return c, nil
	}
	return c, c.loadPicture()
}

// Outcome is the verdict on all claims, with the pictures that show it.
type Outcome struct {
	Detail *result.Published // nil when nothing is claimed
	// The published picture; our boundary and points alone, at the same size and scale; and the
	// one over the other. They are nil without a published picture or without a model.
	Original, Ours, Overlay image.Image
}

// Check judges every claim against res, and against m, which was fitted to train.
// m is not used if res has no solution.
func (c *Claims) Check(ctx context.Context, res *result.Result, train *dataset.Set, m *learn.Model) (Outcome, error) {
	if c == nil {
		return Outcome{}, nil
	}
	section := c.cfg.Published
	detail := &result.Published{Verdict: result.Match, Source: section.Source}
	for _, key := range slices.Sorted(maps.Keys(section.Values)) {
		claim := checkValue(key, section, res)
		if detail.Values = append(detail.Values, claim); claim.Verdict == result.Mismatch {
			detail.Verdict = result.Mismatch
		}
	}
	outcome := Outcome{Detail: detail}
	if !c.HasPicture() {
		return outcome, nil
	}
	measured := &compare.Measurement{Pixels: math.Inf(1), Reason: noModel}
	if res.Solved() {
		var err error
		if measured, err = c.measure(ctx, m); err != nil {
			return Outcome{}, err
		}
		points := pointsOf(train)
		outcome.Original, outcome.Ours, outcome.Overlay = c.original, measured.Drawing(points), measured.Overlay(points)
	}
	if detail.Image = c.describe(measured); !measured.Match {
		detail.Verdict = result.Mismatch
	}
	return outcome, nil
}

const noModel = "there is no model, as the classes are not separable"

// finding records an outcome, with the config's reason if it is a mismatch that was expected.
func finding(match bool, note, knownMismatch string) result.Finding {
	if !match {
		return result.Finding{Verdict: result.Mismatch, Note: note, KnownMismatch: knownMismatch}
	}
	if knownMismatch != "" {
		note = "it matches, although the config records a known mismatch"
	}
	return result.Finding{Verdict: result.Match, Note: note}
}
