package experiments

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// noisyRows gives LIBSVM text with three features from index first on. The label depends on them, but not only.
// With no classes it is a real target.
func noisyRows(seed uint64, rows, classes, first int) string {
	random := rand.New(rand.NewPCG(seed, 7))
	var text strings.Builder
	for range rows {
		a, b, c := random.NormFloat64(), 2*random.NormFloat64(), 3+random.NormFloat64()
		label := a + math.Sin(b) + 0.5*random.NormFloat64()
		if classes > 0 {
			label = min(max(math.Floor(label+float64(classes)/2), 0), float64(classes-1))
		}
		fmt.Fprintf(&text, "%.4g %d:%.4f %d:%.4f %d:%.4f\n", label, first, a, first+1, b, first+2, c)
	}
	return text.String()
}

func parseNumbers(words []string) (numbers []float64) {
	for _, word := range words {
		numbers = append(numbers, must(strconv.ParseFloat(word, 64)))
	}
	return numbers
}

func exported(t *testing.T, resultDir string) (model string, notes []string) {
	t.Helper()
	model = filepath.Join(t.TempDir(), "exported")
	return model, must(Export(resultDir, model))
}

// Three answers must agree: svm-train's, ours, and each program's on the other's model.
func TestEveryFormulationIsInterchangeable(t *testing.T) {
	for settings, test := range map[string]struct {
		flags   string
		classes int
	}{
		"model: c-svc, C: 2, kernel: {gamma: 0.1}":               {"-s 0 -c 2", 3},
		"model: nu-svc, nu: 0.6, kernel: {gamma: 0.1}":           {"-s 1 -n 0.6", 3},
		"model: one-class, nu: 0.2, kernel: {gamma: 0.1}":        {"-s 2 -n 0.2", 2},
		"model: epsilon-svr, epsilon: 0.2, kernel: {gamma: 0.1}": {"-s 3 -p 0.2", 0},
		"model: nu-svr, nu: 0.4, kernel: {gamma: 0.1}":           {"-s 4 -n 0.4", 0},
		"model: epsilon-svr, kernel: linear":                     {"-s 3 -t 0", 0},
		"model: nu-svr, kernel: {type: polynomial, gamma: 0.1}":  {"-s 4 -t 1", 0},
	} {
		for first := range 2 {
			t.Run(fmt.Sprint(settings, " from ", first), func(t *testing.T) {
				dir := t.TempDir()
				train := saveFile(t, dir, "train", noisyRows(1, 80, test.classes, first))
				fresh := saveFile(t, dir, "fresh", noisyRows(2, 100, test.classes, first))
				theirs := filepath.Join(dir, "theirs")
				peer(t, "svm-train", append(strings.Fields(test.flags), "-g", "0.1", "-e", "1e-7", train, theirs)...)
				_, ours := runText(t, fmt.Sprintf("{like: libsvm, data: %q, %s}", train, settings))
				model, _ := exported(t, ours)
				want := parseNumbers(peerLabels(t, theirs, fresh))
				for name, got := range map[string][]string{
					"their model, read by us": ourLabels(t, theirs, fresh),
					"our model":               ourLabels(t, ours, fresh),
					"our model, exported":     peerLabels(t, model, fresh),
				} {
					if !within(parseNumbers(got), want, 1e-3) { // LIBSVM keeps its kernel values in float32
						t.Errorf("%s: %v, want %v", name, got, want)
					}
				}
			})
		}
	}
}

// peerProbabilities returns what svm-predict -b 1 gives each class, by the heading that Predict has for it.
func peerProbabilities(t *testing.T, model, data string) map[string][]float64 {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out")
	peer(t, "svm-predict", "-b", "1", data, model, out)
	lines := strings.Split(strings.TrimSpace(string(contentOf(t, out))), "\n")
	headings, columns := []string{"likeliest"}, map[string][]float64{}
	for _, label := range strings.Fields(lines[0])[1:] {
		headings = append(headings, "P("+label+")")
	}
	for _, line := range lines[1:] {
		for k, value := range parseNumbers(strings.Fields(line)) {
			columns[headings[k]] = append(columns[headings[k]], value)
		}
	}
	return columns
}

func TestProbabilitiesAreLIBSVMs(t *testing.T) {
	for _, classes := range []int{2, 4} {
		dir := t.TempDir()
		train := saveFile(t, dir, "train", noisyRows(3, 120, classes, 1))
		fresh := saveFile(t, dir, "fresh", noisyRows(4, 50, classes, 1))
		theirs := filepath.Join(dir, "theirs")
		peer(t, "svm-train", "-b", "1", "-e", "1e-7", train, theirs)
		_, ours := runText(t, fmt.Sprintf("{like: libsvm, probability: true, data: %q}", train))
		model, _ := exported(t, ours)
		for _, test := range []struct {
			name, forPeer, forUs string
			allowed              float64
		}{
			{"their model", theirs, theirs, 1e-6},
			{"our model", model, ours, 1e-6}, {"trained apart", theirs, ours, 1e-4},
		} {
			for heading, want := range peerProbabilities(t, test.forPeer, fresh) {
				if got := predictedColumn(t, test.forUs, fresh, heading); !within(got, want, test.allowed) {
					t.Errorf("%d classes, %s, %s: %v, want %v", classes, test.name, heading, got, want)
				}
			}
		}
	}
}

