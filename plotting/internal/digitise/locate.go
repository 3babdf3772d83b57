package digitise

import (
	"fmt"
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// maxPlots bounds how many frames are searched, and how many plots are looked for in one.
const maxPlots = 36

// locator is one call of [Picture.Locate]. It works in the pixels of the working picture.
type locator struct {
	*Picture
	data   Data
	clouds []*cloud
	boxes  []r2.Box // the largest first
	frames []r2.Box // of all plots, in reading order
	// hint is the latest map that was found, to the unit square of its view. Panels often share their axes.
	hint []candidate
	// quick leaves out the costly passes. It is set once a thorough search has failed,
	// so that a picture of other data is soon refused.
	quick bool
}

// Locate returns the plots that show the data, in reading order. It returns at least one, or an error.
func (p *Picture) Locate(data Data, options Options) ([]Plot, error) {
	if err := data.check(); err != nil {
		return nil, err
	}
	if options.Panel < 0 {
		return nil, fmt.Errorf("%w: they are counted from 1", ErrPanel)
	}
	if options.Map == nil && options.Frame == (r2.Box{}) {
		if level, back, ok := p.levelled(); ok {
			if plots, err := level.locate(data, options, back); err == nil {
				return plots, nil
			}
		}
	}
	return p.locate(data, options, geometry.Enlargement(1, image.Point{}))
}

// locate searches p.Image, whose pixels back maps to those of the working picture as it was.
func (p *Picture) locate(data Data, options Options, back geometry.Affine) ([]Plot, error) {
	l := &locator{Picture: p, data: data}
	if err := l.setFrames(options.Frame); err != nil {
		return nil, err
	}
	if options.Frame != (r2.Box{}) {
		options.Panel = 0
	}
	plots, err := l.findPlots(options)
	if err != nil {
		return nil, err
	}
	for i := range plots {
		plots[i].transform(back.Then(p.ToOriginal()))
	}
	return plots, nil
}

func (l *locator) setFrames(given r2.Box) error {
	if given == (r2.Box{}) {
		l.boxes = findBoxes(l.Image)
		l.frames = plotFrames(l.Image, l.boxes)
		return nil
	}
	frame := l.ToOriginal().Inverse().ApplyBox(given)
	if whole := wholeOf(l.Image); !within(whole, frame.Min, 2) || !within(whole, frame.Max, 2) {
		return fmt.Errorf("%w: the frame is not within the picture", ErrPanel)
	}
	if min(frame.Size().X, frame.Size().Y) < 1 {
		return fmt.Errorf("%w: the frame has no width or no height", ErrPanel)
	}
	l.frames = []r2.Box{frame}
	return nil
}

func (l *locator) findPlots(options Options) (plots []Plot, err error) {
	if options.Map != nil {
		return l.withMap(options.Map.Then(l.ToOriginal().Inverse()), options.Frame != (r2.Box{}))
	}
	l.clouds, err = l.data.clouds()
	if err != nil {
		return nil, err
	}
	plots = l.searchFrames(options.Panel)
	switch {
	case options.Frame != (r2.Box{}):
	case len(plots) == 0:
		plots = l.searchIn(wholeOf(l.Image), false)
	default:
		// A panel whose frame was not found must still be counted.
		l.quick = true
		var beside []Plot
		for _, room := range roomsBeside(l.frames, wholeOf(l.Image)) {
			beside = append(beside, l.searchIn(room, false)...)
		}
		if len(beside) > 0 {
			plots = append(l.searchFrames(0), beside...)
		}
	}
	if len(plots) == 0 {
		return nil, ErrNotFound
	}
	if options.Panel > 0 && l.mayFollowAnother(plots) {
		return nil, fmt.Errorf("%w: the panels have no frames and cannot be counted, so give the frame", ErrPanel)
	}
	return l.choose(plots, options.Panel)
}

// mayFollowAnother reports whether only one plot was found, with no frame and with room for another before it.
// Such a panel is counted only if its markers are found, so the number of the one found is not known.
func (l *locator) mayFollowAnother(plots []Plot) bool {
	if len(plots) > 1 || plots[0].Framed {
		return false
	}
	frame := plots[0].Frame
	return frame.Min.X > frame.Size().X || frame.Min.Y > frame.Size().Y
}

// searchFrames returns the plots that are found within the frames. With a panel, it stops once that one is.
func (l *locator) searchFrames(panel int) (plots []Plot) {
	frames := slices.Clone(l.frames[:min(len(l.frames), maxPlots)])
	chosen := panel > 0 && panel <= len(frames)
	if chosen {
		frames[0], frames[panel-1] = frames[panel-1], frames[0]
	}
	var missed []r2.Box
	for _, frame := range frames {
		plots = append(plots, l.searchIn(frame, true)...)
		if len(plots) == 0 {
			missed = append(missed, frame)
		} else if chosen {
			break
		}
	}
	if len(plots) > 0 {
		for _, frame := range missed { // which now have a hint
			plots = append(plots, l.searchIn(frame, true)...)
		}
	}
	return plots
}

// withMap returns the plot of a known map.
func (l *locator) withMap(m geometry.Affine, frameGiven bool) ([]Plot, error) {
	whole := wholeOf(l.Image)
	plot := Plot{Columns: [2]int{0, 1}, Frame: whole}
	var places []r2.Vec
	rows, _ := l.data.Rows.Dims()
	for row := range rows {
		if place := m.Apply(l.data.at(row, plot.Columns)); whole.Contains(place) {
			places = append(places, place)
		}
	}
	most := len(places) / 2
	for _, frame := range l.frames {
		outside := func(place r2.Vec) bool { return !within(frame, place, 2) }
		if held := len(slices.DeleteFunc(slices.Clone(places), outside)); held > most || frameGiven {
			plot.Frame = frame
			plot.Framed = true
			most = held
		}
	}
	s := newRegion(l.Image, plot.Frame)
	plot.Map, plot.Frame = m.Then(s.toPicture.Inverse()), s.view
	plot.Markers = s.markers(l.data, plot.Columns, plot.Map, s.view)
	plot.transform(s.toPicture)
	return l.choose([]Plot{plot}, 0)
}

// choose numbers the plots among all those of the picture, and keeps the given panel, or all if it is 0.
func (l *locator) choose(plots []Plot, panel int) ([]Plot, error) {
	all := slices.DeleteFunc(slices.Clone(l.frames), func(frame r2.Box) bool {
		return slices.ContainsFunc(plots, func(p Plot) bool {
			return frame.Contains(p.Frame.Center()) || p.Frame.Contains(frame.Center())
		})
	})
	for _, p := range plots {
		all = append(all, p.Frame)
	}
	sortForReading(all)
	showing := make([]int, len(plots))
	for i, p := range plots {
		plots[i].Panel = 1 + slices.Index(all, p.Frame)
		showing[i] = plots[i].Panel
	}
	slices.Sort(showing)
	slices.SortFunc(plots, func(a, b Plot) int { return a.Panel - b.Panel })
	switch i := slices.Index(showing, panel); {
	case panel == 0:
		return plots, nil
	case i >= 0:
		return plots[i : i+1], nil
	case panel > len(all):
		return nil, fmt.Errorf("%w: the last plot of the picture is number %d", ErrPanel, len(all))
	default:
		return nil, fmt.Errorf("%w in panel %d, but they are in panel %d", ErrNotFound, panel, showing[0])
	}
}

// transform moves a plot to other pixels, by a map that scales both axes alike and may turn them a little.
// The frame becomes the upright box within the turned one.
func (p *Plot) transform(m geometry.Affine) {
	scale, sine := r2.Norm(m.PerX), math.Abs(m.PerX.Y)
	overhang := r2.Vec{X: sine * p.Frame.Size().Y, Y: sine * p.Frame.Size().X}
	around := m.ApplyBox(p.Frame)
	p.Frame = r2.Box{Min: r2.Add(around.Min, overhang), Max: r2.Sub(around.Max, overhang)}
	p.Map = p.Map.Then(m)
	p.Uncertainty *= scale
	for i, marker := range p.Markers {
		p.Markers[i].Centre, p.Markers[i].Radius = m.Apply(marker.Centre), marker.Radius*scale
	}
}
