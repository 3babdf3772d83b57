package dataset

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/data"
	"github.com/svmlab/svmlab/experiments/internal/config"
)

// ExternalDir is where svmlab fetch puts files, below the current folder.
const ExternalDir = "data/external"

// AbsentError says that an external file has not been downloaded. Its experiment is skipped and does not fail.
type AbsentError struct {
	File string
}

func (e *AbsentError) Error() string {
	return fmt.Sprintf("%s is external and has not been downloaded; run svmlab fetch", e.File)
}

// Location is where a file was found.
type Location struct {
	Path     string
	Embedded bool // Path is a name in data.Files
}

// Locate finds the file of source, which cfg names under the dotted key. A relative path is looked for beside the
// config, in each folder of $SVMLAB_DATA, in data/ and data/external/, and among the embedded files.
// Failing that, NAME.gz stands for NAME. A missing file is an *AbsentError if source has a URL.
func Locate(cfg *config.Config, key string, source config.Source) (Location, error) {
	folders := slices.Concat([]string{cfg.Dir}, filepath.SplitList(os.Getenv("SVMLAB_DATA")), []string{"data", ExternalDir})
	folders = slices.DeleteFunc(folders, func(folder string) bool { return folder == "" })
	if filepath.IsAbs(source.File) {
		folders = []string{""}
	}
	for _, name := range []string{source.File, source.File + ".gz"} {
		for _, folder := range folders {
			if info, err := os.Stat(filepath.Join(folder, name)); err == nil && !info.IsDir() {
				return Location{Path: filepath.Join(folder, name)}, nil
			}
		}
		if info, err := fs.Stat(data.Files, path.Clean(name)); err == nil && !info.IsDir() {
			return Location{Path: path.Clean(name), Embedded: true}, nil
		}
	}
	switch {
	case source.URL != "":
		return Location{}, &AbsentError{source.File}
	case filepath.IsAbs(source.File):
		return Location{}, cfg.Errorf(key+".file", "there is no file %q", source.File)
	}
	return Location{}, cfg.Errorf(key+".file", "cannot find %q; looked in %s and among the built-in files", source.File, strings.Join(folders, ", "))
}

// ReadFile returns the bytes of a file that is not a table, such as a picture, found as by Locate
// and checked against its hash. A file of more than limit bytes is an error.
func ReadFile(cfg *config.Config, key string, source config.Source, limit int64) (raw []byte, err error) {
	at, err := Locate(cfg, key, source)
	if err != nil {
		return nil, err
	}
	_, err = at.read(context.Background(), limit, source.SHA256, func(content []byte) error {
		raw = slices.Clone(content)
		return nil
	})
	return raw, err
}

// Verify returns an error unless the file has the given SHA-256, as it is or once unpacked.
func (at Location) Verify(ctx context.Context, wanted string) error {
	_, err := at.read(ctx, MaxBytes, wanted, func([]byte) error { return nil })
	return err
}

func hashOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}
