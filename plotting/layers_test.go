package plotting

import (
	"image"
	"math"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot"
)

// measured is a panel drawn over the square from 0 to 10, with nothing around it.
type measured struct {
	image.Image
	frame image.Rectangle
}

func tenByTen() Axes {
	blank := Axis{Max: 10, Ticks: []plot.Tick{}}
	return Axes{X: blank, Y: blank}
}

func measure(t *testing.T, p Panel) measured {
	t.Helper()
	f := one(p)
	f.HideLegend = true
	m := pixels(t, mustDraw(t, f), 200)
	frame, _ := bounds(m, is(darkGrey))
	return measured{m, frame}
}

// find returns the part of the square that a colour spans, and the area that it covers.
func (m measured) find(c rgb) (r2.Box, float64) {
	box, count := bounds(m.Image, is(c))
	x := func(column int) float64 { return 10 * float64(column-m.frame.Min.X) / float64(m.frame.Dx()) }
	y := func(row int) float64 { return 10 * float64(m.frame.Max.Y-row) / float64(m.frame.Dy()) }
	area := 100 * float64(count) / float64(m.frame.Dx()*m.frame.Dy())
	return r2.NewBox(x(box.Min.X), y(box.Max.Y), x(box.Max.X), y(box.Min.Y)), area
}

func checkBox(t *testing.T, name string, got, want r2.Box) {
	t.Helper()
	if !(r2.Norm(r2.Sub(got.Min, want.Min)) < 0.1 && r2.Norm(r2.Sub(got.Max, want.Max)) < 0.1) {
		t.Errorf("%s spans %.2f, want %v", name, got, want)
	}
}

// A band of height 2ε over a width of 10 has the area 20ε, whatever the curve.
func TestTubeReachesEpsilonFromItsCurve(t *testing.T) {
	sine := func(x []float64) ([]float64, error) {
		for k := range x {
			x[k] = 5 + 2*math.Sin(x[k])
		}
		return x, nil
	}
	m := measure(t, Scatter{Axes: tenByTen(), Model: Tube{Curve: sine, Epsilon: 1}, Layers: Regions})
	box, area := m.find((&theme{}).tubeShade())
	checkBox(t, "the tube", box, r2.NewBox(0, 2, 10, 8))
	if math.Abs(area-20) > 0.6 {
		t.Errorf("the tube has the area %g, want 20", area)
	}
	outside := Scatter{Axes: tenByTen(), Classes: []string{""}, Points: []Point{{X: 2, Y: 8}}, Layers: Slack}
	outside.Model = Tube{Epsilon: 1}
	box, _ = measure(t, outside).find(purple)
	checkBox(t, "the slack", box, r2.NewBox(2, 3, 2, 7.85)) // the symbol covers its end
}

// Rounding puts a free support vector on either side of the edge, and must not show in the figure.
func TestPointOnTheEdgeOfTheTubeHasNoSlack(t *testing.T) {
	svgWithPointAt := func(y float64) string {
		s := Scatter{Axes: tenByTen(), Classes: []string{""}, Points: []Point{{X: 2, Y: y}}, Layers: Slack}
		s.Model = Tube{Epsilon: 1}
		return string(mustDraw(t, one(s)).SVG())
	}
	if svgWithPointAt(3-1e-9) != svgWithPointAt(3+1e-9) {
		t.Error("the figure depends on the side of the edge")
	}
}

func TestRegionIsShadedOnlyInside(t *testing.T) {
	disc := Region(pointwise(func(x, y float64) float64 { return 3 - math.Hypot(x-4, y-5) }))
	m := measure(t, Scatter{Axes: tenByTen(), Model: disc, Layers: Regions})
	box, _ := m.find((&theme{}).colour(0).tint(0.26 / 3))
	checkBox(t, "the region", box, r2.NewBox(1, 2, 7, 8))
}

