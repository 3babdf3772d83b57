package experiments

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/solver/learn"
)

// Schema returns the JSON Schema of a config, for editors.
func Schema() ([]byte, error) { return config.Schema() }

// Init returns a commented config for the data file at path. It runs as it is, saved in the current folder or beside the file.
// Each setting, such as "data.decimal=comma", overrides what Init would infer about reading the file.
func Init(ctx context.Context, path string, settings ...string) (string, error) {
	given, err := dataSettings(path, settings)
	if err != nil {
		return "", err
	}
	profile, err := dataset.Inspect(ctx, path, given.Data.Dialect)
	if err != nil {
		return "", err
	}
	section := dataSection(given, profile)
	cfg, err := config.Parse("config", []byte(section))
	if err != nil {
		return "", err
	}
	data, err := dataset.Load(ctx, cfg)
	if err != nil {
		return "", err
	}
	base := strings.TrimSuffix(filepath.Base(path), ".gz")
	title := "title: " + scalar(strings.TrimSuffix(base, filepath.Ext(base))) + "\n\n"
	return summaryComment(data) + title + section + scaleAdvice(data.Train) + modelAdvice(data.Train), nil
}

// dataSettings returns a config that holds only the file and the user's settings.
func dataSettings(path string, settings []string) (*config.Config, error) {
	reference, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if !utf8.ValidString(reference) {
		return nil, &InputError{File: path, Message: "a config cannot name this path, as it is not valid UTF-8; rename the file"}
	}
	// Only a file in the current folder has one relative path from both places where the config may be saved.
	if here, err := os.Getwd(); err == nil && here == filepath.Dir(reference) {
		reference = filepath.Base(reference)
	}
	cfg, err := config.Parse("--set", []byte("data: {file: "+strconv.Quote(reference)+"}"))
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		if !slices.Contains(readingKeys, strings.TrimPrefix(key, "data.")) {
			return nil, &InputError{File: "--set", Message: fmt.Sprintf("expected data.KEY=VALUE, where KEY is one of %s; found %s", strings.Join(readingKeys, ", "), config.Quote(setting))}
		}
		if err == nil {
			cfg, err = cfg.With("data."+strings.TrimPrefix(key, "data."), value)
		}
	}
	return cfg, err
}

// readingKeys are the keys of the data section that Init lets the user set.
var readingKeys = []string{"format", "separator", "decimal", "header", "skip_lines", "encoding", "label_column", "labels", "features", "ignore", "missing"}

// scalar returns text as a YAML value on one line, in quotes if it needs them.
func scalar(text string) string {
	if plain, err := yaml.Marshal(text); err == nil && string(plain) == text+"\n" {
		return text
	}
	return strconv.Quote(text)
}

func columnValue(column config.Column) string {
	if column.Name != "" {
		return scalar(column.Name)
	}
	return column.String()
}

// commented returns one line of a config, with its comment in a column.
func commented(line, comment string) string { return fmt.Sprintf("%-30s # %s\n", line, comment) }

func dataSection(given *config.Config, profile dataset.Profile) string {
	text := "data:\n  file: " + scalar(given.Data.File) + "\n"
	for _, key := range readingKeys {
		if given.Has("data." + key) {
			text += "  " + key + ": " + given.Canonical("data."+key) + "\n"
		}
	}
	if !given.Has("data.label_column") && profile.Label != (config.Column{}) {
		text += commented("  label_column: "+columnValue(profile.Label), "a header name, or a number from 1")
	}
	ignored := slices.DeleteFunc(profile.Ignored, func(i dataset.Ignored) bool { return i.Column == valueOf(given.Data.LabelColumn) })
	if len(ignored) > 0 && !given.Has("data.ignore") && !given.Has("data.features") {
		text += commented("  ignore:", "the other columns are the features")
		for _, i := range ignored {
			text += commented("    - "+columnValue(i.Column), i.Reason)
		}
	}
	if profile.Missing && !given.Has("data.missing") {
		text += commented("  missing: drop", "some rows lack a value")
	}
	return text
}

func valueOf(column *config.Column) config.Column {
	if column == nil {
		return config.Column{}
	}
	return *column
}

func summaryComment(data *dataset.Data) string {
	const shown = 10
	rows, features := data.Train.X.Dims()
	text := fmt.Sprintf("# Save this as NAME.yaml, then: svmlab run NAME.yaml\n# Rows: %d. Features: %d. Classes: %d.\n", rows, features, len(data.Train.Classes))
	counts := data.Train.Counts()
	for class, count := range counts[:min(len(counts), shown)] {
		text += fmt.Sprintf("#   %s: %d\n", config.Quote(data.Train.Classes[class]), count)
	}
	if len(counts) == 2 {
		text += "# The second class is +1; data.labels can change that.\n"
	}
	if names := data.Train.FeatureNames; names != nil {
		text += "# The features, which data.ignore can leave out:"
		for _, name := range names[:min(len(names), shown)] {
			text += " " + config.Quote(name)
		}
		if len(names) > shown {
			text += " …"
		}
		text += "\n"
	}
	for _, warning := range data.Warnings {
		text += "# " + strings.Join(strings.Fields(warning), " ") + "\n"
	}
	return text
}

// scaleAdvice leaves features alone if they are sparse or already of about the size that the default C and gamma suit.
func scaleAdvice(set *dataset.Set) string {
	if !learn.CanScale(set.X) {
		return commented("  scale: none", "scaling would fill in the zeros of this sparse data")
	}
	low, high := dataset.Ranges(set.X)
	narrowest := math.Inf(1)
	for j := range low {
		if high[j] > low[j] {
			narrowest = min(narrowest, high[j]-low[j])
		}
	}
	if slices.Min(low) >= -2 && slices.Max(high) <= 2 && narrowest >= 0.1 {
		return commented("  scale: none", "the features are already near [-1, 1]; or standard, minmax")
	}
	return commented("  scale: standard", "or minmax, none; fitted on the training rows")
}

// modelAdvice follows Hsu, Chang and Lin's guide: RBF first, unless features outnumber rows or the rows are very many.
func modelAdvice(set *dataset.Set) string {
	const (
		manyRows     = 100_000
		manyFeatures = 5000
		rowsForFolds = 20_000 // above this, one split is as telling and much quicker
		folds        = 5
	)
	rows, features := set.X.Dims()
	text, sweep := "", "# sweep:\n#   C: {log2: [-5, 15], step: 2}\n"
	if rows > rowsForFolds {
		text = commented("  split: {test_fraction: 0.25}", "or test: another file")
	} else {
		text = commented("  # test: other-file", "or split: {test_fraction: 0.25}")
	}
	switch {
	case rows > manyRows || features > manyFeatures || features >= rows:
		text += "\n" + commented("kernel: linear", "suits this many rows or features; or rbf, polynomial, sigmoid")
	default:
		text += "\n" + commented("kernel: {type: rbf}", "gamma is 1/features unless set; or linear, polynomial, sigmoid")
		sweep += "#   kernel.gamma: {log2: [3, -15], step: 2}\n"
	}
	text += commented("C: 1", "larger values fit the training rows more closely")
	counts := set.Counts()
	if slices.Max(counts) > 3*slices.Min(counts) {
		text += commented("# class_weights: balanced", "the classes differ much in size")
	}
	if rows <= rowsForFolds && slices.Min(counts) >= folds {
		text += fmt.Sprintf("cross_validation: {folds: %d, seed: 1}\n", folds)
	}
	return text + "\n# To search for better settings, remove the # from these lines:\n" + sweep
}
