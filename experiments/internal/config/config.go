// Package config reads experiment descriptions from YAML, strictly: every fault is reported with its file and line.
//
// The keys are the `yaml` tags of the types here. The tags `doc` and `enum` feed the checks and the JSON Schema.
package config

import "gopkg.in/yaml.v3"

// Config is one experiment. It must not be changed after loading: With makes altered copies.
type Config struct {
	Title           string           `yaml:"title" doc:"The title of the figure and of the experiment's section in the report."`
	Data            Data             `yaml:"data" doc:"Where the rows come from and how to read them."`
	Kernel          Kernel           `yaml:"kernel" doc:"The kernel: its name, or a mapping with its type and settings."`
	C               Bound            `yaml:"C" doc:"The bound on α: a positive number (default 1), inf, max_alpha or mean_alpha."`
	ClassWeights    ClassWeights     `yaml:"class_weights" doc:"A factor on C for each class, by name, or balanced."`
	Solver          Solver           `yaml:"solver" doc:"When the solver stops."`
	CrossValidation *CrossValidation `yaml:"cross_validation" doc:"Stratified cross-validation on the training rows."`
	Figure          Figure           `yaml:"figure" doc:"What to draw, or none."`
	Published       *Published       `yaml:"published" doc:"Published numbers and a published picture to compare with."`
	Sweep           *Sweep           `yaml:"sweep" doc:"Settings to try in turn."`
	Verify          Verify           `yaml:"verify" doc:"The tolerances of svmlab verify."`

	Name string `yaml:"-"` // the file's name less its extension
	Path string `yaml:"-"` // as the user gave it; for messages
	Dir  string `yaml:"-"` // the folder that holds the file; empty for a built-in config
	Text string `yaml:"-"` // the file's text, without the changes of With

	root *yaml.Node // the top mapping, free of aliases; shared between copies
}

// Solver is the solver section. Zero values stand for the solver's defaults.
type Solver struct {
	Tolerance     float64 `yaml:"tolerance" range:"positive" doc:"The largest violation of the optimality conditions, in LIBSVM's measure. Default 1e-8."`
	MaxIterations int     `yaml:"max_iterations" range:"positive" doc:"Stop with the status iteration_limit after this many iterations."`
}

// CrossValidation is the cross_validation section.
type CrossValidation struct {
	Folds int   `yaml:"folds" doc:"The number of folds, at least 2. Default 5."`
	Seed  int64 `yaml:"seed" doc:"The seed of the shuffle. Default 1."`
}

// UnmarshalYAML fills in the defaults, and reads a bare number as the number of folds.
func (v *CrossValidation) UnmarshalYAML(node *yaml.Node) error {
	type plain CrossValidation
	*v = CrossValidation{Folds: 5, Seed: 1}
	return decodeSection(node, "cross_validation", (*plain)(v))
}

func (v *CrossValidation) validate() error {
	if v.Folds < 2 {
		return keyErrorf("cross_validation.folds", "must be at least 2, not %d", v.Folds)
	}
	return nil
}

// section is a top-level value with rules beyond the types of its keys.
type section interface {
	// validate reports the first broken rule, with keyErrorf.
	validate() error
}

func (c *Config) validate() error {
	sections := []section{&c.Data, &c.Kernel, &c.Figure, &c.Verify}
	if c.CrossValidation != nil {
		sections = append(sections, c.CrossValidation)
	}
	if c.Published != nil {
		sections = append(sections, c.Published)
	}
	if c.Sweep != nil {
		sections = append(sections, c.Sweep)
	}
	for _, s := range sections {
		if err := s.validate(); err != nil {
			return err
		}
	}
	return nil
}
