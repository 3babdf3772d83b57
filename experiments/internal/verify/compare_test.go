package verify

import (
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

// parseSettings reads "verify: {…}" with the fields of Settings in lower case.
func parseSettings(t *testing.T, text string) Settings {
	t.Helper()
	var written struct{ Verify Settings }
	if err := yaml.Unmarshal([]byte(text), &written); err != nil {
		t.Fatal(err)
	}
	return written.Verify
}

func mustCompare(t *testing.T, settings string, baseline, fresh Files) *Comparison {
	t.Helper()
	recorded := Files{recordName: currentRecord()}
	maps.Copy(recorded, baseline)
	c, err := Compare(parseSettings(t, settings), recorded, fresh)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// wantDifference checks that c reports want, or nothing if want is empty.
func wantDifference(t *testing.T, c *Comparison, want string) {
	t.Helper()
	if got := fmt.Sprint(c.Differences); !strings.Contains(got, want) || want == "" && len(c.Differences) > 0 {
		t.Errorf("differences = %s, want %q", got, want)
	}
}

func resultWith(keys string) Files {
	return Files{"result.json": []byte(`{"format": 1, "status": "optimal", ` + keys + `}`)}
}

func TestResults(t *testing.T) {
	for _, test := range []struct{ name, settings, expected, got, want string }{
		{"rounding", "", `"objective": -9.61869300975`, `"objective": -9.61869300976`, ""},
		{"changed number", "", `"b": -2`, `"b": -2.001`, "result.json: b: expected -2, got -2.001, difference -0.001"},
		{"b at zero", "", `"b": 1e-17`, `"b": -3e-9`, ""},
		{"small units", "", `"w": [1e-7, 2e-7]`, `"w": [1e-7, 2.01e-7]`, "w[2]: expected 2e-07, got 2.01e-07"},
		{"zero beside a large entry", "", `"w": [0, 1000]`, `"w": [1e-9, 1000]`, ""},
		{"list of another length", "", `"w": [1]`, `"w": [1, 0]`, "expected 1 entries, got 2"},
		{"long list", "", `"alpha": [1,1,1,1,1,1,1,1]`,
			`"alpha": [2,2,2,2,2,2,2,1]`, "alpha: 2 more of its 8 entries differ"},
		{"large count", "", `"train_errors": 5000000`, `"train_errors": 5000001`, "train_errors"},
		{"counts stay exact", "verify: {relative: 0.5}", `"test_confusion": [[9, 1]]`,
			`"test_confusion": [[8, 1]]`, "test_confusion[1][1]"},
		{"relative", "verify: {relative: 0.01}", `"margin": 2`, `"margin": 2.019`, ""},
		{"absolute", "verify: {absolute: 0.01}", `"margin": 2`, `"margin": 2.011`, "margin"},
		{"loose solver", "verify: {solvertolerance: 1e-3}", `"margin": 2`, `"margin": 2.004`, ""},
		{"by key", "verify: {keys: {b: {absolute: 0.1}}}", `"b": 1`, `"b": 1.09`, ""},
		{"by key, for that key only", "verify: {keys: {b: {absolute: 0.1}}}",
			`"b": 1, "margin": 1`, `"b": 1, "margin": 1.09`, "margin"},
		{"by key, stricter", "verify: {keys: {b: {}}}", `"b": 1`, `"b": 1.000000001`, "b: expected 1, got 1.000000001"},
		{"by key, a count", "verify: {keys: {at_bound: {absolute: 1}}}", `"at_bound": 3`, `"at_bound": 4`, ""},
		{"by key, in pairs", "verify: {keys: {b: {absolute: 0.1}}}",
			`"pairs": [{"b": 1}]`, `"pairs": [{"b": 1.09}]`, ""},
		{"by outer key", "verify: {keys: {pairs: {relative: 0.1}}}",
			`"pairs": [{"b": 1}]`, `"pairs": [{"b": 1.09}]`, ""},
		{"pair", "", `"pairs": [{"b": 1}, {"b": 1}]`, `"pairs": [{"b": 1}, {"b": 2}]`, "pairs[2].b: expected 1, got 2"},
		{"ignored", "verify: {ignore: [b]}", `"b": 1`, `"b": 7`, ""},
		{"noise", "", `"kkt_violation": 0, "duality_gap": 1e-15, "objective": -1, "iterations": 3`,
			`"kkt_violation": 9e-9, "duality_gap": 2e-8, "objective": -1, "iterations": 9`, ""},
		{"worse violation", "", `"kkt_violation": 1e-15`,
			`"kkt_violation": 1e-5`, "kkt_violation: expected 1e-15, got 1e-05"},
		{"worse gap", "", `"duality_gap": 1e-15, "objective": -1, "C": 1`,
			`"duality_gap": 1e-3, "objective": -1, "C": 1`, "the proof got worse"},
		{"better proof", "", `"duality_gap": 1e-3`, `"duality_gap": 0`, ""},
		{"added key", "", `"b": 1`, `"b": 1, "later": 2`, ""},
		{"vanished key", "", `"b": 1, "margin": 2`, `"b": 1`, "margin: expected 2, but the key is gone"},
		{"null", "", `"C": null`, `"C": 1`, "C: expected null, got 1"},
		{"class name", "", `"classes": ["1", "2"]`, `"classes": ["1", "3"]`, `expected "2", got "3"`},
		{"noise in a warning", "", `"warnings": ["Stopped at 1.2e-07, rows 1, 2 and 5."]`,
			`"warnings": ["Stopped at 3e-08, rows 1 and 4."]`, ""},
		{"new warning", "", `"warnings": []`, `"warnings": ["b is not unique."]`, "b is not unique"},
		{"claim of a zero", "", `"published": {"values": [{"key": "b", "got": 0}]}`,
			`"published": {"values": [{"key": "b", "got": 1e-9}]}`, ""},
		{"verdict", "", `"published": {"verdict": "match"}`,
			`"published": {"verdict": "mismatch"}`, "published.verdict"},
	} {
		t.Run(test.name, func(t *testing.T) {
			wantDifference(t, mustCompare(t, test.settings, resultWith(test.expected), resultWith(test.got)), test.want)
		})
	}
}

func TestSweepTables(t *testing.T) {
	const baseline = "C,kernel.type,cv_accuracy\n1,rbf,0.9\ninf,rbf,0.95\n"
	for fresh, want := range map[string]string{
		"\ufeffC,kernel.type,cv_accuracy\r\n1.0,rbf,0.9000000001\r\ninf,rbf,0.95\r\n": "",
		"later,C,kernel.type,cv_accuracy\n7,1,rbf,0.9\n7,inf,rbf,0.95\n":              "",
		"C,kernel.type,cv_accuracy\n1,rbf,0.9\n" +
			"inf,rbf,0.96\n": "sweep.csv: row[2].cv_accuracy: expected 0.95, got 0.96",
		"C,kernel.type,cv_accuracy\n1,rbf,0.9\n": "expected 2 entries, got 1",
		"C,kernel.type\n1,rbf\ninf,rbf\n":        "the key is gone",
	} {
		wantDifference(t,
			mustCompare(t, "", Files{"sweep.csv": []byte(baseline)}, Files{"sweep.csv": []byte(fresh)}), want)
	}
}

func TestDamagedBaselineDiffers(t *testing.T) {
	for _, text := range []string{"", "{}", "null", "[]", `{"format": 1}`, `{"format": 1, "status": "opt`} {
		wantDifference(t, mustCompare(t, "", Files{"result.json": []byte(text)}, resultWith(`"b": 1`)),
			"the baseline cannot be read")
	}
}

func TestLaterFormatIsAnError(t *testing.T) {
	_, err := Compare(Settings{}, Files{"result.json": []byte(`{"format": 2}`)}, resultWith(`"b": 1`))
	if err == nil || !strings.Contains(err.Error(), "format 2") {
		t.Errorf("error = %v, want one that names format 2", err)
	}
}

func TestMisspeltKeyIsNoted(t *testing.T) {
	c := mustCompare(t, "verify: {keys: {bb: {}, b: {}}}", resultWith(`"b": 1`), resultWith(`"b": 1`))
	if len(c.Notes) != 1 || !strings.HasSuffix(c.Notes[0], ": bb") {
		t.Errorf("notes = %q, want one that names bb alone", c.Notes)
	}
}

func TestUpdate(t *testing.T) {
	dir := t.TempDir()
	before := resultWith(`"b": 1.0000000001`)
	before["figure-old.png"], before["notes.png"] = []byte("old"), []byte("the user's")
	for name, data := range before {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	fresh := resultWith(`"b": 1`)
	for _, name := range []string{"figure.svg", "model.json", "overlay.png", "published.png", "index.html"} {
		fresh[name] = []byte("new")
	}
	baseline, err := Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	c := mustCompare(t, "", baseline, fresh)
	wantDifference(t, c, "[figure-old.png: in the baseline, but no longer made figure.svg: not in the baseline]")
	if err := c.Update(dir); err != nil {
		t.Fatal(err)
	}
	left, _ := filepath.Glob(filepath.Join(dir, "*"))
	want := []string{
		filepath.Join(dir, "figure.svg"), filepath.Join(dir, "notes.png"), filepath.Join(dir, "result.json"),
	}
	if !slices.Equal(left, want) {
		t.Errorf("files = %q, want %q", left, want)
	}
	if kept, _ := os.ReadFile(filepath.Join(dir, "result.json")); !slices.Equal(kept, before["result.json"]) {
		t.Errorf("a result within tolerance was rewritten as %s", kept)
	}
}

func TestJUnit(t *testing.T) {
	outcomes := Outcomes{
		{Name: "a", Verdict: Passed},
		{Name: "<b>&", Verdict: Failed, Differences: []Difference{{"result.json", "b", "expected \x01 ]]>"}}},
		{Name: "c", Verdict: Skipped, Err: errors.New("run svmlab fetch")},
		{Name: "d", Verdict: Broken, Err: errors.New("bad config")},
	}
	var text strings.Builder
	if err := WriteJUnit(&text, outcomes); err != nil {
		t.Fatal(err)
	}
	var report junitReport
	if err := xml.Unmarshal([]byte(text.String()), &report); err != nil {
		t.Fatal(err)
	}
	cases := report.Suite.Cases
	if report.Suite.junitCounts != (junitCounts{"svmlab verify", 4, 1, 1}) ||
		cases[0].Failure != nil || cases[1].Name != "<b>&" ||
		!strings.Contains(cases[1].Failure.Detail, "result.json: b: expected") ||
		cases[2].Skipped == nil || cases[3].Error.Message != "bad config" {
		t.Errorf("unexpected report:\n%s", &text)
	}
	if root, _, _ := strings.Cut(text.String(), "<testsuite "); strings.Contains(root, "skipped") ||
		report.Suite.Skipped != 1 {
		t.Errorf("the skips must be counted on the suite alone:\n%s", &text)
	}
	if got, want := outcomes.Summary(), "1 passed, 2 failed, 1 skipped"; got != want {
		t.Errorf("summary = %q, want %q", got, want)
	}
}
