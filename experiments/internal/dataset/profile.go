package dataset

import (
	"context"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
)

// Profile is a proposal for how to read a file that has no config yet.
type Profile struct {
	Part, Test table.Part // what to read of a file that holds several tables
	Task       Task
	Label      *Column // nil where the format settles it
	// Unlabelled is set if a one-class model needs no column left out, as none looks like classes.
	Unlabelled bool
	// Doubt says why the label may be another column, or the task another. It is empty if neither is likely.
	Doubt       string
	Split       *Column
	Ignored     []Proposal
	Categorical []Proposal
	Notes       []fault.Note // on the form of the file
}

// Proposal is a column that should be treated specially, and why.
type Proposal struct {
	Column Column
	Reason string
}

// Inspect proposes what a spec leaves open about the file at path. Its label is respected, and so is its task if
// taskGiven is set.
func Inspect(ctx context.Context, path string, spec Spec, taskGiven bool) (profile Profile, err error) {
	options := spec.options()
	options.Part, options.Section = spec.Source.Part, spec.Source.section()
	_, err = Location{Path: path}.open(ctx, "", options, func(f *file) error {
		profile = Profile{Part: f.Part, Test: f.Test, Task: spec.Task, Notes: f.Notes}
		if len(f.dataColumns()) < 2 && !f.Indexed { // loading explains this
			return nil
		}
		s, err := f.survey(ctx)
		if err != nil {
			return err
		}
		return s.propose(&profile, spec, taskGiven)
	})
	return profile, err
}

func (s *survey) propose(p *Profile, spec Spec, taskGiven bool) error {
	split, err := s.findOptional(splitField, spec.Split)
	if err != nil {
		return err
	}
	for _, c := range s.tallies {
		c.useless = s.reasonToIgnore(c)
		if split == none && c.looksLikeSplit() && spec.Test == nil && !spec.Drawn {
			split, p.Split = c.column, new(s.reference(c.column))
		}
	}
	s.tallies = slices.DeleteFunc(s.tallies, func(c *tally) bool { return c.column == split })
	label, err := s.proposeLabel(p, spec, taskGiven)
	if err != nil || s.isMatrix() {
		return err
	}
	var usable []*tally
	for _, c := range s.tallies {
		if c != label && c.useless == "" {
			usable = append(usable, c)
		}
	}
	if usable == nil && spec.Features == nil && spec.Ignore == nil {
		return s.noFeatures(label)
	}
	if label != nil && p.Task != OneClass {
		markLeaks(usable, label, p.Task)
	}
	for _, c := range s.tallies {
		switch {
		case c == label:
		case c.useless != "":
			p.Ignored = append(p.Ignored, Proposal{s.reference(c.column), c.useless})
		case c.reasonToCode() != "":
			p.Categorical = append(p.Categorical, Proposal{s.reference(c.column), c.reasonToCode()})
		}
	}
	return nil
}

// noFeatures explains why no column is left beside the label.
func (s *survey) noFeatures(label *tally) error {
	for _, c := range s.tallies {
		if c != label {
			return fault.In(s.File, s.Line, "no column looks like a feature, as %s does not (%s); list them in %s",
				s.Describe(c.column), c.useless, featuresField)
		}
	}
	return nil // loading explains that there is no other column
}

// proposeLabel sets the label, the task and the doubt. It returns nil if there is no label, or no tally of it.
func (s *survey) proposeLabel(p *Profile, spec Spec, taskGiven bool) (*tally, error) {
	var label *tally
	switch {
	case spec.NoLabel:
		return nil, nil
	case spec.Label != nil:
		j, err := s.find(labelField, *spec.Label)
		if err != nil {
			return nil, err
		}
		label = s.tallyOf(j)
	case s.Label != none:
		label = s.tallyOf(s.Label)
	default:
		label, p.Doubt = s.likeliestLabel(func(task Task) bool {
			return !taskGiven || (task == Regression) == (spec.Task == Regression)
		})
		if spec.Task == OneClass && spec.Labels == nil && !label.couldBeClasses() {
			p.Unlabelled, p.Doubt = true, ""
			return nil, nil
		}
	}
	if label == nil {
		return nil, nil
	}
	if !s.isMatrix() {
		p.Label = new(s.reference(label.column))
	}
	if !taskGiven && spec.Labels == nil {
		p.Task = label.task()
		if p.Doubt == "" {
			p.Doubt = label.taskDoubt()
		}
	}
	return label, nil
}

// isMatrix is true of LIBSVM text and of a matrix with its labels, whose columns are all meant as features.
func (f *file) isMatrix() bool { return f.Label != none && !f.Named }

// reference refers to column j by name where that is unambiguous.
func (f *file) reference(j int) Column {
	if name := f.Columns[j].Name; len(f.named(name)) == 1 {
		return Column{Name: name}
	}
	return Column{Number: j + 1}
}
