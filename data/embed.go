// Package data holds the project's own small data sets, so that the built-in experiments run anywhere.
package data

import "embed"

// Files holds the data sets by file name.
//
//go:embed *.csv *.txt *.png
var Files embed.FS
