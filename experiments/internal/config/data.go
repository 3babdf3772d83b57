package config

import (
	"cmp"
	"encoding/hex"
	"net/url"
	"path/filepath"

	"golang.org/x/text/encoding/htmlindex"
	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/fault"
)

// Scale names a way to bring features to a common range.
type Scale string

// The values of data.scale.
const (
	ScaleNone     Scale = "none"
	ScaleStandard Scale = "standard" // mean 0 and variance 1
	ScaleMinMax   Scale = "minmax"   // from −1 to 1
)

// Data is the data section.
type Data struct {
	Source      `yaml:",inline"`
	Points      []Point  `yaml:"points" doc:"Rows written in the config, each its features and then its label."`
	Labels      Labels   `yaml:"labels" doc:"The class of each label: -1 or 1, a class name, or drop to leave its rows out."`
	LabelColumn *Column  `yaml:"label_column" doc:"The column of labels: a number from 1, a header name or, for one-class, none. Default: the last."`
	Features    []Column `yaml:"features" doc:"The columns to use, in order. Default: all but the label's."`
	Ignore      []Column `yaml:"ignore" doc:"Columns to leave out, such as an identifier."`
	Categorical []Column `yaml:"categorical" doc:"Columns of numbers to treat as categories. A column of text is one already."`
	Test        *Test    `yaml:"test" doc:"The test rows: a file's name, or a mapping with file, url, sha256, sheet and variables."`
	Split       *Split   `yaml:"split" doc:"Hold out some of the rows as test rows."`
	Scale       Scale    `yaml:"scale" enum:"none,standard,minmax" doc:"Scaling of each feature, fitted on the training rows. Default none."`
	Missing     string   `yaml:"missing" enum:"error,drop,mean,median" doc:"What to do with a missing value. mean and median are those of the training rows; a category takes its most common value. Default error."`
	Dialect     `yaml:",inline"`
	Part        `yaml:",inline"`
}

// Part names the part of a file that holds the rows, where that is not evident.
type Part struct {
	Sheet     string   `yaml:"sheet" doc:"The sheet of an .xlsx workbook: its name, or its number from 1. Default: the first with a table."`
	Variables []string `yaml:"variables" doc:"The arrays of a .mat file, as [X, y], or as [M] for a matrix with a column of labels. Default: inferred."`
}

func (p Part) isSet() bool { return p.Sheet != "" || p.Variables != nil }

// check validates a part that is written under the given dotted key.
func (p Part) check(key string) error {
	if n := len(p.Variables); p.Variables != nil && (n == 0 || n > 2 || n == 2 && p.Variables[0] == p.Variables[1]) {
		return keyErrorf(key+".variables",
			"name a matrix and its labels, as [X, y]; test arrays go in data.test.variables")
	}
	return nil
}

// Dialect settles how a file is written, where its contents leave doubt. Zero values are inferred from the file.
type Dialect struct {
	Format    string `yaml:"format" registry:"formats" doc:"The kind of file. Default: inferred."`
	Separator string `yaml:"separator" enum:"comma,semicolon,tab,space,pipe" doc:"What separates a table's columns. Default: inferred."`
	Decimal   string `yaml:"decimal" enum:"point,comma" doc:"The decimal mark; the other mark may then group thousands. Default: inferred."`
	Header    *bool  `yaml:"header" doc:"Whether a table's first row names its columns. Default: inferred."`
	SkipLines int    `yaml:"skip_lines" doc:"Lines to pass over at the top of the file. Default: title lines are inferred."`
	Encoding  string `yaml:"encoding" doc:"The encoding of a file with no byte-order mark, such as windows-1252 or gbk. Default utf-8."`
}

// Source names a file, and where to download it if it is external.
type Source struct {
	File   string `yaml:"file" doc:"The file's path. A relative one is looked for beside the config, in $SVMLAB_DATA, in data/ and in data/external/."`
	URL    string `yaml:"url" doc:"Where svmlab fetch downloads the file from. Needs sha256."`
	SHA256 string `yaml:"sha256" doc:"The file's SHA-256 hash, as 64 hexadecimal digits."`
}

// Test is the setting data.test.
type Test struct {
	Source `yaml:",inline"`
	Part   `yaml:",inline"`
}

// Split is the setting data.split.
type Split struct {
	TestFraction float64 `yaml:"test_fraction" doc:"The share of the rows to hold out, between 0 and 1. Default 0.25."`
	TrainRows    int     `yaml:"train_rows" range:"positive" doc:"The number of rows to train on, in place of test_fraction."`
	Seed         int64   `yaml:"seed" doc:"The seed of the shuffle. Default 1."`
	Stratified   *bool   `yaml:"stratified" doc:"Whether each class keeps its share of the rows. Default: true, or as the tool in like does."`
	Column       *Column `yaml:"column" doc:"A column that holds 1 or train on the training rows. It is not a feature."`
}

// UnmarshalYAML reads a bare name as the file.
func (d *Data) UnmarshalYAML(node *yaml.Node) error {
	type plain Data
	return decodeSection(node, "data", (*plain)(d))
}

// UnmarshalYAML reads a bare name as the file.
func (t *Test) UnmarshalYAML(node *yaml.Node) error {
	type plain Test
	return decodeSection(node, "data.test", (*plain)(t))
}

