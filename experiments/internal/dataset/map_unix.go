//go:build unix

package dataset

import (
	"os"
	"syscall"
)

// mapFile lends the operating system's own copy of a large file, which saves copying it and is given back at once.
func mapFile(file *os.File, size int64) (content []byte, release func(), ok bool) {
	const worthMapping = 256 << 10
	if size < worthMapping {
		return nil, nil, false
	}
	content, err := syscall.Mmap(int(file.Fd()), 0, int(size), syscall.PROT_READ, syscall.MAP_PRIVATE)
	return content, func() { _ = syscall.Munmap(content) }, err == nil
}
