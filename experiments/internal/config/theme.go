package config

import (
	"cmp"
	"fmt"
	"image/color"

	"golang.org/x/image/colornames"
	"gonum.org/v1/plot/vg"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/internal/csscolor"
	"github.com/svmlab/svmlab/internal/suggest"
	"github.com/svmlab/svmlab/plotting"
)

// theme returns the layout's theme, with that of the main picture where it has none.
func (l *Layout) theme(main *Layout) plotting.Theme {
	theme := plotting.Theme{
		FontSize:  vg.Points(cmp.Or(l.FontSize, main.FontSize)),
		LineWidth: vg.Points(cmp.Or(l.LineWidth, main.LineWidth)),
	}
	for _, name := range listOr(l.Colors, main.Colors) {
		colour, _ := parseColor(name) // checked on loading
		theme.Colors = append(theme.Colors, colour)
	}
	shapes := map[string]plotting.Shape{
		"circle": plotting.Circle, "o": plotting.Circle, "triangle": plotting.Triangle, "^": plotting.Triangle,
		"square": plotting.Square, "s": plotting.Square, "star": plotting.Star, "*": plotting.Star,
		"diamond": plotting.Diamond, "d": plotting.Diamond, "D": plotting.Diamond,
		"triangle-down": plotting.TriangleDown, "v": plotting.TriangleDown,
		"plus": plotting.Plus, "+": plotting.Plus, "cross": plotting.Cross, "x": plotting.Cross,
	}
	for _, name := range listOr(l.Markers, main.Markers) {
		theme.Markers = append(theme.Markers, shapes[name])
	}
	return theme
}

// listOr returns the list, or the fallback if the config does not give one.
func listOr[T any](list, fallback []T) []T {
	if list == nil {
		return fallback
	}
	return list
}

// parseColor reads a colour as CSS writes it: a name, #rrggbb or #rgb.
func parseColor(text string) (color.Color, error) {
	// The # may be left out, as it starts a comment in YAML unless it is quoted.
	for _, spelling := range []string{text, "#" + text} {
		if c, ok := csscolor.Parse(spelling); ok {
			return c, nil
		}
	}
	if nearest, ok := suggest.Nearest(text, colornames.Names); ok {
		return nil, fmt.Errorf("unknown colour %s; did you mean %q?", fault.Quote(text), nearest)
	}
	return nil, fmt.Errorf("unknown colour %s; use a CSS name such as navy, or digits such as '#0072b2'",
		fault.Quote(text))
}
