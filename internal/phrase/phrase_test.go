package phrase

import (
	"strings"
	"testing"
)

func TestAnd(t *testing.T) {
	for items, want := range map[string]string{"": "", "a": "a", "a b": "a and b", "a b c": "a, b and c"} {
		if got := And(strings.Fields(items)); got != want {
			t.Errorf("%q gives %q, want %q", items, got, want)
		}
	}
}

func TestNumbersCountsWhatItLeavesOut(t *testing.T) {
	for limit, want := range map[int]string{2: "7, 8 and 1 more", 3: "7, 8, 9", 4: "7, 8, 9"} {
		if got := Numbers([]int{7, 8, 9}, limit); got != want {
			t.Errorf("a limit of %d gives %q, want %q", limit, got, want)
		}
	}
}
