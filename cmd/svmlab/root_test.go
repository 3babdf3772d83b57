package main

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/svmlab/svmlab/experiments"
)

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, cmd := range newRootCommand().Commands() {
		if !strings.Contains(cmd.Example, "svmlab "+cmd.Name()) {
			t.Errorf("the help of %s has no example of it", cmd.Name())
		}
	}
}

func TestByteSize(t *testing.T) {
	for text, want := range map[string]int64{
		"500MB": 500 << 20, "2GB": 2 << 30, "1.5 GiB": 3 << 29, "64k": 64 << 10, "200": 200 << 20,
		"": 0, "0": 0, "-1GB": 0, "GB": 0, "1XB": 0, "NaN": 0, "1e30GB": 0, "1,5GB": 0,
	} {
		var size byteSize
		if err := size.Set(text); size.bytes != want || (err != nil) != (want == 0) {
			t.Errorf("%q is %d bytes, %v; want %d", text, size.bytes, err, want)
		}
	}
}

func TestProgress(t *testing.T) {
	if report, _ := showProgress(new(bytes.Buffer)); report != nil {
		t.Error("progress goes to what is not a terminal")
	}
	board := progressBoard{running: map[string]experiments.Progress{}}
	board.report(experiments.Progress{Name: "a", Violation: 0.025, SupportVectors: 7})
	board.report(experiments.Progress{Name: "b"})
	board.report(experiments.Progress{Name: "b", Finished: true})
	const want = "elapsed 2s | a: violation 2.5e-02, 7 support vectors"
	if got := board.line(2500 * time.Millisecond); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
