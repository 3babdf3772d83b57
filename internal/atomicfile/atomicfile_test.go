package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func wantFiles(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		got[entry.Name()] = string(data)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("files (-want +got):\n%s", diff)
	}
}

func TestFullDiskKeepsEveryOldFile(t *testing.T) {
	dir := t.TempDir()
	a, b := filepath.Join(dir, "a"), filepath.Join(dir, "b")
	if err := errors.Join(WriteBytes(a, []byte("old a")), WriteBytes(b, []byte("old b"))); err != nil {
		t.Fatal(err)
	}
	var batch Batch
	if err := batch.Add(a, Bytes([]byte("new a"))); err != nil {
		t.Fatal(err)
	}
	err := batch.Add(b, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 2*bufferSize))
		return &fs.PathError{Op: "write", Path: tempPrefix, Err: syscall.ENOSPC}
	})
	if !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), b) ||
		strings.Contains(err.Error(), tempPrefix) {
		t.Errorf("error %v should name %s and the cause", err, b)
	}
	batch.Discard()
	wantFiles(t, dir, map[string]string{"a": "old a", "b": "old b"})
}

func TestCleanRemovesWhatAKillLeftAndSparesALiveWriter(t *testing.T) {
	dir := t.TempDir()
	var live Batch
	if err := live.Add(filepath.Join(dir, ".notes"), Bytes([]byte("new"))); err != nil {
		t.Fatal(err)
	}
	Clean(dir)
	if err := errors.Join(live.Commit(), os.WriteFile(filepath.Join(dir, TempName()), nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	live.Discard()
	Clean(dir)
	wantFiles(t, dir, map[string]string{".notes": "new"})
}

func TestProbe(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	file := filepath.Join(dir, "file")
	if err := errors.Join(Probe(dir), WriteBytes(file, nil)); err != nil {
		t.Fatal(err)
	}
	wantFiles(t, dir, map[string]string{"file": ""})
	if err := Probe(file); err == nil {
		t.Error("a file passed as a folder")
	}
}
