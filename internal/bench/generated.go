package main

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
)

// writeGaussians writes two normal clouds of unit variance whose centres are the given distance apart.
func writeGaussians(w io.Writer, rows, features int, distance float64) error {
	rng, row := rand.New(rand.NewPCG(1, 2)), make([]float64, 1+features)
	return writeRows(w, rows, func(int) []float64 {
		row[0] = float64(2*rng.IntN(2) - 1)
		for j := range features {
			row[1+j] = rng.NormFloat64() + row[0]*distance/2/math.Sqrt(float64(features))
		}
		return row
	})
}

// writeDocuments writes rows like bags of words: each has the given number of features, drawn by
// Zipf's law from a million, and a label from a noisy linear rule.
func writeDocuments(w io.Writer, rows, words int) error {
	const features = 1_000_000
	rng, out := rand.New(rand.NewPCG(3, 4)), bufio.NewWriter(w)
	for range rows {
		var index []int
		score := rng.NormFloat64()
		for len(index) < words {
			if f := int(math.Ceil(math.Pow(features, rng.Float64()))); !slices.Contains(index, f) {
				index = append(index, f)
				score += math.Sin(float64(f))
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
}

// writeKeywords writes 50,000 pages, each with a 0 or 1 for 300 keywords. About 4% of the values are 1, the
// pages' lengths are log-normal, a quarter of them repeat an earlier page, and a noisy rule puts 3% in class +1.
func writeKeywords(w io.Writer) error {
	const pages, keywords, longest = 50_000, 300, 120
	rng := rand.New(rand.NewPCG(5, 6))
	var written [][]float64
	return writeRows(w, pages, func(i int) []float64 {
		row := make([]float64, 1+keywords)
		if i > 0 && rng.IntN(4) == 0 {
			copy(row, written[rng.IntN(i)])
		} else {
			for range min(int(8.5*math.Exp(rng.NormFloat64())), longest) {
				row[1+int(keywords*math.Pow(rng.Float64(), 1.7))] = 1
			}
		}
		score := 0.6*rng.NormFloat64() - 3
		for f, v := range row[1:] {
			score += v * (math.Sin(float64(f*f)) - 0.06)
		}
		row[0] = math.Copysign(1, score)
		written = append(written, row)
		return row
	})
}

// writeFriedman writes Friedman's first regression problem, with its target divided by 5, which is about its
// deviation. Five of its ten uniform features matter.
func writeFriedman(w io.Writer, rows int) error {
	rng, row := rand.New(rand.NewPCG(7, 8)), make([]float64, 11)
	return writeRows(w, rows, func(int) []float64 {
		x := row[1:]
		for j := range x {
			x[j] = rng.Float64()
		}
		target := 10*math.Sin(math.Pi*x[0]*x[1]) + 20*(x[2]-0.5)*(x[2]-0.5) + 10*x[3] + 5*x[4] + rng.NormFloat64()
		row[0] = math.Round(target/5*1e6) / 1e6
		return row
	})
}
