package table

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/svmlab/svmlab/experiments/internal/fault"
)

// decode sets the text: the content as UTF-8 whose lines all end in \n or \r\n, less the lines to skip.
func (in *input) decode() error {
	content := in.content
	if in.Encoding != "" || !utf8.Valid(content) { // otherwise decoding would only make a copy
		encoding, err := unicode.UTF8, error(nil)
		if in.Encoding != "" {
			encoding, err = htmlindex.Get(in.Encoding)
		}
		if err == nil {
			content, _, err = transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), content)
		}
		if err != nil {
			return in.errorf(0, "cannot decode the text (%v); check %s", err, encodingField)
		}
	}
	text := strings.TrimPrefix(unsafe.String(unsafe.SliceData(content), len(content)), "\ufeff")
	if strings.Count(text[:min(len(text), 512)], "\x00") > 3 {
		return in.errorf(0, "this is not text, an .xlsx workbook or a .mat file; save it as CSV, "+
			"or set %s for UTF-16 with no byte-order mark", encodingField)
	}
	if returns := strings.Count(text, "\r"); returns > 0 && returns > strings.Count(text, "\r\n") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	in.setText(text)
	return nil
}

func (in *input) setText(text string) {
	in.text = text
	for in.line = 1; in.line <= in.SkipLines && in.text != ""; in.line++ {
		_, in.text, _ = strings.Cut(in.text, "\n")
	}
}

// Name returns the one spelling of a name or a category, in memory of its own: composed, with single spaces.
// It is an error if the text was not decoded properly, as two such names might come out alike.
func (t *Table) Name(line int, text string) (string, error) {
	if strings.ContainsRune(text, utf8.RuneError) {
		return "", fault.In(t.File, line, "%s is not valid text; save the file as UTF-8, or set %s "+
			"(such as windows-1252 or gbk)", fault.Quote(text), encodingField)
	}
	return Tidy(text), nil
}

// Tidy returns a copy of text that is composed and has single spaces.
func Tidy(text string) string {
	return strings.Clone(norm.NFC.String(strings.Join(strings.Fields(text), " ")))
}

// List returns the first few names for a message.
func List(names []string) string {
	const shown = 5
	var quoted []string
	for _, name := range names[:min(len(names), shown)] {
		quoted = append(quoted, fault.Quote(name))
	}
	if len(names) > shown {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}

// datePattern matches 2024-01-31, 31/1/24, 31-Jan, Jan-24, January 31, 2024 and 12:30, and whatever follows them.
var datePattern = sync.OnceValue(func() *regexp.Regexp {
	const month = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`
	return regexp.MustCompile(`(?i)^(?:\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}(?:$|[ T,])|\d{1,2}[-/ ]` + month +
		`(?:$|[-/ ,])|(?:[a-z]+, )?` + month + `[-/ ]\d|\d{1,2}:\d\d|\d{4}年\d)`)
})

// IsDate reports whether a cell is a date or a time of day.
func IsDate(cell string) bool { return datePattern().MatchString(cell) }
