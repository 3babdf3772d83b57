package config

import (
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/svmlab.schema.json")

func TestPublishedSchemaMatchesTypes(t *testing.T) {
	const path = "../../../docs/svmlab.schema.json"
	want, err := Schema()
	if err == nil && *update {
		err = os.WriteFile(path, want, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	if strings.Contains(string(want), `"description": ""`) {
		t.Error("a key has no doc tag")
	}
	if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r", "") != string(want) {
		t.Errorf("%s is out of date (%v); run: go test ./experiments/internal/config -update", path, err)
	}
}

func TestManualNamesEveryKey(t *testing.T) {
	page, err := os.ReadFile("../../../docs/config.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range []any{Config{}, Data{}, Split{}, Kernel{}, Solver{}, CrossValidation{}} {
		for _, f := range fieldsOf(reflect.TypeOf(section)) {
			if !strings.Contains(string(page), f.key+"`") && !strings.Contains(string(page), "`"+f.key+".") {
				t.Errorf("docs/config.md lacks the key %s of %T", f.key, section)
			}
		}
	}
}
