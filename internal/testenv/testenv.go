// Package testenv finds what some tests need from outside the repository, or skips them with a reason.
package testenv

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// File returns the path of an external file in one of the folders of $SVMLAB_DATA.
func File(t testing.TB, name string) string {
	t.Helper()
	for _, dir := range filepath.SplitList(os.Getenv("SVMLAB_DATA")) {
		path := filepath.Join(dir, name)
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	t.Skipf("needs the external file %s: put its folder in SVMLAB_DATA", name)
	return ""
}

// Program returns the path of a program on $PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("needs the program %s on PATH", name)
	}
	return path
}

// Python returns a Python interpreter that can import the modules: $SVMLAB_PYTHON, or else python3.
func Python(t testing.TB, modules ...string) string {
	t.Helper()
	python := Program(t, cmp.Or(os.Getenv("SVMLAB_PYTHON"), "python3"))
	const findAll = "import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))"
	if exec.Command(python, append([]string{"-c", findAll}, modules...)...).Run() != nil {
		t.Skipf("needs a Python with %s: name it in SVMLAB_PYTHON", strings.Join(modules, ", "))
	}
	return python
}
