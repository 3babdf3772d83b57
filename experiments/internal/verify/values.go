package verify

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/svmlab/svmlab/internal/digest"
)

const (
	// shownPerList is how many differing numbers of one list are spelt out.
	shownPerList = 5
	// shownLength is how many characters of a value a message shows.
	shownLength = 200
)

// valueComparison compares two trees of decoded JSON.
type valueComparison struct {
	file        string
	rules       *rules
	differences []Difference
	added       []string // keys that only the fresh run has
	otherLook   bool     // the baseline is of another look
	restyled    []string // keys that differ, and belong to the look
}

// place is where a value lies in its tree, and how it is compared.
type place struct {
	label string // for people: pairs[2].b, where lists count from 1
	key   string // for rules: pairs.b
	rule  rule
	scale float64 // the largest number in the list that holds the value
	// lookKey is the key at or around this place that another look may change, if any.
	lookKey string
}

func (c *valueComparison) differ(at place, format string, args ...any) {
	if c.otherLook && at.lookKey != "" {
		if !slices.Contains(c.restyled, at.lookKey) {
			c.restyled = append(c.restyled, at.lookKey)
		}
		return
	}
	c.differences = append(c.differences, Difference{File: c.file, Key: at.label, Text: fmt.Sprintf(format, args...)})
}

func (c *valueComparison) compare(at place, expected, got any) {
	switch expected := expected.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			c.compareRecords(at, expected, got)
			return
		}
	case []any:
		if got, ok := got.([]any); ok {
			c.compareLists(at, expected, got)
			return
		}
	case float64:
		if got, ok := got.(float64); ok {
			c.compareNumbers(at, expected, got)
			return
		}
	case string:
		if got, ok := got.(string); ok && isProse(at.key) && wording(expected) == wording(got) {
			return
		}
	}
	if a, b := encode(expected), encode(got); a != b {
		c.differ(at, "expected %s, got %s", shorten(a), shorten(b))
	}
}

func (c *valueComparison) compareRecords(at place, expected, got map[string]any) {
	for _, name := range slices.Sorted(maps.Keys(expected)) {
		inner := c.enter(at, name)
		if claimed, ok := expected["key"].(string); ok && name == "got" && !inner.rule.chosen {
			inner.rule = c.rules.forKey(claimed, rule{}) // a published claim quotes another key
		}
		if _, byPicture := expected[pictureColumn]; byPicture && name == "rank" {
			inner.lookKey = name // it follows the distances; the best setting is compared in the result
		}
		value, present := got[name]
		switch {
		case inner.rule.ignored:
		case !present:
			c.differ(inner, "expected %s, but the key is gone", shorten(encode(expected[name])))
		case !c.compareProof(inner, name, expected, value):
			c.compare(inner, expected[name], value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(got)) {
		if _, known := expected[name]; known {
			continue
		}
		if inner := c.enter(at, name); !inner.rule.ignored && !slices.Contains(c.added, inner.key) {
			c.added = append(c.added, inner.key)
		}
	}
}

func (c *valueComparison) enter(at place, name string) place {
	key := strings.TrimPrefix(at.key+"."+name, ".")
	label := strings.TrimPrefix(at.label+"."+name, ".")
	inner := place{label: label, key: key, rule: c.rules.forKey(key, at.rule), lookKey: at.lookKey}
	if inner.lookKey == "" && belongsToLook(key) {
		inner.lookKey = key
	}
	return inner
}

// compareProof reports whether the key is a proof of the optimum, and if so compares it.
// Its digits are rounding noise, so only a much larger value is a difference.
func (c *valueComparison) compareProof(at place, name string, record map[string]any, value any) bool {
	floor, isProof := c.rules.proofFloor(name, record)
	expected, hadNumber := record[name].(float64)
	got, hasNumber := value.(float64)
	if !isProof || !hadNumber || !hasNumber || at.rule.chosen {
		return false
	}
	if limit := max(floor, proofSlack*math.Abs(expected)); math.Abs(got) > limit {
		c.differ(at, "expected %.3g, got %.3g, difference %.3g (the proof got worse; at most %.3g is allowed)",
			expected, got, got-expected, limit)
	}
	return true
}

func (c *valueComparison) compareNumbers(at place, expected, got float64) {
	allowed := at.rule.allows(max(math.Abs(expected), at.scale))
	if math.Abs(got-expected) > allowed {
		c.differ(at, "expected %.12g, got %.12g, difference %.3g (allowed %.3g)", expected, got, got-expected, allowed)
	}
}

func (c *valueComparison) compareLists(at place, expected, got []any) {
	if len(expected) != len(got) {
		c.differ(at, "expected %d entries, got %d: %s against %s",
			len(expected), len(got), shorten(encode(expected)), shorten(encode(got)))
		return
	}
	entry := place{key: at.key, rule: at.rule, lookKey: at.lookKey}
	for _, value := range expected {
		if x, ok := value.(float64); ok {
			entry.scale = max(entry.scale, math.Abs(x))
		}
	}
	differing := 0
	for i := range expected {
		if x, ok := expected[i].(float64); ok && got[i] == any(x) {
			continue // spares a million labels
		}
		before := len(c.differences)
		entry.label = fmt.Sprintf("%s[%d]", at.label, i+1)
		c.compare(entry, expected[i], got[i])
		if _, isRecord := expected[i].(map[string]any); isRecord || len(c.differences) == before {
			continue
		}
		differing++
		if differing > shownPerList {
			c.differences = c.differences[:before]
		}
	}
	if differing > shownPerList {
		c.differ(at, "%d more of its %d entries differ", differing-shownPerList, len(expected))
	}
}

var numberRun = sync.OnceValue(func() *regexp.Regexp {
	const number = `[-−]?\d+(\.\d+)?(e[-+]?\d+)?`
	return regexp.MustCompile(number + `((, | and )` + number + `)*`)
})

// wording returns a sentence without its numbers, which quote rounding errors and rows of one proof among many.
func wording(sentence string) string { return numberRun().ReplaceAllString(sentence, "#") }

func encode(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // what was decoded can be encoded
	return strings.TrimSpace(text.String())
}

func shorten(text string) string { return digest.Cut(text, shownLength) }
