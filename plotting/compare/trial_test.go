package compare

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/internal/testenv"
)

// tally counts the verdicts of a trial.
type tally struct{ pictures, matched, refused, wrong, rejected int }

// TestTrial has other plotters draw random scenes, and judges right and wrong boundaries against
// each as a PNG, a JPEG and a screenshot. It takes minutes, so it runs only when SVMLAB_TRIAL names a folder
// for the pictures. SVMLAB_TRIAL_SEED picks another set.
func TestTrial(t *testing.T) {
	if os.Getenv("SVMLAB_TRIAL") == "" {
		t.Skip("set SVMLAB_TRIAL to a folder to run the trial with gnuplot, matplotlib and R")
	}
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("SVMLAB_TRIAL_SEED"), "1"), 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	for stream, plotter := range []string{"gnuplot", "matplotlib", "R"} {
		t.Run(plotter, func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, uint64(stream)))
			dir := filepath.Join(os.Getenv("SVMLAB_TRIAL"), fmt.Sprint(plotter, "-", seed))
			scenes := make([]*scene, 50)
			for i := range scenes {
				scenes[i] = randomScene(r, filepath.Join(dir, fmt.Sprintf("%02d.png", i)))
			}
			drawScenes(t, plotter, scenes)
			var count tally
			for _, s := range scenes {
				img := loadPicture(t, s.Name)
				count.judge(t, s, "PNG", img)
				count.judge(t, s, "JPEG", asJPEG(t, img, s.quality))
				count.judge(t, s, "screenshot", asJPEG(t, screenshot(img), 85))
			}
			t.Logf("right boundaries: %d of %d match, %d pictures refused; wrong boundaries: %d of %d rejected",
				count.matched, count.pictures, count.refused, count.rejected, count.wrong)
			if count.rejected < count.wrong || 100*count.matched < 95*count.pictures {
				t.Error("want every wrong boundary rejected, and 95% of the right ones matched")
			}
		})
	}
}

// drawScenes draws the scenes, unless an earlier run has.
func drawScenes(t *testing.T, plotter string, scenes []*scene) {
	if _, err := os.Stat(scenes[len(scenes)-1].Name); err == nil {
		return
	}
	python := testenv.Program(t, cmp.Or(os.Getenv("PYTHON"), "python3"))
	if program, ok := map[string]string{"gnuplot": "gnuplot", "R": "Rscript"}[plotter]; ok {
		testenv.Program(t, program)
	} else if exec.Command(python, "-c", "import matplotlib").Run() != nil {
		t.Skip("matplotlib is not installed for", python)
	}
	input, err := json.Marshal(scenes)
	if err != nil {
		t.Fatal(err)
	}
	script := exec.Command(python, filepath.Join("testdata", "draw.py"), plotter)
	script.Stdin = bytes.NewReader(input)
	if output, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func (count *tally) judge(t *testing.T, s *scene, format string, img image.Image) {
	count.pictures++
	picture, err := New(img, Options{Axes: s.axes(), Color: s.name})
	if err != nil {
		count.refused++
		t.Logf("%s as %s, in %s: %v", s.Name, format, s.name, err)
		return
	}
	if m := measure(t, picture, s.g.over(s.axes())); m.Match {
		count.matched++
	} else {
		t.Logf("%s as %s, in %s: the right boundary is %.1f pixels off in %v: %s", s.Name, format, s.name, m.Pixels, picture.Frame(), m.Reason)
		saveOverlay(t, s.Name+"-"+format+".jpg", m)
	}
	frame := picture.Frame()
	for fault, g := range s.wrongFields(r2.Vec{X: frame.Right - frame.Left, Y: frame.Bottom - frame.Top}, picture.Tolerance()) {
		count.wrong++
		if m := measure(t, picture, g.over(s.axes())); m.Match {
			t.Logf("%s as %s, in %s: the %s boundary MATCHES", s.Name, format, s.name, fault)
			saveOverlay(t, s.Name+"-"+format+"-"+fault+".jpg", m)
		} else {
			count.rejected++
		}
	}
}

// screenshot shows img, resized, in a window among lines of text.
func screenshot(img image.Image) image.Image {
	scale := 1.3
	if img.Bounds().Dx() > 700 {
		scale = 0.7
	}
	width, height := scale*float64(img.Bounds().Dx()), scale*float64(img.Bounds().Dy())
	s := newSketch(int(width)+120, int(height)+130, Box{})
	s.fill(Box{8, width + 110, 28, 8}, "#ddd")
	s.box(Box{8, width + 110, height + 120, 8}, "#333")
	for _, row := range []float64{50, height + 90, height + 105} {
		s.DrawString("FIGURE 1. The boundary of the support vector machine.", 40, row)
	}
	xdraw.CatmullRom.Scale(s.Image().(*image.RGBA), image.Rect(60, 65, 60+int(width), 65+int(height)), img, img.Bounds(), xdraw.Over, nil)
	return s.Image()
}

func saveOverlay(t *testing.T, path string, m *Measurement) {
	if err := os.WriteFile(path, encodeJPEG(t, m.Overlay(Points{}), 90), 0o644); err != nil {
		t.Fatal(err)
	}
}

func measure(t testing.TB, p *Picture, g Decision) *Measurement {
	t.Helper()
	m, err := p.Measure(g)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func loadPicture(t testing.TB, path string) image.Image {
	t.Helper()
	contents, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return decode(t, contents)
}

func decode(t testing.TB, contents []byte) image.Image {
	t.Helper()
	img, err := Decode(contents)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func encodeJPEG(t testing.TB, img image.Image, quality int) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := jpeg.Encode(&out, img, &jpeg.Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func asJPEG(t testing.TB, img image.Image, quality int) image.Image {
	t.Helper()
	return decode(t, encodeJPEG(t, img, quality))
}
