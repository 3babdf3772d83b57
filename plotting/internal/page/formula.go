package page

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// This file sets the part of TeX's mathematics that fits on one line. gonum's text.Latex is not used, because
// it panics on subscripts and superscripts.

// longestFormula, in bytes, also bounds the depth of the parser's recursion.
const longestFormula = 1000

// Proportions of scripts, in units of the size of what they are attached to.
const (
	scriptSize      = 0.72
	superscriptRise = 0.38
	subscriptDrop   = 0.18
)

// cutFormula splits s around its first formula, which loses its dollar signs. If there is none, before is s.
func cutFormula(s string) (before, formula, after string) {
	open := -1
	for at := range len(s) {
		if s[at] != '$' || at > 0 && s[at-1] == '\\' {
			continue
		}
		if open >= 0 && isFormula(s[:open], s[open+1:at], s[at+1:]) {
			return s[:open], s[open+1 : at], s[at+1:]
		}
		open = at
	}
	return s, "", ""
}

// isFormula tells mathematics from the text between two signs of money, as in "$5 to $10", "US$/CA$" or "($), ($)".
func isFormula(before, inside, after string) bool {
	if inside == "" || len(inside) > longestFormula {
		return false
	}
	if strings.Contains(inside, `\`) {
		return true
	}
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	first, last := rune(inside[0]), rune(inside[len(inside)-1])
	if first == '_' || first == '^' { // as in m$^2$
		return last != '_' && last != ' '
	}
	followsWord := previous < unicode.MaxASCII && (unicode.IsLetter(previous) || unicode.IsDigit(previous))
	endsOpen := strings.ContainsRune(" ([/,_", last) || last == '-' && !strings.HasSuffix(inside, "^-")
	return !followsWord && !unicode.IsDigit(next) && !strings.ContainsRune(" )]/,", first) && !endsOpen
}

// formula sets mathematics, and reports whether all of it was understood.
func (t *Typesetter) formula(source string, base setting) (Line, bool) {
	p := &parser{Typesetter: t, rest: source}
	line := p.list(mode{setting: base})
	return line, !p.failed && p.rest == ""
}

// parser reads a formula from left to right.
type parser struct {
	*Typesetter
	rest   string
	failed bool
}

// mode is how the characters of a group are set.
type mode struct {
	setting
	upright bool // letters too
	words   bool // spaces count, and signs get none of their own
}

// take moves past the prefix, if it comes next.
func (p *parser) take(prefix string) bool {
	var found bool
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) skipSpaces() { p.rest = strings.TrimLeft(p.rest, " ") }

// list sets everything up to the end of the group.
func (p *parser) list(m mode) Line {
	var line Line
	for !p.failed {
		if !m.words {
			p.skipSpaces()
		}
		if p.rest == "" || p.rest[0] == '}' {
			break
		}
		if p.rest[0] == '_' || p.rest[0] == '^' {
			line = append(line, p.scripts(m, line)...)
		} else {
			line = append(line, p.spaced(m, line, p.atom(m))...)
		}
	}
	return line
}

// spaced puts spaces around a relation or a sign that joins two terms, and after a comma. Scripts are set tight.
func (p *parser) spaced(m mode, line, atom Line) Line {
	if len(atom) != 1 || len(line) == 0 || m.words || m.size < 1 {
		return atom
	}
	space, last := p.plain(" ", m.setting), line[len(line)-1]
	followsTerm := last.size < 1 || !strings.ContainsRune(" ([{", last.Rune)
	switch r := atom[0].Rune; {
	case strings.ContainsRune(relations+operators, r) && followsTerm:
		return slices.Concat(space, atom, space)
	case r == ',':
		return slices.Concat(atom, space)
	}
	return atom
}

// scripts sets a subscript, a superscript, or one above the other.
func (p *parser) scripts(m mode, line Line) Line {
	lower, upper := m, m
	lower.size, lower.rise = m.size*scriptSize, m.rise-m.size*subscriptDrop
	upper.size, upper.rise = m.size*scriptSize, m.rise+m.size*superscriptRise
	var sub, super Line
	for range 2 {
		switch {
		case sub == nil && p.take("_"):
			sub = p.argument(lower)
		case super == nil && p.take("^"):
			super = p.argument(upper)
		}
	}
	if len(super) > 0 {
		super[0].before -= sub.Width()
		if len(line) > 0 && line[len(line)-1].italic { // clear of the letter that leans towards it
			super[0].before += 0.08 * m.size
		}
		super[len(super)-1].after += max(0, -super.Width())
	}
	return append(sub, super...)
}

func (p *parser) argument(m mode) Line {
	p.skipSpaces()
	if p.rest == "" || strings.ContainsAny(p.rest[:1], "}_^") {
		p.failed = true
		return nil
	}
	return p.atom(m)
}

// atom sets one character, command or group.
func (p *parser) atom(m mode) Line {
	if p.take("{") {
		group := p.list(m)
		closed := p.take("}")
		p.failed = p.failed || !closed
		return group
	}
	if p.take(`\`) {
		return p.command(m)
	}
	r, length := utf8.DecodeRuneInString(p.rest)
	p.rest = p.rest[length:]
	if sign, replaced := signs[r]; replaced && !m.words {
		r = sign
	}
	return p.symbol(r, m)
}

// symbol sets Latin and small Greek letters in italics, as TeX does.
func (p *parser) symbol(r rune, m mode) Line {
	m.italic = !m.upright && (unicode.Is(unicode.Latin, r) || unicode.Is(unicode.Greek, r) && unicode.IsLower(r))
	line := p.plain(string(r), m.setting)
	if r == '‖' { // the font's bars touch their neighbours
		line[0].before, line[0].after = 0.1*m.size, 0.1*m.size
	}
	return line
}

func (p *parser) command(m mode) Line {
	length := len(p.rest) - len(strings.TrimLeftFunc(p.rest, unicode.IsLetter))
	if length == 0 {
		_, length = utf8.DecodeRuneInString(p.rest)
	}
	name := p.rest[:length]
	p.rest = p.rest[length:]
	if r, known := symbols[name]; known {
		return p.symbol(r, m)
	}
	if mark, known := accents[name]; known {
		return p.accented(p.argument(m), mark)
	}
	if slices.Contains(functions, name) {
		return p.function(name, m)
	}
	switch name {
	case "left", "right", "big", "Big", "!":
		return nil
	case "top":
		return p.plain("T", m.setting)
	case "mathit":
		m.upright = false
	case "mathrm", "mathsf", "operatorname":
		m.upright = true
	case "text", "textrm":
		m.upright, m.words = true, true
	case "mathbf":
		m.upright, m.bold = true, true
	case "boldsymbol", "bm":
		m.bold = true
	case "sqrt":
		return append(p.symbol('√', m), p.bracketed(p.argument(m), m)...)
	case "frac", "tfrac", "dfrac":
		return p.fraction(m)
	default:
		p.failed = true
		return nil
	}
	return p.argument(m)
}

// function sets a name such as log upright, with its scripts and a space before a bare argument.
func (p *parser) function(name string, m mode) Line {
	line := p.plain(name, m.setting)
	line = append(line, p.scripts(m, line)...)
	p.skipSpaces()
	if p.rest != "" && !strings.ContainsAny(p.rest[:1], "([}") && !strings.HasPrefix(p.rest, `\left`) {
		line = append(line, p.plain(" ", m.setting)...)
	}
	return line
}

// fraction is set on one line. It is enclosed if a factor follows, which would seem to be under the bar.
func (p *parser) fraction(m mode) Line {
	numerator := p.bracketed(p.argument(m), m)
	denominator := p.bracketed(p.argument(m), m)
	line := slices.Concat(numerator, p.symbol('/', m), denominator)
	if vulgar, exists := map[string]rune{"1/2": '½', "1/4": '¼', "3/4": '¾'}[line.String()]; exists {
		return p.symbol(vulgar, m)
	}
	p.skipSpaces()
	if p.rest == "" || strings.ContainsAny(p.rest[:1], "})],=<>+-") {
		return line
	}
	return slices.Concat(p.symbol('(', m), line, p.symbol(')', m))
}

// bracketed encloses a part of a fraction or root, unless it is one number or one symbol with its scripts.
func (p *parser) bracketed(part Line, m mode) Line {
	var onBaseline []rune
	for _, c := range part {
		if c.size == m.size {
			onBaseline = append(onBaseline, c.Rune)
		}
	}
	text := string(onBaseline)
	isNorm := strings.Count(text, "‖") == 2 && strings.HasPrefix(text, "‖") && strings.HasSuffix(text, "‖")
	if len(onBaseline) <= 1 || isNorm || strings.Trim(text, "0123456789.") == "" {
		return part
	}
	return slices.Concat(p.symbol('(', m), part, p.symbol(')', m))
}

// accented puts a mark over its base. One character that has both is better, where the font has it.
func (p *parser) accented(base Line, mark accent) Line {
	if len(base) == 0 {
		return nil
	}
	first := base[0]
	whole := p.plain(norm.NFC.String(string([]rune{first.Rune, mark.combining})), first.setting)
	if len(base) == 1 && len(whole) == 1 && whole[0].glyph.font != nil {
		return whole
	}
	over := p.plain(string(mark.spacing), first.setting)[0]
	width := over.Width()
	over.before = -(base.Width() + width) / 2
	if !strings.ContainsRune(lowLetters, first.Rune) {
		over.rise += 0.2 * first.size
		over.before += 0.05 * first.size
	}
	over.after = -over.before - width
	return append(base, over)
}
