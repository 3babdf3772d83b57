package plotting

import (
	"cmp"
	"errors"

	"github.com/svmlab/svmlab/plotting/internal/page"
)

// Picture is a figure that has been drawn, by [Figure.Draw]. Its methods must not be called at the same time.
// On any other Picture they return nothing, or an error.
type Picture struct {
	page        *page.Page
	title       string
	compromises *Compromises // by pointer, so that pictures can be compared with ==
}

var errNotDrawn = errors.New("the picture is empty: Figure.Draw makes one")

func (p *Picture) isDrawn() bool { return p != nil && p.page != nil }

// PNG returns the picture with dpi pixels per inch; 0 means 300.
func (p *Picture) PNG(dpi int) ([]byte, error) {
	if !p.isDrawn() {
		return nil, errNotDrawn
	}
	return p.page.PNG(cmp.Or(dpi, defaultDPI))
}

// SVG returns the picture as vectors, with its text as text.
func (p *Picture) SVG() []byte {
	if !p.isDrawn() {
		return nil
	}
	return p.page.SVG(p.title)
}

// PDF returns the picture as one page of its own size, with its text as text and its fonts embedded.
// A Figure.Font that is not a single TrueType font is drawn in outline, and its text can still be searched.
func (p *Picture) PDF() ([]byte, error) {
	if !p.isDrawn() {
		return nil, errNotDrawn
	}
	return p.page.PDF(p.title)
}

// Compromises returns what the picture gave up to be drawn.
func (p *Picture) Compromises() Compromises {
	if !p.isDrawn() {
		return Compromises{}
	}
	return *p.compromises
}

// Missing returns the characters that neither Figure.Font nor the built-in font has.
// The PNG and the PDF show a question mark for each; the SVG leaves them to the viewer's fonts.
func (p *Picture) Missing() []rune {
	if !p.isDrawn() {
		return nil
	}
	return p.page.Text.Missing()
}
