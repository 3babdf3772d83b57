// Package csscolor reads colours as CSS writes them.
package csscolor

import (
	"encoding/hex"
	"image/color"
	"strings"

	"golang.org/x/image/colornames"
)

// Parse reads a name, #rrggbb or #rgb, in either case, and reports whether text is one of those.
func Parse(text string) (color.RGBA, bool) {
	digits, isHex := strings.CutPrefix(text, "#")
	if !isHex {
		named, ok := colornames.Map[strings.ToLower(text)]
		return named, ok
	}
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil || len(rgb) != 3 {
		return color.RGBA{}, false
	}
	return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 0xff}, true
}
