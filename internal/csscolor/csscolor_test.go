package csscolor

import (
	"image/color"
	"testing"
)

func TestParse(t *testing.T) {
	// CSS Color 4 defines steelblue as #4682b4, and #639 as short for #663399.
	for text, want := range map[string]color.RGBA{
		"SteelBlue": {0x46, 0x82, 0xb4, 0xff}, "#4682B4": {0x46, 0x82, 0xb4, 0xff}, "#639": {0x66, 0x33, 0x99, 0xff},
	} {
		if got, ok := Parse(text); !ok || got != want {
			t.Errorf("%s is %v, want %v", text, got, want)
		}
	}
	for _, text := range []string{"", "#", "4682b4", "#4682", "#4682b4ff", "#46g", "blueish"} {
		if got, ok := Parse(text); ok {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}
