package fetch

import (
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/internal/atomicfile"
)

const content = "1 2 0\n3 4 1\n"

func serve(t *testing.T, file string, handler http.HandlerFunc) Source {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return Source{File: file, URL: server.URL, SHA256: fmt.Sprintf("%X", sha256.Sum256([]byte(content)))}
}

func send(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
}

func TestGetSavesTheFileAndReportsProgress(t *testing.T) {
	var done, total int64
	d := Downloader{Dir: t.TempDir(), MaxBytes: 100, Progress: func(d, t int64) { done, total = d, t }}
	if err := d.Get(t.Context(), serve(t, "sub/d.txt", send(content))); err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join(d.Dir, "sub", "d.txt"))
	if entries, _ := os.ReadDir(d.Dir); err != nil || string(got) != content || len(entries) != 1 {
		t.Errorf("saved %q among %v: %v", got, entries, err)
	}
	if done != int64(len(content)) || total != done {
		t.Errorf("progress ended at %d of %d", done, total)
	}
}

func TestFailureLeavesNothing(t *testing.T) {
	for want, source := range map[string]Source{
		"SHA-256":          serve(t, "sub/d", send("<html>")),
		"not the expected": serve(t, "d.gz", send(packed("other"))),
		"404":              serve(t, "d", http.NotFound),
		"not a path":       serve(t, "../d", send(content)),
		"larger":           serve(t, "d", send(strings.Repeat("x", 200))),
		"limit":            serve(t, "d", send(strings.Repeat("x", 1<<16))), // too long to have a Content-Length
		"broke off": serve(t, "d", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", "50")
			send(content)(w, r)
		}),
	} {
		home := t.TempDir()
		err := Downloader{Dir: filepath.Join(home, "data", "external"), MaxBytes: 100}.Get(t.Context(), source)
		if left, _ := os.ReadDir(home); err == nil || !strings.Contains(err.Error(), want) || len(left) > 0 {
			t.Errorf("got %v and left %v; want %q and nothing", err, left, want)
		}
	}
}

func TestLinkOutOfTheFolderIsNotFollowed(t *testing.T) {
	d, outside := Downloader{Dir: t.TempDir(), MaxBytes: 100}, t.TempDir()
	if err := os.Symlink(outside, filepath.Join(d.Dir, "link")); err != nil {
		t.Skipf("cannot make a symbolic link: %v", err)
	}
	err := d.Get(t.Context(), serve(t, "link/d", send(content)))
	if written, _ := os.ReadDir(outside); err == nil || len(written) > 0 {
		t.Errorf("got %v and wrote %v", err, written)
	}
}

func packed(text string) string {
	var out strings.Builder
	packer := gzip.NewWriter(&out)
	_, _ = io.WriteString(packer, text)
	_ = packer.Close()
	return out.String()
}

func TestGzipMayHaveTheHashOfItsContent(t *testing.T) {
	d := Downloader{Dir: t.TempDir(), MaxBytes: 100}
	if err := os.WriteFile(filepath.Join(d.Dir, atomicfile.TempName()), []byte("left by a kill"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := d.Get(t.Context(), serve(t, "d.gz", send(packed(content)))); err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join(d.Dir, "d.gz"))
	if entries, _ := os.ReadDir(d.Dir); err != nil || string(got) != packed(content) || len(entries) != 1 {
		t.Errorf("saved %q among %v: %v", got, entries, err)
	}
}
