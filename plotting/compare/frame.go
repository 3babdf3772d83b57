package compare

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
)

// maxFrames bounds how many candidates are traced.
const maxFrames = 8

// candidateFrames returns what may be the plot frame, largest first.
func candidateFrames(img *image.RGBA, options Options) ([]Box, error) {
	whole := Box{Left: -0.5, Right: float64(img.Rect.Dx()) - 0.5, Bottom: float64(img.Rect.Dy()) - 0.5, Top: -0.5}
	if options.Frame != (Box{}) {
		given, room := options.Frame.rect(), inset(whole.rect(), -1)
		if !room.Contains(given.Min) || !room.Contains(given.Max) || min(given.Size().X, given.Size().Y) < minSide {
			return nil, fmt.Errorf("%w at %v: it must lie within the picture's %d × %d pixels and be %d or more a side",
				ErrFrame, options.Frame, img.Rect.Dx(), img.Rect.Dy(), minSide)
		}
		return []Box{{Left: given.Min.X, Right: given.Max.X, Bottom: given.Max.Y, Top: given.Min.Y}}, nil
	}
	if options.Anchors != nil {
		return []Box{whole}, nil
	}
	frames := findFrames(img, whole)
	if len(frames) == 0 {
		return nil, fmt.Errorf("%w was found: neither a box, nor left and bottom axes, nor a shaded panel", ErrFrame)
	}
	return frames[:min(len(frames), maxFrames)], nil
}

// findFrames returns a frame for each lower left corner that the picture's rules make.
func findFrames(img *image.RGBA, whole Box) []Box {
	luma := newLumaPlane(img)
	level, vertical := luma.rules(), luma.transposed().rules()
	var drawn, shaded []Box
	for _, bottom := range level {
		// Only the outermost rules that meet make a corner; the others are grid lines.
		lefts := meeting(bottom, vertical)
		if len(lefts) == 0 {
			continue
		}
		left := lefts[0]
		if bottoms := meeting(left, level); bottoms[len(bottoms)-1] != bottom {
			continue
		}
		frame, closed := frameFrom(left, bottom, lefts, meeting(left, level))
		switch {
		case left.at-bottom.from > 0.1*bottom.length() || left.to-bottom.at > 0.1*left.length():
		case frame.Right-frame.Left < minSide || frame.Bottom-frame.Top < minSide || frame.area() < 0.015*whole.area():
		case left.drawn && bottom.drawn:
			drawn = append(drawn, frame)
		case closed && left.darkens && frame.area() < 0.97*whole.area():
			shaded = append(shaded, frame)
		}
	}
	// Shading that nearly fills another frame is the classes' regions, unless only it has tick labels.
	outer := slices.Concat(drawn, shaded)
	frames := append(drawn, slices.DeleteFunc(shaded, func(s Box) bool {
		return slices.ContainsFunc(outer, func(o Box) bool {
			return o.rect().Contains(s.rect().Center()) && s.area() > 0.3*o.area() && s.area() < o.area() &&
				(luma.labelled(o) || !luma.labelled(s))
		})
	})...)
	slices.SortStableFunc(frames, func(a, b Box) int { return cmp.Compare(b.area(), a.area()) })
	return frames
}

// labelled reports whether there is print just left of a frame and just below it.
func (p lumaPlane) labelled(frame Box) bool {
	depth := 12 + frame.diagonal()/25
	return p.hasPrint(frame.Left, frame.Right, frame.Bottom+4, frame.Bottom+depth) &&
		p.transposed().hasPrint(frame.Top, frame.Bottom, frame.Left-depth, frame.Left-4)
}

// hasPrint reports whether luma jumps at several places along the lines from first to last.
func (p lumaPlane) hasPrint(from, to, first, last float64) bool {
	places := 0
	for i := max(int(from), 0); i < min(int(to), p.length-2); i++ {
		for line := int(first); line <= int(last); line++ {
			if p.at(i, line)-p.at(i+2, line) > 50 {
				places++
				break
			}
		}
	}
	return float64(places) > 0.03*(to-from)
}

// meeting returns those of the crossing rules that touch r, in order along it.
func meeting(r rule, crossing []rule) (met []rule) {
	reaches := func(a, b rule) bool {
		slack := 3 + 0.005*a.length()
		return b.at >= a.from-slack && b.at <= a.to+slack
	}
	for _, c := range crossing {
		if reaches(r, c) && reaches(c, r) {
			met = append(met, c)
		}
	}
	slices.SortFunc(met, func(a, b rule) int { return cmp.Compare(a.at, b.at) })
	return met
}

// frameFrom completes a corner. The far sides are rules like the near ones if there are such,
// and otherwise where the two axes end.
func frameFrom(left, bottom rule, vertical, level []rule) (frame Box, closed bool) {
	far := func(sides []rule, near, axis rule, end float64) (at float64, found bool) {
		at, nearest := end, 0.06*axis.length()
		for _, side := range sides {
			alike := !near.drawn || side.length() > 0.8*near.length() && side.contrast > 0.5*near.contrast
			if d := math.Abs(side.at - end); alike && d < nearest {
				at, nearest, found = side.at, d, true
			}
		}
		return at, found
	}
	right, hasRight := far(vertical, left, bottom, bottom.to)
	top, hasTop := far(level, bottom, left, left.from)
	return Box{Left: left.at, Right: right, Bottom: bottom.at, Top: top}, hasRight && hasTop
}
