package experiments

import (
	"maps"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/solver/learn"
)

// specOf returns the model that cfg asks for, on data with the given classes.
func specOf(cfg *config.Config, classes []string) (learn.Spec, error) {
	spec, byName := cfg.Spec(), cfg.ClassWeights.ByClass
	if len(byName) > 0 {
		spec.ClassWeights = slices.Repeat([]float64{1}, len(classes))
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		class := classNamed(name, classes, cfg.Data.Labels)
		if class < 0 {
			shown := classes[:min(len(classes), 20)]
			return spec, cfg.Errorf("class_weights."+name, "there is no such class; the classes are %q", shown)
		}
		spec.ClassWeights[class] = byName[name]
	}
	return spec, nil
}

// classNamed finds a class by its name, or by the other side of its entry in labels. It returns −1 for none.
func classNamed(name string, classes []string, labels config.Labels) int {
	same := func(a, b string) bool { return dataset.LabelKey(a) == dataset.LabelKey(b) }
	names := []string{name}
	for _, entry := range labels {
		if same(entry.Label, name) {
			names = append(names, entry.Class)
		} else if same(entry.Class, name) {
			names = append(names, entry.Label)
		}
	}
	for _, name := range names {
		if class := slices.IndexFunc(classes, func(class string) bool { return same(class, name) }); class >= 0 {
			return class
		}
	}
	return -1
}
