package experiments

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/internal/testenv/browser"
)

// The three points of the first article: w = (½, ½), b = −2, and no errors.
const articlePoints = "data: {points: [[3, 3, 1], [4, 3, 1], [1, 1, -1]]}\n"

var (
	desktop = browser.Screen{Width: 1280, Height: 900}
	phone   = browser.Screen{Width: 390, Height: 800, Touch: true}
	a4      = browser.Screen{Width: 680, Height: 1000, Paper: true} // between its margins
)

// reader is someone who runs experiments into a folder and reads the report.
type reader struct {
	*testing.T
	tab *browser.Tab
	out string
}

func (r reader) run(options RunOptions, paths ...string) []Outcome {
	r.Helper()
	options.Out = r.out
	outcomes, err := Run(r.Context(), paths, options)
	if err != nil {
		r.Fatal(err)
	}
	return outcomes
}

func (r reader) open(screen browser.Screen) {
	r.Helper()
	r.tab.Open(r.T, filepath.Join(r.out, ReportName), screen)
	r.eval(`window.one = (selector) => document.querySelector(selector)`)
}

func (r reader) eval(script string) string {
	r.Helper()
	return r.tab.Eval(r.T, script)
}

// sees checks that the first element that the selector finds shows the phrases, in that order.
func (r reader) sees(selector string, phrases ...string) {
	r.Helper()
	text := strings.Join(strings.Fields(r.eval(fmt.Sprintf("one(%q).innerText", selector))), " ")
	rest := text
	for _, phrase := range phrases {
		_, after, found := strings.Cut(rest, phrase)
		if !found {
			r.Errorf("%s does not show %q in its place:\n%s", selector, phrase, text)
			return
		}
		rest = after
	}
}

func (r reader) finds(what, script string) {
	r.Helper()
	if got := r.eval(script); got != "true" {
		r.Errorf("it is not so that %s: got %s", what, got)
	}
}

func TestReportInChromium(t *testing.T) {
	tab, dir := browser.Start(t), t.TempDir()
	shared := reader{t, tab, t.TempDir()}
	shared.run(RunOptions{}, "article-separable", "article-overlap", "lihang-example-7.2", "kernels",
		saveFile(t, dir, "wrong.yaml", articlePoints+"figure: none\npublished: {source: A book, values: {b: '-2.50'}}"),
		saveFile(t, dir, "percent.yaml", articlePoints+"figure: none\npublished: {values: {train_accuracy: 100.0%}}"),
		saveFile(t, dir, "grid.yaml", "data: iris.csv\nkernel: rbf\ncross_validation: 3\nfigure: none\n"+
			"sweep: {C: [0.01, 2, 10], kernel.gamma: [0.001, 0.1]}"))
	for name, step := range map[string]func(reader){
		"overview":          problemsComeFirst,
		"what was compared": matchSaysWhatWasCompared,
		"whose curve":       curvesAreLabelled,
		"tolerance":         toleranceIsInThePublishedUnits,
		"sweep":             bestSettingStandsAboveASortingTable,
		"phone":             phoneEnlargesAndScrolls,
		"print":             noColumnIsCutOff,
	} {
		t.Run(name, func(t *testing.T) {
			r := reader{t, tab, shared.out}
			r.open(desktop)
			step(r)
			if tab.Faults != nil {
				t.Errorf("the browser reports %q", tab.Faults)
			}
		})
	}
	t.Run("latest outcome", func(t *testing.T) { latestOutcomesStay(reader{t, tab, t.TempDir()}) })
	t.Run("copied config", func(t *testing.T) { copiedConfigRunsTheSame(reader{t, tab, t.TempDir()}) })
}

