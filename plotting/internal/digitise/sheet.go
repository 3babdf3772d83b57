package digitise

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

const (
	sheetPixels = 900_000 // a larger part of a picture is shrunk by a whole factor
	sheetMargin = 10      // in pixels, so that a marker on the frame is seen whole
	octaves     = 3
)

// sheet is the part of a picture in which one plot is looked for, in pixels of its own.
type sheet struct {
	toPicture Affine // to the pixels of the working picture
	view      r2.Box // where markers may lie
	colours   [3]plane
	edges     [octaves]edges // at full size, half size and so on
	blobs     []blob         // the most like a marker first
}

func newSheet(img *image.RGBA, view r2.Box) *sheet {
	shrink := max(int(math.Ceil(math.Sqrt(area(view)/sheetPixels))), 1)
	part := image.Rect(int(view.Min.X), int(view.Min.Y), int(view.Max.X)+1, int(view.Max.Y)+1)
	part = part.Inset(-sheetMargin * shrink).Intersect(img.Rect)
	s := &sheet{toPicture: enlargement(shrink), colours: colourPlanes(shrunk(img.SubImage(part), shrink))}
	s.toPicture.Origin = r2.Add(s.toPicture.Origin, r2.Vec{X: float64(part.Min.X), Y: float64(part.Min.Y)})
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

// shows reports whether a marker centred on p would be seen.
func (s *sheet) shows(p r2.Vec) bool { return within(s.view, p, 1.5) }

// within reports whether p lies in the box, or no further than slack outside it.
func within(b r2.Box, p r2.Vec, slack float64) bool {
	return p.X >= b.Min.X-slack && p.X <= b.Max.X+slack && p.Y >= b.Min.Y-slack && p.Y <= b.Max.Y+slack
}

func area(b r2.Box) float64 { return b.Size().X * b.Size().Y }

func distance(a, b r2.Vec) float64 { return math.Sqrt(r2.Norm2(r2.Sub(a, b))) }
