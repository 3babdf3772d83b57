package config

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Polynomial is one coordinate of a feature map: a sum of monomials in x1 and x2.
type Polynomial []Monomial

// Monomial is Coefficient · x1^Powers[0] · x2^Powers[1].
type Monomial struct {
	Coefficient float64
	Powers      [2]int
}

// ParsePolynomial reads text such as "x1^2 - 1.5*x1*x2".
func ParsePolynomial(text string) (Polynomial, error) {
	// Every minus becomes a factor of the term that follows, except in a number such as 1e-3.
	terms := strings.NewReplacer("e-", "e-", "e+", "e", "-", "+-1*").Replace(strings.Join(strings.Fields(text), ""))
	var sum Polynomial
	for term := range strings.SplitSeq(strings.TrimPrefix(terms, "+"), "+") {
		monomial := Monomial{Coefficient: 1}
		for factor := range strings.SplitSeq(term, "*") {
			if !monomial.multiply(factor) {
				return nil, fmt.Errorf("%q is not a polynomial in x1 and x2, such as x1^2 + 2*x1*x2", text)
			}
		}
		sum = append(sum, monomial)
	}
	return sum, nil
}

// multiply multiplies m by a number or a power of x1 or x2, and reports whether factor was one.
func (m *Monomial) multiply(factor string) bool {
	base, exponent, raised := strings.Cut(factor, "^")
	if base != "x1" && base != "x2" {
		number, err := strconv.ParseFloat(factor, 64)
		m.Coefficient *= number
		return err == nil && math.Abs(m.Coefficient) <= math.MaxFloat64
	}
	if !raised {
		exponent = "1"
	}
	power, err := strconv.ParseUint(exponent, 10, 8)
	m.Powers[base[1]-'1'] += int(power)
	return err == nil
}

// At returns the polynomial's value.
func (p Polynomial) At(x1, x2 float64) (sum float64) {
	for _, m := range p {
		sum += m.Coefficient * math.Pow(x1, float64(m.Powers[0])) * math.Pow(x2, float64(m.Powers[1]))
	}
	return sum
}
