package config

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// File is a config that has been found and not yet read.
type File struct {
	Path    string
	builtIn fs.FS // nil for a file on disk
}

// Name returns the experiment's name: the file's name less its extension.
func (f File) Name() string {
	base := filepath.Base(f.Path)
	return strings.TrimSuffix(base, filepath.Ext(base))
}

// Location returns the absolute path of a config on disk, or "" for a built-in one.
func (f File) Location() string {
	path, err := filepath.Abs(f.Path)
	if err != nil || f.builtIn != nil {
		return ""
	}
	return path
}

// Argument returns the word that names the config on a command line.
func (f File) Argument() string {
	if f.builtIn != nil {
		return f.Name()
	}
	if strings.ContainsAny(f.Path, " \t\"'$&;|<>()*?#") {
		return "'" + strings.ReplaceAll(f.Path, "'", `'\''`) + "'"
	}
	return f.Path
}

// Find lists the configs that paths name, in order: each file, and each folder's *.yaml and *.yml files.
// A file named twice counts once. Two files of one name are an error, as they would share an output folder.
// Every error is an *Error.
func Find(paths ...string) ([]File, error) {
	var files []File
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, FileError(path, err)
		}
		if !info.IsDir() {
			files = append(files, File{Path: path})
			continue
		}
		names, err := configsIn(os.DirFS(path), path)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			files = append(files, File{Path: filepath.Join(path, name)})
		}
	}
	return distinct(files)
}

// FindFS lists the configs at the top of a file system, such as the built-in ones.
func FindFS(fsys fs.FS) ([]File, error) {
	names, err := configsIn(fsys, "built-in configs")
	files := make([]File, len(names))
	for i, name := range names {
		files[i] = File{Path: name, builtIn: fsys}
	}
	return files, err
}

// configsIn passes over hidden files, which editors and macOS leave beside the real ones.
func configsIn(folder fs.FS, shownAs string) ([]string, error) {
	list, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, FileError(shownAs, err)
	}
	var names []string
	for _, entry := range list {
		extension := strings.ToLower(filepath.Ext(entry.Name()))
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && (extension == ".yaml" || extension == ".yml") {
			names = append(names, entry.Name())
		}
	}
	if names == nil {
		return nil, &Error{File: shownAs, Message: "this folder has no .yaml or .yml files"}
	}
	return names, nil
}

// distinct compares names as macOS and Windows do, without regard to case.
func distinct(files []File) ([]File, error) {
	var out []File
	byName := map[string]File{}
	for _, file := range files {
		if strings.Trim(file.Name(), ". ") == "" {
			const message = "a config needs a name before its extension, to name its output folder"
			return nil, &Error{File: file.Path, Message: message}
		}
		name := strings.ToLower(norm.NFC.String(file.Name()))
		first, taken := byName[name]
		switch {
		case !taken:
			byName[name] = file
			out = append(out, file)
		case !sameFile(first.Path, file.Path):
			message := "has the same name as " + first.Path + ", so both would write to one folder; rename one"
			return nil, &Error{File: file.Path, Message: message}
		}
	}
	return out, nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
