package verify

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/experiments/internal/sweep"
	"github.com/svmlab/svmlab/internal/atomicfile"
)

// Files holds the contents of an experiment's files by name.
type Files map[string][]byte

// Kept reports whether a file of a run belongs in a baseline: the result, the sweep table and our
// own figures do. Models hold rows of the data, and overlays hold someone else's picture.
// Other files in a baseline's folder are neither compared nor removed.
func Kept(name string) bool {
	return isFigure(name) || name == sweep.TableName || name == result.FileName || name == recordName
}

func isFigure(name string) bool {
	isOurs := strings.HasPrefix(name, "figure") || strings.HasPrefix(name, "sweep")
	return isOurs && slices.Contains([]string{".png", ".svg", ".pdf"}, filepath.Ext(name)) && !isDifferencePicture(name)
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
			files[name], err = os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// Changes lists what Update does: each file that it adds, removes or replaces, and why it replaces one.
func (c *Comparison) Changes() []Difference {
	var changes []Difference
	for _, d := range slices.Concat(c.Differences, c.Additions) {
		switch d.Text {
		case isMissing:
			d.Text = "added"
		case isLeftover:
			d.Text = "removed"
		}
		changes = append(changes, d)
	}
	return changes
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
			continue
		}
		if err := batch.Add(filepath.Join(dir, name), atomicfile.Bytes(data)); err != nil {
			return err
		}
	}
	if err := batch.Commit(); err != nil {
		return err
	}
	for _, name := range leftover {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

// Illustrate replaces the difference pictures in dir with those of the figures among the differences,
// and returns the differences with the pictures' paths. It makes the folder only if there is a picture.
func (c *Comparison) Illustrate(differences []Difference, dir string) ([]Difference, error) {
	earlier, _ := os.ReadDir(dir)
	for _, entry := range earlier {
		if isDifferencePicture(entry.Name()) {
			if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil {
				return differences, err
			}
		}
	}
	differences = slices.Clone(differences)
	for i, d := range differences {
		picture := c.pictures[d.File]
		if picture == nil || i+1 < len(differences) && differences[i+1].File == d.File {
			continue
		}
		path := filepath.Join(dir, d.File+differenceSuffix)
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return differences, err
		}
		if err := atomicfile.WriteBytes(path, picture); err != nil {
			return differences, err
		}
		differences[i].Text += "; see " + path
	}
	return differences, nil
}

const differenceSuffix = ".diff.png"

func isDifferencePicture(name string) bool { return strings.HasSuffix(name, differenceSuffix) }

// Baselines returns the names of the baselines in the folder expected.
func Baselines(expected string) []string {
	entries, _ := os.ReadDir(expected) // without the folder there are none
	var names []string
	for _, entry := range entries {
		if _, err := os.Stat(filepath.Join(expected, entry.Name(), result.FileName)); err == nil {
			names = append(names, entry.Name())
		}
	}
	return names
}
