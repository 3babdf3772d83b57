package experiments

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
)

func TestInitPrintsAConfigThatLoadsFromBothFolders(t *testing.T) {
	table := func(header, format string) string {
		for i := range 24 {
			header += fmt.Sprintf(format, i+1, i%2, float64(i*i%17)+0.5, []string{"yes", "no"}[i%2])
		}
		return header
	}
	for _, test := range []struct {
		path, text string
		settings   []string
		features   int
		classes    []string
		want       string
	}{
		{"plain.txt", table("", "%[3]g %[3]g %[2]d\n"), nil, 2, []string{"0", "1"}, "scale: standard"},
		{"my data/#1: 'größe'.csv", table("id,\"a: b\",name,size\n", "%[1]d,%[4]s,n%[1]d,%[3]g\n"), nil, 1, []string{"no", "yes"}, "an identifier"},
		{"named.csv", table("acid,LIPID,Patient ID,SampleID,y\n", "%[3]g,%[3]g,%[3]g,%[3]g,%[4]s\n"), nil, 2, []string{"no", "yes"}, `leave out: "acid" "LIPID"`},
		{"rising.csv", table("Subject,size,y\n", "%[1]d07,%[3]g,%[4]s\n"), nil, 1, []string{"no", "yes"}, "only rise"},
		{"true", table("", "%[2]d,%[1]d,%[3]g\n") + "1,25,NA\n", nil, 1, []string{"0", "1"}, "missing: median"},
		{"1e3.svm", table("", "%[2]d %[1]d00000:1\n"), nil, 2400000, []string{"0", "1"}, "kernel: linear"},
		{"doubt.csv", table("", "%[1]d,500;%[2]d;%[4]s\n"), []string{"data.decimal=comma", "label_column=2", "features=[1]"}, 1, []string{"0", "1"}, "decimal"},
	} {
		t.Run(test.path, func(t *testing.T) {
			if strings.Contains(test.path, ":") && filepath.Separator != '/' {
				t.Skip("this system has no such file names")
			}
			t.Chdir(t.TempDir())
			saveText(t, test.path, test.text)
			text, err := Init(t.Context(), test.path, test.settings...)
			if err != nil || !strings.Contains(text, test.want) {
				t.Fatalf("got %v; want %q in\n%s", err, test.want, text)
			}
			withSweep := strings.NewReplacer("# sweep", "sweep", "#   C", "  C", "#   kernel", "  kernel").Replace(text)
			for folder, text := range map[string]string{"./": text, filepath.Dir(test.path): withSweep} {
				cfg, err := config.Parse(filepath.Join(folder, "c.yaml"), []byte(text))
				if err != nil {
					t.Fatal(err)
				}
				data, err := dataset.Load(t.Context(), cfg.DataSpec())
				if err != nil {
					t.Fatal(err)
				}
				if _, features := data.Train.X.Dims(); features != test.features || !slices.Equal(data.Train.Classes, test.classes) {
					t.Errorf("%d features and classes %q from\n%s", features, data.Train.Classes, text)
				}
			}
		})
	}
}
