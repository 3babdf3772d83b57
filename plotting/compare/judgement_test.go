package compare

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/internal/csscolor"
	"github.com/svmlab/svmlab/plotting/internal/geometry"
)

// cloud returns rows spread over the unit square, in the classes of slanted.
func cloud(seed uint64) Data {
	const rows = 50
	random, data := rand.New(rand.NewPCG(seed, 7)), Data{X: mat.NewDense(rows, 2, nil)}
	for i := range rows {
		u, v := between(random, 0.05, 0.95), between(random, 0.05, 0.95)
		data.X.SetRow(i, []float64{u, v})
		data.Class = append(data.Class, classOf(slanted)(u, v))
	}
	return data
}

// scatter draws the rows as discs, over whatever is there.
func (s sketch) scatter(data Data) sketch {
	for i, class := range data.Class {
		p := s.pixel(data.X.At(i, 0), data.X.At(i, 1))
		s.DrawCircle(p.X, p.Y, 3.5)
		s.SetHexColor([]string{"#1f77b4", "#ff7f0e"}[class])
		s.Fill()
	}
	s.box(s.frame, "#000")
	return s
}

// partition gives the class at each point of the unit square.
type partition func(u, v float64) int

func classOf(g field) partition {
	return func(u, v float64) int { return int(max(math.Copysign(1, g(u, v)), 0)) }
}

// onGrid returns the class at the nearest node of a grid, or with shift −½ at the node below and to the left.
func (p partition) onGrid(cells, shift float64) partition {
	return func(u, v float64) int { return p(math.Round(u*cells+shift)/cells, math.Round(v*cells+shift)/cells) }
}

func (p partition) model() Model {
	return Classifier(func(points *mat.Dense) (classes []int, err error) {
		for i := range points.RawMatrix().Rows {
			classes = append(classes, p(points.At(i, 0), points.At(i, 1)))
		}
		return classes, nil
	})
}

// paint colours each pixel of the frame by its class. A class beyond the colours is left as it is.
func (s sketch) paint(p partition, colors ...string) sketch {
	f := s.frame
	for y := f.Top; y <= f.Bottom; y++ {
		for x := f.Left; x <= f.Right; x++ {
			if class := p((x-f.Left)/(f.Right-f.Left), (f.Bottom-y)/(f.Bottom-f.Top)); class < len(colors) {
				c, _ := csscolor.Parse(colors[class])
				s.SetColor(c)
				s.SetPixel(int(x), int(y))
			}
		}
	}
	return s
}

func (s sketch) regions(p partition) sketch { return s.paint(p, "#c6dbef", "#fdd0a2", "#c7e9c0") }

func (s sketch) legend(b Box) {
	s.fill(b, "#fff")
	s.box(b, "#888")
	s.SetHexColor("#000")
	s.DrawString("first class", b.Left+10, b.Top+18)
	s.DrawString("second class", b.Left+10, b.Top+36)
}

func (f field) model() Model { return f.over(unitAxes()) }

