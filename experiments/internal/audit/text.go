package audit

import (
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/svmlab/svmlab/experiments/internal/fault"
)

// readNumbers reads a vector as people save or paste one: a column or a row, with or without a heading and
// row numbers, or as MATLAB, Octave, NumPy and R print it. wanted is the length that it should have.
func readNumbers(path, text string, wanted int) ([]float64, error) {
	lines, factor := splitLines(text)
	if len(lines) > 0 && isHeading(lines, wanted) {
		lines = underHeading(lines, text)
	}
	if len(lines) == wanted && countsRows(lines) {
		for i := range lines {
			lines[i].words = lines[i].words[1:]
		}
	}
	var numbers []float64
	for _, l := range lines {
		for _, word := range l.words {
			value, err := parseNumber(word)
			if err == nil {
				err = checkSize(factor * value)
			}
			if err != nil {
				return nil, fault.In(path, l.number, "%v", err)
			}
			numbers = append(numbers, factor*value)
		}
	}
	switch {
	case numbers == nil:
		return nil, fault.In(path, 0, "there are no numbers; expected a LIBSVM model, a column of α or JSON")
	case len(lines) == wanted && len(numbers) > wanted:
		return nil, fault.In(path, 0, "some lines have more than one number; "+
			"write decimals with a point, and give α alone or under the heading alpha")
	}
	return numbers, nil
}

// line is a line of the file that has something to read.
type line struct {
	number int // from 1
	words  []string
}

// splitLines leaves out all that programs print around the numbers. MATLAB prints their common factor first.
func splitLines(text string) (lines []line, factor float64) {
	var (
		commonFactor = regexp.MustCompile(`^\s*(\d\.\d+e[-+]\d+)\s*\*\s*$`)
		decoration   = regexp.MustCompile(`[#%].*|^\s*Columns? \d+.*|^\s*[\pL_][\pL\d_.]*\s*(=|<-|:)|` +
			`[\w.]+\(|,\s*(dtype|shape)=.*|\[,\d+\]`)
		position = regexp.MustCompile(`^\s*\[\d+,?\]\s+([-\d])`) // R starts each line so
	)
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;[]()"'`, r) }
	factor = 1
	for i, text := range strings.Split(text, "\n") {
		if found := commonFactor.FindStringSubmatch(text); found != nil {
			factor, _ = strconv.ParseFloat(found[1], 64) // an overflow is caught in the products
			continue
		}
		text = position.ReplaceAllString(decoration.ReplaceAllString(text, " "), "$1")
		if words := strings.FieldsFunc(text, isSeparator); len(words) > 0 {
			lines = append(lines, line{i + 1, words})
		}
	}
	return lines, factor
}

// isHeading reports whether the first line names the columns. pandas calls an unnamed one 0,
// which is told from a value only by what is under it: row numbers, or values that all have a point or an exponent.
func isHeading(lines []line, wanted int) bool {
	first := lines[0].words
	if slices.Equal(first, []string{"0"}) {
		isWhole := func(l line) bool { return !strings.ContainsAny(l.words[0], ".e") }
		return len(lines) == wanted+1 && (countsRows(lines[1:]) || !slices.ContainsFunc(lines[1:], isWhole))
	}
	return !slices.ContainsFunc(first, func(word string) bool {
		_, err := parseNumber(word)
		return err == nil
	})
}

// underHeading returns the lines after the first and, if the heading names α among several columns, only that one.
func underHeading(lines []line, text string) []line {
	isAlpha := func(name string) bool {
		return slices.Contains([]string{"alpha", "alphas", "α", "dual_coef"}, strings.ToLower(strings.TrimSpace(name)))
	}
	heading, body := lines[0].words, lines[1:]
	at := slices.IndexFunc(heading, isAlpha)
	if len(heading) == 1 || at < 0 {
		return body
	}
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err == nil && len(records) == len(lines) && slices.ContainsFunc(records[0], isAlpha) {
		at = slices.IndexFunc(records[0], isAlpha) // a cell of CSV may be empty, or hold spaces
		for i := range body {
			body[i].words = []string{strings.TrimSpace(records[1+i][at])}
		}
		return body
	}
	for i, l := range body {
		if len(l.words) == len(heading) {
			body[i].words = l.words[at : at+1]
		}
	}
	return body
}

// countsRows reports whether each line is its own number, from 0 or 1, and one value.
func countsRows(lines []line) bool {
	first := slices.Index([]string{"0", "1"}, lines[0].words[0])
	for i, l := range lines {
		if first < 0 || len(l.words) != 2 || l.words[0] != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// parseNumber reads a decimal or a fraction.
func parseNumber(word string) (float64, error) {
	if word == "..." || word == "…" {
		return 0, errors.New("values are left out at the dots; save the whole vector, such as with numpy.savetxt")
	}
	above, below, isFraction := strings.Cut(strings.ReplaceAll(word, "−", "-"), "/")
	value, err := strconv.ParseFloat(above, 64)
	if err == nil && isFraction {
		var divisor float64
		divisor, err = strconv.ParseFloat(below, 64)
		value /= divisor
	}
	if err != nil {
		return 0, fmt.Errorf("expected a number, found %s", fault.Quote(word))
	}
	return value, nil
}
