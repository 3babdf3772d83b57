package verify

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"strconv"
	"strings"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font/opentype"
)

// An SVG, whose unit is a point, is drawn for comparison at 300 DPI, unless that makes a side too long.
const (
	pixelsPerPoint = 300.0 / 72
	longestSide    = 6000
)

// element is a node of an SVG document.
type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []element  `xml:",any"`
}

// figure is a picture file made ready for comparison.
type figure struct {
	pixels *image.RGBA
	// texts counts each string of an SVG, as one changed letter may be too few pixels.
	texts map[string]int
	// markup counts, once each, the elements and attributes of an SVG that pixels does not show.
	markup map[string]int
}

// painter draws the part of SVG that svmlab writes: rectangles, circles, polylines and text.
// Comparing drawings rather than numbers lets a traced curve gain or lose a vertex.
type painter struct {
	figure
	canvas *gg.Context
	scale  float64 // pixels per unit of the document
	err    error   // the first unusable value
}

// style holds an element's attributes, with those that it inherits.
type style map[string]string

func decodeSVG(data []byte) (figure, error) {
	var root element
	if err := xml.Unmarshal(data, &root); err != nil {
		return figure{}, err
	}
	p := &painter{figure: figure{texts: map[string]int{}, markup: map[string]int{}}, scale: 1}
	box := p.lengths(p.styleOf(root, style{})["viewBox"])
	if root.XMLName.Local != "svg" || len(box) != 4 || box[2] <= 0 || box[3] <= 0 {
		return figure{}, errors.New("it is not an SVG document with a viewBox")
	}
	p.scale = min(pixelsPerPoint, longestSide/max(box[2], box[3]))
	var err error
	if p.pixels, err = newPaper(math.Round(box[2]*p.scale), math.Round(box[3]*p.scale)); err != nil {
		return figure{}, err
	}
	p.canvas = gg.NewContextForRGBA(p.pixels)
	p.canvas.Translate(-box[0]*p.scale, -box[1]*p.scale)
	p.canvas.SetLineCapButt()
	p.draw(root, style{"fill": "#000000", "stroke": "none", "stroke-width": "1"})
	return p.figure, p.err
}

func (p *painter) styleOf(e element, inherited style) style {
	s := maps.Clone(inherited)
	for _, attr := range e.Attrs {
		switch name := attr.Name.Local; name {
		case "d", "x", "y", "cx", "cy", "r", "viewBox", "fill", "stroke", "stroke-width", "stroke-dasharray", "font-size", "text-anchor":
			s[name] = attr.Value
		case "textLength": // follows from the text, with rounding of its own
		case "width", "height", "transform":
			if e.XMLName.Local == "rect" && name != "transform" || e.XMLName.Local == "text" && strings.HasPrefix(attr.Value, "rotate(") {
				s[name] = attr.Value
				continue
			}
			fallthrough
		default:
			p.markup[fmt.Sprintf(`<%s %s="%s">`, e.XMLName.Local, name, attr.Value)] = 1
		}
	}
	return s
}

func (p *painter) draw(e element, inherited style) {
	s := p.styleOf(e, inherited)
	switch e.XMLName.Local {
	case "svg", "g":
	case "title":
		p.texts[e.Text]++
	case "text":
		p.texts[e.Text]++
		p.write(e.Text, s)
	case "rect":
		p.canvas.DrawRectangle(p.length(s["x"]), p.length(s["y"]), p.length(s["width"]), p.length(s["height"]))
		p.paint(s)
	case "circle":
		p.canvas.DrawCircle(p.length(s["cx"]), p.length(s["cy"]), p.length(s["r"]))
		p.paint(s)
	case "path":
		p.trace(s["d"])
		p.paint(s)
	default:
		p.markup["<"+e.XMLName.Local+">"+strings.TrimSpace(e.Text)] = 1
	}
	for _, child := range e.Children {
		p.draw(child, s)
	}
}

// trace follows path data made of the commands M, L and Z.
func (p *painter) trace(data string) {
	for data = strings.TrimSpace(data); data != "" && p.err == nil; {
		end := 1 + strings.IndexAny(data[1:]+"Z", "MLZ")
		switch command, at := data[0], p.lengths(data[1:end]); {
		case command == 'M' && len(at) == 2:
			p.canvas.MoveTo(at[0], at[1])
		case command == 'L' && len(at) == 2:
			p.canvas.LineTo(at[0], at[1])
		case command == 'Z':
			p.canvas.ClosePath()
		default:
			p.refuse(data[:end])
		}
		data = data[end:]
	}
}

func (p *painter) paint(s style) {
	if p.setInk(s["fill"]) {
		p.canvas.FillPreserve()
	}
	if p.setInk(s["stroke"]) {
		dashes := p.lengths(s["stroke-dasharray"])
		for i := range dashes {
			dashes[i] = max(dashes[i], 1) // a dash of no length would never end
		}
		p.canvas.SetDash(dashes...)
		p.canvas.SetLineWidth(p.length(s["stroke-width"]))
		p.canvas.StrokePreserve()
	}
	p.canvas.ClearPath()
}

// setInk reports whether there is anything to paint with.
func (p *painter) setInk(colour string) bool {
	if !strings.HasPrefix(colour, "#") {
		if colour != "none" {
			p.refuse(colour)
		}
		return false
	}
	p.canvas.SetHexColor(colour)
	return p.err == nil
}

var typeface = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(liberationsansregular.TTF) })

func (p *painter) write(text string, s style) {
	font, _ := typeface() // compiled in, and known to parse
	size := min(max(p.length(s["font-size"]), 1), longestSide/20)
	face, err := opentype.NewFace(font, &opentype.FaceOptions{Size: size, DPI: 72})
	p.err = cmp.Or(p.err, err)
	x, y := p.length(s["x"]), p.length(s["y"])
	turn := p.lengths(strings.TrimSuffix(strings.TrimPrefix(s["transform"], "rotate("), ")"))
	if !p.setInk(s["fill"]) {
		return
	}
	p.canvas.Push()
	defer p.canvas.Pop()
	if turn = append(turn, 0, 0, 0); turn[0] != 0 {
		p.canvas.RotateAbout(gg.Radians(turn[0]/p.scale), turn[1], turn[2])
	}
	p.canvas.SetFontFace(face)
	p.canvas.DrawStringAnchored(text, x, y, map[string]float64{"middle": 0.5, "end": 1}[s["text-anchor"]], 0)
}

// length returns a length in pixels; an absent one is 0.
func (p *painter) length(text string) float64 { return append(p.lengths(text), 0)[0] }

func (p *painter) lengths(text string) []float64 {
	const farthest = 40 * longestSide // well inside the rasteriser's fixed point
	var values []float64
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		value, err := strconv.ParseFloat(word, 64)
		if value *= p.scale; err != nil || !(math.Abs(value) <= farthest) {
			p.refuse(word)
			value = 0
		}
		values = append(values, value)
	}
	return values
}

func (p *painter) refuse(text string) {
	p.err = cmp.Or(p.err, fmt.Errorf("it holds %q, which svmlab does not draw", shorten(text)))
}
