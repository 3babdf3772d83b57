package report

import (
	"context"
	"encoding/json"
	"errors"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/svmlab/svmlab/internal/testenv"
)

// harness shows the report at the widths of phones, a tablet and a desktop, and prints what it finds in each.
const harness = `<!doctype html><link rel="icon" href="data:,">
<iframe width=320 src=/report></iframe><iframe width=375 src=/report></iframe>
<iframe width=920 src=/report></iframe><iframe width=1280 src=/report></iframe>
<pre></pre><script>
onload = () => document.querySelector("pre").textContent = JSON.stringify([...document.querySelectorAll("iframe")].map((frame) => {
  const view = frame.contentWindow, page = view.document;
  for (const details of page.querySelectorAll("details")) details.open = true;
  const range = page.querySelector(".slider input"), layers = page.querySelector(".layers"), box = layers.getBoundingClientRect();
  const clip = () => view.getComputedStyle(layers.lastElementChild).clipPath;
  range.value = 20;
  range.dispatchEvent(new Event("input"));
  const slid = clip();
  layers.dispatchEvent(new PointerEvent("pointerdown", {buttons: 1, clientX: box.left + 0.9 * box.width}));
  return {
    Width: +frame.width, Overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth, Slid: slid, Dragged: clip(),
    Requests: view.performance.getEntriesByType("resource").length + page.querySelectorAll("[src]:not([src^='data:']), link:not([href^='data:'])").length,
    BadPictures: [...page.images].filter((picture) => !picture.naturalWidth || !picture.alt).length,
    BadLinks: [...page.links].filter((link) => !page.getElementById(decodeURIComponent(link.hash.slice(1)))).length,
    Scripts: page.scripts.length, Title: page.querySelector("h2").textContent,
  };
}));
</script>`

type findings struct {
	Width, Overflow, Requests, BadPictures, BadLinks, Scripts int
	Slid, Dragged, Title                                      string
}

func TestInChromium(t *testing.T) {
	text := `<script>document.title="x"</script><img src=x> & "` + strings.Repeat("long", 40)
	page := pageOf(t, entriesOf(fullRun(`a <b> 名 "50%" #1`, text, 40), plainRun(strings.Repeat("name", 30)), Run{Name: "broken", Err: errors.New(text)}))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, known := map[string]string{"/": harness, "/report": page}[r.URL.Path]
		if !known {
			t.Errorf("the page asked for %s", r.URL)
		}
		_, _ = io.WriteString(w, body)
	}))
	defer server.Close()

	printed := regexp.MustCompile(`<pre>(.*)</pre>`).FindStringSubmatch(dumpPage(t, server.URL))
	var found []findings
	if printed == nil || json.Unmarshal([]byte(html.UnescapeString(printed[1])), &found) != nil || len(found) != 4 {
		t.Fatalf("the harness printed %q", printed)
	}
	for _, got := range found {
		want := findings{Width: got.Width, Scripts: 1, Title: text, Slid: "inset(0px 80% 0px 0px)", Dragged: "inset(0px 10% 0px 0px)"}
		if got != want {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	}
}

// dumpPage returns the document at url once its scripts have run.
func dumpPage(t *testing.T, url string) string {
	t.Helper()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var messages strings.Builder
	chromium := exec.CommandContext(ctx, testenv.Program(t, "chromium"), append(args, url)...)
	chromium.Stderr = &messages
	out, err := chromium.Output()
	if err != nil {
		t.Fatalf("chromium: %v\n%s", err, &messages)
	}
	return string(out)
}
