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

// recipe makes one file.
type recipe struct {
	file   string
	seed   uint64
	rows   int
	header string // with its line end; may be empty
	line   func(r *rand.Rand, row int) string
}

func recipes() []recipe {
	signs := [2]string{"-1", "1"}
	return []recipe{
		{"overlap.txt", 5, 100, "", labelled([2]string{"0", "1"}, overlap)},
		{"separable.txt", 3, 30, "", labelled(signs, clouds)},
		{"moons.txt", 2, 120, "", labelled(signs, moons)},
		{"wave.csv", 4, 60, "x,y\n", wave},
		{"reactor.csv", 1, 120, "temperature,pressure,minutes,catalyst,yield\n", reactor},
		{"islands.csv", 6, 150, "x1,x2\n", islands},
	}
}

// labelled makes lines of two features and a label. point draws a row of class 0 or 1, and the classes alternate.
func labelled(labels [2]string, point func(r *rand.Rand, class float64) (x1, x2 float64)) func(*rand.Rand, int) string {
	return func(r *rand.Rand, row int) string {
		x1, x2 := point(r, float64(row%2))
		return fmt.Sprintf("%.4f\t%.4f\t%s\n", x1, x2, labels[row%2])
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

// wave is a damped sine with noise of deviation 0.15, at one place in each sixth of a unit.
func wave(r *rand.Rand, row int) string {
	x := (float64(row) + r.Float64()) / 6
	return fmt.Sprintf("%.3f,%.3f\n", x, 1.3*math.Exp(-x/9)*math.Sin(x)+0.15*r.NormFloat64())
}

// reactor is a made-up yield. It peaks at one temperature, levels off with time, and has noise of deviation 5.
func reactor(r *rand.Rand, _ int) string {
	temperature, pressure := 140+80*r.Float64(), 1+4*r.Float64()
	minutes, catalyst := 10+80*r.Float64(), 2*r.Float64()
	offPeak := (temperature - 185) / 40
	warmth := math.Exp(-offPeak * offPeak)
	yield := 10 + 2*pressure + 70*warmth*(1-math.Exp(-minutes*(1+catalyst)/60)) + 5*r.NormFloat64()
	return fmt.Sprintf("%.1f,%.2f,%.0f,%.2f,%.1f\n", temperature, pressure, minutes, catalyst, yield)
}

// islands are an arc and a round cloud. Every fifteenth row is strewn anywhere.
func islands(r *rand.Rand, row int) string {
	var x1, x2 float64
	switch {
	case row%15 == 14:
		x1, x2 = 9.5*r.Float64()-4.5, 6.5*r.Float64()-3
	case row%3 == 0:
		x1, x2 = 2.7+0.5*r.NormFloat64(), -0.9+0.5*r.NormFloat64()
	default:
		sin, cos := math.Sincos(1.1 + 2.5*r.Float64())
		x1, x2 = 2.4*cos-0.4+0.3*r.NormFloat64(), 2.4*sin-0.3+0.3*r.NormFloat64()
	}
	return fmt.Sprintf("%.3f,%.3f\n", x1, x2)
}

func (p recipe) text() []byte {
	random := rand.New(rand.NewPCG(p.seed, 0))
	out := []byte(p.header)
	for row := range p.rows {
		out = append(out, p.line(random, row)...)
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
