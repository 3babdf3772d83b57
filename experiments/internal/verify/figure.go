package verify

import (
	"bytes"
	"fmt"
	"image/png"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// compareFigures returns how a PNG or SVG differs from its baseline and, if pixels differ, a PNG that shows where.
func compareFigures(name string, baseline, fresh []byte, allowedPixels int) (texts []string, picture []byte, err error) {
	got, err := decodeFigure(name, fresh)
	if err != nil {
		return nil, nil, fmt.Errorf("the fresh %s cannot be read: %w", name, err)
	}
	expected, err := decodeFigure(name, baseline)
	if err != nil {
		return []string{unreadable(err)}, nil, nil
	}
	texts = append(compareCounts("text", expected.texts, got.texts), compareCounts("markup", expected.markup, got.markup)...)
	if a, b := expected.pixels.Rect.Size(), got.pixels.Rect.Size(); a != b {
		texts = append(texts, fmt.Sprintf("expected %d × %d pixels, got %d × %d", a.X, a.Y, b.X, b.Y))
		shared := expected.pixels.Rect.Intersect(got.pixels.Rect)
		expected.pixels, got.pixels = cropped(expected.pixels, shared), cropped(got.pixels, shared)
	}
	changed := changedPixels(expected.pixels, got.pixels)
	if len(changed) > allowedPixels {
		box := boundingBox(changed)
		texts = append(texts, fmt.Sprintf("%d pixels differ (allowed %d), within x %d–%d and y %d–%d",
			len(changed), allowedPixels, box.Min.X, box.Max.X-1, box.Min.Y, box.Max.Y-1))
	}
	if len(texts) == 0 || len(changed) == 0 {
		return texts, nil, nil
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, differencePicture(expected.pixels, got.pixels, changed))
	return texts, out.Bytes(), err
}

func decodeFigure(name string, data []byte) (figure, error) {
	if filepath.Ext(name) == ".svg" {
		return decodeSVG(data)
	}
	pixels, err := decodePNG(data)
	return figure{pixels: pixels}, err
}

// compareCounts describes the strings that one side has more often than the other.
func compareCounts(kind string, expected, got map[string]int) []string {
	if maps.Equal(expected, got) {
		return nil
	}
	return []string{fmt.Sprintf("%s: expected %s, got %s", kind, surplus(expected, got), surplus(got, expected))}
}

func surplus(of, over map[string]int) string {
	var quoted []string
	for _, text := range slices.Sorted(maps.Keys(of)) {
		if of[text] > over[text] {
			quoted = append(quoted, "“"+text+"”")
		}
	}
	if len(quoted) == 0 {
		return "nothing there"
	}
	return shorten(strings.Join(quoted, ", "))
}
