package report

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/solver"
)

// plainRun is the three points of the first article, with no figure.
func plainRun(name string) Run {
	return Run{
		Name:   name,
		Config: Config{Text: "data: {points: [[3, 3, 1], [4, 3, 1], [1, 1, -1]]}"},
		Result: &result.Result{
			Header: result.Header{
				Status: solver.Optimal, Rows: 3, Features: 2, Classes: []string{"-1", "1"},
				Kernel: result.Kernel{Type: "linear"},
			},
			Solution: result.Solution{Objective: -0.25, W: []float64{0.5, 0.5}, B: new(-2.0), SupportVectors: 2},
		},
		Sources: []Source{{"Training rows", "/home/someone/three.csv", strings.Repeat("ab", 32)}},
	}
}

// fullRun has every part of an entry, with text wherever a user can put some, and size rows in each table.
func fullRun(name, text string, size int) Run {
	run := plainRun(name)
	r := run.Result
	run.Config = Config{Title: text, Text: strings.Repeat("# "+text+"\n", size) + "C: 7"}
	run.Sources[0].Name = text
	r.Warnings, r.Classes, r.W = []string{text}, nil, make([]float64, size)
	r.Sweep = &result.Sweep{Settings: size, RankedBy: "cv_accuracy", Best: map[string]any{"title": text}}
	r.Published = &result.Published{Verdict: result.Mismatch, Source: text, Image: &result.PictureClaim{
		File: text, DistancePixels: new(21.0), Finding: result.Finding{Verdict: result.Mismatch, KnownMismatch: text},
	}}
	sweep := "C,title,rank\n"
	for i := range size {
		sweep += fmt.Sprintf("%d,\"%s\",%d\n", i, strings.ReplaceAll(text, `"`, `""`), size-i)
		r.Classes = append(r.Classes, text)
		r.TrainConfusion = append(r.TrainConfusion, make([]int, size))
		r.Pairs = append(r.Pairs, result.Pair{Classes: [2]string{text, "b"}})
		r.Published.Values = append(r.Published.Values, result.ValueClaim{
			Key: "classes.1", Printed: text, Got: text, Finding: result.Finding{Verdict: result.Match},
		})
	}
	wide := []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="900"/>`)
	run.Files = map[string][]byte{
		"sweep.csv": []byte(sweep), "figure.svg": wide, "figure-extra.svg": wide, "sweep.svg": wide,
	}
	run.Files["figure.pdf"] = []byte("%PDF-1.3")
	run.Overlay = encodePicture(image.NewGray(image.Rect(0, 0, 400, 340)), "").Data
	run.Published = image.NewYCbCr(image.Rect(0, 0, 400, 300), image.YCbCrSubsampleRatio420)
	run.Ours = image.NewGray(image.Rect(0, 0, 400, 300))
	return run
}

func entriesOf(runs ...Run) (entries []*Entry) {
	for _, run := range runs {
		entries = append(entries, NewEntry(run))
	}
	return entries
}

func pageOf(t *testing.T, entries []*Entry) string {
	t.Helper()
	var page strings.Builder
	if err := Write(&page, entries); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func wantTexts(t *testing.T, page string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(page, text) {
			t.Errorf("the page lacks %q", text)
		}
	}
}

func TestEveryOutcomeIsShownAndCounted(t *testing.T) {
	overlapping, wrong := plainRun("overlapping"), plainRun("wrong")
	overlapping.Result.Status, overlapping.Result.Warnings = solver.NotSeparable, []string{"rows 1 and 2 coincide"}
	wrong.Result.Published = &result.Published{Verdict: result.Mismatch, Values: []result.ValueClaim{
		{Key: "b", Printed: "-2.50", Got: new(-2.0), Finding: result.Finding{Verdict: result.Mismatch}},
	}}
	page := pageOf(t, entriesOf(plainRun("plain"), overlapping, wrong, fullRun("full", "text", 3),
		Run{Name: "absent", Skipped: true, Err: errors.New("run svmlab fetch")},
		Run{Name: "broken", Err: errors.New("unknown key")}))
	wantTexts(t, page, "1 solved", "1 not separable", "1 mismatch", "1 known mismatch", "1 skipped", "1 failed",
		"run svmlab fetch", "unknown key", "rows 1 and 2 coincide",
		"(0.5, 0.5)", "−0.25", "-2.50", strings.Repeat("ab", 32), "[[3, 3, 1]",
		"21.0 px away", "The best of 3 settings", "text against b",
		"Training rows", "data:image/jpeg;base64,", "data:image/svg+xml;base64,")
}

func TestNoAbsolutePaths(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my work")
	broken := Run{Name: "broken", Config: Config{Dir: dir}, Err: fmt.Errorf(
		`%s:3: data.file: cannot read /srv/some one/a.csv: not in C:\Users\someone\data; 1/2 is a number`,
		filepath.Join(dir, "broken.yaml"))}
	page := pageOf(t, entriesOf(plainRun("plain"), broken))
	wantTexts(t, page, ">broken.yaml:3: data.file: cannot read a.csv: not in data; 1/2 is a number<", ">three.csv<")
}

func TestHugeRunGivesABoundedPage(t *testing.T) {
	run := fullRun("huge", "some text", 3000)
	page := pageOf(t, entriesOf(run))
	if len(page) > 500<<10 {
		t.Errorf("the page has %d bytes", len(page))
	}
	wantTexts(t, page,
		"Only 400 of the 3000 settings", `class="marked">2999<`, "Only 30 of the 3000 classes", "… 2992 more", "C: 7")
}

func TestEarlierResultsStay(t *testing.T) {
	out := t.TempDir()
	stale := plainRun("again")
	stale.Config.Title = "The stale title"
	files := map[string][]byte{"damaged": []byte(`{"Format": 1, "Ti`), "later": []byte(`{"Format": 3}`)}
	for _, entry := range entriesOf(fullRun("earlier", "The earlier title", 3), stale) {
		var saved bytes.Buffer
		if err := entry.Save(&saved); err != nil {
			t.Fatal(err)
		}
		files[entry.Name] = saved.Bytes()
	}
	for name, data := range files {
		dir := filepath.Join(out, name)
		err := errors.Join(os.Mkdir(dir, 0o777), os.WriteFile(filepath.Join(dir, EntryFile), data, 0o666))
		if err != nil {
			t.Fatal(err)
		}
	}
	want := entriesOf(plainRun("again"), fullRun("earlier", "The earlier title", 3))
	want[1].Earlier = true
	page := pageOf(t, WithEarlier(out, entriesOf(plainRun("again"))))
	if page != pageOf(t, want) {
		t.Error("the page is not that of this run's entry and the one readable earlier entry")
	}
	wantTexts(t, page, "not part of the latest run")
}

func TestRegressionShowsItsOwnScoresAndBorrowedSettings(t *testing.T) {
	run := plainRun("line")
	r := run.Result
	r.Model, r.Classes, r.Epsilon = solver.EpsilonSVR, nil, new(0.1)
	r.Metrics = map[string]float64{"train_mse": 0.25, "cv_mse": 0.5, "cv_mse_mean": 0.51, "cv_mse_sd": 0.125}
	r.Like = &result.Like{Tool: "e1071", Settings: map[string]any{"data.scale": "standard"}}
	page := pageOf(t, entriesOf(run))
	wantTexts(t, page, "epsilon-svr", "cross-validated MSE 0.5", "0.51 ± 0.12", "supplied by e1071", "data.scale")
	if strings.Contains(page, "ccuracy") {
		t.Error("a regression has an accuracy")
	}
}

// The entry was stored by the release, for the article's three points with a wrong b claimed through --set.
func TestEntryOfTheFirstFormatOpens(t *testing.T) {
	out := t.TempDir()
	stored, err := os.ReadFile("testdata/format1.json")
	dir := filepath.Join(out, "old")
	err = errors.Join(err, os.Mkdir(dir, 0o777), os.WriteFile(filepath.Join(dir, EntryFile), stored, 0o666))
	if err != nil {
		t.Fatal(err)
	}
	page := pageOf(t, WithEarlier(out, nil))
	wantTexts(t, page, "1 known mismatch",
		"b was published as -2.50; ours is −2. A misprint.", "GNU Octave", "(0.5, 0.5)",
		`class="slider"`, "pixels away", "# changed by --set", "SHA-256")
	if strings.Contains(page, `<button class="copy"`) {
		t.Error("a config without its overrides is offered for copying")
	}
}

func TestUndecidedPictureIsNoMatch(t *testing.T) {
	run := plainRun("blurred")
	finding := result.Finding{Verdict: "undecided", Note: "the points cannot be found"}
	run.Result.Published = &result.Published{
		Verdict: "undecided", Image: &result.PictureClaim{File: "a.png", Finding: finding},
	}
	wantTexts(t, pageOf(t, entriesOf(run)), "The experiment is undecided.", "1 undecided",
		"Cannot tell whether the boundary is that of a.png. The points cannot be found.")
}

func BenchmarkFirstPage(b *testing.B) {
	for b.Loop() {
		entry := NewEntry(plainRun("plain"))
		if err := errors.Join(entry.Save(io.Discard), Write(io.Discard, []*Entry{entry})); err != nil {
			b.Fatal(err)
		}
	}
}
