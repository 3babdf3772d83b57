package suggest

import (
	"strings"
	"testing"
)

func TestOnlyNearWordsAreSuggested(t *testing.T) {
	known := []string{"title", "data", "C", "kernel", "class_weights", "tolerance", "type", "gamma", "max_iterations"}
	for word, want := range map[string]string{
		"kernal": "kernel", "c": "C", "tol": "tolerance", "tpye": "type", "gama": "gamma", "weights": "class_weights",
		"kernel_type": "kernel", "max_iter": "max_iterations", "classWeight": "class_weights",
		"author": "", "x": "", "nu": "", "name": "", "shrinking": "", "era": "", "": "",
	} {
		if got, ok := Nearest(word, known); got != want || ok != (want != "") {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}

func TestAdviceListsTheChoicesWhenNoneIsNear(t *testing.T) {
	if got := Advice("author", []string{"title", "a\x1b"}); got != `the choices are title, a\x1b` {
		t.Errorf("got %q", got)
	}
	if got := Advice("author", strings.Fields(strings.Repeat("x ", 1000))); !strings.HasSuffix(got, "x, and 970 more") {
		t.Errorf("got %q", got)
	}
}
