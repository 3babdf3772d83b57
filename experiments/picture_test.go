package experiments

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"git.sr.ht/~sbinet/gg"

	"github.com/svmlab/svmlab/experiments/internal/result"
)

func TestESLFromTheFileAlone(t *testing.T) {
	for name, cs := range map[string][]string{
		"esl-12.2": {"10000", "0.1", "0.01"}, "esl-12.3": {"2", "0.5", "1", "5"},
	} {
		for _, set := range [][]string{nil, {"published.image.axes=null", "published.image.color=null"}} {
			for i, c := range cs {
				r, _ := runOne(t, name, append(set, "C="+c)...)
				want := result.Mismatch
				if i == 0 {
					want = result.Match
				}
				if got := r.Published.Image; got.Verdict != want {
					t.Errorf("%s with %v and C = %s: %s. %s", name, set, c, got.Verdict, got.Note)
				}
			}
		}
	}
}

// octaveConfig has the data of the separable rendering. Its picture's keys start on line 6.
const octaveConfig = "data:\n  points: [[3, 3, 1], [4, 3, 1], [1, 1, -1]]\nC: inf\npublished:\n  image:\n"

const octaveFile = "    file: article-separable.octave.png\n"

func TestOverridesOfAPicture(t *testing.T) {
	for _, test := range []struct {
		keys    string
		verdict result.Verdict
		fails   bool
		note    string
	}{
		{"axes: [0, 7, 0, 7]", result.Match, false, ""},
		{"calibration: [[108, 328, 1, 1], [526, 20, 7, 7]]\n    color: blue", result.Match, false, ""},
		{"axes: [0, 8, 0, 7]\n    color: blue", result.Mismatch, true, "pixels"},
		{"axes: [0, 8, 0, 7]\n    color: blue\n    known_mismatch: wrong axes", result.Mismatch, false, "pixels"},
		{"axes: [0, 7, 0, 7]\n    color: red", result.Undecided, true, "published.image.color"},
		{"axes: [0, 7, 0, 7]\n    panel: 3", result.Undecided, true, "published.image.panel"},
	} {
		r, _ := runText(t, octaveConfig+octaveFile+"    "+test.keys)
		got, failed := r.Published.Image, Outcome{Result: r}.Failed()
		if r.Published.Verdict != test.verdict || failed != test.fails || !strings.Contains(got.Note, test.note) {
			t.Errorf("%q: %s, failed %v. %s", test.keys, got.Verdict, failed, got.Note)
		}
		if test.verdict == result.Match && math.Abs(*got.Slope+1) > 0.01 {
			t.Errorf("%q: slope %g, want -1", test.keys, *got.Slope)
		}
	}
}

func TestBadPicturesAreBlamedOnTheirKey(t *testing.T) {
	for _, test := range []struct {
		keys string
		line int
		want string
	}{
		{octaveFile + "    axes: [0, 7, 0]", 7, "[left, right, bottom, top]"},
		{octaveFile + "    color: bleu", 7, "unknown colour"},
		{octaveFile + "    panel: -1", 7, "panel"},
		{octaveFile + "    frame: [0, 900, 400, 0]", 7, "560 × 420"},
		{octaveFile + "    calibration: [[1, 1, 0, 0]]", 7, "two points"},
		{"    file: overlap.txt", 6, "not a PNG"},
	} {
		path := saveFile(t, t.TempDir(), "case.yaml", octaveConfig+test.keys)
		outcomes, err := Run(t.Context(), []string{path}, RunOptions{Out: t.TempDir()})
		if err != nil {
			t.Fatal(err)
		}
		bad, ok := errors.AsType[*InputError](outcomes[0].Err)
		if !ok || bad.Line != test.line || !strings.Contains(bad.Message, test.want) {
			t.Errorf("error %v, want %q on line %d", outcomes[0].Err, test.want, test.line)
		}
	}
}

// widePlot writes data with the features a, b, c and d, and a picture of d against b at 40 pixels a unit.
// The rows (4, 4) and (6, 6) are the nearest of the two classes, so the widest margin has the boundary b + d = 10.
// A fifth of the rows are marked as held out, and are drawn or not.
func widePlot(t *testing.T, drawHeldOut bool) (dir string) {
	t.Helper()
	canvas := gg.NewContext(500, 480)
	canvas.SetHexColor("#fff")
	canvas.Clear()
	canvas.Translate(0.5, 0.5)
	canvas.SetHexColor("#000")
	canvas.DrawRectangle(60, 20, 400, 400)
	canvas.DrawLine(60, 20, 460, 420)
	canvas.Stroke()
	random, table := rand.New(rand.NewPCG(3, 4)), "a,b,c,d,label,train\n"
	for row := 0; row < 60; {
		b, d := 0.3+9.4*random.Float64(), 0.3+9.4*random.Float64()
		if row < 2 {
			b, d = 4+2*float64(row), 4+2*float64(row)
		} else if math.Abs(b+d-10) < 2.5 {
			continue
		}
		label, train := int(math.Copysign(1, b+d-10)), min((row+1)%5, 1)
		// The first feature gives the class away, so a fit to all four has another boundary.
		table += fmt.Sprintf("%g,%g,%g,%g,%d,%d\n",
			9*float64(label)+random.Float64(), b, random.Float64(), d, label, train)
		if train == 1 || drawHeldOut {
			canvas.SetHexColor(map[int]string{-1: "#d62728", 1: "#1f77b4"}[label])
			canvas.DrawCircle(60+40*b, 420-40*d, 4)
			canvas.Fill()
		}
		row++
	}
	dir = t.TempDir()
	saveFile(t, dir, "wide.csv", table)
	if err := canvas.SavePNG(filepath.Join(dir, "wide.png")); err != nil {
		t.Fatal(err)
	}
	return dir
}

