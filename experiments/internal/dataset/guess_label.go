package dataset

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The loose names that columns of labels have, from the most telling to the least.
var (
	labelNames = []string{
		"label", "labels", "target", "outcome", "survived", "diagnosis", "churn", "exited", "attrition", "purchased",
		"classlabel", "class", "classes", "classification", "species", "y", "标签", "类别", "好瓜",
	}
	outcomeWords = []string{
		"label", "class", "target", "outcome", "diagnosis", "result", "response", "output", "variety", "quality",
		"status", "category", "type", "kind", "fraud", "spam", "churn", "default", "disease", "death",
		"stroke", "survival", "approved", "admit", "admitted", "left", "potability", "income", "decision",
	}
	targetWords = []string{
		"price", "saleprice", "medv", "charges", "mpg", "strength", "sales", "profit", "salary", "cost", "rings",
		"yield", "cnt", "value",
	}
	// featureWords name what has few values and is seldom what one predicts.
	featureWords = []string{
		"sex", "gender", "year", "month", "day", "weekday", "embarked", "region", "country", "state",
	}
)

// manyClasses is the most classes that whole numbers are taken for without more evidence.
const manyClasses = 20

// couldBeClasses allows two classes in any file, and more if each has two rows on average. Many whole numbers are
// classes only if they are named so, or are consecutive and about equally common, as those of letters or faces are.
func (c *tally) couldBeClasses() bool {
	const fewLevels, rowsForLevel, unevenness = 5, 10, 3
	n := c.distinct()
	switch {
	case n == 2:
		return true
	case n < 2 || n > maxClasses || 2*n > c.filled && (n > fewLevels || n == c.filled || !c.whole && !c.isText()):
		return false
	case c.isText():
		return true
	case !c.whole:
		return n <= fewLevels && rowsForLevel*n <= c.filled
	case n <= fewLevels:
		return true
	case n <= manyClasses, c.hasWord("class", "label", "classes", "labels") && fewLevels*n <= c.filled:
		return c.high-c.low < float64(2*n)
	}
	rarest := slices.Min(slices.Collect(maps.Values(c.counts)))
	return c.high-c.low+1 == float64(n) && unevenness*rarest*n >= c.filled
}

// task returns what the column would be the labels of.
func (c *tally) task() Task {
	if c.couldBeClasses() || c.isText() || c.distinct() < 2 {
		return Classification
	}
	return Regression
}

// taskDoubt warns of labels that may be either classes or a quantity.
func (c *tally) taskDoubt() string {
	const fewClasses, digits, manyValues = 5, 10, 40
	n := c.distinct()
	areCodes := n <= fewClasses || n <= digits && c.low <= 1 && c.high <= digits || c.hasWord("class", "label")
	if !c.whole || areCodes || n > manyValues {
		return ""
	}
	return fmt.Sprintf("Its %d different whole numbers may be classes or a quantity.", c.distinct())
}

// candidate is a column that may hold the labels, with the points in its favour.
type candidate struct {
	*tally
	byName, byPlace float64
}

func (c candidate) points() float64 { return c.byName + c.byPlace }

// likeliestLabel weighs names, places and values as a person would. The doubt is empty if one column stands out.
func (s *survey) likeliestLabel(isAllowed func(Task) bool) (label *tally, doubt string) {
	saysNothing := func(c *tally) bool { return c.useless != "" || c.distinct() < 2 }
	usable := slices.DeleteFunc(slices.Clone(s.tallies), saysNothing)
	var candidates []candidate
	for _, c := range usable {
		if isAllowed(c.task()) && (c.couldBeClasses() || !c.isText()) {
			candidates = append(candidates, candidate{c, s.pointsByName(c), s.pointsByPlace(c, usable)})
		}
	}
	if len(candidates) == 0 {
		return s.tallies[len(s.tallies)-1], "No column looks like labels, so this is the last."
	}
	slices.Reverse(candidates) // of equals, the later wins
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.points(), a.points()) })
	best := candidates[0]
	label = namedCopy(best.tally, usable)
	const clearLead, enough = 2, 4
	for _, other := range candidates[1:min(len(candidates), 4)] {
		isSame := other.task() == Classification && other.determines(best.tally)
		if best.points()-other.points() < clearLead && other.points() > 1 && !isSame {
			return label, fmt.Sprintf("It may as well be %s.", s.Describe(other.column))
		}
	}
	if best.points() < enough {
		return label, "No column has a label's name, and no column of classes is in a label's usual place."
	}
	return label, ""
}

