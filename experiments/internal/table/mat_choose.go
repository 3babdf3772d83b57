package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/svmlab/svmlab/experiments/internal/fault"
)

// variables is the arrays of one table: x, turned so that its rows are the examples, and its labels y, or nil.
type variables struct{ x, y *array }

func (v variables) names() []string {
	switch {
	case v.x == nil:
		return nil
	case v.y == nil:
		return []string{v.x.name}
	}
	return []string{v.x.name, v.y.name}
}

// labels returns the text of each label. y is a vector, or a matrix with a 1 for each example's class.
func (v variables) labels() []string {
	y := v.y
	if y.rows != v.x.rows {
		y = y.transpose()
	}
	if y.cols == 1 {
		return y.column(0)
	}
	return y.hotColumns()
}

// cells returns the rows of a cell array, each with its label.
func (v variables) cells() [][]string {
	rows := make([][]string, v.x.rows)
	for i := range rows {
		for j := range v.x.cols {
			rows[i] = append(rows[i], v.x.text(i, j))
		}
	}
	if v.y != nil {
		for i, label := range v.labels() {
			rows[i] = append(rows[i], label)
		}
	}
	return rows
}

// join returns x with the labels y, turned to fit them. ok is false if y cannot label either its rows or its columns.
func join(x, y *array) (v variables, ok bool) {
	for _, turned := range []*array{x, x.transpose()} {
		switch examples := turned.rows; {
		case y.isVector() && y.rows*y.cols == examples,
			y.rows == examples && y.hotColumns() != nil,
			y.cols == examples && y.rows != examples && y.transpose().hotColumns() != nil:
			return variables{turned, y}, true
		}
	}
	return variables{}, false
}

// alone returns a matrix without labels, turned if only then it is as wide as the training file.
func (in *input) alone(x *array) variables {
	if in.Like == nil {
		if x.rows == 1 {
			return variables{x: x.transpose()}
		}
		return variables{x: x}
	}
	if features := in.Like.Features; x.rows == features && x.cols != features {
		return variables{x: x.transpose()}
	}
	return variables{x: x}
}

// chooseVariables returns the arrays that the options name or, failing that, the ones that evidently are the data,
// with any that evidently are its test rows. For a file of further rows, those test rows come first.
func (in *input) chooseVariables(arrays []*array) (chosen, test variables, err error) {
	if in.Variables != nil {
		chosen, err = in.namedVariables(arrays)
		return chosen, test, err
	}
	const many = 200 // every pair is tried
	usable := slices.DeleteFunc(slices.Clone(arrays), func(a *array) bool { return !a.isUsable() })
	var best [roles][]variables
	if len(usable) <= many {
		for r := range roles {
			hasOtherRole := func(a *array) bool { return roleOf(a) != r }
			best[r] = in.likeliest(slices.DeleteFunc(slices.Clone(usable), hasOtherRole))
		}
	}
	order := [...]role{training, unmarked, heldOut, validation}
	if in.Like != nil {
		order = [...]role{heldOut, validation, unmarked, training}
	}
	at := slices.IndexFunc(order[:], func(r role) bool { return best[r] != nil })
	if at < 0 || len(best[order[at]]) > 1 {
		return chosen, test, in.errorf(0, "cannot tell which variables are the data; name them in %s, as [X, y]. %s",
			in.Section.Sub("Variables"), inventory(arrays))
	}
	chosen = best[order[at]][0]
	for _, r := range [...]role{heldOut, validation} {
		if order[at] < heldOut && in.Like == nil && len(best[r]) == 1 && chosen.isLike(best[r][0]) {
			return chosen, best[r][0], nil
		}
	}
	return chosen, test, nil
}

// isLike reports whether other could be the test rows of v.
func (v variables) isLike(other variables) bool {
	return (v.y == nil) == (other.y == nil) && (other.x.cols == v.x.cols || other.x.rows == v.x.cols)
}

func (in *input) namedVariables(arrays []*array) (variables, error) {
	field := in.Section.Sub("Variables")
	if len(in.Variables) == 0 || len(in.Variables) > 2 {
		return variables{}, fault.Of(field, "name a matrix, or a matrix and its labels")
	}
	var named []*array
	for _, name := range in.Variables {
		at := slices.IndexFunc(arrays, func(a *array) bool { return a.name == name })
		if at < 0 {
			return variables{}, fault.Of(field, "%s has no variable %s. %s", in.name, fault.Quote(name),
				inventory(arrays))
		}
		if !arrays[at].isUsable() {
			return variables{}, fault.Of(field, "%s cannot be read. %s", arrays[at], conversions)
		}
		named = append(named, arrays[at])
	}
	if len(named) == 1 {
		return in.alone(named[0]), nil
	}
	v, ok := join(named[0], named[1])
	if !ok {
		return v, fault.Of(field, "%s must have one label for each row or each column of %s", named[1], named[0])
	}
	return v, nil
}

