package verify

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/solver"
)

const (
	defaultRelative = 1e-6
	defaultAbsolute = 1e-12
	// pixelTolerance is how far the measured distance to a published curve may move, in pixels.
	pixelTolerance = 0.1
	// proofSlack is how many times its baseline a duality gap or a violation may become.
	proofSlack = 100
	// pictureColumn is the column of a sweep's table that holds the distance to a published curve.
	pictureColumn = "picture_distance"
)

// Settings say how far a run may stray from its baseline. A nil or empty field stands for the default.
type Settings struct {
	Absolute, Relative *float64             // of every number that is not a count
	Keys               map[string]Tolerance // of single keys of the result, or columns of the sweep
	Ignore             []string             // keys, columns and files
	Pixels             *int                 // of a figure
	SolverTolerance    float64
}

// Tolerance lets a number differ from its baseline by Absolute + Relative × |baseline|.
type Tolerance struct{ Absolute, Relative float64 }

// A rule says how the numbers under one key are compared.
type rule struct {
	Tolerance
	ignored bool
	chosen  bool // by the config, and so inherited by the keys inside
}

// allows returns the largest difference from a baseline of the given size.
func (r rule) allows(size float64) float64 { return r.Absolute + r.Relative*size }

// rules gives each key its rule: the config's if it names the key, else one that suits what the key holds.
type rules struct {
	settings Settings
	general  Tolerance
	met      map[string]bool // the config's keys that named something
}

func newRules(settings Settings) *rules {
	general := Tolerance{Absolute: defaultAbsolute, Relative: accuracyAt(settings.SolverTolerance)}
	if settings.Absolute != nil {
		general.Absolute = *settings.Absolute
	}
	if settings.Relative != nil {
		general.Relative = *settings.Relative
	}
	settings.SolverTolerance = cmp.Or(settings.SolverTolerance, solver.DefaultTolerance)
	return &rules{settings: settings, general: general, met: map[string]bool{}}
}

// accuracyAt is how closely two correct runs agree, as each may stop anywhere within the solver's tolerance.
func accuracyAt(tolerance float64) float64 { return max(defaultRelative, 10*tolerance) }

// forKey returns the rule of a dotted key, such as pairs.b, whose parent has the rule outer.
// The config may name the key in full or by its last part.
func (r *rules) forKey(key string, outer rule) rule {
	name := lastPart(key)
	for _, spelling := range []string{key, name} {
		if r.ignores(spelling) {
			return rule{ignored: true, chosen: true}
		}
		if tolerance, ok := r.settings.Keys[spelling]; ok {
			r.met[spelling] = true
			return rule{Tolerance: tolerance, chosen: true}
		}
	}
	if outer.chosen {
		return outer
	}
	return r.standard(name)
}

func (r *rules) ignores(name string) bool {
	if !slices.Contains(r.settings.Ignore, name) {
		return false
	}
	r.met[name] = true
	return true
}

func (r *rules) standard(name string) rule {
	switch name {
	case "overlap_rows": // one proof among many that the classes overlap
		return rule{ignored: true}
	case "distance_data": // distance_pixels, which is compared, in other units
		return rule{ignored: true}
	case "iterations": // the way to the optimum is no part of the answer
		return rule{ignored: true}
	case "distance_pixels", pictureColumn:
		return rule{Tolerance: Tolerance{Absolute: pixelTolerance}}
	case "b", "total_slack", "slope", "intercept", "epsilon", "sigmoid":
		// These are often 0 but for rounding, and their natural scale is the margin's g(x) = 1.
		return r.aroundZero()
	}
	if isCount(name) {
		return rule{}
	}
	if strings.HasSuffix(name, "_sd") || strings.HasSuffix(name, "r2") {
		return r.aroundZero() // the deviation of equal folds, and the R² of a constant, are 0 but for rounding
	}
	return rule{Tolerance: r.general}
}

func (r *rules) aroundZero() rule {
	return rule{
		Tolerance: Tolerance{Absolute: max(r.general.Absolute, r.general.Relative), Relative: r.general.Relative},
	}
}

func isCount(name string) bool {
	endings := []string{
		"rows", "features", "settings", "rank", "degree", "errors", "outliers", "confusion", "support_vectors",
		"_per_class", "at_bound", "index", "length",
	}
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// proofFloor returns the size up to which a key that proves the optimum is mere rounding, given
// the baseline's record that holds it. It reports false for any other key.
func (r *rules) proofFloor(name string, record map[string]any) (float64, bool) {
	switch name {
	case "kkt_violation":
		return r.settings.SolverTolerance, true
	case "duality_gap":
		// A row that is off its margin by the solver's tolerance adds up to C times as much to the gap.
		objective, _ := record["objective"].(float64)
		c, _ := record["C"].(float64)
		return r.general.Relative*math.Abs(objective) + c*r.settings.SolverTolerance, true
	}
	return 0, false
}

func (r *rules) pixels() int {
	if r.settings.Pixels != nil {
		return *r.settings.Pixels
	}
	return defaultPixels
}

// unmet returns the keys in the config that named nothing, and so are probably misspelt.
func (r *rules) unmet() []string {
	named := append(slices.Sorted(maps.Keys(r.settings.Keys)), r.settings.Ignore...)
	return slices.DeleteFunc(named, func(key string) bool { return r.met[key] })
}
