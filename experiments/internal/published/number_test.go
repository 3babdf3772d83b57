package published

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

// A number printed to any digits admits itself, and nothing a whole last digit away from what was printed.
func TestPrintedDigitsProperty(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		x, digits := r.NormFloat64()*math.Pow10(r.IntN(7)-3), r.IntN(7)
		for _, text := range []string{
			strconv.FormatFloat(x, 'f', digits, 64),
			strconv.FormatFloat(x, 'e', digits, 64), fmt.Sprintf("%.*f%%", digits, 100*x),
		} {
			if n, ok := parseNumber(text); !ok || !n.admits(x) {
				t.Fatalf("%s does not admit %g", text, x)
			}
		}
		text := strconv.FormatFloat(x, 'f', digits, 64)
		if n, _ := parseNumber(text); n.admits(n.value + 0.51*math.Pow10(-digits)) {
			t.Fatalf("%s admits too much", text)
		}
	}
}
