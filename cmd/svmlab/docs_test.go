package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/internal/testenv"
)

const repository = "../.."

var (
	codeBlock = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")
	fileName  = regexp.MustCompile(`\A# (\S+\.yaml)\n`)
	link      = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
)

// manual returns the text of the README and of each page in docs/, by path.
func manual(t *testing.T) map[string]string {
	paths, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	pages := map[string]string{}
	for _, path := range append(paths, filepath.Join(repository, "README.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return pages
}

// TestManualRuns follows each page from top to bottom in an empty folder. The language of a block says what to do:
//
//	sh             run it; every command must succeed
//	yaml           save it if its first line is "# NAME.yaml", and else run it
//	yaml fragment  run it on the first article's three points
//	go             build and run it, if it is a whole program
//
// Other blocks, such as console, are only shown.
func TestManualRuns(t *testing.T) {
	for path, text := range manual(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, block := range codeBlock.FindAllStringSubmatch(text, -1) {
				follow(t, dir, block[1], block[2])
			}
		})
	}
}

func follow(t *testing.T, dir, language, code string) {
	save := func(name, content string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		return path
	}
	run := func(dir, program string, args ...string) {
		var output bytes.Buffer
		cmd := exec.CommandContext(t.Context(), testenv.Program(t, program), args...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &output, &output
		cmd.Env = append(os.Environ(), "SVMLAB_DATA=")
		if err := cmd.Run(); err != nil {
			t.Fatalf("%v, in this block:\n%s\nwhich printed:\n%s", err, code, &output)
		}
	}
	switch name := fileName.FindStringSubmatch(code); {
	case language == "sh":
		run(dir, "sh", "-ec", code)
	case language == "yaml" && name != nil:
		save(name[1], code)
	case language == "yaml":
		run(dir, "svmlab", "run", save("unnamed.yaml", code))
	case language == "yaml fragment":
		run(dir, "svmlab", "run", save("fragment.yaml", "data: {points: [[3, 3, 1], [4, 3, 1], [1, 1, -1]]}\n"+code))
	case language == "go" && strings.HasPrefix(code, "package main"):
		program := filepath.Join(dir, "example.exe")
		run(repository, "go", "build", "-o", program, save("main.go", code))
		run(dir, program)
	}
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	for path, text := range pages {
		for _, match := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(text, ""), -1) {
			target := path
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(path), match[1])
			}
			heading := regexp.MustCompile(
				`(?mi)^#+ ` + strings.ReplaceAll(regexp.QuoteMeta(match[2]), "-", "[- ]") + "$")
			if _, err := os.Stat(target); err != nil || match[2] != "" && !heading.MatchString(pages[target]) {
				t.Errorf("%s: broken link %s", path, match[0])
			}
		}
	}
}
