package experiments

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/configs"
	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/internal/suggest"
)

// defaultConfigs is the folder that is run when no config is named.
const defaultConfigs = "configs"

// findConfigs resolves the arguments of a command: files, folders, and names of experiments in configs/ or built in.
// No arguments stand for configs/ or, if there is no such folder, for the built-in experiments.
func findConfigs(args []string) ([]config.File, error) {
	if len(args) == 0 {
		if isFolder(defaultConfigs) {
			return config.Find(defaultConfigs)
		}
		return config.FindFS(configs.FS)
	}
	var paths []string
	var builtIn []config.File
	for _, arg := range args {
		if _, err := os.Stat(arg); !errors.Is(err, fs.ErrNotExist) || arg != filepath.Base(arg) {
			paths = append(paths, arg)
			continue
		}
		if path := ownConfig(arg); path != "" {
			paths = append(paths, path)
			continue
		}
		file, err := builtInConfig(arg)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(builtIn, func(f config.File) bool { return f.Path == file.Path }) {
			builtIn = append(builtIn, file)
		}
	}
	files, err := config.Find(paths...)
	for _, file := range files {
		if slices.ContainsFunc(builtIn, func(f config.File) bool { return strings.EqualFold(f.Name(), file.Name()) }) {
			const clash = "has the same name as a built-in experiment that is also to run, " +
				"so both would write to one folder; rename it"
			return nil, &InputError{File: file.Path, Message: clash}
		}
	}
	return append(files, builtIn...), err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// ownConfig returns the path of the user's config of that name, which comes before a built-in one, or "".
func ownConfig(name string) string {
	for _, dir := range []string{".", defaultConfigs, filepath.Join(defaultConfigs, studies)} {
		path := filepath.Join(dir, name+".yaml")
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return ""
}

// studies is the folder of the built-in experiments that are too long to run by default.
const studies = "studies"

func builtInConfigs() (byDefault, byName []config.File, err error) {
	byDefault, err = config.FindFS(configs.FS)
	if err != nil {
		return nil, nil, err
	}
	folder, err := fs.Sub(configs.FS, studies)
	if err != nil {
		return nil, nil, err
	}
	byName, err = config.FindFS(folder)
	return byDefault, byName, err
}

func builtInConfig(name string) (config.File, error) {
	byDefault, byName, err := builtInConfigs()
	if err != nil {
		return config.File{}, err
	}
	var names []string
	for _, file := range append(byDefault, byName...) {
		if file.Name() == name {
			return file, nil
		}
		names = append(names, file.Name())
	}
	return config.File{}, &InputError{File: name, Message: whyNotFound(name, names)}
}

// whyNotFound words the error for an argument that is neither a file nor one of the built-in names.
func whyNotFound(name string, builtIn []string) string {
	switch stem := strings.TrimSuffix(name, ".yaml"); {
	case strings.Contains(name, "="):
		return "no such file or directory; to change a setting, write --set " + name
	case slices.Contains(builtIn, stem):
		return "no such file or directory; the built-in experiment is named " + stem
	case filepath.Ext(name) != "":
		return "no such file or directory"
	}
	advice := "'svmlab examples' lists them all"
	if nearest, ok := suggest.Nearest(name, builtIn); ok {
		advice = "the nearest built-in one is " + nearest + ", and " + advice
	}
	return "no such file, folder or built-in experiment; " + advice
}
