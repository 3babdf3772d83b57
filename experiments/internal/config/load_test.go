package config

import (
	"strings"
	"testing"
)

func TestJSONEscapes(t *testing.T) {
	c := mustParse(t, `{"title": "\ud83d\ude00 \u00e9 \\/ \"",`+"\n\t"+`"data": "a\/b.csv"}`)
	if c.Title != `😀 é \/ "` || c.Data.File != "a/b.csv" || c.Line("data") != 2 {
		t.Errorf("got the title %q, and the file %q on line %d", c.Title, c.Data.File, c.Line("data"))
	}
}

func TestLeadingZeroIsNotOctal(t *testing.T) {
	c := mustParse(t, "data: d\nsweep: {C: {log2: [-010, 010], step: 010}}")
	var got []string
	for _, step := range c.Sweep.Axes[0].Steps {
		got = append(got, step[0].Text())
	}
	if want := "0.0009765625 1 1024"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestNoFarFetchedSuggestions(t *testing.T) {
	for text, want := range map[string]string{
		"author: me":     "the choices are title, ",
		"gamma: 1":       "there is a key kernel.gamma",
		"kernel: banana": "the choices are linear, ",
	} {
		_, err := Parse("c.yaml", []byte("data: d\n"+text))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "did you mean") {
			t.Errorf("%s: error = %v, want %q and no guess", text, err, want)
		}
	}
}

func TestBadTolerancesAreRefused(t *testing.T) {
	for _, text := range []string{"{absolute: -1}", "{relative: .inf}", "{keys: {b: {relative: -1}}}", "{pixels: -1}"} {
		_, err := Parse("test.yaml", []byte("data: {points: [[0, 1], [1, -1]]}\nverify: "+text))
		if err == nil || !strings.HasPrefix(err.Error(), "test.yaml:2: ") {
			t.Errorf("%s: error = %v, want one at line 2", text, err)
		}
	}
}
