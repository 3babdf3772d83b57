package published

import (
	"fmt"
	"math"
	"strings"
)

// matcher compares printed numbers with one value of the result.
type matcher struct {
	relation  Relation
	tolerance *float64
	share     bool    // the value lies between 0 and 1, and is often printed as a percentage
	count     bool    // it is a count, or a list of counts
	fromFolds bool    // it depends on how the rows were split
	list      bool    // it is a list, or an entry of one
	largest   float64 // the size of its largest entry
}

// comparison is the outcome for a value or an entry of one.
type comparison struct {
	match bool
	// allowed is the difference allowed in the first entry that misses, or else the largest. It is 0 for exactness.
	allowed float64
	note    string
}

func (m matcher) compare(printed Printed, got any) comparison {
	switch got := got.(type) {
	case []any:
		return m.compareList(printed.List, got)
	case float64:
		n, ok := m.read(printed.Text)
		if !ok {
			return comparison{}
		}
		return m.compareNumber(n, got)
	}
	return comparison{match: got == printed.Text}
}

func (m matcher) compareList(printed []Printed, got []any) comparison {
	if len(got) != len(printed) {
		return comparison{note: fmt.Sprintf("%d values are printed, and the result has %d", len(printed), len(got))}
	}
	whole, wrong := comparison{match: true}, 0
	for i, item := range printed {
		entry := m.compare(item, got[i])
		if wrong == 0 {
			whole.allowed = max(whole.allowed, entry.allowed)
		}
		if entry.match {
			continue
		}
		if wrong == 0 {
			whole.allowed = entry.allowed
			whole.note = fmt.Sprintf("entry %d differs, %.40s against %.6v; %s", i+1, item, got[i], entry.note)
		}
		wrong++
	}
	if wrong == 0 {
		return whole
	}
	whole.match, whole.note = false, strings.TrimSuffix(whole.note, "; ")
	if wrong > 1 {
		whole.note += fmt.Sprintf(" (%d of the %d entries differ)", wrong, len(got))
	}
	return whole
}

// read returns a printed number with the difference that it allows.
func (m matcher) read(text string) (number, bool) {
	n, ok := parseNumber(text)
	switch {
	case m.tolerance != nil:
		n.slack, n.whole = *m.tolerance, false
	case m.relation != Equal, n.whole && (m.share || m.count): // nobody rounds an error rate of 0.4 to 0
		n.slack, n.whole = 0, false
	case n.whole:
		// Nor is ¼ printed as 0: a whole number is rounded only if it is large, or stands beside large ones.
		n.slack = min(n.slack, 0.01*m.largest)
		if !m.list && n.slack < exactFloor {
			n.slack = 0
		}
	}
	return n, ok
}

func (m matcher) compareNumber(n number, got float64) comparison {
	c := comparison{allowed: n.slack}
	c.match = n.admits(got) || m.relation == AtLeast && got > n.value || m.relation == AtMost && got < n.value
	switch {
	case c.match && n.whole && !(number{value: n.value}).admits(got):
		c.note = "it matches only as a rounded whole number; print more digits, or set a tolerance, to ask for more"
	case m.share && n.value > 1:
		c.match, c.note = false, "the result is a fraction; add % to a percentage"
	case c.match, m.relation != Equal, m.tolerance != nil:
	case m.fromFolds:
		c.note = "the authors' folds were probably not these; a tolerance can allow for that"
	case m.isNear(n, got):
		c.note = "so small a difference may come from the authors' solver stopping early; " +
			"a tolerance can allow for that"
	}
	return c
}

// isNear reports whether got is as close as LIBSVM's default tolerance commonly leaves it.
func (m matcher) isNear(n number, got float64) bool {
	reach := 0.01 * math.Abs(n.value)
	if m.share {
		reach = 0.001 // a row in a thousand
	}
	return math.Abs(got-n.value) <= n.slack+reach
}

// largestEntry returns the size of a number, or of the largest in a list.
func largestEntry(value any) (size float64) {
	switch value := value.(type) {
	case float64:
		return math.Abs(value)
	case []any:
		for _, entry := range value {
			size = max(size, largestEntry(entry))
		}
	}
	return size
}

// negated returns a number or a list with the other sign, and anything else as it is.
func negated(value any) any {
	switch value := value.(type) {
	case float64:
		return -value
	case []any:
		list := make([]any, len(value))
		for i, entry := range value {
			list[i] = negated(entry)
		}
		return list
	}
	return value
}
