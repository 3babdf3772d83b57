package report

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/internal/testenv/browser"
)

// Each script counts things that must not be on a page.
var flaws = map[string]string{
	"pixels of sideways scroll": `document.documentElement.scrollWidth - document.documentElement.clientWidth`,
	"outside files":             `all("[src]:not([src^='data:']), link:not([href^='data:'])").length`,
	"bad pictures":              `all("img").filter((picture) => !picture.naturalWidth || !picture.alt).length`,
	"bad links": `all("a[href^='#']")
		.filter((a) => !document.getElementById(decodeURIComponent(a.hash.slice(1)))).length`,
	"scripts but ours": `document.scripts.length - 1`,
}

func TestAwkwardTextAndWideTablesInChromium(t *testing.T) {
	text := `<script>document.title="x"</script><img src=x> & "` + strings.Repeat("long", 40)
	entries := entriesOf(fullRun(`a <b> 名 "50%" #1`, text, 40), plainRun(strings.Repeat("name", 30)),
		Run{Name: "broken", Err: errors.New(text)})
	path := filepath.Join(t.TempDir(), FileName)
	if err := os.WriteFile(path, []byte(pageOf(t, entries)), 0o666); err != nil {
		t.Fatal(err)
	}
	tab := browser.Start(t)
	// A4 paper has 680 pixels between its margins.
	for _, screen := range []browser.Screen{{Width: 320}, {Width: 920}, {Width: 1280}, {Width: 680, Paper: true}} {
		t.Run(fmt.Sprint(screen), func(t *testing.T) {
			screen.Height = 800
			tab.Open(t, path, screen)
			tab.Eval(t, `for (const details of all("details")) details.open = true`)
			for flaw, script := range flaws {
				if n := tab.Eval(t, script); n != "0" {
					t.Errorf("%s %s", n, flaw)
				}
			}
			if got := tab.Eval(t, `all("h2")[1].textContent`); got != text || tab.Faults != nil {
				t.Errorf("the title is %q, and the faults are %q", got, tab.Faults)
			}
			const cutOff = `all("th, td").filter((cell) => cell.getBoundingClientRect().right > innerWidth).length`
			if n := tab.Eval(t, cutOff); screen.Paper && n != "0" {
				t.Errorf("%s cells are cut off", n)
			}
		})
	}
}