func TestOneAgainstTheRestIsExportedAsPairs(t *testing.T) {
	dir := t.TempDir()
	train := saveFile(t, dir, "train", noisyRows(5, 90, 4, 1))
	fresh := saveFile(t, dir, "fresh", noisyRows(6, 200, 4, 1))
	for _, settings := range []string{"like: LinearSVC", "kernel: rbf, multiclass: one-vs-rest"} {
		_, ours := runText(t, fmt.Sprintf("{data: %q, %s}", train, settings))
		if got, want := exportedLabels(t, ours, fresh), ourLabels(t, ours, fresh); !slices.Equal(got, want) {
			t.Errorf("%s: svm-predict gives %v, and we give %v", settings, got, want)
		}
	}
}

// A model of LIBSVM knows only the features that its support vectors use. The others still count in a distance.
func TestFeaturesThatNoVectorHasStillCount(t *testing.T) {
	dir := t.TempDir()
	model := saveFile(t, dir, "model",
		"svm_type epsilon_svr\nkernel_type rbf\ngamma 1\nnr_class 2\ntotal_sv 1\nrho 0\nSV\n1 1:1 \n")
	for rows, want := range map[string][]float64{
		"0 1:1\n0 1:1 2:1\n": {1, math.Exp(-1)},
		"0 0:2 1:1\n0 5:1\n": {math.Exp(-4), math.Exp(-2)},
	} {
		if got := predictedColumn(t, model, saveFile(t, dir, "rows", rows), "value"); !within(got, want, 1e-9) {
			t.Errorf("%q: %v, want %v", rows, got, want)
		}
	}
}

func TestPrecomputedKernelsAreInterchangeable(t *testing.T) {
	// The linear kernel of points on a line, whose classes alternate in part.
	points := []float64{-3, -2, -0.5, 0.5, -1, 1, 2, 3.5}
	kernelRows := func(of []float64) string {
		var text strings.Builder
		for i, x := range of {
			fmt.Fprintf(&text, "%d 0:%d", i/4, i+1)
			for j, z := range points {
				fmt.Fprintf(&text, " %d:%g", j+1, x*z)
			}
			text.WriteString("\n")
		}
		return text.String()
	}
	dir := t.TempDir()
	train := saveFile(t, dir, "train", kernelRows(points))
	fresh := saveFile(t, dir, "fresh", kernelRows([]float64{-4, -1.5, 0.9, 5}))
	theirs := filepath.Join(dir, "theirs")
	peer(t, "svm-train", "-t", "4", train, theirs)
	r, ours := runText(t, fmt.Sprintf("{data: %q, kernel: precomputed, cross_validation: 2}", train))
	want := peerLabels(t, theirs, fresh)
	for _, got := range [][]string{
		ourLabels(t, theirs, fresh), ourLabels(t, ours, fresh), exportedLabels(t, ours, fresh),
	} {
		if !slices.Equal(got, want) || r.Status != "optimal" || r.Features != len(points) {
			t.Errorf("%s with %d features: labels %v, want %v", r.Status, r.Features, got, want)
		}
	}
}

func TestExportSaysHowFeaturesAreNumbered(t *testing.T) {
	dir := t.TempDir()
	indexed := saveFile(t, dir, "a", noisyRows(1, 9, 2, 1))
	named := saveFile(t, dir, "b.csv", "size,hue,y\n1,red,0\n2,blue,1\n3,red,1\n")
	for data, want := range map[string]string{
		fmt.Sprintf("{file: %q, features: [3, 1]}", indexed): `1 is index 3, 2 is index 1\.`,
		fmt.Sprintf("%q", named):                             `1 is "size", 2 is "hue" = "blue", 3 is`,
	} {
		_, ours := runText(t, "data: "+data)
		if _, notes := exported(t, ours); !regexp.MustCompile(want).MatchString(fmt.Sprint(notes)) {
			t.Errorf("%s: notes %q", data, notes)
		}
	}
	_, ours := runText(t, "{data: iris.csv, kernel: laplacian}")
	if _, err := Export(ours, filepath.Join(dir, "out")); err == nil ||
		!strings.Contains(err.Error(), "no laplacian kernel") {
		t.Errorf("exporting a Laplacian kernel gave %v", err)
	}
}

func TestFoldsAreThoseOfSvmTrain(t *testing.T) {
	for flags, test := range map[string]struct {
		classes       int
		settings, key string
	}{
		"-s 0": {3, "model: c-svc", "cv_accuracy"}, "-s 1": {2, "model: nu-svc", "cv_accuracy"},
		"-s 3": {0, "model: epsilon-svr", "cv_mse"}, "-s 4": {0, "model: nu-svr", "cv_mse"},
	} {
		train := saveFile(t, t.TempDir(), "train", noisyRows(8, 203, test.classes, 1))
		printed := peer(t, "svm-train", append(strings.Fields(flags), "-q", "-e", "1e-6", "-v", "7", train)...)
		found := regexp.MustCompile(`= ([\d.]+)(%?)`).FindStringSubmatch(printed)
		want := must(strconv.ParseFloat(found[1]+strings.Replace(found[2], "%", "e-2", 1), 64))
		r, _ := runText(t, fmt.Sprintf("{like: libsvm, data: %q, cross_validation: 7, %s}", train, test.settings))
		if got := r.Metrics[test.key]; math.Abs(got-want) > 1e-5 {
			t.Errorf("%s: %s = %g, and svm-train prints %s", flags, test.key, got, printed)
		}
	}
}
