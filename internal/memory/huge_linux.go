package memory

import "golang.org/x/sys/unix"

// adviseHuge asks for huge pages: the first touch of small ones costs more than computing their contents.
func adviseHuge(b []byte) {
	_ = unix.Madvise(b, unix.MADV_HUGEPAGE) // only a hint
}
