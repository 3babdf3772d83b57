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
	"slices"
	"strings"

	"github.com/gofrs/flock"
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
type Batch struct {
	pending []rename
	release map[string]func() // ends the hold on each folder
}

type rename struct{ from, to string }

// Add writes the new content of path to a temporary file, with a writer like that of Write.
func (b *Batch) Add(path string, fill func(io.Writer) error) error {
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		return cannotWrite(path, errors.New("a folder has that name"))
	}
	dir := filepath.Dir(path)
	if b.release == nil {
		b.release = map[string]func(){}
	}
	if b.release[dir] == nil {
		b.release[dir] = Hold(dir)
	}
	file, err := createTemp(dir)
	if err != nil {
		return cannotWrite(path, err)
	}
	buffer := bufio.NewWriterSize(file, bufferSize)
	err = fill(buffer)
	if err == nil {
		err = buffer.Flush()
	}
	err = errors.Join(err, file.Close())
	if err != nil {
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

// Discard removes the temporary files that Commit has not moved. Every Batch must end with it.
func (b *Batch) Discard() {
	for _, left := range b.pending {
		_ = os.Remove(left.from) // Clean gets another chance
	}
	for _, release := range b.release {
		release()
	}
	*b = Batch{}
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

// Hold keeps Clean out of dir until release is called or the process ends, however it ends.
// It does nothing on a file system that cannot lock a folder.
func Hold(dir string) (release func()) {
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	_, _ = lock.TryRLock()
	return func() { _ = lock.Close() }
}

// TempName returns a new name for a temporary file, of the kind that Clean removes. Its writer must Hold the folder.
func TempName() string { return tempPrefix + rand.Text() }

// Clean removes the temporary files that a killed process left in dir, as far as it can.
// It leaves them all while a live process holds the folder.
func Clean(dir string) {
	entries, _ := os.ReadDir(dir)
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), tempPrefix) })
	if len(entries) == 0 {
		return
	}
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	defer func() { _ = lock.Close() }()
	free, err := lock.TryLock()
	if err == nil && !free {
		return
	}
	for _, entry := range entries {
		_ = os.Remove(filepath.Join(dir, entry.Name()))
	}
}

// createTemp differs from os.CreateTemp in leaving the permissions to the umask.
func createTemp(dir string) (*os.File, error) {
	return os.OpenFile(filepath.Join(dir, TempName()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// cannotWrite names the destination in place of the temporary file, which means nothing to a user.
func cannotWrite(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
