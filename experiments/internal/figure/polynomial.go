package figure

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Polynomial is one coordinate of a feature map: a sum of monomials in x1 and x2.
type Polynomial struct {
	text  string
	terms []monomial
}

// monomial is coefficient · x1^powers[0] · x2^powers[1].
type monomial struct {
	coefficient float64
	powers      [2]int
}

// ParsePolynomial reads text such as "x1^2 - 1.5*x1*x2".
func ParsePolynomial(text string) (Polynomial, error) {
	// Every minus becomes a factor of the term that follows, except in a number such as 1e-3.
	terms := strings.NewReplacer("e-", "e-", "e+", "e", "-", "+-1*").Replace(strings.Join(strings.Fields(text), ""))
	sum := Polynomial{text: text}
	for term := range strings.SplitSeq(strings.TrimPrefix(terms, "+"), "+") {
		product := monomial{coefficient: 1}
		for factor := range strings.SplitSeq(term, "*") {
			if !product.multiply(factor) {
				return Polynomial{}, fmt.Errorf("%q is not a polynomial in x1 and x2, such as x1^2 + 2*x1*x2", text)
			}
		}
		sum.terms = append(sum.terms, product)
	}
	return sum, nil
}

// multiply multiplies m by a number or a power of x1 or x2, and reports whether factor was one.
func (m *monomial) multiply(factor string) bool {
	base, exponent, raised := strings.Cut(factor, "^")
	if base != "x1" && base != "x2" {
		number, err := strconv.ParseFloat(factor, 64)
		m.coefficient *= number
		return err == nil && isFinite(m.coefficient)
	}
	if !raised {
		exponent = "1"
	}
	power, err := strconv.ParseUint(exponent, 10, 8)
	m.powers[base[1]-'1'] += int(power)
	return err == nil
}

// At returns the polynomial's value.
func (p Polynomial) At(x1, x2 float64) (sum float64) {
	for _, m := range p.terms {
		sum += m.coefficient * math.Pow(x1, float64(m.powers[0])) * math.Pow(x2, float64(m.powers[1]))
	}
	return sum
}

// typeset writes the polynomial with real subscripts, and powers up to 3 raised.
func (p Polynomial) typeset() string {
	const end = "\x00" // so that a power can be told from the start of a longer one
	marked := strings.NewReplacer("*", end+"*", "+", end+"+", "-", end+"-", " ", end+" ").Replace(p.text) + end
	symbols := strings.NewReplacer("x1", "x₁", "x2", "x₂", "^2"+end, "²", "^3"+end, "³", "*", " ", "-", "−", end, "")
	return symbols.Replace(marked)
}
