// Package folder guards the output of a run: one writer for each experiment, files replaced
// together, and nothing removed that svmlab did not write.
package folder

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/svmlab/svmlab/internal/atomicfile"
)

const (
	// stateDir, in the output folder, holds for each experiment a lock and the list of its files.
	stateDir = ".svmlab"
	// listHeader is the first line of such a list. Each further line is the name of a file.
	listHeader = "svmlab files, format 1"
)

// Prepare makes the output folder and checks that it can be written.
func Prepare(out string) error {
	if err := atomicfile.Probe(out); err != nil {
		return err
	}
	return atomicfile.Probe(filepath.Join(out, stateDir))
}

// Folder is the locked folder of one experiment.
type Folder struct {
	Dir   string
	state string
	lock  *flock.Flock
}

// Open locks the folder of an experiment under a prepared out, and checks that it can be written.
// Shared holders, the shards of a sweep, exclude only holders that are not shared.
// The system releases the lock when the process ends, however it ends.
func Open(out, name string, shared bool) (*Folder, error) {
	f := &Folder{Dir: filepath.Join(out, name), state: filepath.Join(out, stateDir, name)}
	if err := os.MkdirAll(f.state, 0o777); err != nil {
		return nil, err
	}
	f.lock = newLock(filepath.Join(f.state, "lock"))
	try := f.lock.TryLock
	if shared {
		try = f.lock.TryRLock
	}
	// Some cluster file systems have no locks. Writes are atomic there all the same.
	locked, err := try()
	switch {
	case errors.Is(err, errors.ErrUnsupported):
	case err != nil:
		return nil, fmt.Errorf("cannot lock %s: %w", f.Dir, err)
	case !locked:
		const advice = "wait for it to end, or choose another folder with --out"
		return nil, fmt.Errorf("another svmlab run is writing to %s; %s", f.Dir, advice)
	case !shared:
		atomicfile.Clean(f.Dir)
		atomicfile.Clean(f.state)
	}
	if err := atomicfile.Probe(f.Dir); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// newLock opens the file for writing, which an exclusive lock needs on NFS.
func newLock(path string) *flock.Flock {
	return flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
}

// Close releases the folder, and removes it if it is empty.
func (f *Folder) Close() {
	if info, err := os.Lstat(f.Dir); err == nil && info.IsDir() && f.lock.Locked() {
		_ = os.Remove(f.Dir) // fails, as it should, if anything is in it
	}
	_ = f.lock.Close() // at worst the lock lasts until the process ends
}

// Replace writes files by name, and removes those of the last Replace that are not among them.
// If one cannot be written, the folder stays as it was. The file named last is replaced last,
// so that even after a kill a new one vouches for the others.
func (f *Folder) Replace(files map[string]func(io.Writer) error, last string) error {
	names := slices.Sorted(maps.Keys(files))
	list := filepath.Join(f.state, "files")
	var batch atomicfile.Batch
	defer batch.Discard()
	if err := batch.Add(list, atomicfile.Bytes([]byte(listHeader+"\n"+strings.Join(names, "\n")))); err != nil {
		return err
	}
	if at := slices.Index(names, last); at >= 0 {
		names = append(slices.Delete(names, at, at+1), last)
	}
	for _, name := range names {
		if err := batch.Add(filepath.Join(f.Dir, name), files[name]); err != nil {
			return err
		}
	}
	for _, name := range readList(list) {
		if files[name] != nil {
			continue
		}
		if err := removeIfPresent(filepath.Join(f.Dir, name)); err != nil {
			return err
		}
	}
	if err := batch.Commit(); err != nil {
		return err
	}
	return removeIfPresent(filepath.Join(f.state, failureFile))
}

func removeIfPresent(path string) error {
	if err := os.Remove(path); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

// readList returns no names if the list is absent or not understood.
func readList(path string) []string {
	data, _ := os.ReadFile(path)
	names, ok := strings.CutPrefix(string(data), listHeader+"\n")
	if !ok {
		return nil
	}
	return slices.DeleteFunc(strings.Split(names, "\n"), func(name string) bool {
		return !filepath.IsLocal(name) || name != filepath.Base(name)
	})
}

// WriteTop replaces a file at the top of a prepared out, where runs of different experiments take turns.
func WriteTop(out, name string, fill func(io.Writer) error) error {
	lock := newLock(filepath.Join(out, stateDir, ".lock"))
	if lock.Lock() == nil {
		defer func() { _ = lock.Close() }()
		atomicfile.Clean(out)
	}
	return atomicfile.Write(filepath.Join(out, name), fill)
}
