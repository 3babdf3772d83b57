package digitise

import (
	"cmp"
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// Boxes returns all that may be a plot's frame, the largest first: a drawn box, a left and a bottom axis,
// or a shaded panel. Windows, legends and colour bars are among them.
func (p *Picture) Boxes() []r2.Box { return p.inOriginal(findBoxes(p.Image)) }

// Frames returns the frames of the picture's plots, in reading order.
func (p *Picture) Frames() []r2.Box { return p.inOriginal(plotFrames(p.Image, findBoxes(p.Image))) }

func (p *Picture) inOriginal(boxes []r2.Box) []r2.Box {
	for i, box := range boxes {
		boxes[i] = p.ToOriginal().ApplyBox(box)
	}
	return boxes
}

// plotFrames picks the plots from among boxes, which are sorted from the largest, and puts them in reading order.
func plotFrames(img *image.RGBA, boxes []r2.Box) (frames []r2.Box) {
	luma := newLumaPlane(img)
	boxes = slices.DeleteFunc(slices.Clone(boxes), func(b r2.Box) bool {
		return b.Size().Y > 4*b.Size().X || b.Size().X > 8*b.Size().Y // a colour bar, or a window's title
	})
	for i, box := range boxes {
		isLegend := slices.ContainsFunc(frames, func(frame r2.Box) bool { return frame.Contains(box.Center()) })
		if !isLegend && !luma.isWindow(box, boxes[i+1:]) {
			frames = append(frames, box)
		}
	}
	if len(frames) > 0 {
		largest := geometry.Area(frames[0])
		frames = slices.DeleteFunc(frames, func(frame r2.Box) bool { return geometry.Area(frame) < 0.15*largest })
	}
	sortForReading(frames)
	return frames
}

// isWindow reports whether a box is a window or a page around plots, given the smaller boxes.
func (p lumaPlane) isWindow(box r2.Box, smaller []r2.Box) bool {
	var filled float64
	for _, inner := range smaller {
		if !within(box, inner.Min, 2) || !within(box, inner.Max, 2) {
			continue
		}
		if geometry.Area(inner) > 0.08*geometry.Area(box) && p.labelled(inner) && !p.labelled(box) {
			return true
		}
		if within(box, inner.Min, -3) && within(box, inner.Max, -3) {
			filled += geometry.Area(inner)
		}
	}
	return filled > 0.3*geometry.Area(box)
}

// sortForReading sorts boxes by rows from the top, and each row from the left.
func sortForReading(boxes []r2.Box) {
	slices.SortFunc(boxes, func(a, b r2.Box) int { return cmp.Compare(a.Min.Y, b.Min.Y) })
	for len(boxes) > 0 {
		n := 1
		for n < len(boxes) && boxes[n].Min.Y < boxes[0].Center().Y {
			n++
		}
		slices.SortFunc(boxes[:n], func(a, b r2.Box) int { return cmp.Compare(a.Min.X, b.Min.X) })
		boxes = boxes[n:]
	}
}

// roomsBeside returns the strips of a picture, around its frames, that could hold another like the first.
func roomsBeside(frames []r2.Box, whole r2.Box) []r2.Box {
	used := frames[0]
	for _, frame := range frames {
		used = used.Union(frame)
	}
	rooms := []r2.Box{
		r2.NewBox(whole.Min.X, whole.Min.Y, whole.Max.X, used.Min.Y),
		r2.NewBox(whole.Min.X, used.Max.Y, whole.Max.X, whole.Max.Y),
		r2.NewBox(whole.Min.X, used.Min.Y-regionMargin, used.Min.X, used.Max.Y+regionMargin),
		r2.NewBox(used.Max.X, used.Min.Y-regionMargin, whole.Max.X, used.Max.Y+regionMargin),
	}
	return slices.DeleteFunc(rooms, func(room r2.Box) bool {
		return room.Size().X < frames[0].Size().X || room.Size().Y < frames[0].Size().Y
	})
}

// shareOf returns the part of a view that is nearer to one plot's markers than to those of the plots beside it.
func shareOf(view, own r2.Box, all []r2.Box) r2.Box {
	for _, other := range all {
		if other == own {
			continue
		}
		// The boxes may overlap, since a row that a plot cuts off can fall on a marker of its neighbour.
		apart, size := r2.Sub(other.Center(), own.Center()), r2.Scale(0.5, r2.Add(other.Size(), own.Size()))
		across, down := math.Abs(apart.X)/size.X, math.Abs(apart.Y)/size.Y
		beside := across > min(down, 1)
		switch {
		case beside && apart.X > 0:
			view.Max.X = min(view.Max.X, (own.Max.X+other.Min.X)/2)
		case beside:
			view.Min.X = max(view.Min.X, (own.Min.X+other.Max.X)/2)
		case apart.Y > 0:
			view.Max.Y = min(view.Max.Y, (own.Max.Y+other.Min.Y)/2)
		default:
			view.Min.Y = max(view.Min.Y, (own.Min.Y+other.Max.Y)/2)
		}
	}
	return view
}

// extent grows a box around the markers of a plot with no frame, for as long as anything is drawn just beyond it.
func extent(img *image.RGBA, markers, limit r2.Box) r2.Box {
	luma := newLumaPlane(img)
	gap := 3 + int(0.01*r2.Norm(markers.Size()))
	// grow moves a side from a line towards the last, and stops short of a gap of plain lines.
	grow := func(view lumaPlane, line, last, from, to float64) float64 {
		step := cmp.Compare(int(last), int(line))
		for at, plain := int(line), 0; at != int(last) && plain < gap; at += step {
			plain++
			if !view.isPlain(at, max(int(from)-gap, 0), min(int(to)+gap, view.length-1)) {
				line, plain = float64(at+step), 0
			}
		}
		return line
	}
	box := markers
	for before := (r2.Box{}); box != before; {
		before = box
		box.Min.Y = grow(luma, box.Min.Y, limit.Min.Y, box.Min.X, box.Max.X)
		box.Max.Y = grow(luma, box.Max.Y, limit.Max.Y, box.Min.X, box.Max.X)
		box.Min.X = grow(luma.transposed(), box.Min.X, limit.Min.X, box.Min.Y, box.Max.Y)
		box.Max.X = grow(luma.transposed(), box.Max.X, limit.Max.X, box.Min.Y, box.Max.Y)
	}
	return box
}

// isPlain reports whether a stretch of a line has one luma throughout.
func (p lumaPlane) isPlain(line, from, to int) bool {
	darkest, lightest := 255, 0
	for i := from; i <= to; i++ {
		darkest, lightest = min(darkest, p.at(i, line)), max(lightest, p.at(i, line))
	}
	return lightest-darkest < leastContrast
}
