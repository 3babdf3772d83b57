package dataset

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
)

// identifierNames are loose names of columns that number the rows.
var identifierNames = []string{
	"id", "idx", "index", "row", "no", "nr", "rowno", "rowid", "rownumber", "rownames", "sno", "slno", "srno", "serial",
	"serialno", "serialnumber", "samplecodenumber", "idnumber", "userid", "customerid", "patientid", "passengerid",
	"编号", "序号",
}

// scaleWords name measurements that may rise in even steps.
var scaleWords = []string{
	"year", "years", "month", "week", "day", "hour", "time", "age", "level", "dose", "temperature",
}

// reasonToIgnore says why a column cannot help to predict any label, or returns "".
func (s *survey) reasonToIgnore(c *tally) string {
	const emptyShare = 10 // at most one value in so many rows
	switch {
	case c.filled == 0:
		return "empty"
	case c.isNamed(identifierNames...) && c.distinct() > 2,
		len(c.words) > 1 && c.words[len(c.words)-1] == "id" && c.distinct() > 2:
		return "an identifier"
	case emptyShare*c.filled < len(c.values):
		return "mostly empty"
	case c.isText():
		return c.reasonToIgnoreText()
	case len(s.tallies) <= 2 || !c.whole || c.filled < len(c.values):
		return ""
	}
	return s.reasonToIgnoreNumbers(c)
}

func (c *tally) reasonToIgnoreText() string {
	const manyCategories, rowsForEach = 50, 10
	switch what := quantityIn(c.texts); {
	case c.declared && c.distinct() < c.filled:
		return ""
	case what == dates && c.distinct() > fewValues:
		return dates
	case c.isQuantity():
		return "" // loading says how to mend it, and to leave it out in a comment would be too quiet
	case isMostlyUnique(c.distinct(), c.filled):
		return "text that seldom repeats"
	case c.distinct() > manyCategories && rowsForEach*c.distinct() > c.filled:
		return "too many different texts to be categories"
	}
	return ""
}

// isQuantity reports whether a column of text has many different numbers, with units or among a few words.
func (c *tally) isQuantity() bool {
	numbers, words := splitNumbers(c.texts)
	return areOddNumbers(words) || len(numbers) > fewValues && len(words) <= 3 ||
		c.distinct() > fewValues && quantityIn(words) == withUnits
}

// reasonToCode says why a column of text that loading would doubt is one of categories, or returns "".
func (c *tally) reasonToCode() string {
	numbers, words := splitNumbers(c.texts)
	switch {
	case c.declared || areOddNumbers(words) || c.distinct() > fewValues || 2*c.distinct() > c.filled:
		return ""
	case len(numbers) > 0 && rowsOf(words) > len(words) && !isRare(rowsOf(words), c.filled):
		return "a few numbers and words"
	case len(numbers) == 0 && quantityIn(words) != "":
		return "a few " + quantityIn(words)
	}
	return ""
}

// reasonToIgnoreNumbers finds identifiers by their values. They count the rows, or they seldom repeat and have little
// to do with the other columns. That takes more evidence anywhere but in the first column.
func (s *survey) reasonToIgnoreNumbers(c *tally) string {
	const tooLongForChance, longCode, longerCode, closely, loosely = 10, 1e3, 1e5, 0.9, 0.5
	rows := len(c.values)
	isUnique, isFirst := c.distinct() == rows, c == s.tallies[0]
	isCode := !s.Named && 10*c.distinct() >= 9*rows && c != s.tallies[len(s.tallies)-1]
	rises := isUnique && slices.IsSorted(c.values)
	switch span := c.high - c.low + 1; {
	case rows < tooLongForChance, c.hasWord(scaleWords...):
		return ""
	case span == float64(s.rows) && (rises && (isFirst || c.low <= 1) || isUnique && isFirst):
		return "a row number"
	case isFirst && rises && !s.followsAnother(c, closely):
		return "whole numbers that only rise, as an identifier's do"
	case isCode && isFirst && c.low >= longCode && !s.followsAnother(c, closely),
		isCode && c.low >= longerCode && !s.followsAnother(c, loosely):
		return "long whole numbers that seldom repeat, as an identifier's do"
	}
	return ""
}

// followsAnother reports whether c is so correlated with a measured column, as an area is with a length.
func (s *survey) followsAnother(c *tally, least float64) bool {
	return slices.ContainsFunc(s.tallies, func(other *tally) bool {
		return other != c && !other.isText() && !other.whole && math.Abs(correlation(c, other)) > least
	})
}

// correlation is taken over the rows where both columns have a value. It is NaN if either is constant there.
func correlation(a, b *tally) float64 {
	var x, y []float64
	for row, v := range a.values {
		if !math.IsNaN(v) && !math.IsNaN(b.values[row]) {
			x = append(x, v)
			y = append(y, b.values[row])
		}
	}
	if len(x) < 2 {
		return math.NaN()
	}
	return stat.Correlation(x, y, nil)
}

// looksLikeSplit reports whether a column marks the rows to train on.
func (c *tally) looksLikeSplit() bool {
	texts := textsOf(c.texts)
	saysTrain := slices.ContainsFunc(texts, func(text string) bool {
		return marksTraining(text) && strings.HasPrefix(strings.ToLower(text), "train")
	})
	saysTest := slices.ContainsFunc(texts, func(text string) bool {
		return strings.HasPrefix(strings.ToLower(text), "test")
	})
	hasMark := slices.ContainsFunc(texts, marksTraining) || !c.isText() && c.low == 0 && c.high == 1
	return c.distinct() == 2 && (saysTrain && saysTest || c.isNamed("train", "istrain") && hasMark)
}

// markLeaks marks the features that give the label away, unless that would leave none.
func markLeaks(features []*tally, label *tally, task Task) {
	leaks := slices.DeleteFunc(slices.Clone(features), func(c *tally) bool { return !c.givesAway(label, task) })
	if len(leaks) == len(features) {
		return
	}
	for _, c := range leaks {
		c.useless = "gives the label away"
	}
}

// givesAway reports whether c is the label under another name or in other units, or a finer division of its classes.
// A measurement that happens to separate the classes is neither.
func (c *tally) givesAway(label *tally, task Task) bool {
	const same, leastRows = 1 - 1e-7, 10
	if task == Regression {
		return !c.isText() && c.filled >= leastRows && math.Abs(correlation(c, label)) > same
	}
	return (c.isText() || c.distinct() == label.distinct()) && c.determines(label)
}

// determines reports whether rows with one value of c all have one label, in more rows than chance would explain.
func (c *tally) determines(label *tally) bool {
	const chance = 1e-5
	labelOf, repeats := map[float64]float64{}, 0.0
	for row, v := range c.values {
		class := label.values[row]
		if math.IsNaN(v) || math.IsNaN(class) {
			continue
		}
		switch earlier, seen := labelOf[v]; {
		case !seen:
			labelOf[v] = class
		case earlier != class:
			return false
		default:
			repeats += math.Log(float64(label.counts[class]) / float64(label.filled))
		}
	}
	return repeats < math.Log(chance)
}