func problemsComeFirst(r reader) {
	r.sees("h1", "Of 7 experiments, 3 reproduce, 1 does not reproduce")
	r.sees(".overview", "1 mismatch", "is not what we get", "wrong",
		"b is published as -2.50, and is -2 here.", "A book",
		"3 match", "within its tolerance", "article-separable", "3 solved", "nothing to compare", "article-overlap")
	r.finds("the overview fits a screen", `one(".overview").getBoundingClientRect().bottom < innerHeight`)
	r.finds("the problem has the first section", `one("section[id]").id === "experiment-wrong"`)
}

func matchSaysWhatWasCompared(r reader) {
	r.sees(".overview", "article-separable", "The boundary agrees.", "GNU Octave, not the article's own picture")
	r.sees("#experiment-article-separable", "match", "Compared with:", "GNU Octave", "Boundary", "px away")
	r.sees("#experiment-article-overlap .warning", "no boundary gets every row right", "soft margin settles")
}

func curvesAreLabelled(r reader) {
	r.sees(".key", "Our boundary is dashed blue", "Theirs is marked yellow")
	r.sees(".overlay", "Ours, drawn on the published picture")
	r.finds("the overlay has a key under it",
		`one(".overlay img").naturalHeight / one(".overlay img").naturalWidth >
			one(".layers img").naturalHeight / one(".layers img").naturalWidth + 0.02`)
	for _, split := range []int{25, 80} {
		r.eval(fmt.Sprintf(`one(".slider input").value = %d; one(".slider input").dispatchEvent(new Event("input"))`,
			split))
		r.finds("the published picture is on top, and left of the divide",
			fmt.Sprintf(`const top = one(".layers img + img");
			top.alt === "The published picture" && getComputedStyle(top).clipPath === "inset(0px %d%% 0px 0px)"`,
				100-split))
		r.finds("the labels meet at the divide", fmt.Sprintf(`const box = one(".layers").getBoundingClientRect();
			const [left, right] = all(".slider b");
			left.innerText === "Published" && right.innerText === "Ours" &&
			Math.abs(right.getBoundingClientRect().left - box.left - box.width * %d / 100) < 1`, split))
	}
}

func toleranceIsInThePublishedUnits(r reader) {
	r.sees("#experiment-percent .claims", "Tolerance", "Training accuracy match 100.0% 100% ± 0.05%")
	r.sees("#experiment-wrong .claims", "b mismatch -2.50 -2 ± 0.005")
}

func bestSettingStandsAboveASortingTable(r reader) {
	r.sees("#experiment-grid", "The best of 6 settings is C = ", "γ = 0.1 (cross-validated accuracy: ", "%)",
		"C γ Rank Status Cross-validated accuracy")
	const column = `[...one("#experiment-grid .sortable").tBodies[0].rows].map((row) => row.cells[%d].innerText).join()`
	if ranks := r.eval(fmt.Sprintf(column, 2)); !strings.HasPrefix(ranks, "1,") {
		r.Errorf("the ranks are %s", ranks)
	}
	for _, want := range []string{"0.01,0.01,2,2,10,10", "10,10,2,2,0.01,0.01"} {
		r.eval(`one("#experiment-grid .sortable button").click()`)
		if got := r.eval(fmt.Sprintf(column, 0)); got != want {
			r.Errorf("sorted by C, the column is %s, want %s", got, want)
		}
	}
}

