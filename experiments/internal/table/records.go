package table

import (
	"strings"
	"unicode"
)

// blanks is the separator that stands for any run of spaces and tabs.
const blanks = ' '

// records splits a table into rows of cells, as encoding/csv does. It allocates nothing, and also knows single
// quotes and runs of white space.
type records struct {
	text      string // what is left
	separator byte
	nextLine  int

	line     int      // of the current record
	cells    []string // of the current record, trimmed and unquoted; reused
	unclosed bool     // the current record has a quote that never ends
}

// next moves to the next record, passing over comments and rows with nothing in them.
func (r *records) next() bool {
	for r.text != "" {
		r.line, r.cells = r.nextLine, r.cells[:0]
		line, rest, _ := strings.Cut(r.text, "\n")
		if isComment(line[skipBlanks(line, 0):]) {
			r.text = rest
		} else {
			r.split(len(line))
		}
		r.nextLine++
		for _, cell := range r.cells {
			if cell != "" {
				return true
			}
		}
	}
	return false
}

// split reads the record whose first line ends at end.
func (r *records) split(end int) {
	text := r.text
	for i := 0; i <= end; i++ {
		for i < end && (text[i] == ' ' || text[i] == '\t' && r.separator != '\t') {
			i++
		}
		quoted, opening := "", i
		if i < end && text[i] == '\'' {
			quoted, i = r.unquoteSingle(i, end)
		} else if i < end && text[i] == '"' {
			quoted, i = r.unquote(i)
			if i > end { // the cell had line breaks
				r.nextLine += strings.Count(text[end:i], "\n")
				line, _, _ := strings.Cut(text[i:], "\n")
				end = i + len(line)
			}
		}
		start := i
		i += r.cellLength(text[i:end])
		cell := trim(text[start:i])
		switch {
		case r.separator == blanks && strings.HasPrefix(cell, "#") && len(r.cells) > 0 && isComment(cell):
			i = end
		case start > opening:
			r.cells = append(r.cells, trim(quoted)+cell)
		case cell != "" || r.separator != blanks:
			r.cells = append(r.cells, cell)
		}
	}
	r.text = text[min(end+1, len(text)):]
}

func (r *records) cellLength(text string) int {
	if r.separator == blanks {
		for i := range len(text) {
			if text[i] <= ' ' && isBlank(text[i]) {
				return i
			}
		}
	} else if i := strings.IndexByte(text, r.separator); i >= 0 {
		return i
	}
	return len(text)
}

// unquote returns the content of the quotes that open at r.text[open], and the position after them.
func (r *records) unquote(open int) (content string, end int) {
	for end = open + 1; ; end++ {
		length := strings.IndexByte(r.text[end:], '"')
		if length < 0 {
			r.unclosed = true
			return `"`, open + 1
		}
		end += length + 1
		if !strings.HasPrefix(r.text[end:], `"`) {
			return strings.ReplaceAll(r.text[open+1:end-1], `""`, `"`), end
		}
	}
}

// unquoteSingle is like unquote, for a cell that is wholly in single quotes, on the line that ends at lineEnd.
// Otherwise the quote is an apostrophe, and end is open.
func (r *records) unquoteSingle(open, lineEnd int) (content string, end int) {
	line := r.text[:lineEnd]
	for i := open + 1; i < len(line); i++ {
		switch {
		case strings.HasPrefix(line[i:], `''`), strings.HasPrefix(line[i:], `\'`):
			i++
		case line[i] != '\'':
		case trim(line[i+1:][:r.cellLength(line[i+1:])]) == "":
			return strings.ReplaceAll(strings.ReplaceAll(line[open+1:i], `''`, `'`), `\'`, `'`), i + 1
		default:
			return "", open
		}
	}
	return "", open
}

// trim removes white space, and the padding and marks that exports leave: NUL, Ctrl-Z and byte-order marks.
func trim(cell string) string {
	if n := len(cell); n == 0 || cell[0]-'!' <= '~'-'!' && cell[n-1]-'!' <= '~'-'!' {
		return cell
	}
	return strings.TrimFunc(cell, func(c rune) bool {
		return unicode.IsSpace(c) || c == 0 || c == '\x1a' || c == '\ufeff' || c == '\u200b'
	})
}
