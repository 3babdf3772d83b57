package experiments

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// fileServer answers each path with the path itself, and never answers /slow. It moves the test to an empty folder.
func fileServer(t *testing.T) (source func(name string) string, requests *atomic.Int32) {
	t.Chdir(t.TempDir())
	t.Setenv("SVMLAB_DATA", "")
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if r.URL.Path == "/slow" {
			<-r.Context().Done()
		}
		_, _ = io.WriteString(w, r.URL.Path)
	}))
	t.Cleanup(server.Close)
	return func(name string) string {
		return fmt.Sprintf("file: %s, url: '%s/%[1]s', sha256: '%[3]x'",
			name, server.URL, sha256.Sum256([]byte("/"+name)))
	}, requests
}

func saveText(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestFetchGetsEachFileOnce(t *testing.T) {
	source, requests := fileServer(t)
	saveText(t, "a.yaml", fmt.Sprintf("data: {%s, test: {%s}}\npublished: {image: {%s, axes: [0, 1, 0, 1]}}",
		source("train"), source("test"), source("picture")))
	saveText(t, "b.yaml", fmt.Sprintf("data: {%s}\nsweep: {data: [{%s}]}", source("train"), source("swept")))
	saveText(t, "data/external/test", "damaged")
	for range 2 {
		if err := Fetch(t.Context(), []string{"."}, FetchOptions{}); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"train", "test", "picture", "swept"} {
		if got, err := os.ReadFile("data/external/" + name); err != nil || string(got) != "/"+name {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
	if requests.Load() != 4 {
		t.Errorf("%d requests for 4 files", requests.Load())
	}
}

func TestFetchReportsEveryFailure(t *testing.T) {
	source, _ := fileServer(t)
	saveText(t, "a.yaml", fmt.Sprintf("data: {%s, test: {%s}}", source("slow"), source("mine")))
	saveText(t, "b.yaml", fmt.Sprintf("data: {%s}", strings.Replace(source("other"), "file: other", "file: slow", 1)))
	saveText(t, "mine", "the user's own")
	err := Fetch(t.Context(), []string{"."}, FetchOptions{Timeout: 20 * time.Millisecond})
	for _, want := range []string{"--timeout", "mine: its SHA-256", "another sha256"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v lacks %q", err, want)
		}
	}
	if _, err := os.Stat("data"); err == nil {
		t.Error("failed downloads left a folder behind")
	}
}
