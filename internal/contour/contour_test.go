package contour

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"
)

var square = r2.NewBox(-1, -1, 1, 1)

func batch(f func(x, y float64) float64) Func {
	return func(points *mat.Dense) ([]float64, error) {
		values := make([]float64, points.RawMatrix().Rows)
		for i := range values {
			values[i] = f(points.At(i, 0), points.At(i, 1))
		}
		return values, nil
	}
}

func above(t *testing.T, f func(x, y float64) float64, grid Grid) Contour {
	t.Helper()
	c, err := NewField(batch(f), grid).Above(0)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func signedArea(c Contour) (area float64) {
	for _, polygon := range c.Area {
		for k, p := range polygon {
			area += r2.Cross(p, polygon[(k+1)%len(polygon)]) / 2
		}
	}
	return area
}

func TestAreasOfKnownSets(t *testing.T) {
	fine, single := fineGrid(square, nil), Grid{Box: square}
	for name, c := range map[string]struct {
		f     func(x, y float64) float64
		grid  Grid
		lines int
		area  float64
	}{
		"diagonal":       {func(x, y float64) float64 { return x + y }, single, 1, 2},
		"vertical":       {func(x, _ float64) float64 { return x - 0.5 }, single, 1, 1},
		"grazed corner":  {func(x, y float64) float64 { return x + y + 2 }, single, 1, 4},
		"touched corner": {func(x, y float64) float64 { return 1e-15 - x - y - 2 }, single, 1, 0},
		"everything":     {func(_, _ float64) float64 { return 1 }, fine, 0, 4},
		"nothing":        {func(_, _ float64) float64 { return 0 }, fine, 0, 0},
		"disc":           {func(x, y float64) float64 { return 0.25 - x*x - y*y }, fine, 1, math.Pi / 4},
		"hole":           {func(x, y float64) float64 { return x*x + y*y - 0.25 }, fine, 1, 4 - math.Pi/4},
		"saddle":         {func(x, y float64) float64 { return x * y }, fine, 2, 2},
		"band":           {func(x, _ float64) float64 { return 0.25 - x*x }, fine, 2, 2},
		"island, by seed": {
			func(x, y float64) float64 { return 0.012 - math.Hypot(x-0.02, y-0.02) },
			fineGrid(square, []r2.Vec{{X: 0.02, Y: 0.02}}), 1, math.Pi * 0.012 * 0.012,
		},
	} {
		got := above(t, c.f, c.grid)
		if len(got.Lines) != c.lines || math.Abs(signedArea(got)-c.area) > 1e-4 {
			t.Errorf("%s: %d lines and area %g, want %d and %g", name, len(got.Lines), signedArea(got), c.lines, c.area)
		}
	}
}

func TestCircleIsAccurateFromFewSamples(t *testing.T) {
	calls := 0
	c := above(t, func(x, y float64) float64 {
		calls++
		return math.Exp(-4*(x*x+y*y)) - math.Exp(-1)
	}, fineGrid(square, nil))
	for _, p := range c.Lines[0] {
		if off := math.Abs(r2.Norm(p) - 0.5); off > 2e-4 {
			t.Fatalf("%v is %g off the circle", p, off)
		}
	}
	if calls > 8000 {
		t.Errorf("%d samples, where the full grid has 148,225", calls)
	}
}

func TestStepFunction(t *testing.T) {
	rings := batch(func(x, y float64) float64 { return math.Floor(2 * math.Hypot(x, y)) })
	c, err := NewField(rings, fineGrid(square, nil)).Equal(0)
	if err != nil || len(c.Lines) != 1 {
		t.Fatal(len(c.Lines), err)
	}
	for _, p := range c.Lines[0] {
		if off := math.Abs(r2.Norm(p) - 0.5); off > 2e-4 {
			t.Fatalf("%v is %g off the circle", p, off)
		}
	}
}

func TestSetAndComplementFillTheBox(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		a, b, c := 12*random.Float64(), 12*random.Float64(), random.NormFloat64()/2
		f := func(x, y float64) float64 { return math.Sin(a*x+y) + math.Cos(b*y*x) + c }
		set := above(t, f, fineGrid(square, nil))
		rest := above(t, func(x, y float64) float64 { return -f(x, y) }, fineGrid(square, nil))
		if total := signedArea(set) + signedArea(rest); math.Abs(total-4) > 1e-6 {
			t.Errorf("a=%g b=%g c=%g: the areas sum to %g", a, b, c, total)
		}
		if !reflect.DeepEqual(set, above(t, f, fineGrid(square, nil))) {
			t.Error("two runs differ")
		}
	}
}

func TestBadFunctions(t *testing.T) {
	for name, f := range map[string]Func{
		"error": func(*mat.Dense) ([]float64, error) { return nil, errors.New("no") },
		"short": func(*mat.Dense) ([]float64, error) { return []float64{1}, nil },
		"NaN":   batch(func(_, _ float64) float64 { return math.NaN() }),
	} {
		if _, err := NewField(f, Grid{Box: square}).Above(0); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

// fineGrid follows smooth curves to about 1/10,000 of the box.
func fineGrid(box r2.Box, seeds []r2.Vec) Grid {
	return Grid{Box: box, Cells: 48, Halvings: 3, Seeds: seeds}
}
