package table

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestShortValuesAreThoseOfStrconv(t *testing.T) {
	const characters = "00112345678999..-- e"
	r, accepted := rand.New(rand.NewPCG(1, 1)), 0
	for range 200_000 {
		text := []byte([]string{"", "0.", "-7."}[r.IntN(3)])
		for len(text) < 14 {
			text = append(text, characters[r.IntN(len(characters))])
		}
		value, next, ok := scanShortValue(string(text), 0)
		if !ok {
			continue
		}
		accepted++
		want, err := strconv.ParseFloat(string(text[:next-1]), 64)
		if err != nil || math.Float64bits(value) != math.Float64bits(want) || text[next-1] != ' ' {
			t.Fatalf("%q is read as %g up to %d, want %g (%v)", text, value, next, want, err)
		}
	}
	if accepted < 10_000 {
		t.Errorf("only %d texts were accepted", accepted)
	}
}