func plotOf(t testing.TB, img image.Image, data Data, options Options) *Plot {
	t.Helper()
	p, err := Read(img, data, options)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func judged(t testing.TB, p *Plot, m Model) *Judgement {
	t.Helper()
	j, err := p.Judge(m)
	if err != nil {
		t.Fatal(err)
	}
	return j
}

// wedges parts the square into three classes about a point.
func wedges(atU, atV float64) partition {
	return func(u, v float64) int { return int((math.Atan2(v-atV, u-atU)/math.Pi+2.9)*1.5) % 3 }
}

// A step of 0.1 in slanted moves its boundary by 2.9 pixels, and 2 are allowed.
func TestJudge(t *testing.T) {
	line, island := field(slanted), circle(0.3, 0.74, 0.13)
	bulge := field(func(u, v float64) float64 { return slanted(u, v) + 0.8*bump(u, v, 0.5, 0.45, 0.12) })
	fork := field(func(u, v float64) float64 { return slanted(u, v) + 8*max(u-0.6, 0) })
	wave := field(func(u, v float64) float64 { return 10 * (v - 0.5 - 0.25*math.Sin(7*u)) })
	level := field(func(_, v float64) float64 { return 10 * (v - 0.25) })
	margins := func(s sketch, dash ...float64) sketch {
		s.contour(line, -1, square()).contour(line, 1, square()).stroke("#000", 1.5, dash...)
		return s
	}
	gridLines := func(s sketch) sketch {
		for k := 0.25; k < 1; k += 0.25 {
			s.segment(s.pixel(k, 0), s.pixel(k, 1), "#b0b0b0", 1)
			s.segment(s.pixel(0, k), s.pixel(1, k), "#b0b0b0", 1)
		}
		return s
	}
	dots := func(s sketch, g field) sketch {
		for i := range 50 * 50 {
			u, v := (float64(i%50)+0.5)/50, (float64(i/50)+0.5)/50
			p := s.pixel(u, v)
			s.DrawCircle(p.X, p.Y, 1.1)
			s.SetHexColor([]string{"#00f", "#f00"}[classOf(g)(u, v)])
			s.Fill()
		}
		return s
	}
	bands := func(u, v float64) int { return int(min(max(slanted(u, v)+2, 0), 3.5)) }
	type outcome struct {
		model  Model
		reason Reason
	}
	for _, test := range []struct {
		name string
		draw func(sketch)
		want []outcome
	}{
		{"a line", func(s sketch) { s.curve(line, "#080") }, []outcome{
			{line.model(), ""}, {line.plus(0.085).model(), Borderline}, {line.plus(0.2).model(), DrawnElsewhere},
			{line.plus(2).model(), DrawnElsewhere}, {bulge.model(), DrawnElsewhere}, {fork.model(), DrawnElsewhere},
			{line.and(island).model(), ExtraBranch}, {line.plus(100).model(), OutOfFrame}, {classOf(line).model(), ""},
		}},
		{"two branches", func(s sketch) { s.curve(line.and(island), "#000") }, []outcome{
			{line.and(island).model(), ""}, {line.model(), MissingBranch},
		}},
		{"another model in another colour", func(s sketch) { s.curve(line, "#f00").curve(wave, "#00f") }, []outcome{
			{line.model(), ""}, {wave.model(), ""}, {island.model(), DrawnElsewhere},
		}},
		{"dashed margins", func(s sketch) { margins(s.curve(line, "#000"), 7, 4) }, []outcome{
			{line.model(), ""}, {line.plus(1).model(), OtherLevel}, {line.plus(0.5).model(), DrawnElsewhere},
		}},
		{"solid margins", func(s sketch) { margins(s.curve(line, "#000")) }, []outcome{
			{line.model(), ""}, {line.plus(-1).model(), OtherLevel}, {line.plus(0.5).model(), DrawnElsewhere},
		}},
		{"margins alone", func(s sketch) { margins(s, 7, 4) }, []outcome{{line.model(), NoBoundary}}},
		{"a dashed line", func(s sketch) { s.contour(wave, 0, square()).stroke("#000", 1.5, 7, 5) }, []outcome{
			{wave.model(), ""}, {wave.plus(0.3).model(), DrawnElsewhere},
		}},
		{"a line that stops", func(s sketch) { s.contour(line, 0, r2.NewBox(0.15, 0, 0.85, 1)).stroke("#000", 1) },
			[]outcome{{line.model(), ""}, {fork.model(), DrawnElsewhere}}},
		{"a legend over the line", func(s sketch) { s.curve(line, "#000").legend(Box{290, 420, 185, 125}) },
			[]outcome{{line.model(), ""}, {line.plus(0.2).model(), DrawnElsewhere}}},
		{"grid lines", func(s sketch) { gridLines(s).curve(line, "#000") }, []outcome{
			{line.model(), ""}, {level.model(), DrawnElsewhere},
		}},
		{"nothing but grid lines", func(s sketch) { gridLines(s) }, []outcome{
			{line.model(), NoBoundary}, {level.model(), NoBoundary}, {line.plus(100).model(), NoBoundary},
		}},
		{"regions", func(s sketch) { s.regions(classOf(line.and(island))) }, []outcome{
			{line.and(island).model(), ""}, {line.model(), WrongRegion}, {wave.model(), DrawnElsewhere},
		}},
		{"bands for the margins", func(s sketch) { s.paint(bands, "#9ecae1", "#deebf7", "#fee6ce", "#fdae6b") },
			[]outcome{{line.model(), ""}, {line.plus(1).model(), OtherLevel}}},
		{"three classes", func(s sketch) { s.regions(wedges(0.5, 0.5)) }, []outcome{
			{wedges(0.5, 0.5).model(), ""}, {wedges(0.52, 0.5).model(), DrawnElsewhere},
		}},
		// Cells are 13 × 10 pixels, and the wrong wave is 9 higher.
		{"a staircase", func(s sketch) { s.regions(classOf(wave).onGrid(30, 0)) }, []outcome{
			{wave.model(), ""}, {wave.plus(0.4).model(), DrawnElsewhere},
		}},
		{"a staircase shifted by half a cell", func(s sketch) { s.regions(classOf(wave).onGrid(30, -0.5)) },
			[]outcome{{wave.model(), ""}, {wave.plus(0.4).model(), DrawnElsewhere}}},
		{"a line over dots", func(s sketch) { dots(s, line).curve(line, "#000") }, []outcome{
			{line.model(), ""}, {level.model(), DrawnElsewhere}, {wave.model(), DrawnElsewhere},
		}},
		{"dots alone", func(s sketch) { dots(s, wave) }, []outcome{{wave.model(), ""}, {line.model(), DrawnElsewhere}}},
	} {
		t.Run(test.name, func(t *testing.T) {
			s, data := blank(), cloud(1)
			test.draw(s)
			s.scatter(data)
			for format, img := range map[string]image.Image{"PNG": s.Image(), "JPEG": asJPEG(t, s.Image(), 80)} {
				plot := plotOf(t, img, data, Options{})
				for i, want := range test.want {
					got := judged(t, plot, want.model)
					if got.Reason != want.reason || (got.Verdict == Match) != (want.reason == "") {
						t.Errorf("%s, model %d: %s %q, want %q. %s",
							format, i, got.Verdict, got.Reason, want.reason, got.Note)
					}
				}
			}
		})
	}
}

func TestJudgeMeasuresTheDistanceTheLineAndTheCell(t *testing.T) {
	data := cloud(2)
	plot := plotOf(t, blank().curve(slanted, "#000").scatter(data).Image(), data, Options{})
	j := judged(t, plot, field(slanted).plus(0.3).model())
	if want := 0.03 * 310 * math.Cos(math.Atan(0.5*310/400)); math.Abs(j.Pixels-want) > 0.5 {
		t.Errorf("%g pixels, want %g", j.Pixels, want)
	}
	if l := j.Line; l == nil || math.Abs(l.Slope-0.5) > 0.005 || math.Abs(l.Intercept-0.2) > 0.003 {
		t.Errorf("line %+v, want slope 0.5 and intercept 0.2", l)
	}
	round := circle(0.5, 0.5, 0.4)
	plot = plotOf(t, blank().regions(classOf(round).onGrid(40, 0)).scatter(data).Image(), data, Options{})
	j = judged(t, plot, round.model())
	if geometry.Distance(j.Cell, r2.Vec{X: 400.0 / 40, Y: 310.0 / 40}) > 0.3 || j.Line != nil {
		t.Errorf("cell %v and line %v", j.Cell, j.Line)
	}
}

func TestRegression(t *testing.T) {
	curve := func(height, shift float64) Regression {
		return func(points *mat.Dense) ([]float64, error) {
			ys := mat.Col(nil, 0, points)
			for i, x := range ys {
				ys[i] = 0.5 + shift + height*math.Sin(9*x)
			}
			return ys, nil
		}
	}
	above := field(func(u, v float64) float64 { return v - 0.5 - 0.3*math.Sin(9*u) })
	points := cloud(3)
	data := Data{X: pickColumns(points.X, []int{0}), Target: mat.Col(nil, 1, points.X)}
	s := blank().curve(above, "#000")
	s.contour(above, -0.1, square()).contour(above, 0.1, square()).stroke("#000", 1.5, 6, 4)
	plot := plotOf(t, s.scatter(points).Image(), data, Options{})
	for _, test := range []struct {
		height, shift float64
		want          Verdict
	}{{0.3, 0, Match}, {0.27, 0, Mismatch}, {0.3, 0.1, Mismatch}} {
		if got := judged(t, plot, curve(test.height, test.shift)); got.Verdict != test.want {
			t.Errorf("%+v: %s. %s", test, got.Verdict, got.Note)
		}
	}
	if _, err := plot.Judge(above.model()); err == nil {
		t.Error("a Decision is judged on a regression's plot")
	}

	// Joining the values at a few rows cuts the crests by many pixels.
	few := Data{X: mat.NewDense(12, 2, nil), Class: make([]int, 12)}
	s = blank()
	for i := range 12 {
		u := 0.03 + 0.085*float64(i)
		few.X.SetRow(i, []float64{u, points.X.At(i, 1)})
		p := s.pixel(u, 0.5+0.3*math.Sin(9*u))
		s.LineTo(p.X, p.Y)
	}
	s.stroke("#000", 1.5)
	data = Data{X: pickColumns(few.X, []int{0}), Target: mat.Col(nil, 1, few.X)}
	if got := judged(t, plotOf(t, s.scatter(few).Image(), data, Options{}), curve(0.3, 0)); got.Verdict != Match {
		t.Errorf("a curve drawn through its rows: %s. %s", got.Verdict, got.Note)
	}
}

func TestCostFallsTowardsTheDrawnBoundary(t *testing.T) {
	data, round := cloud(4), circle(0.5, 0.5, 0.3)
	for name, s := range map[string]sketch{
		"line": blank().curve(round, "#000"), "regions": blank().regions(classOf(round)),
	} {
		plot := plotOf(t, s.scatter(data).Image(), data, Options{})
		for _, way := range []float64{-1, 1} {
			var costs []float64
			for _, step := range []float64{0, 0.005, 0.01, 0.02, 0.05, 0.1} {
				calls, g := 0, circle(0.5, 0.5, 0.3+way*step)
				cost, err := plot.Cost(field(func(u, v float64) float64 { calls++; return g(u, v) }).model())
				if err != nil || calls > 1500 {
					t.Fatalf("error %v after %d evaluations", err, calls)
				}
				costs = append(costs, cost)
			}
			if !slices.IsSorted(costs) || costs[0] > 0.4 || costs[5] < 2 {
				t.Errorf("%s: costs %.2f", name, costs)
			}
		}
	}
}

func TestPanels(t *testing.T) {
	data, left := cloud(5), newSketch(900, 380, Box{Left: 40, Right: 420, Bottom: 340, Top: 30})
	right, round := sketch{left.Context, Box{Left: 480, Right: 860, Bottom: 340, Top: 30}}, circle(0.5, 0.5, 0.3)
	left.curve(slanted, "#000").scatter(data)
	right.curve(round, "#000").scatter(data)
	for _, options := range []Options{{}, {Panel: 3}, {Panel: -1}, {Axes: unitAxes()}} {
		if _, err := Read(left.Image(), data, options); !errors.Is(err, ErrPanel) {
			t.Errorf("%+v: error %v", options, err)
		}
	}
	for _, options := range []Options{{Panel: 2}, {Panel: 2, Axes: unitAxes()}, {Frame: right.frame}} {
		plot := plotOf(t, left.Image(), data, options)
		if judged(t, plot, round.model()).Verdict != Match ||
			judged(t, plot, field(slanted).model()).Verdict != Mismatch {
			t.Errorf("%+v: the plot at %v is judged wrongly", options, plot.Frame())
		}
		again := plotOf(t, left.Image(), data, Options{Anchors: plot.Calibration(), Frame: plot.Frame()})
		if got := judged(t, again, round.model()); got.Verdict != Match {
			t.Errorf("%+v, with its own calibration: %s", options, got.Note)
		}
	}
}

func TestColourAndIgnoreNarrowTheChoice(t *testing.T) {
	data, line, island := cloud(6), field(slanted), circle(0.25, 0.72, 0.12)
	twoColors := blank().curve(line, "#f00").curve(island, "#00f").scatter(data).Image()
	plot := plotOf(t, twoColors, data, Options{Color: "red"})
	if judged(t, plot, line.model()).Verdict != Match || judged(t, plot, island.model()).Verdict != Mismatch {
		t.Error("the colour is not kept to")
	}
	img := blank().curve(line, "#000").curve(island, "#000").scatter(data).Image()
	plot = plotOf(t, img, data, Options{Ignore: []Box{{90, 210, 160, 70}}})
	if got := judged(t, plot, line.model()); got.Verdict != Match {
		t.Errorf("with the island ignored: %s", got.Note)
	}
}

func TestBadInputToRead(t *testing.T) {
	data := cloud(7)
	img := blank().curve(slanted, "#000").scatter(data).Image()
	for _, none := range []image.Image{nil, (*image.RGBA)(nil)} {
		_, readErr := Read(none, data, Options{})
		if _, newErr := New(none, Options{Axes: unitAxes()}); readErr == nil || newErr == nil {
			t.Errorf("%#v gives the errors %v and %v", none, readErr, newErr)
		}
	}
	for _, bad := range []Data{{}, {X: data.X, Class: []int{1}}, {X: pickColumns(data.X, []int{0})}} {
		if _, err := Read(img, bad, Options{}); !errors.Is(err, ErrData) {
			t.Errorf("error %v, want ErrData", err)
		}
	}
	if _, err := Read(img, cloud(8), Options{}); !errors.Is(err, ErrNoPoints) {
		t.Errorf("other data gives the error %v", err)
	}
	plot, overflow := plotOf(t, img, data, Options{}), errors.New("overflow")
	for i, m := range []Model{
		nil, Decision(nil), Classifier(nil),
		Decision(func(*mat.Dense) ([]float64, error) { return nil, overflow }),
		Decision(func(*mat.Dense) ([]float64, error) { return []float64{1}, nil }),
		field(func(_, _ float64) float64 { return math.NaN() }).model(),
		partition(func(_, _ float64) int { return -1 }).model(),
	} {
		_, costErr := plot.Cost(m)
		if _, err := plot.Judge(m); err == nil || costErr == nil {
			t.Errorf("model %d gives the errors %v and %v", i, err, costErr)
		}
	}
}

func TestOverlayShowsWhereTheyDisagree(t *testing.T) {
	data := cloud(9)
	s := blank().curve(slanted, "#000").scatter(data)
	j := judged(t, plotOf(t, s.Image(), data, Options{}), field(slanted).plus(1).model())
	overlay := j.Overlay()
	if size := overlay.Bounds().Size(); size.X != 2*480 || size.Y < 2*380+40 ||
		j.Drawing().Bounds() != s.Image().Bounds() {
		t.Fatalf("an overlay of %v, and a drawing of %v", size, j.Drawing().Bounds())
	}
	yellow, pink := 0, 0
	for u := 0.1; u < 0.9; u += 0.02 {
		theirs, ours := r2.Scale(2, s.pixel(u, 0.2+0.5*u)), r2.Scale(2, s.pixel(u, 0.1+0.5*u))
		if r, g, b, _ := overlay.At(int(theirs.X), int(theirs.Y+4)).RGBA(); r > g && g > b+0x3000 {
			yellow++
		}
		if r, g, b, _ := overlay.At(int(ours.X+1), int(ours.Y+1)).RGBA(); r > b && b > g+0x1000 {
			pink++
		}
	}
	if yellow < 25 || pink < 25 {
		t.Errorf("of 40 places, %d of theirs are yellow and %d of ours pink", yellow, pink)
	}
}

// Clutter offers some ink along any course, and must never be taken for a boundary.
func TestClutterNeverMatches(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 9))
	for trial := range 16 {
		width, height := 40+random.IntN(250), 40+random.IntN(200)
		s := newSketch(width, height, Box{Right: float64(width - 1), Bottom: float64(height - 1)})
		color := func() string { return pick(random, "#000", "#000", "#888", "#f00", "#1f77b4", "#fdd0a2") }
		for range pick(random, 30, 300, 1000, 2000) {
			at := s.pixel(random.Float64(), random.Float64())
			switch trial % 4 {
			case 0:
				s.segment(at, geometry.Along(at, between(random, 2, 12), unit(7*random.Float64())), color(), 1.5)
			case 1:
				s.DrawCircle(at.X, at.Y, between(random, 1, 6))
				s.stroke(color(), 1.2)
			case 2:
				s.fill(Box{at.X, at.X + between(random, 1, 9), at.Y + between(random, 1, 9), at.Y}, color())
			case 3:
				s.SetHexColor(color())
				s.DrawString("margin", at.X, at.Y)
			}
		}
		plot := plotOf(t, s.Image(), cloud(uint64(trial)), Options{Axes: unitAxes(), Frame: s.frame})
		for i, m := range []Model{
			classOf(slanted).model(), classOf(circle(0.5, 0.5, 0.2)).model(), wedges(0.4, 0.6).model(),
		} {
			if cost, err := plot.Cost(m); err != nil || math.IsNaN(cost) || judged(t, plot, m).Verdict == Match {
				t.Errorf("trial %d of %d × %d: model %d matches, or costs %g with the error %v",
					trial, width, height, i, cost, err)
			}
		}
	}
}