// namedCopy returns a column that has the same classes as the label by name, where the label has them by number.
func namedCopy(label *tally, columns []*tally) *tally {
	for _, c := range columns {
		if !label.isText() && c.isText() && c.distinct() == label.distinct() && c.filled == label.filled &&
			label.distinct() > 2 && c.determines(label) {
			return c
		}
	}
	return label
}

func (s *survey) pointsByName(c *tally) float64 {
	isClasses := c.task() == Classification
	isCoordinate := c.isNamed("y") && !isClasses &&
		slices.ContainsFunc(s.tallies, func(other *tally) bool { return other.isNamed("x", "z") })
	switch {
	case isCoordinate:
		return 0
	case c.isNamed("class", "species", "y"): // these may also be features, as a ticket's class is
		return 7
	case c.isNamed(labelNames...):
		return 8
	case isClasses && c.hasWord("label", "target", "class"):
		return 4
	case isClasses && c.hasWord(featureWords...), c.isText() && c.isSex():
		return -4
	case isClasses && c.isNamed("type", "kind", "category", "default"):
		return 2.75
	case isClasses && c.isNamed(outcomeWords...):
		return 3.5
	case isClasses && c.hasWord(outcomeWords...):
		return 1.5
	case !isClasses && (c.hasWord("target", "label") || c.hasWord(targetWords...) && len(c.words) == 1):
		return 3.5
	case !isClasses && c.hasWord(targetWords...):
		return 2
	}
	return 0
}

// isSex tells that column from its values, in a file with no header.
func (c *tally) isSex() bool {
	var texts []string
	for _, v := range c.texts {
		texts = append(texts, strings.ToLower(v.text))
	}
	has := func(a, b string) bool { return slices.Contains(texts, a) && slices.Contains(texts, b) }
	return len(texts) <= 3 && (has("m", "f") || has("male", "female"))
}

// pointsByPlace favours the last column and then the first, and a column that is unlike the others.
func (s *survey) pointsByPlace(c *tally, usable []*tally) float64 {
	isFirst, isLast := c == usable[0], c == usable[len(usable)-1]
	if c.task() == Regression {
		isLaterNumber := func(other *tally) bool { return other.column > c.column && !other.isText() }
		switch {
		case !slices.ContainsFunc(usable, isLaterNumber):
			return 2.5
		case isFirst:
			return 1.25
		}
		return 0.75
	}
	points := 0.0
	switch {
	case isLast && c.distinct() == 2:
		points = 5
	case isLast:
		points = 4.25
	case isFirst && !s.Named:
		points = 3
	case isFirst:
		points = 2
	}
	alike, texts := 0, 0
	for _, other := range usable {
		if (isFirst || isLast) && other != c && c.hasValuesOf(other) {
			alike++
		}
		if other.isText() {
			texts++
		}
	}
	// Flags are common among features and labels alike, but other shared values mark a family of features.
	if isFlag := !c.isText() && c.distinct() == 2; alike > 0 && !isFlag {
		points -= 2.25
	}
	if c.isText() && texts == 1 {
		points += 2.75
	}
	if isFirst && !s.Named && c.distinct() == 2 && alike == 0 && c.isText() {
		points += 1.5
	}
	return points
}

// hasValuesOf reports whether two columns take the same values.
func (c *tally) hasValuesOf(other *tally) bool {
	if c.isText() != other.isText() || c.distinct() != other.distinct() {
		return false
	}
	if !c.isText() {
		return c.low == other.low && c.high == other.high && c.whole == other.whole
	}
	sorted := func(t *tally) []string { return slices.Sorted(slices.Values(textsOf(t.texts))) }
	return slices.Equal(sorted(c), sorted(other))
}
