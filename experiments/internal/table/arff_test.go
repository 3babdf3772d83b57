package table

import (
	"math"
	"strings"
	"testing"
)

const arffHeader = `% made for this test
@RELATION 'two words'

@ATTRIBUTE 'petal length'	REAL
@attribute n integer [0, 9] % a range, as KEEL writes
@attribute "it's"{'a, b', none ,NA}
@attribute note string
@Data
`

func TestARFF(t *testing.T) {
	want := contents{
		Names:   []string{"petal length", "n", "it's", "note"},
		Numbers: [][]float64{{1.5, 0}, {math.NaN(), 3}, {0, 0}},
		Texts:   [][]string{{"a, b", "NA", ""}, {"50% of it's", "x", ""}},
	}
	const dense = "1.5,0,'a, b','50% of it\\'s'\n% comment\n\n?, 3 ,NA,\"x\" % comment\n0,0,?,?\n"
	for name, rows := range map[string]string{
		"dense":   dense,
		"CRLF":    strings.ReplaceAll(dense, "\n", "\r\n"),
		"spaces":  "1.5 0 'a, b' '50% of it\\'s'\n?\t3\tNA\tx\n0,,0,?,?,\n",
		"sparse":  "{0 1.5,3 '50% of it\\'s'}\n{ 1 3, 0 ?, 2 NA, 3 x }, {2}\n{2 ?}\n",
		"mixed":   "1.5,0,'a, b','50% of it\\'s', {0.5}\n{0 ?,1 3,2 NA,3 x}\n{2 ?}",
		"mixed 2": "{0 1.5,3 '50% of it\\'s'}\n?,3,NA,x\n0,0,?,?",
	} {
		t.Run(name, func(t *testing.T) { wantContents(t, arffHeader+rows, Options{}, want) })
	}
}

func TestARFFFaults(t *testing.T) {
	for text, want := range map[string][]string{
		arffHeader + "1,2,b,x\n":                      {"d:9:", `"b"`, "declares"},
		arffHeader + "1,two,none,x\n":                 {"d:9:", "declared numeric"},
		arffHeader + "1,5,2,none,x\n":                 {"d:9:", "expected 4 values", "found 5"},
		arffHeader + "1,2,none\n":                     {"d:9:", "found 3"},
		arffHeader + "1,2,none,'x\n":                  {"d:9:", "quote"},
		arffHeader + "?,2,none,x\n":                   {"d:9:", "no value"},
		arffHeader + "{0 ?}\n":                        {"d:9:", "no value"},
		arffHeader + "{4 1}\n":                        {"d:9:", "from 0 to 3"},
		arffHeader + "{0 1, 0 2}\n":                   {"d:9:", "twice"},
		arffHeader + "{0 1, 1 2":                      {"d:9:", "expected }"},
		arffHeader:                                    {"no rows"},
		"@relation r\n@attribute a real\n":            {"no @data"},
		"@relation r\n@attribute bag relational\n":    {"d:2:", "relational"},
		"@relation r\n@attribute a b real\n@data\n1":  {"d:2:", "needs quotes"},
		"@relation r\n@attribute a {x,\ny}\n@data\nx": {"d:2:", "one line"},
	} {
		wantFault(t, text, Options{}, want...)
	}
}

func FuzzARFF(f *testing.F) {
	f.Add(arffHeader+"1.5,0,'a, b','x\\'y', {2}\n?,3,NA,x\n", uint8(2))
	f.Add(arffHeader+"{0 1.5,3 x}\n{}\n", uint8(1))
	f.Fuzz(func(t *testing.T, text string, missing uint8) {
		checkAnyContent(t, text, Options{Dialect: Dialect{Format: "arff"}}, Missing(missing%3))
	})
}
