// Package suggest finds the word that a user probably meant.
package suggest

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// listed is how many choices Advice names.
const listed = 30

// Advice returns the end of a message about an unknown word: the nearest known word if it is near, or else the choices.
func Advice(word string, known []string) string {
	if nearest, ok := Nearest(word, known); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	var choices []string
	for _, choice := range known[:min(len(known), listed)] {
		quoted := strconv.Quote(fmt.Sprintf("%.60s", choice))
		choices = append(choices, quoted[1:len(quoted)-1])
	}
	if len(known) > listed {
		choices = append(choices, fmt.Sprintf("and %d more", len(known)-listed))
	}
	return "the choices are " + strings.Join(choices, ", ")
}

// Nearest returns the first of the known words that is the fewest edits from word, ignoring case.
// It reports false if none is near enough to be a slip of the hand or a shorter or longer form.
func Nearest(word string, known []string) (string, bool) {
	word = strings.ToLower(fmt.Sprintf("%.100s", word))
	best, least, found := "", 0.0, false
	for _, candidate := range known {
		d, near := distance(word, strings.ToLower(candidate))
		if near && (!found || d < least) {
			best = candidate
			least = d
			found = true
		}
	}
	return best, found
}

// distance counts edits. Words are near if at most one letter in three is edited.
func distance(word, candidate string) (edits float64, near bool) {
	edits = float64(levenshtein.ComputeDistance(word, candidate))
	if edits == 2 && isTransposition(word, candidate) {
		return 1, true
	}
	if edits > 1 && (abbreviates(word, candidate) || abbreviates(candidate, word)) {
		return 1.5, true
	}
	length := max(utf8.RuneCountInString(word), utf8.RuneCountInString(candidate))
	return edits, edits <= float64(min(length/3, 3))
}

// abbreviates reports whether short begins long or one of its parts, as tol does tolerance.
func abbreviates(short, long string) bool {
	spaced := strings.NewReplacer("_", " ", "-", " ", ".", " ")
	return len(short) > 2 && strings.Contains(" "+spaced.Replace(long), " "+spaced.Replace(short))
}

// isTransposition reports whether swapping two neighbouring letters of a gives b.
func isTransposition(a, b string) bool {
	for i := 1; i < len(a); i++ {
		if a[:i-1]+a[i:i+1]+a[i-1:i]+a[i+1:] == b {
			return true
		}
	}
	return false
}
