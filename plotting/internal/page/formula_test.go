package page

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// describe writes a line with _ or ^ before each character of a script, * before an italic one and # before a bold one.
func describe(line Line) string {
	var out strings.Builder
	for _, c := range line {
		for _, sign := range []struct {
			text string
			is   bool
		}{{"_", c.rise < 0}, {"^", c.rise > 0}, {"*", c.italic}, {"#", c.bold}} {
			if sign.is {
				out.WriteString(sign.text)
			}
		}
		out.WriteRune(c.Rune)
	}
	return out.String()
}

func TestMathematicsIsSetAsInTeX(t *testing.T) {
	for source, want := range map[string]string{
		`$x_1$`:                       "*x_1",
		`$x_12$`:                      "*x_12",
		`size ($\mu$m$^2$)`:           "size (*μm^2)",
		`$10^{-3}$`:                   "10^−^3",
		`$\Sigma\xi_i^2$`:             "Σ*ξ_*i^2",
		`$a=-b+c$`:                    "*a = −*b + *c",
		`$\log_2 C$`:                  "log_2 *C",
		`$K(x,z)$`:                    "*K(*x, *z)",
		`$\frac{2}{\|\mathbf{w}\|}$`:  "2/‖#w‖",
		`$\frac{a+b}{2}$`:             "(*a + *b)/2",
		`$\frac12 x + \frac{C}{n} x$`: "½*x + (*C/*n)*x",
		`$\hat{y}$`:                   "*ŷ",
		`$x_{\text{a-b c}}$`:          "*x_a_-_b_ _c",
		`$x$ costs $5`:                "*x costs $5",
		`$5 for $x$`:                  "$5 for *x",
		`\$x\$`:                       "$x$",
	} {
		typesetter := blank(t).Text
		if got := describe(typesetter.Set(source, false)); got != want || typesetter.Unread() != nil {
			t.Errorf("%s is set as %s, want %s; unread: %q", source, got, want, typesetter.Unread())
		}
	}
}

func TestMoneyStaysText(t *testing.T) {
	for _, text := range []string{
		"$", "$$", "$$$", "price in $", "$5 to $10", "$5-$10", "5$-10$", "US$/CA$", "cost ($), price ($)",
		"$/kg or $/lb", "<$50K, >=$50K", "$low-$high",
		"cost_$ and price_$", "iris$Sepal.Length by iris$Species", "x_1^2",
	} {
		typesetter := blank(t).Text
		if got := describe(typesetter.Set(text, false)); got != text || typesetter.Unread() != nil {
			t.Errorf("%s is set as %s; unread: %q", text, got, typesetter.Unread())
		}
	}
}

func TestUnknownMathematicsIsLeftAsWritten(t *testing.T) {
	for _, text := range []string{`$\nonsense x$`, `$x_{1$`, `$x}$`, `$x^$`, `$\frac{1}$`} {
		typesetter := blank(t).Text
		if got := describe(typesetter.Set(text, false)); got != text || len(typesetter.Unread()) != 1 {
			t.Errorf("%s is set as %s; unread: %q", text, got, typesetter.Unread())
		}
	}
}

func TestScriptsStandOneAboveTheOther(t *testing.T) {
	typesetter := blank(t).Text
	width := func(s string) float64 { return typesetter.Set(s, false).Width() }
	for _, both := range []string{`$1_{222}^3$`, `$1^{222}_3$`} {
		if want := width("1") + scriptSize*width("222"); math.Abs(width(both)-want) > 1e-12 {
			t.Errorf("%s is %g wide, want %g", both, width(both), want)
		}
	}
}

func TestAnyFormulaHasAWidth(t *testing.T) {
	typesetter := blank(t).Text
	pieces := strings.Fields(`$ $ { } _ ^ \ \hat \frac \sqrt \text \log \alpha \| x 1 - , é 支`)
	rapid.Check(t, func(t *rapid.T) {
		source := "$" + strings.Join(rapid.SliceOf(rapid.SampledFrom(append(pieces, " "))).Draw(t, "pieces"), "") + "$"
		if width := typesetter.Set(source, false).Width(); !(width >= 0 && width <= 2*float64(len(source))) {
			t.Fatalf("%s is %g wide", source, width)
		}
	})
}
