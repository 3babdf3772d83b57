// Package configs holds the built-in experiments, one YAML file each.
package configs

import "embed"

// FS holds the experiments that run by default and, under studies/, longer ones that run by name.
//
//go:embed *.yaml studies/*.yaml
var FS embed.FS
