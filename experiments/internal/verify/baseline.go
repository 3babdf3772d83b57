package verify

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/internal/atomicfile"
)

// Files holds the contents of an experiment's files by name.
type Files map[string][]byte

// Kept reports whether a file of a run belongs in a baseline: the result, the sweep table and our
// own figures do. Models hold rows of the data, and overlays hold someone else's picture.
// Other files in a baseline's folder are neither compared nor removed.
func Kept(name string) bool {
	switch filepath.Ext(name) {
	case ".png", ".svg":
		return (strings.HasPrefix(name, "figure") || strings.HasPrefix(name, "sweep")) && !isDifferencePicture(name)
	case ".csv":
		return name == "sweep.csv"
	}
	return name == result.FileName
}

// Load reads the baseline in dir. If there is none it returns no files.
func Load(dir string) (Files, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	files := Files{}
	for _, entry := range entries {
		if name := entry.Name(); Kept(name) {
			if files[name], err = os.ReadFile(filepath.Join(dir, name)); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// Update makes the baseline in dir agree with the fresh run, and leaves alone the files that already do.
// No file is replaced until all are written.
func (c *Comparison) Update(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var batch atomicfile.Batch
	defer batch.Discard()
	var leftover []string
	for _, name := range c.outdated {
		data, made := c.fresh[name]
		if !made {
			leftover = append(leftover, name)
		} else if err := batch.Add(filepath.Join(dir, name), atomicfile.Bytes(data)); err != nil {
			return err
		}
	}
	err := batch.Commit()
	for _, name := range leftover {
		if err == nil {
			err = os.Remove(filepath.Join(dir, name))
		}
	}
	return err
}

// SavePictures replaces the difference pictures in dir with those of c, and adds their paths to c.Differences.
// It makes the folder only if there are any.
func (c *Comparison) SavePictures(dir string) error {
	earlier, _ := os.ReadDir(dir)
	for _, entry := range earlier {
		if isDifferencePicture(entry.Name()) {
			if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil {
				return err
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.pictures)) {
		path := filepath.Join(dir, name+differenceSuffix)
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
		if err := atomicfile.WriteBytes(path, c.pictures[name]); err != nil {
			return err
		}
		c.Differences = append(c.Differences, Difference{File: name, Text: "see " + path})
	}
	slices.SortStableFunc(c.Differences, func(a, b Difference) int { return byImportance(a.File, b.File) })
	return nil
}

const differenceSuffix = ".diff.png"

func isDifferencePicture(name string) bool { return strings.HasSuffix(name, differenceSuffix) }
