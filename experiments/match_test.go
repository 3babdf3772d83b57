package experiments

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"git.sr.ht/~sbinet/gg"

	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/internal/testenv"
)

// data/moons_picture.py drew the picture with scikit-learn: standardised features, γ = 2 and C = 10.
const moonsData, moonsPicture = "../data/moons.txt", "../data/moons.png"

func matchOf(t *testing.T, data, picture string, set ...string) (m *Matched, summary, config string) {
	t.Helper()
	m, err := Match(t.Context(), data, picture, MatchOptions{Out: t.TempDir(), Set: set})
	if err != nil {
		t.Fatal(err)
	}
	return m, strings.Join(m.Summary, "\n"), string(contentOf(t, m.Config))
}

func mustHold(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestMatchWritesAConfigThatRunsAnywhere(t *testing.T) {
	m, summary, config := matchOf(t, moonsData, moonsPicture)
	mustHold(t, summary, "Match: RBF kernel, γ = 2, C = 10, standardised features.")
	mustHold(t, config, "  scale: standard\n", "  gamma: 2 #", "\nC: 10 #")
	t.Chdir(t.TempDir())
	if r, _ := runOne(t, m.Config); !m.Reproduces || r.Published.Verdict != result.Match {
		t.Errorf("reproduces %v, and runs to %s", m.Reproduces, r.Published.Verdict)
	}
}

func TestMatchKeepsWhatIsSet(t *testing.T) {
	m, summary, config := matchOf(t, moonsData, moonsPicture, "kernel.sigma=0.70710678", "like=scikit-learn")
	mustHold(t, config, "like: scikit-learn", "sigma: 0.70710678", "C: 10 #")
	if !m.Reproduces || strings.Contains(config, "gamma") {
		t.Errorf("%s\n%s", summary, config)
	}
	m, summary, config = matchOf(t, moonsData, moonsPicture, "kernel=linear", "model=c-svc")
	mustHold(t, summary, "No match", "Nearest: linear kernel")
	mustHold(t, config, "These are the nearest")
	if m.Reproduces {
		t.Error("a line reproduces a curve")
	}
}

func TestMatchOfOtherDataCannotTell(t *testing.T) {
	m, summary, _ := matchOf(t, "../data/overlap.txt", moonsPicture)
	if m.Reproduces || m.Overlay != "" || !strings.HasPrefix(summary, "Cannot tell") {
		t.Errorf("%+v", m)
	}
}

func TestMatchFindsThePlottedFeaturesAndTheTool(t *testing.T) {
	dir := widePlot(t, true)
	m, summary, config := matchOf(t, filepath.Join(dir, "wide.csv"), filepath.Join(dir, "wide.png"))
	mustHold(t, summary, "Match: linear kernel, C = 1, unscaled", "These fit as well: any C from ",
		"defaults of scikit-learn, LIBSVM and MATLAB")
	mustHold(t, config, "features: [b, d]", "column: train")
	// The widest margin between (4, 4) and (6, 6).
	if w := m.Outcome.Result.W; len(w) != 2 || math.Abs(w[0]-0.5)+math.Abs(w[1]-0.5) > 1e-6 {
		t.Errorf("w = %v", w)
	}
}

// The column named label is not the one that the picture separates.
func TestMatchLetsThePictureChooseTheLabel(t *testing.T) {
	dir, table := widePlot(t, true), ""
	for row, line := range strings.Split(strings.TrimSpace(string(contentOf(t, dir, "wide.csv"))), "\n") {
		if row == 0 {
			table = "a,b,c,d,side,train,label\n"
		} else {
			table += fmt.Sprintf("%s,%d\n", line, row/2%2)
		}
	}
	m, _, config := matchOf(t, saveFile(t, dir, "two.csv", table), filepath.Join(dir, "wide.png"), "kernel=linear")
	mustHold(t, config, "label_column: side")
	if !m.Reproduces {
		t.Error(m.Summary)
	}
}

// Half the rows lie 0.1 above y = 1 + x/2 and half below, so the tube of ε = 0.1 around that line holds them all.
// The target is the first column, where Init does not expect it.
func TestMatchFindsARegressionAndItsTarget(t *testing.T) {
	canvas := gg.NewContext(500, 380)
	canvas.SetHexColor("#fff")
	canvas.Clear()
	canvas.Translate(0.5, 0.5)
	canvas.SetHexColor("#000")
	canvas.DrawRectangle(60, 20, 400, 320)
	canvas.DrawLine(60, 340-128*0.75, 460, 340-128*1.75)
	canvas.Stroke()
	random, table := rand.New(rand.NewPCG(5, 6)), "rise,time\n"
	for row := range 24 {
		x := (float64(row) + 0.8*random.Float64() + 0.5) / 12.5
		y := 1 + x/2 + 0.1*float64(1-2*random.IntN(2))
		table += fmt.Sprintf("%g,%g\n", y, x)
		canvas.SetHexColor("#d62728")
		canvas.DrawCircle(60+200*x, 340-128*(y-0.25), 3)
		canvas.Fill()
	}
	dir := t.TempDir()
	if err := canvas.SavePNG(filepath.Join(dir, "line.png")); err != nil {
		t.Fatal(err)
	}
	data := saveFile(t, dir, "line.csv", table)
	_, summary, config := matchOf(t, data, filepath.Join(dir, "line.png"), "kernel=linear")
	mustHold(t, summary, "Match: ε-SVR, linear kernel, ε = 0.1")
	mustHold(t, config, "model: epsilon-svr", "label_column: rise")
}

func TestMatchBlamesBadInput(t *testing.T) {
	for _, test := range []struct {
		data, picture string
		options       MatchOptions
		file, message string
	}{
		{"absent.csv", moonsPicture, MatchOptions{}, "absent.csv", ""},
		{moonsData, "../data", MatchOptions{}, "../data", "not a plain file"},
		{moonsData, moonsData, MatchOptions{}, moonsData, "not a PNG"},
		{moonsData, moonsPicture, MatchOptions{Panel: 3}, moonsPicture, "--panel"},
		{moonsData, moonsPicture, MatchOptions{Panel: -1}, "--panel", "from 1"},
		{moonsData, moonsPicture, MatchOptions{Set: []string{"C=-1"}}, "--set", "positive"},
		{moonsData, moonsPicture, MatchOptions{Set: []string{"kernal=rbf"}}, "--set", "kernel"},
		{moonsData, moonsPicture, MatchOptions{Set: []string{"sweep={C: [1, 2]}"}}, "--set", "sweep"},
		{moonsData, moonsPicture, MatchOptions{Set: []string{"data.label_column=9"}}, "data.label_column", "9"},
	} {
		test.options.Out = t.TempDir()
		_, err := Match(t.Context(), test.data, test.picture, test.options)
		bad, ok := errors.AsType[*InputError](err)
		if !ok || bad.File != test.file || !strings.Contains(bad.Message, test.message) {
			t.Errorf("%+v: %v", test, err)
		}
	}
}

func TestMatchOfESL(t *testing.T) {
	_, summary, _ := matchOf(t, testenv.File(t, "esl-mixture.csv"), testenv.File(t, "esl-12.3-rbf.jpeg"))
	mustHold(t, summary, "Match: RBF kernel, γ = 1, C = 2, unscaled features.")
}

func TestRunDiagnosesAPicture(t *testing.T) {
	const stated = "data: {file: moons.txt, scale: standard}\nkernel: {type: rbf, gamma: 2}\n" +
		"published: {image: {file: moons.png}}\n"
	for c, want := range map[string]string{"1": "the picture fits this model with C = 10, not C = 1", "10": ""} {
		if r, _ := runText(t, stated+"C: "+c); r.Published.Image.Diagnosis != want {
			t.Errorf("C = %s: %q", c, r.Published.Image.Diagnosis)
		}
	}
}

// The causes are those found by running the authors' own code.
func TestDiagnosesOfPublishedFigures(t *testing.T) {
	for name, cause := range map[string]string{
		"ng-ex6-fig5-rbf": "b left out", "mueller-threshold": "g(x) = -0.8",
		"pmtk-quadprog-rbf": "grid standardised by its own",
	} {
		r, _ := runOne(t, testenv.File(t, filepath.Join(name, "stated.yaml")))
		mustHold(t, r.Published.Image.Diagnosis, cause)
	}
}
