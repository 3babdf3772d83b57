package compare

import (
	"fmt"
	"image"

	"github.com/svmlab/svmlab/plotting/internal/digitise"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// maxFrames bounds how many candidates are traced.
const maxFrames = 8

var errNoFrameFound = fmt.Errorf("%w was found: neither a box, nor left and bottom axes, nor a shaded panel", ErrFrame)

// candidateFrames returns what may be the plot frame, largest first.
func candidateFrames(img *image.RGBA, options Options) ([]Box, error) {
	whole := Box{Left: -0.5, Right: float64(img.Rect.Dx()) - 0.5, Bottom: float64(img.Rect.Dy()) - 0.5, Top: -0.5}
	if options.Frame != (Box{}) {
		given, room := options.Frame.rect(), geometry.Grow(whole.rect(), 1)
		if !room.Contains(given.Min) || !room.Contains(given.Max) || min(given.Size().X, given.Size().Y) < minSide {
			return nil, fmt.Errorf("%w at %v: it must lie within the picture's %d × %d pixels and be %d or more a side",
				ErrFrame, options.Frame, img.Rect.Dx(), img.Rect.Dy(), minSide)
		}
		return []Box{boxOf(given)}, nil
	}
	if options.Anchors != nil {
		return []Box{whole}, nil
	}
	var frames []Box
	for _, b := range digitise.Prepare(img).Boxes() {
		frames = append(frames, boxOf(b))
	}
	if len(frames) == 0 {
		return nil, errNoFrameFound
	}
	return frames[:min(len(frames), maxFrames)], nil
}
