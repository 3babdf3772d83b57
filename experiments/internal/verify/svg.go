package verify

import (
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// element is a node of an SVG document.
type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []element  `xml:",any"`
}

var decimalNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-?\d*\.?\d+(e[-+]?\d+)?`) })

func decodeSVG(data []byte) (drawing, error) {
	var root element
	if err := xml.Unmarshal(data, &root); err != nil {
		return drawing{}, err
	}
	if root.XMLName.Local != "svg" {
		return drawing{}, errors.New("it is not an SVG document")
	}
	d := drawing{texts: map[string]int{}}
	d.addElement(root, mark{})
	return d, nil
}

// addElement adds the marks of e, which inherit from the groups around it.
func (d *drawing) addElement(e element, group mark) {
	m := mark{style: group.style, at: append([]float64(nil), group.at...)}
	for _, attr := range e.Attrs {
		switch name := attr.Name.Local; name {
		case "d":
			m.isPath = len(m.at) == 0 && !strings.ContainsAny(attr.Value, "AHVahvlmcqst")
			m.at = append(m.at, numbersIn(attr.Value)...)
			m.style += fmt.Sprintf(" in %d piece(s)", strings.Count(attr.Value, "M"))
		case "x", "y", "dx", "dy", "cx", "cy", "r", "width", "height", "viewBox", "transform", "textLength":
			m.at = append(m.at, numbersIn(attr.Value)...)
		default:
			m.style += fmt.Sprintf(" %s=%q", name, attr.Value)
		}
	}
	if e.XMLName.Local == "g" {
		group = m
	} else {
		text := strings.TrimSpace(e.Text)
		m.style = "<" + e.XMLName.Local + m.style + ">" + text
		d.marks = append(d.marks, m)
		if text != "" {
			d.texts[text]++
		}
	}
	for _, child := range e.Children {
		d.addElement(child, group)
	}
}

func numbersIn(text string) []float64 {
	var numbers []float64
	for _, word := range decimalNumber().FindAllString(text, -1) {
		x, _ := strconv.ParseFloat(word, 64) // one out of range is infinite, and so near to nothing
		numbers = append(numbers, x)
	}
	return numbers
}
