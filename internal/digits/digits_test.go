package digits

import (
	"math"
	"testing"
)

func TestSignificant(t *testing.T) {
	for x, want := range map[float64]string{
		math.Copysign(0, -1): "0", 0.25: "0.25", -1.0287: "−1.03", 10000: "10000", 123456: "123456",
		1e7: "1e7", -3.0517e-5: "−3.05e−5", 0.99999: "1", 2e-120: "2e−120",
	} {
		if got := Significant(x, 3); got != want {
			t.Errorf("%g gives %q, want %q", x, got, want)
		}
	}
}
