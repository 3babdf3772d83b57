package main

import (
	"strings"
	"testing"
)

func TestTerminalGetsNoCommands(t *testing.T) {
	var terminal strings.Builder
	for _, part := range []string{"a\x1b[2J\r\u009b\u202e\tb\n", "γ"[:1], "γ"[1:]} {
		if n, err := (escapingWriter{&terminal}).Write([]byte(part)); n != len(part) || err != nil {
			t.Fatalf("wrote %d bytes of %q: %v", n, part, err)
		}
	}
	if want := `a\x1b[2J\r\u009b\u202e` + "\tb\nγ"; terminal.String() != want {
		t.Errorf("got %q, want %q", &terminal, want)
	}
}