const conversions = "The data must be a real matrix, and the labels numbers or a cell array of text: " +
	"in MATLAB, convert them with table2array, reshape or cellstr, or save a table with writetable"

// inventory lists the variables for a message.
func inventory(arrays []*array) string {
	const shown = 12
	if len(arrays) == 0 {
		return "The file has none"
	}
	var items []string
	for _, a := range arrays[:min(len(arrays), shown)] {
		items = append(items, a.String())
	}
	if len(arrays) > shown {
		items = append(items, "…")
	}
	text := "The file has " + strings.Join(items, ", ")
	if slices.ContainsFunc(arrays, func(a *array) bool { return a.unusable != "" }) {
		text += ". " + conversions
	}
	return text
}

// countMatrices returns the number of arrays that hold more than one number.
func countMatrices(arrays []*array) (count int) {
	for _, a := range arrays {
		if a.isUsable() && a.texts == nil && a.rows*a.cols > 1 {
			count++
		}
	}
	return count
}

// likeliest returns the tables that could be made of the arrays and have the most in their favour.
func (in *input) likeliest(arrays []*array) (best []variables) {
	most := 0
	offer := func(v variables, points int) {
		if points > most {
			best, most = nil, points
		}
		if points == most {
			best = append(best, v)
		}
	}
	// Labels count for more than any name, and so does a matrix against a vector.
	const labelled, matrix, telling = 20, 10, 3
	for _, x := range arrays {
		points := 1
		switch {
		case x.rows*x.cols == 1 && in.Like == nil, x.texts != nil && x.isVector():
			continue
		case x.isVector() && stemOf(x).namesLabels():
			continue
		case !x.isVector() && x.texts == nil:
			points += matrix
		}
		if stemOf(x).namesMatrix() {
			points += telling
		}
		offer(in.alone(x), points)
		for _, y := range arrays {
			v, ok := join(x, y)
			switch {
			case !ok || y == x || stemOf(y).namesMatrix():
			case stemOf(y).namesLabels():
				offer(v, points+labelled+telling)
			case y.texts != nil && !hasRepeats(y.texts): // the names of the examples or of the features
			case v.x.transposed && v.x.rows < v.x.cols: // a number for each feature, such as its mean
			default:
				offer(v, points+labelled)
			}
		}
	}
	return best
}

func hasRepeats(texts []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(texts)))) < len(texts)
}

// role is which rows a variable's name says that it holds.
type role int

const (
	training role = iota
	unmarked
	heldOut
	validation
	roles // how many there are
)

// roleWords start or end a name. The longer of two that begin alike comes first.
var roleWords = [roles][]string{
	training:   {"training", "train", "trn", "tr"},
	heldOut:    {"testing", "test", "tst", "te", "ts", "t"},
	validation: {"validation", "valid", "val", "cv"},
}

// stem is a variable's name in lower case, less its role, digits and punctuation.
type stem string

func roleOf(a *array) role {
	r, _ := parseName(a.name)
	return r
}

func stemOf(a *array) stem {
	_, s := parseName(a.name)
	return s
}

// parseName splits a name such as Xtrain, test_labels or data.val.y.
func parseName(name string) (role, stem) {
	letters := func(text string) string {
		isOther := func(c rune) bool { return !unicode.IsLetter(c) }
		return strings.Join(strings.FieldsFunc(strings.ToLower(text), isOther), "")
	}
	dot := strings.LastIndexByte(name, '.')
	outer, own := letters(name[:dot+1]), letters(name[dot+1:])
	for r, words := range roleWords {
		for _, word := range words {
			for _, rest := range []string{strings.TrimPrefix(own, word), strings.TrimSuffix(own, word)} {
				// A short word may be the start or the end of another, as in values or target.
				if rest != own && (len(word) > 3 && !strings.HasPrefix(own, "latest") || stem(rest).isKnown()) {
					return role(r), stem(rest)
				}
			}
			if len(word) > 2 && strings.HasSuffix(outer, word) {
				return role(r), stem(own)
			}
		}
	}
	return unmarked, stem(own)
}

func (s stem) isKnown() bool {
	return s == "x" || s == "y" || s == "data" || s == "label" || s == "labels"
}

func (s stem) endsIn(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(string(s), word) })
}

func (s stem) namesMatrix() bool {
	return s == "x" || s == "k" || s.endsIn("data", "fea", "features", "inputs", "input", "meas", "inst", "matrix")
}

func (s stem) namesLabels() bool {
	return s == "y" || s == "t" || s.endsIn("label", "labels", "labelvector", "lbl", "class", "target", "targets",
		"species", "gnd", "grp", "group", "truth", "response", "output", "outputs")
}
