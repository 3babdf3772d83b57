package table

import "strings"

// arffValue is a word of ARFF.
type arffValue struct {
	text   string
	quoted bool
}

// arffScanner takes words from the start of a line, up to any comment.
type arffScanner struct {
	text     string
	unclosed bool // a quote did not end
}

// skip passes over blanks and then over c, if that is next.
func (s *arffScanner) skip(c byte) bool {
	s.text = s.text[skipBlanks(s.text, 0):]
	if s.text == "" || s.text[0] != c {
		return false
	}
	s.text = s.text[1:]
	return true
}

// value returns the word in quotes, or the one up to any of the stops.
func (s *arffScanner) value(stops string) arffValue {
	for _, quote := range [...]byte{'\'', '"'} {
		if s.skip(quote) {
			return arffValue{trim(s.quoted(quote)), true}
		}
	}
	end := 0
	for end < len(s.text) && strings.IndexByte(stops, s.text[end]) < 0 && !s.startsComment(end) {
		end++
	}
	word := s.text[:end]
	s.text = s.text[end:]
	return arffValue{text: trim(word)}
}

// startsComment is true of a % at the start of a word, and not of the one in 50%.
func (s *arffScanner) startsComment(i int) bool {
	return s.text[i] == '%' && (i == 0 || isBlank(s.text[i-1]))
}

// quoted returns the text up to the closing quote, without its backslashes.
func (s *arffScanner) quoted(quote byte) string {
	var word []byte
	for i := 0; i < len(s.text); i++ {
		c := s.text[i]
		if c == quote {
			s.text = s.text[i+1:]
			return string(word)
		}
		if c == '\\' && i+1 < len(s.text) {
			i++
			c = s.text[i]
			if c == 'n' || c == 'r' || c == 't' {
				c = ' '
			}
		}
		word = append(word, c)
	}
	s.text, s.unclosed = "", true
	return string(word)
}

// values returns the words up to a brace, a comment or the end. Commas separate them, and so may other stops.
func (s *arffScanner) values(stops string) (words []arffValue) {
	for {
		before := len(s.text)
		word := s.value(stops)
		more := s.skip(',')
		if word.text == "" && !word.quoted && !more || len(s.text) == before {
			return words
		}
		words = append(words, word)
	}
}

// weight reads the rest of a row, which is nothing or a number in braces.
func (s *arffScanner) weight() (weight float64, ok bool) {
	s.skip(',')
	weight = 1
	if s.skip('{') {
		weight, ok = Number(s.value("}").text)
		if !ok || !s.skip('}') {
			return 0, false
		}
	}
	return weight, s.skip('%') || s.text == ""
}
