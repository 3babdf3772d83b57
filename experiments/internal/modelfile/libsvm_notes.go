package modelfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/solver/learn"
)

// LIBSVMNotes says what a user of svm-predict must know of the exported model, beyond its scaling.
func (f *File) LIBSVMNotes() (notes []string) {
	if labels, renumbered := f.libsvmLabels(); renumbered {
		meanings := make([]string, len(labels))
		for class, label := range labels {
			meanings[class] = fmt.Sprintf("%d is %q", label, f.Classes[class])
		}
		notes = append(notes, "LIBSVM's labels are integers: "+strings.Join(meanings, ", ")+".")
	}
	if f.renumbersFeatures() {
		notes = append(notes, "LIBSVM's features are numbered anew: "+f.featureNumbers()+".")
	}
	if f.Imputer != nil {
		notes = append(notes, "LIBSVM fills in no missing values: the data must be complete.")
	}
	if f.ScaleRanges() != nil && f.firstIndex() == 0 {
		notes = append(notes, "svm-scale passes over an absent index 0: write 0:0 in the rows that lack it.")
	}
	if f.againstTheRest() && f.HasProbabilities() {
		notes = append(notes, "LIBSVM has no probabilities for one class against the rest, so they are left out.")
	}
	if len(f.Machines) > 1 && !f.againstTheRest() && f.Voting == learn.LeastLoss {
		notes = append(notes, "LIBSVM counts votes where this model takes the least loss, so a few classes may differ.")
	}
	return notes
}

// renumbersFeatures reports whether the features are other than all the training file's, in order.
func (f *File) renumbersFeatures() bool {
	l := f.Layout
	leftOut := l.Width > len(l.Columns)+1 || l.LabelColumn < 0 && l.Width > len(l.Columns)
	return !l.Kernel && (l.Chosen != nil || f.Encoder != nil || leftOut || !slices.IsSorted(l.Columns))
}

func (f *File) featureNumbers() string {
	const shown = 100
	var meanings []string
	add := func(name string) { meanings = append(meanings, fmt.Sprintf("%d is %s", len(meanings)+1, name)) }
	for j := 0; j < f.Inputs && len(meanings) < shown; j++ {
		if f.Encoder == nil || f.Encoder.Seen[j] == nil {
			add(f.inputName(j))
			continue
		}
		for _, category := range f.Encoder.Coded()[j] {
			if names := f.Layout.Categories[j]; category >= 0 && category < len(names) {
				add(fmt.Sprintf("%s = %q", f.inputName(j), names[category]))
			}
		}
	}
	if f.Features() > shown {
		meanings = append(meanings[:min(len(meanings), shown)], "and so on")
	}
	return strings.Join(meanings, ", ")
}

// inputName says where the training file has input j.
func (f *File) inputName(j int) string {
	switch l := f.Layout; {
	case j < len(l.Names):
		return fmt.Sprintf("%q", l.Names[j])
	case j < len(l.Columns):
		return fmt.Sprintf("column %d", l.Columns[j]+1)
	case j < len(l.Chosen) && l.ZeroBased:
		return fmt.Sprintf("index %d", l.Chosen[j])
	case j < len(l.Chosen):
		return fmt.Sprintf("index %d", l.Chosen[j]+1)
	}
	return fmt.Sprintf("feature %d", j+1)
}
