package plotting

import "testing"

func TestAPictureThatWasNotDrawnIsEmpty(t *testing.T) {
	for _, p := range []*Picture{nil, {}} {
		_, pngErr := p.PNG(0)
		_, pdfErr := p.PDF()
		if pngErr == nil || pdfErr == nil || p.SVG() != nil || p.Missing() != nil || p.Compromises().NoLegend {
			t.Errorf("%v: %v, %v", p, pngErr, pdfErr)
		}
	}
}
