package figure

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/plotting"
)

// save draws a figure in each format. A figure that cannot be drawn is a fault of the picture's section.
func (p picture) save(ctx context.Context, name string, figure plotting.Figure) error {
	drawn, err := figure.Draw()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return fault.Of(p.field, "%v", err)
	}
	for _, format := range p.spec.Formats {
		file, err := p.encode(drawn, format)
		if err != nil {
			return fault.Of(p.field, "%v", err)
		}
		p.output.Files[name+"."+string(format)] = file
	}
	p.warnOfText(drawn)
	p.warnOfRoom(name, drawn.Compromises())
	return nil
}

func (p picture) encode(drawn *plotting.Picture, format Format) ([]byte, error) {
	switch format {
	case PNG:
		return drawn.PNG(p.spec.DPI)
	case SVG:
		return drawn.SVG(), nil
	case PDF:
		return drawn.PDF()
	}
	return nil, fmt.Errorf("there is no format %q", format)
}

func (p picture) warnOfText(drawn *plotting.Picture) {
	drawsOwnText := slices.Contains(p.spec.Formats, PNG) || slices.Contains(p.spec.Formats, PDF)
	if missing := drawn.Missing(); len(missing) > 0 && drawsOwnText {
		p.warnf("The font cannot draw %s, so a PNG or PDF has question marks; "+
			"set %s to a font file that has these characters.", fault.Quote(string(missing)), FontField)
	}
	for _, formula := range drawn.Compromises().Formulas {
		p.warnf("The formula %.80s is drawn as it is written: it has an unknown command or an unmatched brace. "+
			`For a plain dollar sign, write \$.`, formula)
	}
}

func (p picture) warnOfRoom(name string, c plotting.Compromises) {
	var lost []string
	if c.NoCaptions || c.NoNote {
		lost = append(lost, "the captions")
	}
	if c.NoLegend {
		lost = append(lost, "the legend")
	}
	size := p.field.Sub("Size")
	if lost != nil {
		p.warnf("The picture %s has no room for %s; enlarge %s or lower %s.",
			name, strings.Join(lost, " and "), size, p.field.Sub("FontSize"))
	}
	if c.FontSize != 0 {
		p.warnf("The text of the picture %s is only %.1f points, to make it fit; enlarge %s.", name, c.FontSize, size)
	}
	if c.PointLabels > 0 {
		p.warnf("The picture %s has no room for %s; enlarge %s.", name, counted(c.PointLabels, "row number"), size)
	}
}
