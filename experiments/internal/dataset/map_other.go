//go:build !unix

package dataset

import "os"

// mapFile declines, so the file is read in the ordinary way.
func mapFile(*os.File, int64) (content []byte, release func(), ok bool) { return nil, nil, false }
