package main

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

// printf writes a message for which, if the stream is broken, there is nowhere else to go.
// Names from configs and data may hold commands to a terminal, so these are shown escaped.
func printf(w io.Writer, format string, args ...any) {
	_, _ = io.WriteString(w, escape(fmt.Sprintf(format, args...)))
}

// escape spells out the characters that move a terminal's cursor or reorder its text, but for tabs and line ends.
func escape(text string) string {
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		char := text[:size]
		if unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r) {
			char = strings.Trim(strconv.Quote(char), `"`)
		}
		out.WriteString(char)
		text = text[size:]
	}
	return out.String()
}

// oneLine escapes a name that must not break a line or a table.
func oneLine(text string) string {
	return strings.NewReplacer("\n", `\n`, "\t", `\t`).Replace(escape(text))
}

// escapingWriter guards a terminal against data, such as predictions, that a file or a pipe gets unchanged.
type escapingWriter struct{ terminal io.Writer }

func (w escapingWriter) Write(p []byte) (int, error) {
	if _, err := io.WriteString(w.terminal, escape(string(p))); err != nil {
		return 0, err
	}
	return len(p), nil
}

// asTerminal returns w as a file if it is a terminal.
func asTerminal(w io.Writer) (*os.File, bool) {
	file, ok := w.(*os.File)
	return file, ok && term.IsTerminal(int(file.Fd()))
}

// overwriteLine replaces the terminal's line with text, padded or cut to width. It uses no escape codes,
// which some consoles lack.
func overwriteLine(terminal io.Writer, width int, text string) {
	_, _ = fmt.Fprintf(terminal, "\r%-*.*s\r", width, width, oneLine(text))
}
