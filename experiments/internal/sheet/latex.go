package sheet

import (
	"fmt"
	"strings"
)

func (t Table) latex() string {
	lines := t.lines(func(c Cell) string {
		text := c.Text
		if rest, negative := strings.CutPrefix(text, "-"); negative && c.Numeric {
			text = "−" + rest
		}
		if c.Bold {
			return `\textbf{` + EscapeLaTeX(text) + "}"
		}
		return EscapeLaTeX(text)
	})
	var out strings.Builder
	fmt.Fprintf(&out, "\\begin{tabular}{%s}\n\\hline\n", strings.Join(t.alignments("l", "r"), ""))
	for i, line := range lines {
		fmt.Fprintf(&out, "%s \\\\\n", strings.Join(line, " & "))
		if i == 0 || i == len(lines)-1 {
			out.WriteString("\\hline\n")
		}
	}
	return out.String() + "\\end{tabular}\n"
}

// EscapeLaTeX returns LaTeX that shows the text as it is. Scripts other than Latin and Greek are left
// to an engine that reads Unicode, such as XeLaTeX.
func EscapeLaTeX(text string) string {
	var out strings.Builder
	for _, r := range oneLine(text) {
		switch formula := mathOf(r); {
		case formula != "":
			out.WriteString("$" + formula + "$")
		case strings.ContainsRune("&%$#_{}", r):
			out.WriteString(`\` + string(r))
		case strings.ContainsRune("[]*", r): // after \\ these would be read as its options
			out.WriteString("{" + string(r) + "}")
		case r == '\\':
			out.WriteString(`\textbackslash{}`)
		case r == '~':
			out.WriteString(`\textasciitilde{}`)
		case r == '^':
			out.WriteString(`\textasciicircum{}`)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// mathOf returns the formula for a character that the text fonts lack, or "".
func mathOf(r rune) string {
	const (
		symbols  = "<>|′±−×·≤≥≠∞‖²³αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
		formulas = `< > | ' \pm - \times \cdot \le \ge \ne \infty \| ^2 ^3 ` +
			`\alpha \beta \gamma \delta \varepsilon \zeta \eta ` +
			`\theta \iota \kappa \lambda \mu \nu \xi \pi \rho \sigma \tau \upsilon \phi \chi \psi \omega ` +
			`\Gamma \Delta \Theta \Lambda \Xi \Pi \Sigma \Phi \Psi \Omega`
	)
	if r >= '₀' && r <= '₉' {
		return fmt.Sprintf("_%d", r-'₀')
	}
	before, _, found := strings.Cut(symbols, string(r))
	if !found {
		return ""
	}
	return strings.Fields(formulas)[len([]rune(before))]
}
