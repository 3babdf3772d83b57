package sheet

import "testing"

func TestTextIsNeverAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "@SUM(A1)": "'@SUM(A1)", "-a": "'-a", "+1+1": "'+1+1", " =1": "' =1", "\t=1": "'\t=1",
		"-1": "-1", "+1": "+1", "a=b": "a=b", "": "",
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}
