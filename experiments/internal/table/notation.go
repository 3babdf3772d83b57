package table

import (
	"slices"
	"strings"
)

// notation is how a file writes its numbers.
type notation struct {
	mark    byte // the decimal mark
	certain bool // the config gave the mark, so 1,234 or 1.234 with the other mark has one meaning
}

// pointNotation is that of every format but delimited text, which has its own.
var pointNotation = notation{mark: '.'}

// Number returns the value of a text that is one finite number with a decimal point, or a whole one.
func Number(text string) (float64, bool) { return pointNotation.parse(text) }

// parse returns the value of a cell that holds one finite number and nothing else.
func (n notation) parse(cell string) (float64, bool) {
	if value, end := scanNumber(cell, 0, n.mark); end == len(cell) {
		return value, end > 0
	}
	cell = n.ungroup(strings.ReplaceAll(cell, "−", "-"))
	value, end := scanNumber(cell, 0, n.mark)
	return value, end == len(cell) && end > 0
}

// ungroup removes the marks between thousands, where they can be nothing else.
func (n notation) ungroup(cell string) string {
	whole, _, hasFraction := strings.Cut(cell, string(n.mark))
	marks := []string{" ", "\u00a0", "\u202f", "'", "’"}
	other := ","
	if n.mark == ',' {
		other = "."
	}
	if n.certain || hasFraction || strings.Count(whole, other) > 1 {
		marks = append(marks, other)
	}
	for _, mark := range marks {
		if isGrouped(whole, mark) {
			return strings.ReplaceAll(whole, mark, "") + cell[len(whole):]
		}
	}
	return cell
}

// isGrouped reports whether text is a whole number with mark between its thousands.
func isGrouped(text, mark string) bool {
	groups := strings.Split(strings.TrimLeft(text, "+-"), mark)
	for i, group := range groups {
		if _, end := scanDigits(group, 0, 0); end != len(group) || end == 0 || end > 3 || i > 0 && end != 3 {
			return false
		}
	}
	return len(groups) > 1 && groups[0][0] != '0'
}

// IsNumeric reports whether a cell is a number with either decimal mark.
func IsNumeric(cell string) bool {
	if cell == "" || cell[0]|0x20 >= 'a' && cell[0]|0x20 <= 'z' || cell[0] == ',' || cell[len(cell)-1] == ',' {
		return false
	}
	_, point := Number(cell)
	if point {
		return true
	}
	_, comma := notation{mark: ','}.parse(cell)
	return comma
}

// Truth returns 1 for True and 0 for False, in any letter case.
func Truth(cell string) (value float64, ok bool) {
	if strings.EqualFold(cell, "true") {
		return 1, true
	}
	return 0, strings.EqualFold(cell, "false")
}

func isTruth(cell string) bool {
	_, ok := Truth(cell)
	return ok
}

var spreadsheetErrors = [...]string{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}

// isMissing reports whether a cell is one of the usual ways to write that there is no value.
func isMissing(cell string) bool {
	switch strings.ToLower(cell) {
	case "", "?", "na", "n/a", "<na>", "nan", "-nan", "null", "none", "-", ".":
		return true
	}
	return slices.Contains(spreadsheetErrors[:], cell)
}

// isMissingWord is stricter than isMissing, as -, none and Na are names that classes and categories really have.
func isMissingWord(cell string) bool {
	return isMissing(cell) && cell != "-" && cell != "." && cell != "Na" && !strings.EqualFold(cell, "none")
}

// isComment reports whether a line, without its indent, is a comment or a code fence.
func isComment(line string) bool {
	if strings.HasPrefix(line, "#") {
		startsLine := func(word string) bool { return strings.HasPrefix(line, word) }
		return !slices.ContainsFunc(spreadsheetErrors[:], startsLine)
	}
	return strings.HasPrefix(line, "%") || strings.HasPrefix(line, "```")
}
