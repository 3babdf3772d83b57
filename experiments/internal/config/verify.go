package config

import (
	"maps"
	"math"
	"slices"

	"github.com/svmlab/svmlab/experiments/internal/verify"
)

// Verify is how far a run may stray from its baseline before `svmlab verify` fails.
type Verify struct {
	Absolute *float64             `yaml:"absolute" doc:"Absolute tolerance of every number that is not a count; the default is 1e-12."`
	Relative *float64             `yaml:"relative" doc:"Relative tolerance of every number that is not a count; the default is 1e-6, or ten times solver.tolerance if that is larger."`
	Keys     map[string]Tolerance `yaml:"keys" doc:"Tolerances of single result keys or sweep columns, counts included."`
	Ignore   []string             `yaml:"ignore" doc:"Result keys, sweep columns and figure files that are not compared."`
	Pixels   *int                 `yaml:"pixels" doc:"How many pixels of a figure may differ by more than rounding explains; the default is 4."`
}

// Tolerance lets a number differ from its baseline by Absolute + Relative × |baseline|. A part left out is 0.
type Tolerance struct {
	Absolute float64 `yaml:"absolute" doc:"The difference allowed whatever the size of the number."`
	Relative float64 `yaml:"relative" doc:"The difference allowed, as a fraction of the baseline's number, or of the largest number in its list."`
}

func (v *Verify) validate() error {
	bounds := map[string]*float64{"verify.absolute": v.Absolute, "verify.relative": v.Relative}
	for key, tolerance := range v.Keys {
		bounds["verify.keys."+key+".absolute"] = &tolerance.Absolute
		bounds["verify.keys."+key+".relative"] = &tolerance.Relative
	}
	for _, key := range slices.Sorted(maps.Keys(bounds)) {
		if x := bounds[key]; x != nil && (!(*x >= 0) || math.IsInf(*x, 0)) {
			return keyErrorf(key, "must be a finite number, 0 or more, not %g", *x)
		}
	}
	if v.Pixels != nil && *v.Pixels < 0 {
		return keyErrorf("verify.pixels", "must be 0 or more, not %d", *v.Pixels)
	}
	return nil
}

// VerifySettings returns how runs of this config are compared with their baseline.
func (c *Config) VerifySettings() verify.Settings {
	v := c.Verify
	keys := map[string]verify.Tolerance{}
	for key, tolerance := range v.Keys {
		keys[key] = verify.Tolerance(tolerance)
	}
	return verify.Settings{
		Absolute: v.Absolute, Relative: v.Relative, Keys: keys, Ignore: v.Ignore, Pixels: v.Pixels,
		SolverTolerance: c.Solver.Tolerance,
	}
}
