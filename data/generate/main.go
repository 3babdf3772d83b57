// Command generate writes the project's own data sets, each from a fixed seed.
// Run it from the top of the repository: go run ./data/generate
package main

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// recipe makes a table of two features and a label.
type recipe struct {
	file   string
	seed   uint64
	rows   int
	labels [2]string
	// point draws a row of class 0 or 1. The classes alternate.
	point func(r *rand.Rand, class float64) (x1, x2 float64)
}

func recipes() []recipe {
	signs := [2]string{"-1", "1"}
	return []recipe{
		{"overlap.txt", 5, 100, [2]string{"0", "1"}, overlap},
		{"separable.txt", 3, 30, signs, clouds},
		{"moons.txt", 2, 120, signs, moons},
	}
}

// overlap has the size and rough layout of the article's testSet.txt.
func overlap(r *rand.Rand, class float64) (x1, x2 float64) {
	x1 = 1.25 * r.NormFloat64()
	return x1, 10.3 - 6.8*class + 0.6*x1 + 2.1*r.NormFloat64()
}

// clouds are two normal clouds on either side of a slanted line.
func clouds(r *rand.Rand, class float64) (x1, x2 float64) {
	across, along := (2*class-1)*1.55+0.62*r.NormFloat64(), 0.95*r.NormFloat64()
	return 4 + 0.8*across - 0.6*along, 3 + 0.6*across + 0.8*along
}

// moons are two noisy half circles that hook into each other.
func moons(r *rand.Rand, class float64) (x1, x2 float64) {
	sin, cos := math.Sincos(math.Pi * r.Float64())
	side := 2*class - 1
	return side*(cos-0.5) + 0.17*r.NormFloat64(), side*(sin-0.25) + 0.17*r.NormFloat64()
}

func (p recipe) text() []byte {
	random := rand.New(rand.NewPCG(p.seed, 0))
	var out []byte
	for row := range p.rows {
		x1, x2 := p.point(random, float64(row%2))
		out = fmt.Appendf(out, "%.4f\t%.4f\t%s\n", x1, x2, p.labels[row%2])
	}
	return out
}

func main() {
	for _, p := range recipes() {
		if err := os.WriteFile(filepath.Join("data", p.file), p.text(), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
