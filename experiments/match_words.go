package experiments

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/match"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/plotting/compare"
)

// summary says what was found, given the verdict of the config's run.
func (m *matcher) summary(f finding, claim *result.PictureClaim) []string {
	if f.answer == nil {
		return []string{"Cannot tell: " + claim.Note + "."}
	}
	var lines []string
	setting := match.Describe(f.answer.Spec)
	switch {
	case f.fits() && claim.Verdict == result.Match:
		lines = append([]string{"Match: " + setting + ".", closeness(claim)}, whatElseFits(f.answer)...)
	case f.answer.Flaw != "":
		lines = []string{
			"No match: the picture is not a plain SVM boundary.",
			fmt.Sprintf("It fits this model %s: %s.", f.answer.Flaw, setting),
		}
	case claim.Reason == string(compare.NoBoundary):
		lines = []string{"Cannot tell: the points are in the picture, but no boundary was found there."}
	default:
		lines = m.nearMiss(f.answer, claim)
	}
	return append(lines, f.roles()...)
}

func closeness(claim *result.PictureClaim) string {
	if claim.DistancePixels == nil {
		return "Its boundary is the drawn one."
	}
	return fmt.Sprintf("Its boundary is %.1f pixels from the drawn one, where %.1f are allowed.",
		*claim.DistancePixels, claim.TolerancePixels)
}

// whatElseFits says what else fits, and whose defaults the answer is.
func whatElseFits(a *match.Answer) (lines []string) {
	var wide, pinned []string
	for _, r := range a.Ranges {
		if r.Low < r.High {
			wide = append(wide, r.String())
		} else {
			pinned = append(pinned, r.Parameter.String())
		}
	}
	if len(wide) > 1 {
		lines = append(lines, "These fit as well, one at a time: "+strings.Join(wide, "; ")+".")
	} else if len(wide) == 1 {
		lines = append(lines, "These fit as well: "+wide[0]+".")
	}
	if pinned != nil {
		lines = append(lines, "The picture settles "+listed(pinned)+": the next round values do not fit.")
	}
	for _, other := range a.Others {
		lines = append(lines, "Another model fits too: "+match.Describe(other)+".")
	}
	if tools := toolsOf(a); tools != nil {
		lines = append(lines, "For this kernel, these are the defaults of "+listed(tools)+".")
	}
	if !a.Round {
		lines = append(lines, "No rounder values fit, so the authors' model may be another that draws the same curve.")
	}
	return lines
}

// toolsOf returns the tools whose defaults are the answer.
func toolsOf(a *match.Answer) (names []string) {
	spelt := strings.NewReplacer("libsvm", "LIBSVM", "matlab", "MATLAB", "LinearSVC", "scikit-learn's LinearSVC")
	for _, tool := range config.Tools() {
		if spec, ok := config.ToolSpec(tool, a.Spec); ok && a.Is(spec) {
			names = append(names, spelt.Replace(tool))
		}
	}
	return names
}

func listed(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

func (m *matcher) nearMiss(a *match.Answer, claim *result.PictureClaim) []string {
	verdict := "No match: none of the %d models that were tried draws this boundary."
	if claim.Verdict != result.Mismatch {
		verdict = "Cannot tell: none of the %d models that were tried could be shown to draw this boundary."
	}
	lines := []string{fmt.Sprintf(verdict, m.tried), "Nearest: " + match.Describe(a.Spec) + "."}
	for _, note := range []string{claim.Note, claim.Diagnosis} {
		if note != "" {
			lines = append(lines, strings.ToUpper(note[:1])+note[1:]+".")
		}
	}
	if a.Straight {
		lines = append(lines,
			"The boundary is straight. An unusual model can be bent to any line, so it counts only if it is set.")
	}
	if m.given.Data.Split == nil && claim.Diagnosis == "" {
		lines = append(lines, "If the authors trained on only some of the rows, set data.split.")
	}
	return lines
}

// roles says which columns were used, if the file has others.
func (f finding) roles() []string {
	features := f.cfg.Data.Features
	if features == nil || f.data.Train.Layout.Width == len(features) {
		return nil
	}
	var names []string
	for _, column := range f.cfg.DataSpec().Features {
		names = append(names, column.String())
	}
	line := "The picture shows column " + names[0]
	if len(names) > 1 {
		line = "The picture shows columns " + listed(names)
	}
	if label := f.cfg.DataSpec().Label; label != nil {
		line += ", and the model learns " + label.String() + " from no others"
	}
	return []string{line + "."}
}

// configText returns the config with comments that say how far the picture settles it.
func (m *matcher) configText(cfg *config.Config, f finding) string {
	name := scalar(filepath.Base(m.picture))
	header := []string{"svmlab match did not find the data in " + name + ", so these settings are only defaults."}
	comments := map[string]string{"data.features": "those that the picture shows"}
	switch a := f.answer; {
	case a == nil:
	case a.Fits:
		header = []string{"svmlab match found that these settings reproduce " + name + "."}
		if tools := toolsOf(a); tools != nil {
			header = append(header, "For this kernel, they are the defaults of "+listed(tools)+".")
		}
		for _, other := range a.Others {
			header = append(header, "Another model fits too: "+match.Describe(other)+".")
		}
		keys := map[match.Parameter]string{
			match.Gamma: "kernel.gamma", match.Coef0: "kernel.coef0",
			match.Epsilon: "epsilon", match.Nu: "nu", match.C: "C",
		}
		for _, r := range a.Ranges {
			comments[keys[r.Parameter]] = "the next round values do not fit"
			if r.Low < r.High {
				comments[keys[r.Parameter]] = "the picture fits " + r.String()
			}
		}
	case a.Flaw != "":
		header = []string{"svmlab match found that " + name + " is not a plain SVM boundary."}
		header = append(header, "It fits this model "+a.Flaw+".")
	default:
		header = []string{"svmlab match found no settings that reproduce " + name + ". These are the nearest."}
	}
	return "# " + strings.Join(header, "\n# ") + "\n" + cfg.Annotated(comments)
}
