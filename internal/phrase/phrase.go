// Package phrase writes lists as parts of a sentence.
package phrase

import (
	"fmt"
	"strconv"
	"strings"
)

// And joins items as "a, b and c".
func And(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// Numbers lists up to limit of the numbers and counts the rest, as in "1, 2, 3 and 4 more".
func Numbers(numbers []int, limit int) string {
	var shown []string
	for _, n := range numbers[:min(len(numbers), limit)] {
		shown = append(shown, strconv.Itoa(n))
	}
	text := strings.Join(shown, ", ")
	if len(numbers) > limit {
		text += fmt.Sprintf(" and %d more", len(numbers)-limit)
	}
	return text
}
