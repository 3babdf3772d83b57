package digitise

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

const (
	regionPixels = 900_000 // a larger part of a picture is shrunk by a whole factor
	regionMargin = 10      // in pixels, so that a marker on the frame is seen whole
	octaves      = 3
)

// region is the part of a picture in which one plot is looked for, in pixels of its own.
type region struct {
	toPicture geometry.Affine // to the pixels of the working picture
	view      r2.Box          // where markers may lie
	colours   [3]plane
	edges     [octaves]edges // at full size, half size and so on
	blobs     []blob         // the most like a marker first
}

func newRegion(img *image.RGBA, view r2.Box) *region {
	shrink := max(int(math.Ceil(math.Sqrt(geometry.Area(view)/regionPixels))), 1)
	part := image.Rect(int(view.Min.X), int(view.Min.Y), int(view.Max.X)+1, int(view.Max.Y)+1)
	part = part.Inset(-regionMargin * shrink).Intersect(img.Rect)
	s := &region{toPicture: geometry.Enlargement(shrink, part.Min)}
	s.colours = colourPlanes(shrunk(img.SubImage(part), shrink))
	s.view = s.toPicture.Inverse().ApplyBox(view)
	colours := s.colours
	for octave := range s.edges {
		if octave > 0 {
			colours = [3]plane{colours[0].halved(), colours[1].halved(), colours[2].halved()}
		}
		s.edges[octave] = newEdges(colours)
	}
	s.blobs = s.findBlobs()
	return s
}

// fromOctave maps the pixels of an octave to those at full size.
func fromOctave(octave int) geometry.Affine { return geometry.Enlargement(1<<octave, image.Point{}) }

// shows reports whether a marker centred on p would be seen.
func (s *region) shows(p r2.Vec) bool { return within(s.view, p, 1.5) }

// within reports whether p lies in the box, or no further than slack outside it.
func within(b r2.Box, p r2.Vec, slack float64) bool {
	return p.X >= b.Min.X-slack && p.X <= b.Max.X+slack && p.Y >= b.Min.Y-slack && p.Y <= b.Max.Y+slack
}
