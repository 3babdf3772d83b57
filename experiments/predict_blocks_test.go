package experiments

import (
	"fmt"
	"strings"
	"testing"
)

// Fifty classes have 1,225 machines, so these rows take several blocks. Each lies at the only point of its class.
func TestManyClassesArePredictedInBlocks(t *testing.T) {
	const classes = 50
	rows := 2*valuesInABlock/(classes*(classes-1)/2) + 7
	var train, further strings.Builder
	for i := range 2 * classes {
		fmt.Fprintf(&train, "%d,%[1]d\n", i%classes)
	}
	further.WriteString("id,x,y\n")
	for i := range rows {
		fmt.Fprintf(&further, "row%d,%d,0\n", i, i%classes)
	}
	folder := t.TempDir()
	_, dir := runText(t, fmt.Sprintf("{data: %q, C: 10}", saveFile(t, folder, "train.csv", "x,y\n"+train.String())))
	var out strings.Builder
	path := saveFile(t, folder, "further.csv", further.String())
	must(PredictWith(t.Context(), &out, dir, path, PredictOptions{Keep: []string{"id"}}))
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	if len(lines) != 1+rows || !strings.HasPrefix(lines[0], "id,label,") {
		t.Fatalf("%d lines for %d rows, starting with %.40q", len(lines), rows, lines[0])
	}
	for i, line := range lines[1:] {
		if want := fmt.Sprintf("row%d,%d,", i, i%classes); !strings.HasPrefix(line, want) {
			t.Fatalf("got %.40q, want %q", line, want)
		}
	}
}
