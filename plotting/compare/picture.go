package compare

import (
	"cmp"
	"image"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// Picture is a calibrated picture with its lines traced. It is safe for concurrent use.
type Picture struct {
	image     *image.RGBA
	plot      *tracedPlot
	toData    geometry.Affine
	tolerance float64
}

// New calibrates img and traces its lines of the boundary's colour.
func New(img image.Image, options Options) (*Picture, error) {
	if err := checkInput(img, options); err != nil {
		return nil, err
	}
	options.Color = cmp.Or(options.Color, "black")
	shades, err := shadesOf(options.Color)
	if err != nil {
		return nil, err
	}
	p := &Picture{image: onWhite(img)}
	frames, err := candidateFrames(p.image, options)
	if err != nil {
		return nil, err
	}
	plots := make([]*tracedPlot, len(frames))
	for i, frame := range frames {
		plots[i] = readPlot(p.image, frame, shades, options)
	}
	p.plot, err = choosePlot(plots)
	if err != nil {
		return nil, err
	}
	p.toData, err = calibrate(p.plot.frame, options)
	if err != nil {
		return nil, err
	}
	if len(p.plot.strokes) == 0 {
		return nil, p.plot.noCurve(options)
	}
	p.tolerance = cmp.Or(options.Tolerance, defaultTolerance(p.plot.frame))
	return p, nil
}

// Frame returns the compared part of the picture, in pixels.
func (p *Picture) Frame() Box { return p.plot.frame }

// Tolerance returns the distance allowed, in pixels.
func (p *Picture) Tolerance() float64 { return p.tolerance }
