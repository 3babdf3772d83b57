package table

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func checkNumber(t *testing.T, text string) {
	t.Helper()
	want, err := strconv.ParseFloat(text, 64)
	plain := err == nil && strings.Trim(text, "0123456789+-.eE") == "" && !strings.ContainsAny(text, "_xX")
	got, end := scanNumber(text, 0, '.')
	if read := end == len(text) && end > 0; read != plain || read && math.Float64bits(got) != math.Float64bits(want) {
		t.Fatalf("%q: got %v (%d bytes read), strconv gives %v, %v", text, got, end, want, err)
	}
	if pairs, _ := scanPairs(nil, "7:"+text+" and more text"); len(pairs) > 0 && !strings.ContainsAny(text, " \t") {
		if !plain || pairs[0].index != 7 || math.Float64bits(pairs[0].value) != math.Float64bits(want) {
			t.Fatalf("%q: got the pair %v, strconv gives %v, %v", text, pairs[0], want, err)
		}
	}
}

func TestNumbersAreThoseOfStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100_000 {
		x := random.NormFloat64() * math.Pow(10, float64(random.IntN(50)-25))
		checkNumber(t, strconv.FormatFloat(x, "efg"[random.IntN(3)], random.IntN(22)-1, 64))
		checkNumber(t, strconv.FormatFloat(3*random.NormFloat64(), 'f', random.IntN(10), 64))
		digits := strconv.FormatUint(random.Uint64()>>random.IntN(16), 10)
		point := random.IntN(len(digits))
		checkNumber(t, digits[:point]+"."+digits[point:])
		// Halfway between two floats, and one unit of the last digit to either side.
		whole := strconv.FormatUint(1<<52+random.Uint64N(1<<52), 10)
		checkNumber(t, whole+[]string{".5", ".499", ".501", ".500"}[random.IntN(4)])
	}
}

func FuzzNumber(f *testing.F) {
	seeds := []string{"-0", "1e23", ".5", "5.", "1e", "0x10", "1e-400", "9007199254740993", "1e00000000000000000001"}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(checkNumber)
}
