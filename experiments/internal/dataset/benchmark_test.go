package dataset_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func BenchmarkLoad(b *testing.B) {
	for _, shape := range []struct {
		name, cell string
		rows, cols int
		share      float64
	}{
		{"libsvm-20000x16", " %d:%.6g", 20_000, 16, 1},
		{"libsvm-sparse-32000x123", " %d:%.0f", 32_000, 123, 0.11},
		{"libsvm-12000x784", " %d:%.6g", 12_000, 784, 0.6},
		{"libsvm-17-digits-100000x20", " %d:%v", 100_000, 20, 1},
		{"csv-100000x20", ",%.6[2]f", 100_000, 20, 1},
	} {
		b.Run(shape.name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(3, 3))
			var text []byte
			for i := range shape.rows {
				text = append(text, "01"[i%2])
				for j := range shape.cols {
					if random.Float64() < shape.share {
						text = fmt.Appendf(text, shape.cell, j+1, random.Float64())
					}
				}
				text = append(text, '\n')
			}
			cfg := configIn(b, "file: d, label_column: 1", files{"d": string(text)})
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, err := load(b, cfg); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
