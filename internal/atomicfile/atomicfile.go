// Package atomicfile writes files so that a reader sees the old content or the new, never a part.
//
// Content goes to a hidden temporary file beside its destination and is then renamed. Nothing is
// synced: the guarantee is against a killed process or a full disk, not against a power cut.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	tempPrefix = ".svmlab-tmp-"
	bufferSize = 64 << 10
)

// Write replaces the file at path with what fill writes. After an error the file is as it was.
// The writer is buffered and keeps its first error, which Write returns, so fill need not check it.
func Write(path string, fill func(io.Writer) error) error {
	var batch Batch
	defer batch.Discard()
	if err := batch.Add(path, fill); err != nil {
		return err
	}
	return batch.Commit()
}

// WriteBytes replaces the file at path with data.
func WriteBytes(path string, data []byte) error { return Write(path, Bytes(data)) }

// Bytes returns a fill function that writes data.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// A Batch replaces several files, none of them until all are written. The zero value is ready for use.
type Batch struct{ pending []rename }

type rename struct{ from, to string }

// Add writes the new content of path to a temporary file, with a writer like that of Write.
func (b *Batch) Add(path string, fill func(io.Writer) error) error {
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		return cannotWrite(path, errors.New("a folder has that name"))
	}
	file, err := createTemp(filepath.Dir(path))
	if err != nil {
		return cannotWrite(path, err)
	}
	buffer := bufio.NewWriterSize(file, bufferSize)
	if err = fill(buffer); err == nil {
		err = buffer.Flush()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(file.Name()) // Clean gets another chance
		return cannotWrite(path, err)
	}
	b.pending = append(b.pending, rename{file.Name(), path})
	return nil
}

// Commit moves the files into place, in the order of Add.
func (b *Batch) Commit() error {
	for len(b.pending) > 0 {
		next := b.pending[0]
		if err := os.Rename(next.from, next.to); err != nil {
			return cannotWrite(next.to, err)
		}
		b.pending = b.pending[1:]
	}
	return nil
}

// Discard removes the temporary files that Commit has not moved.
func (b *Batch) Discard() {
	for _, left := range b.pending {
		_ = os.Remove(left.from) // Clean gets another chance
	}
	b.pending = nil
}

// Probe makes the folder dir if need be and checks that files can be created in it.
func Probe(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return cannotWrite(dir, err)
	}
	file, err := createTemp(dir)
	if err != nil {
		return cannotWrite(dir, err)
	}
	defer func() { _ = os.Remove(file.Name()) }()
	return file.Close()
}

// Clean removes the temporary files that a killed process left in dir, as far as it can.
// The caller must know that no live process is writing there.
func Clean(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), tempPrefix) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// createTemp differs from os.CreateTemp in leaving the permissions to the umask.
func createTemp(dir string) (*os.File, error) {
	return os.OpenFile(filepath.Join(dir, tempPrefix+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// cannotWrite names the destination in place of the temporary file, which means nothing to a user.
func cannotWrite(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
