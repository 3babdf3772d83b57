// Package config reads experiment descriptions from YAML, strictly: every fault is reported with its file and line.
//
// The keys are the `yaml` tags of the types here. The tags `doc`, `enum`, `registry` and `range` feed the checks
// and the JSON Schema.
package config

import (
	"cmp"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/learn"
)

// Config is one experiment. It must not be changed after loading: With makes altered copies.
type Config struct {
	Title           string             `yaml:"title" doc:"The title of the figure and of the experiment's section in the report."`
	Data            Data               `yaml:"data" doc:"Where the rows come from and how to read them."`
	Like            string             `yaml:"like" enum:"scikit-learn,LinearSVC,libsvm,e1071,kernlab,matlab" doc:"A tool whose defaults, conventions and random numbers fill in the keys that are not given."`
	Model           solver.Formulation `yaml:"model" enum:"c-svc,nu-svc,epsilon-svr,nu-svr,one-class" doc:"The formulation, as in LIBSVM. Default c-svc."`
	Kernel          Kernel             `yaml:"kernel" doc:"The kernel: its name, or a mapping with its type and settings."`
	C               Bound              `yaml:"C" doc:"The bound on α: a positive number (default 1), inf, max_alpha or mean_alpha."`
	Nu              float64            `yaml:"nu" range:"positive" doc:"At most this share of the rows are margin errors, and at least this share are support vectors. Default 0.5."`
	Epsilon         float64            `yaml:"epsilon" doc:"The half-width of the tube of epsilon-svr, in the target's units. Default 0.1."`
	Loss            solver.Loss        `yaml:"loss" enum:"hinge,squared-hinge" doc:"Whether C multiplies Σξ or Σξ². Default hinge."`
	Bias            solver.Bias        `yaml:"bias" enum:"free,penalised,none" doc:"Whether b is free, costs ½b² as in LIBLINEAR, or is 0. Default free."`
	Multiclass      learn.Multiclass   `yaml:"multiclass" enum:"one-vs-one,one-vs-rest" doc:"How more than two classes are told apart. Default one-vs-one."`
	Probability     bool               `yaml:"probability" doc:"Whether to fit Platt's sigmoid, so that predict gives probabilities."`
	ClassWeights    ClassWeights       `yaml:"class_weights" doc:"A factor on C for each class, by name, or balanced."`
	Conventions     Conventions        `yaml:"conventions" doc:"Small choices in which tools differ. like sets them."`
	Solver          Solver             `yaml:"solver" doc:"When the solver stops."`
	CrossValidation *CrossValidation   `yaml:"cross_validation" doc:"Cross-validation on the training rows."`
	Figure          Figure             `yaml:"figure" doc:"What to draw, or none."`
	Output          Output             `yaml:"output" doc:"The form of result.json."`
	Published       *Published         `yaml:"published" doc:"Published numbers and a published picture to compare with."`
	Sweep           *Sweep             `yaml:"sweep" doc:"Settings to try in turn."`
	Verify          Verify             `yaml:"verify" doc:"The tolerances of svmlab verify."`

	Name string `yaml:"-"` // the file's name less its extension
	Path string `yaml:"-"` // as the user gave it; for messages
	Dir  string `yaml:"-"` // the folder that holds the file; empty for a built-in config
	Text string `yaml:"-"` // the file's text, without the changes of With

	// Supplied lists the settings that came from Like, by key.
	Supplied []Override `yaml:"-"`

	root *yaml.Node // the top mapping, free of aliases; shared between copies
}

// Solver is the solver section. Zero values stand for the solver's defaults.
type Solver struct {
	Tolerance     float64 `yaml:"tolerance" range:"positive" doc:"The largest violation of the optimality conditions, in LIBSVM's measure. Default 1e-8."`
	MaxIterations int     `yaml:"max_iterations" range:"positive" doc:"Stop with the status iteration_limit after this many iterations."`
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
	return cmp.Or(c.validateModel(), c.validateLike(), c.validateFigureTask())
}
