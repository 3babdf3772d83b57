package dataset

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/data"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
)

// ExternalDir is where svmlab fetch puts files, below the current folder.
const ExternalDir = "data/external"

// Source names a file that an experiment reads.
type Source struct {
	Field    fault.Field // the setting that names it, such as "Data.Test.File"
	File     string
	Dir      string // the folder of the experiment; empty for a built-in one
	External bool   // it can be downloaded
	SHA256   string // empty if any content will do
	Part     table.Part
}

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

// Locate finds the file of a source. A relative path is looked for in the experiment's folder, in each folder of
// $SVMLAB_DATA, in data/ and data/external/, and among the embedded files. Those are the folder of a built-in
// experiment. Failing that, NAME.gz stands for NAME. A missing file is an *AbsentError if it is external.
func Locate(source Source) (Location, error) {
	folders := slices.Concat([]string{source.Dir}, filepath.SplitList(os.Getenv("SVMLAB_DATA")))
	folders = slices.DeleteFunc(append(folders, "data", ExternalDir), func(folder string) bool { return folder == "" })
	if filepath.IsAbs(source.File) {
		folders = []string{""}
	}
	for _, name := range []string{source.File, source.File + ".gz"} {
		embedded := Location{Path: path.Clean(name), Embedded: true}
		isEmbedded := isFile(fs.Stat(data.Files, embedded.Path))
		if isEmbedded && source.Dir == "" {
			return embedded, nil
		}
		for _, folder := range folders {
			if isFile(os.Stat(filepath.Join(folder, name))) {
				return Location{Path: filepath.Join(folder, name)}, nil
			}
		}
		if isEmbedded {
			return embedded, nil
		}
	}
	switch field := source.Field; {
	case source.External:
		return Location{}, &AbsentError{source.File}
	case filepath.IsAbs(source.File):
		return Location{}, fault.Of(field, "there is no file %q", source.File)
	default:
		return Location{}, fault.Of(field, "cannot find %q; looked in %s and among the built-in files",
			source.File, strings.Join(folders, ", "))
	}
}

func isFile(info fs.FileInfo, err error) bool { return err == nil && !info.IsDir() }
