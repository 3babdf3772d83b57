package verify

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"rsc.io/pdf"
)

// decodePDF reads the marks of a figure's one page.
func decodePDF(data []byte) (d drawing, err error) {
	defer func() {
		if fault := recover(); fault != nil { // how the library reports damage
			err = fmt.Errorf("%v", fault)
		}
	}()
	reader, err := pdf.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return drawing{}, err
	}
	page := reader.Page(1).V
	size := fmt.Sprint(page.Key("MediaBox"), page.Key("Parent").Key("MediaBox"))
	d = drawing{marks: []mark{{style: "a page of " + size}}, texts: map[string]int{}}
	m := mark{isPath: true}
	pdf.Interpret(page.Key("Contents"), func(stack *pdf.Stack, operator string) {
		operands := make([]pdf.Value, stack.Len())
		for i := range slices.Backward(operands) {
			operands[i] = stack.Pop()
		}
		m = withOperation(m, operator, operands)
		switch operator {
		case "Tj", "TJ":
			d.texts[shownText(operands)]++
			fallthrough
		case "S", "s", "f", "f*", "B", "B*", "b", "b*", "n", "Do", "cm":
			d.marks = append(d.marks, m)
			m = mark{isPath: true}
		}
	})
	return d, nil
}

// withOperation adds to a mark one of the operations that lead up to its painting.
func withOperation(m mark, operator string, operands []pdf.Value) mark {
	switch operator {
	case "m", "l", "c", "v", "y":
	case "re", "Td", "Tm", "cm":
		m.isPath = false
	default:
		m.style += strings.TrimSpace(strings.Trim(fmt.Sprint(operands), "[]")+" "+operator) + " "
		return m
	}
	for _, operand := range operands {
		m.at = append(m.at, operand.Float64())
	}
	return m
}

// shownText returns the strings of a text operator. An embedded font's are in UTF-16.
func shownText(operands []pdf.Value) (text string) {
	for _, operand := range operands {
		text += operand.TextFromUTF16()
		for i := range operand.Len() {
			text += operand.Index(i).TextFromUTF16()
		}
	}
	return text
}
