package browser

import (
	"os"
	"path/filepath"
	"testing"
)

// Swipe moves a finger down the screen by dy pixels from (x, y), and lifts it.
func (tab *Tab) Swipe(t testing.TB, x, y, dy int) {
	t.Helper()
	const steps = 5
	touch := func(kind string, points ...Params) {
		tab.Call(t, "Input.dispatchTouchEvent", Params{"type": kind, "touchPoints": append([]Params{}, points...)}, nil)
		tab.Eval(t, `new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))`)
	}
	touch("touchStart", Params{"x": x, "y": y})
	for step := 1; step <= steps; step++ {
		touch("touchMove", Params{"x": x, "y": y + dy*step/steps})
	}
	touch("touchCancel") // which, unlike touchEnd, does not fling the page on
}

// Download returns the file that a script makes the browser save.
func (tab *Tab) Download(t testing.TB, script string) []byte {
	t.Helper()
	dir := t.TempDir()
	behaviour := Params{"behavior": "allowAndName", "downloadPath": dir, "eventsEnabled": true}
	tab.Call(t, "Browser.setDownloadBehavior", behaviour, nil)
	tab.downloaded = ""
	tab.Eval(t, script)
	for tab.downloaded == "" {
		tab.receive(t)
	}
	data, err := os.ReadFile(filepath.Join(dir, tab.downloaded))
	check(t, err)
	return data
}
