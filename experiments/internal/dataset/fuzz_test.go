package dataset_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
)

func FuzzLoad(f *testing.F) {
	for k, seed := range []string{
		pets, "a 0:1 1:4\nb 0:2 2:9\n", "4,0,a\n0,9,b\n", "id,set,x,c\n1,train,2,a\n2,test,NA,b\n3,train,4,b\n",
		"@attribute a {x,y}\n@attribute b real\n@attribute c {p,q}\n@data\n{1 2}\n{0 y,2 q}\n",
		",a,b\n0,x,y\n1,z,w\n2,x,w\n",
	} {
		for choices := range 9 {
			f.Add(seed, uint16(choices+9*k))
		}
	}
	f.Fuzz(func(t *testing.T, text string, choices uint16) {
		checkLoad(t, filepath.Join(t.TempDir(), "d"), text, choices)
	})
}

func TestSmallTablesOfAnyCells(t *testing.T) {
	random, path := rand.New(rand.NewPCG(4, 4)), filepath.Join(t.TempDir(), "d")
	cells := []string{"1", "1", "0", "2", "2.5", "", "NA", "a", "a", "b", "train", "test", "True", "5 kg", "1:2", "0:1"}
	for range 1500 {
		var text strings.Builder
		cols, separator := 1+random.IntN(5), []string{",", ",", " "}[random.IntN(3)]
		starts := random.Perm(len(cells))
		for range 1 + random.IntN(6) {
			row := make([]string, cols)
			for j := range row { // a column has cells that are near each other in the list
				row[j] = cells[(starts[j]+random.IntN(3))%len(cells)]
			}
			text.WriteString(strings.Join(row, separator) + "\n")
		}
		checkLoad(t, path, text.String(), uint16(random.Uint32()))
	}
}

// checkLoad checks that a file, under any task, gives a fault or rows that can in turn be predicted or refused.
func checkLoad(t *testing.T, path, text string, choices uint16) {
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	pick := func(n uint16) int {
		choice := choices % n
		choices /= n
		return int(choice)
	}
	spec := dataset.Spec{Source: dataset.Source{File: path}, Task: dataset.Task(pick(3))}
	spec.Missing, spec.Kernel = table.Missing(pick(3)), pick(2) == 1
	spec.NoLabel = pick(2) == 1 && spec.Task == dataset.OneClass
	columns := []*dataset.Column{nil, nil, {Number: 1}, {Number: 2}}
	spec.Split, spec.Groups, spec.Label = columns[pick(4)], columns[pick(4)], columns[pick(4)]
	if pick(2) == 1 && spec.Split == nil {
		spec.Test = &spec.Source
	}
	failed := func(err error) bool {
		if _, ok := errors.AsType[*fault.Error](err); err != nil && !ok {
			t.Fatalf("%v is not a fault", err)
		}
		return err != nil
	}
	_, err := dataset.Inspect(t.Context(), path, spec, pick(2) == 1)
	failed(err)
	d, err := dataset.Load(t.Context(), spec)
	if failed(err) {
		return
	}
	if _, cols := d.Train.X.Dims(); d.Train.Len() != len(d.Train.Lines) || cols == 0 ||
		d.Train.Features != nil && len(d.Train.Features) != cols {
		t.Fatalf("%d lines and %d features for %d × %d", len(d.Train.Lines), len(d.Train.Features),
			d.Train.Len(), cols)
	}
	_, err = dataset.ReadRows(t.Context(), dataset.RowSpec{Path: path, Like: d.Train.Layout, Missing: spec.Missing})
	failed(err)
}
