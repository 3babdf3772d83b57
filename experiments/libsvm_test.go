package experiments

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/svmlab/svmlab/internal/testenv"
)

// peer runs one of LIBSVM's programs and returns what it prints.
func peer(t *testing.T, program string, args ...string) string {
	t.Helper()
	output, err := exec.Command(testenv.Program(t, program), args...).Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
	return string(output)
}

func peerLabels(t *testing.T, model, data string) []string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "labels")
	peer(t, "svm-predict", data, model, out)
	return strings.Fields(string(contentOf(t, out)))
}

// predicted returns the rows that Predict prints below its header.
func predicted(t *testing.T, model, data string) [][]string {
	t.Helper()
	var out bytes.Buffer
	if _, err := Predict(t.Context(), &out, model, data); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(&out).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

func ourLabels(t *testing.T, model, data string) (labels []string) {
	t.Helper()
	for _, row := range predicted(t, model, data) {
		labels = append(labels, row[0])
	}
	return labels
}

// exportedLabels exports a model and applies it as the notes say, with LIBSVM's programs alone.
func exportedLabels(t *testing.T, resultDir, data string) []string {
	t.Helper()
	dir := t.TempDir()
	model := filepath.Join(dir, "exported")
	notes, err := Export(resultDir, model)
	if err != nil {
		t.Fatal(err)
	}
	if strings.Contains(fmt.Sprint(notes), "svm-scale") {
		data = saveFile(t, dir, "scaled", peer(t, "svm-scale", "-r", model+".range", data))
	}
	return peerLabels(t, model, data)
}

func TestIrisAgreesWithLIBSVM(t *testing.T) {
	species := []string{"setosa", "versicolor", "virginica"}
	var text strings.Builder
	for _, line := range strings.Split(strings.TrimSpace(string(contentOf(t, "../data/iris.csv"))), "\n")[1:] {
		c := strings.Split(strings.TrimSpace(line), ",")
		fmt.Fprintf(&text, "%d 1:%s 2:%s 3:%s 4:%s\n", 1+slices.Index(species, c[4]), c[0], c[1], c[2], c[3])
	}
	data := saveFile(t, t.TempDir(), "iris", text.String())
	peer(t, "svm-train", "-g", "0.25", "-e", "1e-8", data, data+".model")

	r, dir := runOne(t, "iris")
	ours := ourLabels(t, dir, "../data/iris.csv")
	for i, name := range ours {
		ours[i] = fmt.Sprint(1 + slices.Index(species, name))
	}
	if diff := cmp.Diff(peerLabels(t, data+".model", data), ours); diff != "" {
		t.Errorf("-svm-train +ours:\n%s", diff)
	}
	if diff := cmp.Diff(ours, exportedLabels(t, dir, data)); diff != "" {
		t.Errorf("-ours +exported:\n%s", diff)
	}
	want := fmt.Sprintf("total_sv %d\n", r.SupportVectors)
	if !bytes.Contains(contentOf(t, data+".model"), []byte(want)) {
		t.Errorf("LIBSVM's model does not have %s", want)
	}
}

// randomRows gives rows with labels at random, so that votes are often tied.
// Feature 2 is constant and 4 is mostly absent.
func randomRows(random *rand.Rand, rows int, labels []int) string {
	var text strings.Builder
	for row := range rows {
		label := labels[random.IntN(len(labels))]
		if row < len(labels) {
			label = labels[row]
		}
		fmt.Fprintf(&text, "%d 1:%.4f 2:1 3:%.4f", label, random.NormFloat64(), 1+random.NormFloat64())
		if random.IntN(4) == 0 {
			fmt.Fprintf(&text, " 4:%.4f", random.NormFloat64())
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestModelsAreInterchangeableWithLIBSVM(t *testing.T) {
	kernels := map[string]string{
		"linear":                        "-t 0",
		"{type: rbf, gamma: 0.5}":       "-t 2 -g 0.5",
		"{type: polynomial, degree: 2}": "-t 1 -d 2 -g 1 -r 1",
	}
	for _, labels := range [][]int{{0, 1}, {7, -2, 9, 3}} {
		random, dir := rand.New(rand.NewPCG(1, 2)), t.TempDir()
		train := saveFile(t, dir, "train", randomRows(random, 60, labels))
		test := saveFile(t, dir, "test", randomRows(random, 300, labels))
		for kernel, flags := range kernels {
			t.Run(fmt.Sprint(labels, kernel), func(t *testing.T) {
				same := func(what string, want, got []string) {
					if diff := cmp.Diff(want, got); diff != "" {
						t.Errorf("%s:\n%s", what, diff)
					}
				}
				theirs := filepath.Join(t.TempDir(), "model")
				peer(t, "svm-train", append(strings.Fields(flags), "-e", "1e-6", train, theirs)...)
				want := peerLabels(t, theirs, test)
				same("their model, read by us", want, ourLabels(t, theirs, test))
				for _, scale := range []string{"none", "minmax", "standard"} {
					_, ours := runText(t,
						fmt.Sprintf("{data: {file: %q, scale: %s}, kernel: %s}", train, scale, kernel))
					got := ourLabels(t, ours, test)
					if scale == "none" {
						same("our model against theirs", want, got)
					}
					same("our model with scale "+scale+", exported", got, exportedLabels(t, ours, test))
				}
			})
		}
	}
}
