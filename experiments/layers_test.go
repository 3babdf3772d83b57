package experiments

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/fault"
)

const module = "github.com/svmlab/svmlab/"

// eachSource visits the product's Go files under some folders of the module, but not their tests.
func eachSource(t *testing.T, visit func(name string, file *ast.File), folders ...string) {
	t.Helper()
	root := os.DirFS("..")
	for _, folder := range folders {
		err := fs.WalkDir(root, folder, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, must(fs.ReadFile(root, name)), 0)
			if err == nil {
				visit(name, file)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func knowsKeys(name string) bool {
	return path.Dir(name) == "experiments" || path.Dir(name) == "experiments/internal/config"
}

func TestImportsRunOneWay(t *testing.T) {
	eachSource(t, func(name string, file *ast.File) {
		top, _, _ := strings.Cut(name, "/")
		forbidden := map[string][]string{
			"solver": {"experiments", "plotting"}, "plotting": {"experiments", "solver"},
		}[top]
		if !knowsKeys(name) {
			forbidden = append(forbidden, "experiments/internal/config", "gopkg.in/yaml")
		}
		for _, spec := range file.Imports {
			imported := strings.TrimPrefix(must(strconv.Unquote(spec.Path.Value)), module)
			for _, start := range forbidden {
				if strings.HasPrefix(imported, start) {
					t.Errorf("%s imports %s", name, imported)
				}
			}
		}
	}, "experiments", "solver", "plotting")
}

// Other packages name a setting by its Go field. Each such name must be one that config can spell.
func TestOnlyConfigSpellsKeys(t *testing.T) {
	// The sections kernel and published are left out, as result.json has keys of those names too.
	key := regexp.MustCompile(`\b(data|figure|cross_validation|conventions|solver)\.[a-z_]{4,}\b|class_weights`)
	field := regexp.MustCompile(
		`^(Data|Kernel|Figure|CrossValidation|Conventions|Published|Output|Verify)(\.[A-Z]\w*)+$`)
	eachSource(t, func(name string, file *ast.File) {
		ast.Inspect(file, func(node ast.Node) bool {
			literal, ok := node.(*ast.BasicLit)
			if !ok || literal.Kind != token.STRING {
				return true
			}
			text := must(strconv.Unquote(literal.Value))
			if !knowsKeys(name) && key.MatchString(text) {
				t.Errorf("%s spells a key in %q", name, text)
			}
			if spelt := config.Key(fault.Field(text)); field.MatchString(text) && spelt != strings.ToLower(spelt) {
				t.Errorf("%s names the field %s, which no config has", name, text)
			}
			return true
		})
	}, "experiments", "solver", "plotting")
}
