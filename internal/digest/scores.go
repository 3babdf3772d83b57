package digest

import (
	"slices"
	"strings"
)

// Rows names the rows that a score was measured on. It is the first word of the score's key.
type Rows string

// The rows that a model is scored on.
const (
	Train  Rows = "train"
	Test   Rows = "test"
	CV     Rows = "cv"
	Nested Rows = "nested"
)

// AllRows lists them from the least to the most held out.
func AllRows() []Rows { return []Rows{Train, Test, CV, Nested} }

// scoreDigits tells apart the accuracies of up to 100,000 rows.
const scoreDigits = 5

// Measures returns the names of the scores, such as accuracy and f1, in the order of the result.
func (d *Digest) Measures() []string {
	var names []string
	for _, key := range d.keys {
		rows, name, _ := strings.Cut(key, "_")
		name = strings.TrimSuffix(strings.TrimSuffix(name, "_mean"), "_sd")
		_, isNumber := d.values[key].(float64)
		isScore := isNumber && slices.Contains(AllRows(), Rows(rows)) && name != "rows"
		if isScore && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Score returns a score over all the rows, or else its mean over the folds, or "" if it was not measured.
func (d *Digest) Score(rows Rows, measure string) string {
	key := string(rows) + "_" + measure
	for _, key := range []string{key, key + "_mean"} {
		if value, ok := d.values[key].(float64); ok {
			return Format(value, scoreDigits, IsShare(measure))
		}
	}
	return ""
}

// OverFolds returns a score's mean ± its deviation over the folds, or "" if the result has none.
func (d *Digest) OverFolds(rows Rows, measure string) string {
	key := string(rows) + "_" + measure
	mean, hasMean := d.values[key+"_mean"].(float64)
	deviation, hasDeviation := d.values[key+"_sd"].(float64)
	if !hasMean || !hasDeviation {
		return ""
	}
	return Format(mean, scoreDigits, IsShare(measure)) + " ± " + Format(deviation, 2, IsShare(measure))
}

// MainMeasure returns the one score to quote for some rows: the one that ranked a sweep, or the usual one for the
// model. It returns "" if the rows were not scored.
func (d *Digest) MainMeasure(rows Rows) string {
	sweep, _ := d.values["sweep"].(map[string]any)
	rankedBy, _ := sweep["ranked_by"].(string)
	_, ranking, _ := strings.Cut(rankedBy, "_")
	for _, measure := range append([]string{ranking, "accuracy", "mse"}, d.Measures()...) {
		if d.Score(rows, measure) != "" {
			return measure
		}
	}
	return ""
}

// FoldKeys returns the keys that list a score for each fold.
func (d *Digest) FoldKeys() []string {
	return slices.DeleteFunc(slices.Clone(d.keys), func(key string) bool { return !strings.Contains(key, "_fold_") })
}

// ClassKeys returns the keys that list a score on some rows for each class.
func (d *Digest) ClassKeys(rows Rows) []string {
	return slices.DeleteFunc(slices.Clone(d.keys), func(key string) bool {
		return !strings.HasPrefix(key, string(rows)+"_") || !strings.HasSuffix(key, "_by_class")
	})
}
