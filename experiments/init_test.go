package experiments

import (
	"fmt"
	"math"
	"math/rand/v2"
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
		{
			"my data/#1: 'größe'.csv", table("id,\"a: b\",name,size\n", "%[1]d,%[4]s,n%[1]d,%[3]g\n"), nil, 1,
			[]string{"no", "yes"}, "an identifier",
		},
		{
			"named.csv", table("acid,LIPID,Patient ID,SampleID,y\n", "%[3]g,%[3]g,%[3]g,%[3]g,%[4]s\n"), nil, 2,
			[]string{"no", "yes"}, `leave out: "acid" "LIPID"`,
		},
		{"rising.csv", table("Subject,size,y\n", "%[1]d07,%[3]g,%[4]s\n"), nil, 1, []string{"no", "yes"}, "only rise"},
		{"true", table("", "%[2]d,%[1]d,%[3]g\n") + "1,25,NA\n", nil, 1, []string{"0", "1"}, "missing: median"},
		{"1e3.svm", table("", "%[2]d %[1]d00000:1\n"), nil, 2400000, []string{"0", "1"}, "kernel: linear"},
		{
			"doubt.csv", table("", "%[1]d,500;%[2]d;%[4]s\n"), []string{"data.decimal=comma", "label_column=2",
				"features=[1]"}, 1, []string{"0", "1"}, "decimal",
		},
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
				if _, features := data.Train.X.Dims(); features != test.features ||
					!slices.Equal(data.Train.Classes, test.classes) {
					t.Errorf("%d features and classes %q from\n%s", features, data.Train.Classes, text)
				}
			}
		})
	}
}

// madeUp returns a table of 120 rows. Each letter of columns is a kind of column.
func madeUp(header, columns string) string {
	random := rand.New(rand.NewPCG(1, 1))
	text := header
	for i := range 120 {
		class, size := random.IntN(3), 50+10*random.NormFloat64()
		pick := func(words ...string) string { return words[random.IntN(len(words))] }
		var cells []string
		for _, kind := range columns {
			cells = append(cells, map[rune]string{
				'x': fmt.Sprintf("%.3f", random.NormFloat64()),
				's': fmt.Sprintf("%.3f", size),
				'S': fmt.Sprintf("%.6f", 2.54*math.Round(1000*size)/1000), // s in other units
				'a': fmt.Sprintf("%.0f", 100*size*size),                   // an area, whole and seldom repeated
				'b': pick("0", "1"),
				'v': pick("y", "n"),
				'p': pick("red", "blue"),
				'g': pick("M", "F", "I"),
				'd': pick("2", "4", "more"),
				'r': fmt.Sprint(i + 1),
				'i': fmt.Sprint(100000 + random.IntN(900000)),
				'n': fmt.Sprint("name", i),
				'w': fmt.Sprintf("2024-%02d-%02d", 1+i%12, 1+i%28),
				't': pick("train", "test"),
				'k': fmt.Sprint(class + 1),
				'K': []string{"ash", "elm", "oak"}[class],
				'f': fmt.Sprint("kind", class, pick("a", "b")), // a finer division of the classes
			}[kind])
		}
		text += strings.Join(cells, ",") + "\n"
	}
	return text
}

func TestInitChoosesAsAPersonWould(t *testing.T) {
	for name, test := range map[string]struct {
		header, columns string
		label           string
		ignored         []string
		regression      bool
		weak            bool
	}{
		"named label in the middle": {
			"Id,Survived,class,Name,Age,port\n", "rbKnxp", `"Survived"`, []string{`"Id"`, `"Name"`}, false, false,
		},
		"leaks": {
			"tree_label,tree,variant,height\n", "kKfx", `"tree"`, []string{`"tree_label"`, `"variant"`}, false, false,
		},
		"identifier with no header":    {"", "ipxx", "2", []string{"1"}, false, false},
		"identifier in third place":    {"", "xxixb", "5", []string{"3"}, false, false},
		"an area is no identifier":     {"", "asxp", "4", nil, false, false},
		"classes first":                {"", "kxxx", "1", nil, false, true},
		"votes":                        {"", "pvvvv", "1", nil, false, true},
		"words among numbers":          {"", "ddpK", "4", nil, false, false},
		"dates and a split":            {"day,x,set,c\n", "wxtb", `"c"`, []string{`"day"`}, false, false},
		"a flag is not the label":      {"", "xbxs", "4", nil, true, true},
		"a first flag is not either":   {"sex,bmi,smoker,charges\n", "bxvs", `"charges"`, nil, true, false},
		"nor is sex, with no header":   {"", "gxxs", "4", nil, true, true},
		"target in other units":        {"x,cm,target\n", "xSs", `"target"`, []string{`"cm"`}, true, false},
		"y is a coordinate beside x":   {"x,y,kind\n", "xxp", `"kind"`, nil, false, false},
		"the only feature is the leak": {"", "fK", "2", nil, false, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			saveText(t, "d.csv", madeUp(test.header, test.columns))
			text, err := Init(t.Context(), "d.csv")
			if err != nil {
				t.Fatal(err)
			}
			cfg, err := config.Parse("c.yaml", []byte(text))
			if err != nil {
				t.Fatal(err)
			}
			data := loadConfigText(t, "c.yaml", text)
			if cfg.Data.LabelColumn.String() != test.label || fmt.Sprint(cfg.Data.Ignore) != fmt.Sprint(test.ignored) ||
				(data.Train.Target != nil) != test.regression || strings.Contains(text, "weak guess") != test.weak ||
				(data.Test != nil) != strings.Contains(test.columns, "t") {
				t.Errorf("want %+v, got\n%s", test, text)
			}
		})
	}
}

func TestInitProposesEveryModel(t *testing.T) {
	t.Chdir(t.TempDir())
	saveText(t, "d.csv", madeUp("", "xsK"))
	saveText(t, "k.txt", "a 0:1 1:2 2:1 3:0\nb 0:2 1:1 2:2 3:1\na 0:3 1:0 2:1 3:2\n")
	saveText(t, "u.csv", "length,wait\n3.6,79\n1.8,54\n3.3,74\n2.3,62\n4.5,85\n2.9,55\n4.7,88\n")
	for want, arguments := range map[string][]string{
		`label_column: "none"`: {"u.csv", "model=one-class"},
		"label_column: 3":      {"d.csv", "model=one-class"},
		"kernel: precomputed":  {"k.txt"},
		"model: nu-svc":        {"d.csv", "model=nu-svc"},
		"label_column: 2":      {"d.csv", "model=nu-svr"},
		"model: epsilon-svr":   {"d.csv", "data.label_column=1"},
		"model: one-class":     {"d.csv", "data.label_column=none"},
	} {
		text, err := Init(t.Context(), arguments[0], arguments[1:]...)
		if err != nil || !strings.Contains(text, want) {
			t.Fatalf("%q: got %v; want %q in\n%s", arguments, err, want, text)
		}
		loadConfigText(t, "c.yaml", text)
	}
}
