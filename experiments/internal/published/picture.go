package published

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"path/filepath"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/plotting/compare"
	"github.com/svmlab/svmlab/solver/learn"
)

const (
	imageKey        = "published.image"
	maxPictureBytes = 256 << 20
)

// HasPicture reports whether a picture is among the claims.
func (c *Claims) HasPicture() bool { return c != nil && c.picture != nil }

// PictureHash identifies the contents of the picture's file. It is empty without a picture.
func (c *Claims) PictureHash() string {
	if c == nil {
		return ""
	}
	return c.pictureHash
}

// Measure compares the boundary of m with the picture alone, which c must have, and draws nothing.
func (c *Claims) Measure(ctx context.Context, m *learn.Model) (*result.PictureClaim, error) {
	measured, err := c.measure(ctx, m)
	if err != nil {
		return nil, err
	}
	return c.describe(measured), nil
}

func (c *Claims) loadPicture() error {
	section := c.cfg.Published.Image
	contents, err := dataset.ReadFile(c.cfg.Source("Published.Image.File", section.Source), maxPictureBytes)
	if err != nil {
		return err
	}
	c.pictureHash = fmt.Sprintf("%x", sha256.Sum256(contents))
	if c.original, err = compare.Decode(contents); err != nil {
		return c.cfg.Errorf(imageKey+".file", "%s: %v", section.File, err)
	}
	if c.picture, err = compare.New(c.original, optionsOf(section)); err != nil {
		key, advice := remedy(err, section)
		return c.cfg.Errorf(imageKey+key, "%s: %v%s", section.File, err, advice)
	}
	return nil
}

// remedy returns the key that is to blame for an error of compare.New, and what to set.
func remedy(err error, section *config.PublishedImage) (key, advice string) {
	switch {
	case errors.Is(err, compare.ErrFrame) && section.Frame != nil:
		return ".frame", ""
	case errors.Is(err, compare.ErrFrame):
		return ".axes", ". Set frame: [left, right, bottom, top] in pixels, or replace axes by calibration: [[column, row, x1, x2], ...]"
	case errors.Is(err, compare.ErrCalibration) && section.Axes != nil:
		return ".axes", ""
	case errors.Is(err, compare.ErrCalibration):
		return ".calibration", ""
	case errors.Is(err, compare.ErrNoCurve) && !section.Dashed:
		return ".color", ". Set color to that of the published boundary, and dashed: true if it is dashed"
	case errors.Is(err, compare.ErrNoCurve):
		return ".color", ". Set color to that of the published boundary"
	default:
		return ".color", ""
	}
}

func optionsOf(section *config.PublishedImage) compare.Options {
	options := compare.Options{
		Axes: boxOf(section.Axes), Frame: boxOf(section.Frame),
		Color: section.Color, Dashed: section.Dashed, Tolerance: section.Tolerance,
	}
	for _, v := range section.Calibration {
		options.Anchors = append(options.Anchors, compare.Anchor{Pixel: r2.Vec{X: v[0], Y: v[1]}, Data: r2.Vec{X: v[2], Y: v[3]}})
	}
	for _, v := range section.Ignore {
		options.Ignore = append(options.Ignore, boxOf(v))
	}
	return options
}

func boxOf(v []float64) compare.Box {
	if v == nil {
		return compare.Box{}
	}
	return compare.Box{Left: v[0], Right: v[1], Bottom: v[2], Top: v[3]}
}

func (c *Claims) measure(ctx context.Context, m *learn.Model) (*compare.Measurement, error) {
	if m.Inputs != 2 || len(m.Classes) != 2 {
		return nil, c.cfg.Errorf(imageKey, "a picture can be compared for two features and two classes, and the data has %d and %d: "+
			"choose them with data.features and data.labels", m.Inputs, len(m.Classes))
	}
	return c.picture.Measure(func(points *mat.Dense) ([]float64, error) {
		return m.Decide(ctx, points)
	})
}

func (c *Claims) describe(measured *compare.Measurement) *result.PictureClaim {
	section, frame := c.cfg.Published.Image, c.picture.Frame()
	claim := &result.PictureClaim{
		File:            filepath.Base(section.File), // a result holds no paths
		Finding:         finding(measured.Match, measured.Reason, section.KnownMismatch),
		TolerancePixels: c.picture.Tolerance(),
		Frame:           [4]float64{frame.Left, frame.Right, frame.Bottom, frame.Top},
	}
	if !math.IsInf(measured.Pixels, 0) {
		claim.DistancePixels, claim.DistanceData = &measured.Pixels, &measured.Distance
	}
	if line := measured.Line; line != nil && line.Vertical {
		claim.VerticalAt = &line.Intercept
	} else if line != nil {
		claim.Slope, claim.Intercept = &line.Slope, &line.Intercept
	}
	return claim
}

func pointsOf(set *dataset.Set) (points compare.Points) {
	for row, class := range set.Class {
		if p := (r2.Vec{X: set.X.At(row, 0), Y: set.X.At(row, 1)}); class == 0 {
			points.Negative = append(points.Negative, p)
		} else {
			points.Positive = append(points.Positive, p)
		}
	}
	return points
}
