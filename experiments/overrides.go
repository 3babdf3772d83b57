package experiments

import (
	"errors"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/fault"
)

// parseOverrides reads the KEY=VALUE texts of --set.
func parseOverrides(assignments []string) ([]config.Override, error) {
	var overrides []config.Override
	for _, assignment := range assignments {
		key, value, ok := strings.Cut(assignment, "=")
		key = strings.TrimSpace(key)
		if !ok || key == "" {
			message := "expected KEY=VALUE, such as C=10, found " + fault.Quote(assignment)
			return nil, &InputError{File: "--set", Message: message}
		}
		override, err := config.ParseOverride(key, value)
		if err != nil {
			return nil, &InputError{File: "--set", Message: err.Error()}
		}
		overrides = append(overrides, override)
	}
	return overrides, nil
}

// loadConfig reads a config and applies the overrides to it.
func loadConfig(file config.File, overrides []config.Override) (*config.Config, error) {
	cfg, err := file.Load()
	if err != nil || len(overrides) == 0 {
		return cfg, err
	}
	cfg, err = cfg.Apply(overrides...)
	if bad, ok := errors.AsType[*InputError](err); ok { // the file alone was sound
		return nil, &InputError{File: bad.File + " with --set", Message: bad.Message}
	}
	return cfg, err
}