const wideConfig = `data: {file: wide.csv, label_column: label, split: {column: train}}
C: 1000
published:
  image: {file: wide.png}
`

func TestPlottedFeaturesAreFoundAndRefitted(t *testing.T) {
	for _, drawHeldOut := range []bool{true, false} {
		r, out := runOne(t, saveFile(t, widePlot(t, drawHeldOut), "case.yaml", wideConfig))
		got := r.Published.Image
		if got.Verdict != result.Match || !strings.Contains(got.Note, "b and d") {
			t.Fatalf("%s. %s", got.Verdict, got.Note)
		}
		if !slices.Equal(*got.Features, []string{"b", "d"}) || len(contentOf(t, out, "overlay.png")) == 0 {
			t.Errorf("the features %v, or no overlay", *got.Features)
		}
		for _, p := range got.Calibration {
			if math.Hypot(60+40*p[2]-p[0], 420-40*p[3]-p[1]) > 0.5 {
				t.Errorf("the calibration has the point %v", p)
			}
		}
	}
}

func TestSweepIsRankedByAPictureWithNoAxes(t *testing.T) {
	r, _ := runOne(t, saveFile(t, widePlot(t, true), "case.yaml", wideConfig+"sweep: {C: [0.0001, 0.001, 1000]}\n"))
	if r.Sweep.Best["C"] != 1000.0 || r.Published.Verdict != result.Match {
		t.Errorf("best %v, with the verdict %s", r.Sweep.Best, r.Published.Verdict)
	}
}

func TestPictureOfOtherDataIsUndecided(t *testing.T) {
	text := strings.Replace(wideConfig, "label_column", "features: [a, c], label_column", 1)
	r, out := runOne(t, saveFile(t, widePlot(t, true), "case.yaml", text))
	if !(Outcome{Result: r}).Undecided() || !strings.Contains(r.Published.Image.Note, "published.image.axes") {
		t.Errorf("%+v", r.Published.Image)
	}
	if written := string(contentOf(t, out, "result.json")); !strings.Contains(written, `"no-points"`) {
		t.Errorf("the result lacks the reason:\n%s", written)
	}
}

func TestPictureOfEachMachinesLine(t *testing.T) {
	dir, canvas := t.TempDir(), gg.NewContext(500, 480)
	canvas.SetHexColor("#fff")
	canvas.Clear()
	canvas.SetHexColor("#000")
	random, table := rand.New(rand.NewPCG(5, 6)), ""
	for row := range 45 {
		sin, cos := math.Sincos(2 * math.Pi * float64(row%3) / 3)
		x, y := 3*cos+0.5*random.NormFloat64(), 3*sin+0.5*random.NormFloat64()
		table += fmt.Sprintf("%g,%g,%d\n", x, y, row%3)
		canvas.DrawCircle(260+40*x, 220-40*y, 4)
		canvas.Fill()
	}
	saveFile(t, dir, "three.csv", table)
	path := saveFile(t, dir, "case.yaml", "data: {file: three.csv}\nmulticlass: one-vs-rest\nC: 10\n")
	fitted, _ := runOne(t, path)
	canvas.DrawRectangle(60, 20, 400, 400)
	canvas.StrokePreserve()
	canvas.Clip()
	for _, machine := range fitted.Pairs {
		row := func(x float64) float64 { return 220 + 40*(machine.W[0]*x+*machine.B)/machine.W[1] }
		canvas.DrawLine(60, row(-5), 460, row(5))
		canvas.Stroke()
	}
	if err := canvas.SavePNG(filepath.Join(dir, "lines.png")); err != nil {
		t.Fatal(err)
	}
	for c, want := range map[string]result.Verdict{"10": result.Match, "0.003": result.Mismatch} {
		r, _ := runOne(t, path, "C="+c, "published.image.file="+filepath.Join(dir, "lines.png"))
		if got := r.Published.Image; got.Verdict != want {
			t.Errorf("C = %s: %s. %s", c, got.Verdict, got.Note)
		}
	}
}
