package experiments

import (
	"fmt"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/experiments/internal/dataset"
)

// scalar returns text as a YAML value on one line, in quotes if it needs them.
func scalar(text string) string {
	if plain, err := yaml.Marshal(text); err == nil && string(plain) == text+"\n" {
		return text
	}
	return strconv.Quote(text)
}

func columnValue(column dataset.Column) string {
	if column.Name != "" {
		return scalar(column.Name)
	}
	return column.String()
}

// variablesValue returns names as a YAML list. Only a damaged file has one that needs quotes.
func variablesValue(names []string) string {
	var items []string
	for _, name := range names {
		if strings.ContainsAny(name, ",[]{}") || scalar(name) != name && name != "y" && name != "Y" {
			name = strconv.Quote(name)
		}
		items = append(items, name)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// commented returns one line of a config, with its comment in a column.
func commented(line, comment string) string { return fmt.Sprintf("%-30s # %s\n", line, comment) }

// dataSection returns the keys that say how to read the file.
func (p *proposal) dataSection() string {
	text := "data:\n  file: " + scalar(p.given.Data.File) + "\n"
	isUnset := func(key string) bool { return !p.given.Has("data." + key) }
	for _, key := range readingKeys {
		if !isUnset(key) {
			text += "  " + key + ": " + p.given.Canonical("data."+key) + "\n"
		}
	}
	if isUnset("sheet") && p.Part.Sheet != "" {
		text += "  sheet: " + scalar(p.Part.Sheet) + "\n"
	}
	if isUnset("variables") && p.Part.Variables != nil {
		text += commented("  variables: "+variablesValue(p.Part.Variables), "the matrix, and any array of labels")
	}
	if isUnset("label_column") && p.Label != nil {
		comment := "a header name, or a number from 1"
		if p.Doubt != "" {
			comment = "a weak guess: check it"
		}
		text += commented("  label_column: "+columnValue(*p.Label), comment)
	}
	if isUnset("ignore") && isUnset("features") {
		text += columnList("ignore", "the other columns are the features", p.Ignored)
	}
	if isUnset("categorical") {
		text += columnList("categorical", "other columns of text are categories too", p.Categorical)
	}
	if isUnset("missing") && (p.data == nil || p.data.Incomplete) { // until the rows are read, some may lack a value
		text += commented("  missing: median", "some values are missing; or mean, drop")
	}
	switch {
	case p.Split != nil:
		text += commented("  split:", "this column marks the training rows")
		text += "    column: " + columnValue(*p.Split) + "\n"
	case p.Test.Variables != nil:
		text += "  test: {variables: " + variablesValue(p.Test.Variables) + "}\n"
	}
	return text
}

func columnList(key, comment string, proposals []dataset.Proposal) string {
	if len(proposals) == 0 {
		return ""
	}
	text := commented("  "+key+":", comment)
	for _, p := range proposals {
		text += commented("    - "+columnValue(p.Column), p.Reason)
	}
	return text
}
