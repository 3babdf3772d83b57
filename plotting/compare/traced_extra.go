package compare

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// sighting is what the picture shows along one branch of the boundary.
type sighting struct {
	drawn int      // points on the published curve
	bare  []r2.Vec // points with no line, and nothing that could hide one
}

// unpublished returns the points of the boundary that the picture lacks, or nil if they are all excused.
// A legend may cover a stretch of a branch, and the curve may be drawn over only part of the frame.
func (c *comparison) unpublished(published path, of pen) []r2.Vec {
	sightings := c.sight(published, of)
	region := c.drawnRegion(published, sightings)
	var drawn int
	var bare, inside, extraBranches []r2.Vec
	for i, s := range sightings {
		drawn += s.drawn
		bare = append(bare, s.bare...)
		missing := slices.DeleteFunc(s.bare, func(q r2.Vec) bool { return !region.Contains(q) })
		inside = append(inside, missing...)
		if float64(len(missing)) >= c.shortest() && 10*s.drawn < len(c.boundary[i]) && s.drawn < len(missing)/4 {
			extraBranches = append(extraBranches, missing...)
		}
	}
	switch {
	case float64(drawn) < 2*c.shortest() && len(bare) > drawn: // too little to go by
		return bare
	case len(inside) > drawn:
		return inside
	default:
		return extraBranches
	}
}

func (c *comparison) sight(published path, of pen) []sighting {
	onCurve := make([]bool, len(c.Pix))
	for _, q := range published {
		if step, _ := c.boundary.nearest(q); r2.Norm(step) <= c.tolerance {
			for _, place := range c.around(r2.Add(q, step)) {
				onCurve[place] = true
			}
		}
	}
	sightings := make([]sighting, len(c.boundary))
	for k, branch := range c.boundary {
		for i, q := range branch {
			if onCurve[c.Index(q)] {
				sightings[k].drawn++
			} else if !c.ignores(q) && c.bare(q, branch.heading(i, 1), c.reach(), of) {
				sightings[k].bare = append(sightings[k].bare, q)
			}
		}
	}
	return sightings
}

// drawnRegion estimates the rectangle over which the curve was drawn. It ends where a published branch
// stops while ours goes on. Its other sides are taken to be as far inside the frame as those, within limits.
func (c *comparison) drawnRegion(published path, sightings []sighting) r2.Box {
	// Each side is measured inwards, as a share of the frame.
	insets := func(box r2.Box) [4]float64 {
		size := c.Bounds().Size()
		return [4]float64{box.Min.X / size.X, box.Min.Y / size.Y, 1 - box.Max.X/size.X, 1 - box.Max.Y/size.Y}
	}
	seen := insets(geometry.Bounding(published))
	var cut [4]bool
	usual := 0.08
	for _, s := range sightings {
		if s.drawn == 0 || len(s.bare) == 0 {
			continue
		}
		for side, onward := range insets(geometry.Grow(geometry.Bounding(s.bare), -3)) {
			if onward < seen[side] {
				cut[side], usual = true, max(usual, min(1.5*seen[side], 0.25))
			}
		}
	}
	for side := range seen {
		if !cut[side] {
			seen[side] = min(seen[side], usual)
		}
	}
	size := c.Bounds().Size()
	return r2.NewBox(seen[0]*size.X, seen[1]*size.Y, (1-seen[2])*size.X, (1-seen[3])*size.Y)
}