func TestComparisonIsDrawnAndNamed(t *testing.T) {
	s := Scatter{Axes: tenByTen(), Model: Line{W: [2]float64{1, 0}, B: -3}, BoundaryName: "the optimum"}
	s.Comparisons = []Comparison{{"yours", Line{W: [2]float64{1, 0}, B: -7}}}
	box, _ := measure(t, s).find(0xe7298a)
	if math.Abs(box.Center().X-7) > 0.05 || box.Size().Y < 9.5 {
		t.Errorf("the second boundary spans %.2f", box)
	}
	drawn := texts(t, mustDraw(t, one(s)))
	if !slices.Contains(drawn, "yours") || !slices.Contains(drawn, "the optimum") {
		t.Errorf("the legend is %q", drawn)
	}
}

func TestCrowdDoesNotBuryTheBoundary(t *testing.T) {
	s := clouds(380, Line{W: [2]float64{1, 0}, B: -5})
	s.Axes, s.Layers = tenByTen(), Boundary
	for i, p := range s.Points {
		s.Points[i].X, s.Points[i].Y, s.Points[i].Marks = 4.75+p.X/2, 5+p.Y, BoundedVector|Misclassified
	}
	m := measure(t, s)
	for y := m.frame.Min.Y + 5; y < m.frame.Max.Y-5; y++ {
		if c := onWhite(m.At((m.frame.Min.X+m.frame.Max.X)/2, y)); c != ink {
			t.Fatalf("the boundary is covered by %06x in row %d", c, y)
		}
	}
}

func TestErrorBarsSpanTheSpread(t *testing.T) {
	series := Series{X: []float64{4}, Y: []float64{5}, Spread: []float64{2}}
	box, _ := measure(t, Curves{Axes: tenByTen(), Series: []Series{series}}).find((&theme{}).colour(0))
	checkBox(t, "the bar", box, r2.NewBox(3.92, 3, 4.08, 7))
}

// placedTexts returns where each text of an SVG is anchored, with y downwards.
func placedTexts(p *Picture) map[string]r2.Vec {
	places := map[string]r2.Vec{}
	pattern := regexp.MustCompile(`<text x="([\d.]+)" y="([\d.]+)"[^>]*>([^<]*)<`)
	for _, match := range pattern.FindAllStringSubmatch(string(p.SVG()), -1) {
		x, _ := strconv.ParseFloat(match[1], 64)
		y, _ := strconv.ParseFloat(match[2], 64)
		places[match[3]] = r2.Vec{X: x, Y: y}
	}
	return places
}

func TestLabelsOfOnePlaceDoNotCollide(t *testing.T) {
	s := Scatter{Axes: tenByTen(), Classes: []string{"a"}}
	for k := range 12 {
		s.Points = append(s.Points, Point{X: 5, Y: 5, Label: strconv.Itoa(k + 1)})
	}
	picture := mustDraw(t, one(s))
	var places []r2.Vec
	for _, p := range s.Points {
		if at, drawn := placedTexts(picture)[p.Label]; drawn {
			if slices.ContainsFunc(places, func(other r2.Vec) bool { return r2.Norm(r2.Sub(at, other)) < 6 }) {
				t.Errorf("label %s lies on another", p.Label)
			}
			places = append(places, at)
		}
	}
	if lost := picture.Compromises().PointLabels; len(places) < 4 || len(places)+lost != 12 {
		t.Errorf("%d labels are drawn, and %d reported lost", len(places), lost)
	}
}

func TestConfusionHasActualClassesFromTheTop(t *testing.T) {
	at := placedTexts(mustDraw(t, one(Confusion{Classes: []string{"a", "b"}, Counts: [][]int{{11, 12}, {21, 22}}})))
	if !(at["11"].X < at["12"].X && at["11"].Y == at["12"].Y && at["11"].Y < at["21"].Y && at["11"].X == at["21"].X) {
		t.Errorf("the counts are at %v", at)
	}
}
