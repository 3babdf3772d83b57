package experiments

import (
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

// go doc shows nothing of the internal type behind an alias, so the alias's own comment must.
func TestAliasesDocumentEveryFieldAndMethod(t *testing.T) {
	for _, alias := range []struct {
		name, file string
		of         reflect.Type
	}{
		{"Result", "result.go", reflect.TypeFor[Result]()},
		{"InputError", "experiments.go", reflect.TypeFor[InputError]()},
		{"Check", "verify.go", reflect.TypeFor[Check]()},
		{"Shard", "run.go", reflect.TypeFor[Shard]()},
	} {
		comment := typeComment(alias.file, alias.name)
		for _, name := range memberNames(alias.of) {
			if !regexp.MustCompile(`\b` + name + `\b`).MatchString(comment) {
				t.Errorf("the comment of %s lacks %s", alias.name, name)
			}
		}
	}
}

func typeComment(path, name string) string {
	for _, decl := range must(parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)).Decls {
		if group, ok := decl.(*ast.GenDecl); ok && strings.HasPrefix(group.Doc.Text(), name+" is ") {
			return group.Doc.Text()
		}
	}
	return ""
}

// memberNames returns the exported fields and methods of the internal types that can be reached from t.
func memberNames(t reflect.Type) (names []string) {
	if strings.Contains(t.PkgPath(), "/internal/") {
		for method := range reflect.PointerTo(t).Methods() {
			names = append(names, method.Name)
		}
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		names = append(names, memberNames(t.Elem())...)
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() {
				names = append(names, field.Name)
				names = append(names, memberNames(field.Type)...)
			}
		}
	}
	return names
}
