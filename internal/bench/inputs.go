package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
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
func (b *bench) input(name string) (string, error) {
	path := filepath.Join(b.dir, name+".svm")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	var text bytes.Buffer
	if err := b.writeSet(&text, name); err != nil {
		return "", fmt.Errorf("building %s: %w", name, err)
	}
	return path, os.WriteFile(path, text.Bytes(), 0o644)
}

func (b *bench) writeSet(w io.Writer, name string) error {
	var rows, features int
	var distance float64
	scans := func(format string, values ...any) bool {
		_, err := fmt.Sscanf(name, format, values...)
		return err == nil
	}
	switch {
	case slices.Contains([]string{"spam", "dna", "satellite", "letter", "shuttle"}, name):
		return b.writeFromR(w, name)
	case name == "a9a" || name == "svmguide1":
		return copyExternal(w, name)
	case name == "fashion":
		return writeFashion(w, "train", map[byte]float64{0: 1, 6: -1}) // T-shirts against shirts
	case name == "fashion-10":
		return writeFashion(w, "t10k", map[byte]float64{0: 0, 1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9})
	case name == "keywords":
		return writeKeywords(w)
	case name == "friedman":
		return writeFriedman(w, 20_000)
	case scans("gaussians-%dx%d-%g", &rows, &features, &distance):
		return writeGaussians(w, rows, features, distance)
	case scans("documents-%dx%d", &rows, &features):
		return writeDocuments(w, rows, features)
	}
	return errors.New("there is no such set")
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
			rows[i][j], err = strconv.ParseFloat(cell, 64)
			if err != nil {
				return err
			}
		}
	}
	return writeScaled(w, rows)
}

// writeFashion takes from one part of Fashion-MNIST the classes that are given a label.
func writeFashion(w io.Writer, part string, labelOf map[byte]float64) error {
	const pixels = 28 * 28
	classes, err := readFile(filepath.Join(fashionFolder, part+"-labels-idx1-ubyte.gz"))
	if err != nil {
		return err
	}
	images, err := readFile(filepath.Join(fashionFolder, part+"-images-idx3-ubyte.gz"))
	if err != nil {
		return err
	}
	var rows [][]float64
	for i, class := range classes[8:] { // the headers are 8 and 16 bytes
		if label, taken := labelOf[class]; taken {
			row := []float64{label}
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

// writeRows writes LIBSVM text: six decimals, printed to 16 digits as scikit-learn prints them.
// A row starts with its label.
func writeRows(w io.Writer, count int, row func(i int) []float64) error {
	out := bufio.NewWriter(w)
	for i := range count {
		values := row(i)
		line := strconv.AppendFloat(out.AvailableBuffer(), values[0], 'f', -1, 64)
		for j, v := range values[1:] {
			if rounded := math.Round(v*1e6) / 1e6; rounded != 0 {
				line = fmt.Appendf(line, " %d:%.16g", j+1, rounded)
			}
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}
