package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

//go:embed export.R
var exportScript string

const fashionFolder = "/usr/share/datasets/fashion-mnist"

// input returns the path of a set in LIBSVM's format, building it on first use.
func (b *bench) input(name string, build func(w io.Writer) error) (string, error) {
	path := filepath.Join(b.dir, name+".svm")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	var text bytes.Buffer
	if err := build(&text); err != nil {
		return "", fmt.Errorf("building %s: %w", name, err)
	}
	return path, os.WriteFile(path, text.Bytes(), 0o644)
}

// realSet returns one of the sets that others collected.
func (b *bench) realSet(name string) (string, error) {
	return b.input(name, func(w io.Writer) error {
		switch name {
		case "a9a", "svmguide1":
			return copyExternal(w, name)
		case "fashion":
			return writeFashion(w)
		}
		return b.writeFromR(w, name)
	})
}

// copyExternal finds a file, packed or not, in $SVMLAB_DATA or data/external.
func copyExternal(w io.Writer, name string) error {
	for _, dir := range append(filepath.SplitList(os.Getenv("SVMLAB_DATA")), "data/external") {
		for _, file := range []string{name, name + ".svm", name + ".svm.gz"} {
			if text, err := readFile(filepath.Join(dir, file)); err == nil {
				_, err = w.Write(text)
				return err
			}
		}
	}
	return fmt.Errorf("%s is external data: run make data, or set SVMLAB_DATA", name)
}

// readFile unpacks a file whose name ends in .gz.
func readFile(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil || !strings.HasSuffix(path, ".gz") {
		return content, err
	}
	r, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

func (b *bench) writeFromR(w io.Writer, name string) error {
	script, table := filepath.Join(b.dir, "export.R"), filepath.Join(b.dir, "export.csv")
	if err := os.WriteFile(script, []byte(exportScript), 0o644); err != nil {
		return err
	}
	if _, err := once("Rscript", script, name, table); err != nil {
		return err
	}
	text, err := os.ReadFile(table)
	if err != nil {
		return err
	}
	records, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil {
		return err
	}
	rows := make([][]float64, len(records))
	for i, record := range records {
		rows[i] = make([]float64, len(record))
		for j, cell := range record {
			if rows[i][j], err = strconv.ParseFloat(cell, 64); err != nil {
				return err
			}
		}
	}
	return writeScaled(w, rows)
}

// writeFashion takes the T-shirts (+1) and shirts (−1) of Fashion-MNIST's training set.
func writeFashion(w io.Writer) error {
	const tShirt, shirt, pixels = 0, 6, 28 * 28
	labels, err := readFile(filepath.Join(fashionFolder, "train-labels-idx1-ubyte.gz"))
	if err != nil {
		return err
	}
	images, err := readFile(filepath.Join(fashionFolder, "train-images-idx3-ubyte.gz"))
	if err != nil {
		return err
	}
	var rows [][]float64
	for i, label := range labels[8:] { // the headers are 8 and 16 bytes
		if label == tShirt || label == shirt {
			row := []float64{1 - 2*float64(label)/shirt}
			for _, pixel := range images[16+i*pixels:][:pixels] {
				row = append(row, float64(pixel))
			}
			rows = append(rows, row)
		}
	}
	return writeScaled(w, rows)
}

// writeScaled maps each feature to [0, 1]. A row starts with its label.
func writeScaled(w io.Writer, rows [][]float64) error {
	least, most := slices.Clone(rows[0]), slices.Clone(rows[0])
	for _, row := range rows {
		for j, v := range row {
			least[j], most[j] = min(least[j], v), max(most[j], v)
		}
	}
	return writeRows(w, len(rows), func(i int) []float64 {
		for j := 1; j < len(rows[i]); j++ {
			if most[j] > least[j] {
				rows[i][j] = (rows[i][j] - least[j]) / (most[j] - least[j])
			}
		}
		return rows[i]
	})
}

// writeRows writes LIBSVM text: six decimals, printed to 16 digits as scikit-learn prints them. A row starts with its label.
func writeRows(w io.Writer, count int, row func(i int) []float64) error {
	out := bufio.NewWriter(w)
	for i := range count {
		values := row(i)
		line := strconv.AppendFloat(out.AvailableBuffer(), values[0], 'f', -1, 64)
		for j, v := range values[1:] {
			if v = math.Round(v*1e6) / 1e6; v != 0 {
				line = append(strconv.AppendInt(append(line, ' '), int64(j+1), 10), ':')
				line = strconv.AppendFloat(line, v, 'g', 16, 64)
			}
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}

// gaussians returns two normal clouds of unit variance whose centres are the given distance apart.
func (b *bench) gaussians(rows, features int, distance float64) (string, error) {
	return b.input(fmt.Sprintf("gaussians-%dx%d-%g", rows, features, distance), func(w io.Writer) error {
		rng, row := rand.New(rand.NewPCG(1, 2)), make([]float64, 1+features)
		return writeRows(w, rows, func(int) []float64 {
			row[0] = float64(2*rng.IntN(2) - 1)
			for j := range features {
				row[1+j] = rng.NormFloat64() + row[0]*distance/2/math.Sqrt(float64(features))
			}
			return row
		})
	})
}

// documents returns rows like bags of words: each has the given number of features, drawn by
// Zipf's law from a million, and a label from a noisy linear rule.
func (b *bench) documents(rows, words int) (string, error) {
	return b.input(fmt.Sprintf("documents-%dx%d", rows, words), func(w io.Writer) error {
		const features = 1_000_000
		rng, out := rand.New(rand.NewPCG(3, 4)), bufio.NewWriter(w)
		for range rows {
			var index []int
			score := rng.NormFloat64()
			for len(index) < words {
				if f := int(math.Ceil(math.Pow(features, rng.Float64()))); !slices.Contains(index, f) {
					index, score = append(index, f), score+math.Sin(float64(f))
				}
			}
			slices.Sort(index)
			line := fmt.Appendf(nil, "%g", math.Copysign(1, score))
			for _, f := range index {
				line = fmt.Appendf(line, " %d:%.4f", f, 1/math.Sqrt(float64(words)))
			}
			if _, err := out.Write(append(line, '\n')); err != nil {
				return err
			}
		}
		return out.Flush()
	})
}
