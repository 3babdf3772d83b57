package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFilesAreWhatTheSeedsGive(t *testing.T) {
	for _, p := range recipes() {
		file, err := os.ReadFile(filepath.Join("..", p.file))
		if err != nil {
			t.Fatal(err)
		}
		if strings.ReplaceAll(string(file), "\r\n", "\n") != string(p.text()) {
			t.Errorf("data/%s is not what its seed gives: run go run ./data/generate", p.file)
		}
	}
}
