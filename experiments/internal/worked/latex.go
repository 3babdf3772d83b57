package worked

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/svmlab/svmlab/experiments/internal/sheet"
)

// latex writes a document that needs only packages of every installation.
type latex struct {
	symbols                       *strings.Replacer
	exponent, subscript, fraction *regexp.Regexp
}

func newLaTeX() latex {
	return latex{
		symbols: strings.NewReplacer(
			"Σᵢ", `\sum_i `, "ᵢⱼ", `_{ij}`, "ᵢ", `_i`, "ⱼ", `_j`, "ᵀ", `^\top `, "²", `^2`, "*", `^*`, "′", `'`,
			"½", `\tfrac12 `, "−", `-`, "·", `\cdot `, "×", `\times `, "≤", `\le `, "≥", `\ge `, "≈", `\approx `,
			"±", `\pm `, "→", `\to `, "∞", `\infty `, "‖", `\|`, "…", `\dots `, "⋮", `\vdots `,
			"α", `\alpha `, "γ", `\gamma `, "δ", `\delta `, "ε", `\varepsilon `, "ν", `\nu `, "ξ", `\xi `, "φ", `\phi `,
			"minimise ", `\text{minimise}\quad `, "subject to ", `\text{subject to}\quad `, "   ", `\qquad `,
			"Aeq", `A_{\mathrm{eq}}`, "beq", `b_{\mathrm{eq}}`, "lb", `\mathit{lb}`, "ub", `\mathit{ub}`,
			"exp", `\exp`, "tanh", `\tanh`, "max", `\max`,
		),
		exponent:  regexp.MustCompile(`(\d)e(−?\d+)`),
		subscript: regexp.MustCompile(`[₀-₉]+`),
		fraction:  regexp.MustCompile(`(\d+)/(\d+)\b`),
	}
}

func (l latex) convert(f formula) string {
	text := l.exponent.ReplaceAllString(string(f), `${1}\times 10^{${2}}`)
	text = l.subscript.ReplaceAllStringFunc(text, func(low string) string {
		return "_{" + strings.Map(func(r rune) rune { return r - '₀' + '0' }, low) + "}"
	})
	return l.symbols.Replace(text)
}

func (latex) text(text string) string { return sheet.EscapeLaTeX(text) }
func (l latex) math(f formula) string { return "$" + l.convert(f) + "$" }

func (latex) heading(level int, text string) string {
	return `\` + strings.Repeat("sub", level) + "section*{" + text + "}"
}

func (l latex) display(f formula) string {
	return `\fitted{$\displaystyle ` + l.fraction.ReplaceAllString(l.convert(f), `\tfrac{${1}}{${2}}`) + "$}"
}

func (latex) table(t sheet.Table) string {
	text, _ := t.Write(sheet.LaTeX) // the format is known
	return "\\fitted{%\n" + strings.TrimSuffix(text, "\n") + "}"
}

func (l latex) arguments(matrices []matrix, call string) string {
	var out strings.Builder
	for _, m := range matrices {
		var lines []string
		cells := m.cells()
		for _, row := range cells {
			var entries []string
			for _, cell := range row {
				entries = append(entries, l.convert(cell))
			}
			lines = append(lines, strings.Join(entries, " & "))
		}
		value := fmt.Sprintf("\\left[\\begin{array}{%s}\n%s\n\\end{array}\\right]",
			strings.Repeat("r", len(cells[0])), strings.Join(lines, " \\\\\n"))
		if m.rows*m.cols == 1 {
			value = lines[0]
		} else if m.transposed {
			value += `^\top`
		}
		fmt.Fprintf(&out, "\\fitted{$%s = %s$}\n", l.convert(formula(m.name)), value)
	}
	return out.String() + `\fitted{\texttt{` + call + "}}"
}

func (latex) whole(body string) string {
	const preamble = `\documentclass{article}
\usepackage{amsmath,graphicx}
\usepackage[margin=1in]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\sloppy
% Centres its argument, and shrinks it if it is wider than the page.
\newcommand{\fitted}[1]{\par{\centering\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}\par}}
`
	return preamble + standIns(body) + "\\begin{document}\n\n" + body + "\n\\end{document}\n"
}

// standIns has pdflatex print the code of each character that its fonts lack, where it would otherwise stop.
func standIns(body string) string {
	const punctuation, lackedLatin = "–—‘’“”…°", "ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų"
	lacked := slices.DeleteFunc([]rune(body), func(r rune) bool {
		return r <= unicode.MaxASCII || strings.ContainsRune(punctuation, r) ||
			r >= 'À' && r <= 'ž' && !strings.ContainsRune(lackedLatin, r)
	})
	if len(lacked) == 0 {
		return ""
	}
	slices.Sort(lacked)
	var out strings.Builder
	for _, r := range slices.Compact(lacked) {
		fmt.Fprintf(&out, "\\DeclareUnicodeCharacter{%04X}{{\\scriptsize[U+%04[1]X]}}\n", r)
	}
	return "% pdflatex has no font for these characters. XeLaTeX can be given one.\n" +
		"\\ifdefined\\DeclareUnicodeCharacter\n" + out.String() + "\\fi\n"
}