func phoneEnlargesAndScrolls(r reader) {
	r.open(phone)
	r.finds("the page fits", `document.documentElement.scrollWidth <= innerWidth`)
	r.eval(`one("#experiment-kernels .enlarge").click()`)
	r.finds("the enlarged panels have their full size, and can be scrolled",
		`one("dialog img").width >= Math.min(one("dialog img").naturalWidth, 1200) &&
			one("dialog").scrollWidth > 2 * innerWidth`)
	r.eval(`one("dialog button").click()`)
	r.finds("the figure closes", `!one("dialog").open`)

	name := r.eval(`one("#experiment-kernels a[download]").download`)
	saved := r.tab.Download(r.T, `one("#experiment-kernels a[download]").click()`)
	if string(saved) != string(contentOf(r.T, r.out, "kernels", strings.TrimPrefix(name, "kernels-"))) {
		r.Errorf("the download %s is not the figure's file", name)
	}

	for _, part := range []string{".layers", ".slider input"} {
		r.eval(fmt.Sprintf(`one(%q).scrollIntoView({block: "center"}); window.before = scrollY`, part))
		r.tab.Swipe(r.T, 195, 400, -200)
		r.finds("a finger on "+part+" scrolls the page", `scrollY > before + 100`)
	}
	r.eval(`one(".slider input").value = 50; one(".layers").scrollIntoView({block: "center"})`)
	r.tab.Swipe(r.T, 80, 400, -200)
	r.finds("scrolling leaves the divide", `one(".slider input").value === "50"`)
}

func noColumnIsCutOff(r reader) {
	r.open(a4)
	r.finds("every cell is on the paper",
		`all("th, td").every((cell) => cell.getBoundingClientRect().right <= innerWidth)`)
	r.finds("no table scrolls", `all(".scroll").every((box) => getComputedStyle(box).overflow === "visible")`)
	r.finds("no number is broken", `all(".sortable td").every((cell) => {
		const range = new Range();
		range.selectNodeContents(cell);
		return range.getClientRects().length <= 1;
	})`)
}

func latestOutcomesStay(r reader) {
	r.Chdir(r.TempDir())
	const good = articlePoints + "figure: none\n"
	r.run(RunOptions{}, saveFile(r.T, ".", "mine.yaml", good))
	r.run(RunOptions{}, saveFile(r.T, ".", "mine.yaml", good+"kernal: rbf"), saveFile(r.T, ".", "typo.yaml", "dat: 1"),
		saveFile(r.T, ".", "absent.yaml",
			"data: {file: a.txt, url: 'https://example.invalid/a', sha256: "+strings.Repeat("a", 64)+"}"))
	other := saveFile(r.T, ".", "other.yaml", good)
	r.run(RunOptions{}, other)
	r.open(desktop)
	r.sees(".overview", "2 failed", "mine", `unknown key "kernal"`, "typo",
		"1 skipped", "svmlab fetch absent.yaml", "1 solved", "other")
	r.sees("#experiment-mine", "failed", "kernal", "out of date")

	if err := os.Remove("typo.yaml"); err != nil {
		r.Fatal(err)
	}
	r.run(RunOptions{}, saveFile(r.T, ".", "mine.yaml", good))
	r.run(RunOptions{}, other)
	r.open(desktop)
	r.sees("h1", "Of 3 experiments, 1 was skipped and 2 are solved")
}

func copiedConfigRunsTheSame(r reader) {
	dir, long := r.TempDir(), "title: 'a <b> & \"c\": 010'\nkernel: rbf\nfigure: none\ndata:\n  points:\n"
	for i := range 400 {
		long += fmt.Sprintf("    - [%d, %d, '0%d']\n", i%23, i%17, i%3%2)
	}
	r.tab.Call(r.T, "Browser.grantPermissions",
		browser.Params{"permissions": []string{"clipboardReadWrite", "clipboardSanitizedWrite"}}, nil)
	for _, set := range [][]string{nil, {"C=0.2", "kernel.gamma=0.01", "cross_validation={folds: 3}"}} {
		r.run(RunOptions{Set: set}, saveFile(r.T, dir, "long.yaml", long))
		r.open(desktop)
		r.eval(`one("#experiment-long .config").open = true; one("#experiment-long .copy").click()`)
		r.run(RunOptions{}, saveFile(r.T, dir, "copy.yaml", r.eval(`navigator.clipboard.readText()`)))
		copied := contentOf(r.T, r.out, "copy", "result.json")
		if string(copied) != string(contentOf(r.T, r.out, "long", "result.json")) {
			r.Errorf("with --set %q, the copied config gives another result", set)
		}
	}
}
