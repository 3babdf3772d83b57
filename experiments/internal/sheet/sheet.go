// Package sheet writes tables as CSV, Markdown and LaTeX, in which users' text stays text.
package sheet

import (
	"strconv"
	"strings"
)

// Text returns a user's text as a cell. What a spreadsheet would run as a formula gets a leading
// apostrophe. Signed numbers, such as the labels -1 and +1, stay as they are.
func Text(text string) string {
	_, err := strconv.ParseFloat(text, 64)
	startsFormula := strings.IndexAny(strings.TrimLeft(text, " "), "=+-@\t\r") == 0
	if err == nil || !startsFormula {
		return text
	}
	return "'" + text
}

// Number returns a cell with ten significant digits.
func Number(value float64) string { return strconv.FormatFloat(value+0, 'g', 10, 64) }

// Plain undoes Text.
func Plain(cell string) string {
	if rest, marked := strings.CutPrefix(cell, "'"); marked && Text(rest) == cell {
		return rest
	}
	return cell
}