// UnmarshalYAML fills in the defaults, and reads a bare number as the test fraction.
func (s *Split) UnmarshalYAML(node *yaml.Node) error {
	type plain Split
	*s = Split{TestFraction: 0.25, Seed: 1}
	if err := decodeSection(node, "data.split", (*plain)(s)); err != nil || node.Kind != yaml.MappingNode {
		return err
	}
	for key := range entries(node) {
		switch {
		case s.Column != nil && key.Value != "column":
			return nodeErrorf(key, "the column settles which rows are held out; remove %s", key.Value)
		case s.TrainRows > 0 && key.Value == "test_fraction":
			return nodeErrorf(key, "give test_fraction or train_rows, not both")
		}
	}
	return nil
}

// Column picks a column by its number or by its header name.
type Column struct {
	Number int // from 1; 0 when Name is set
	Name   string
}

// UnmarshalYAML reads a whole number from 1, or a name. A number in quotes is a name.
func (c *Column) UnmarshalYAML(node *yaml.Node) error {
	value, numeric := number(node)
	switch {
	case node.ShortTag() == "!!int" && numeric && value >= 1 && value < 1<<31:
		*c = Column{Number: int(value)}
	case node.ShortTag() == "!!int" || node.Value == "":
		return expected("a column's number, counted from 1, or its name", node)
	default:
		*c = Column{Name: node.Value}
	}
	return nil
}

func (c Column) String() string {
	return dataset.Column(c).String()
}

// Point is one row of data.points. Its cells are kept as text, to be read like those of a file.
type Point struct {
	Cells []string
	Line  int
}

// UnmarshalYAML reads a list of numbers and a label.
func (p *Point) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.SequenceNode || len(node.Content) < 2 {
		return expected("each point as a list of its features and its label, such as [3, 3, 1]", node)
	}
	*p = Point{Line: node.Line}
	for _, cell := range node.Content {
		if cell.Kind != yaml.ScalarNode {
			return expected("a number or a label", cell)
		}
		p.Cells = append(p.Cells, cell.Value)
	}
	return nil
}

// Labels is the setting data.labels, in the order written.
type Labels []Label

// Label assigns the rows with one label to a class.
type Label struct{ Label, Class string }

// UnmarshalYAML keeps keys and values as text, so that yes, 01 and 1.0 stay as typed.
func (l *Labels) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return expected("a mapping from labels to classes, such as {0: -1, 1: 1}", node)
	}
	*l = nil
	for label, class := range entries(node) {
		if class.Kind != yaml.ScalarNode || class.Value == "" || isNull(class) {
			return expected("-1, 1, a class name or drop for label "+fault.Quote(label.Value), class)
		}
		*l = append(*l, Label{label.Value, class.Value})
	}
	return nil
}

func (d *Data) validate() error {
	switch {
	case d.File == "" && len(d.Points) == 0:
		return keyErrorf("data", "give a file or points, as in data: {file: table.csv}")
	case d.File != "" && d.Points != nil:
		return keyErrorf("data.points", "give points or a file, not both")
	case d.Points != nil && (d.Source != Source{} || d.Dialect != Dialect{} || d.isSet()):
		return keyErrorf("data.points", "url, sha256 and the settings of a file's format do not apply to points")
	case d.Features != nil && len(d.Features) == 0:
		return keyErrorf("data.features", "name at least one column, or remove the key to use them all")
	case d.Features != nil && d.Ignore != nil:
		return keyErrorf("data.ignore", "give features or ignore, not both")
	case d.Test != nil && d.Split != nil:
		return keyErrorf("data.split", "give a test file or a split, not both")
	case d.Split != nil && (d.Split.TestFraction <= 0 || d.Split.TestFraction >= 1):
		return keyErrorf("data.split.test_fraction", "must lie between 0 and 1, not %g", d.Split.TestFraction)
	case d.SkipLines < 0:
		return keyErrorf("data.skip_lines", "must not be negative")
	}
	if _, err := htmlindex.Get(d.Encoding); d.Encoding != "" && err != nil {
		return keyErrorf("data.encoding",
			"unknown encoding %s; use a name such as windows-1252, gbk, shift_jis or utf-16le",
			fault.Quote(d.Encoding))
	}
	if err := d.validateTest(); err != nil || d.Points != nil {
		return err
	}
	return cmp.Or(d.Source.check("data"), d.Part.check("data"))
}

// validateTest allows the test rows to have no file of their own if they are another part of the training file.
func (d *Data) validateTest() error {
	switch t := d.Test; {
	case t == nil:
		return nil
	case t.Source == Source{} && t.isSet() && d.Points == nil:
		return t.Part.check("data.test")
	default:
		return cmp.Or(t.Source.check("data.test"), t.Part.check("data.test"))
	}
}

// check validates a source that is written under the given dotted key.
func (s Source) check(key string) error {
	if s.File == "" {
		return keyErrorf(key, "give a file")
	}
	if sum, err := hex.DecodeString(s.SHA256); s.SHA256 != "" && (err != nil || len(sum) != 32) {
		return keyErrorf(key+".sha256", "expected 64 hexadecimal digits, found %s", fault.Quote(s.SHA256))
	}
	if s.URL == "" {
		return nil
	}
	address, err := url.Parse(s.URL)
	switch {
	case err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "":
		return keyErrorf(key+".url", "expected an http or https address, found %s", fault.Quote(s.URL))
	case s.SHA256 == "":
		return keyErrorf(key+".url", "needs sha256 beside it, so that the download can be checked")
	case !filepath.IsLocal(s.File):
		return keyErrorf(key+".file", "a file with a url is downloaded into data/external, "+
			"so its path must be relative and stay inside that folder")
	}
	return nil
}
