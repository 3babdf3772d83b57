// Package published checks a result against the numbers and the picture of a publication.
package published

import (
	"context"
	"image"
	"maps"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/solver/learn"
)

// OverlayFile is the name of the overlay in an experiment's folder. It contains the published
// picture, which is usually someone else's, so it must never enter a baseline.
const OverlayFile = "overlay.png"

// Claims is a Spec that has been checked, with its picture read.
// It is safe for concurrent use. A nil Claims claims nothing.
type Claims struct {
	spec    Spec
	picture *Picture
}

// Load prepares the claims, so that a bad key or picture is reported before anything is solved. It returns nil if
// there are none. contents is the picture's file, if there is one, and the rows are those that it may show.
// test may be nil.
func Load(spec Spec, contents []byte, train, test *learn.Data) (*Claims, error) {
	if len(spec.Values) == 0 && spec.Image == nil {
		return nil, nil
	}
	for _, key := range slices.Sorted(maps.Keys(spec.Values)) {
		if err := validateClaim(key, spec.Values[key]); err != nil {
			return nil, fault.Of(valuesField.Sub(key), "%v", err)
		}
	}
	c := &Claims{spec: spec}
	if spec.Image == nil {
		return c, nil
	}
	var err error
	c.picture, err = readPicture(spec, contents, train, test)
	return c, err
}

// Picture returns the picture among the claims, or nil.
func (c *Claims) Picture() *Picture {
	if c == nil {
		return nil
	}
	return c.picture
}

// Outcome is the verdict on all claims, with the pictures that show it.
type Outcome struct {
	Detail *result.Published // nil when nothing is claimed
	// The published picture; our boundary and points alone, at the same size and scale; and the one over the other,
	// with a key. They are nil without a model, or without a plot that shows the data.
	Original, Ours, Overlay image.Image
}

// Check judges every claim against res, and against the model that res describes.
func (c *Claims) Check(ctx context.Context, res *result.Result, model Model) (Outcome, error) {
	if c == nil {
		return Outcome{}, nil
	}
	values, err := c.checkValues(ctx, res, model)
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Detail: &result.Published{Source: c.spec.Source, Values: values}}
	detail := outcome.Detail
	var verdicts []result.Verdict
	for _, claim := range values {
		verdicts = append(verdicts, claim.Verdict)
	}
	if c.picture != nil {
		claim, judgement, err := c.picture.Judge(ctx, model)
		if err != nil {
			return Outcome{}, err
		}
		detail.Image = claim
		verdicts = append(verdicts, claim.Verdict)
		if judgement != nil {
			outcome.Original = c.picture.Plot.Image()
			outcome.Ours, outcome.Overlay = judgement.Drawing(), judgement.Overlay()
		}
	}
	switch {
	case slices.Contains(verdicts, result.Mismatch):
		detail.Verdict = result.Mismatch
	case slices.Contains(verdicts, result.Undecided):
		detail.Verdict = result.Undecided
	default:
		detail.Verdict = result.Match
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
