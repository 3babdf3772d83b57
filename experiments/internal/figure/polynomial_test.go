package figure

import "testing"

func TestPolynomialsAtTwoAndThree(t *testing.T) {
	for text, want := range map[string]float64{
		"x1": 2, "x1^2 + x2^2": 13, "-x1*x2": -6, "1.5*x1*x1 - x2 - 1": 2, "5e-1*x1 + 1e+1": 11, "-x1^2": -4,
	} {
		if p, err := ParsePolynomial(text); err != nil || p.At(2, 3) != want {
			t.Errorf("%s is %g (%v), want %g", text, p.At(2, 3), err, want)
		}
	}
	for _, text := range []string{"", "x", "x1^", "x1^-1", "x1 x2", "x1 +", "(x1)", "nan", "x1*-2", "x1^0.5"} {
		if _, err := ParsePolynomial(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
