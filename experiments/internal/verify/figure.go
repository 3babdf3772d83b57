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

// compareFigures returns how a figure differs from its baseline and, for a PNG, a picture that shows where.
func compareFigures(name string, baseline, fresh []byte, allowedPixels int) ([]string, []byte, error) {
	decode := decodeSVG
	switch filepath.Ext(name) {
	case ".png":
		return comparePNGs(baseline, fresh, allowedPixels)
	case ".pdf":
		decode = decodePDF
	}
	got, err := decode(fresh)
	if err != nil {
		return nil, nil, err
	}
	expected, err := decode(baseline)
	if err != nil {
		return []string{unreadable(err)}, nil, nil
	}
	return compareDrawings(expected, got, allowedPixels), nil, nil
}

func comparePNGs(baseline, fresh []byte, allowedPixels int) (texts []string, picture []byte, err error) {
	got, err := decodePNG(fresh)
	if err != nil {
		return nil, nil, err
	}
	expected, err := decodePNG(baseline)
	if err != nil {
		return []string{unreadable(err)}, nil, nil
	}
	if a, b := expected.Rect.Size(), got.Rect.Size(); a != b {
		texts = append(texts, fmt.Sprintf("expected %d × %d pixels, got %d × %d", a.X, a.Y, b.X, b.Y))
		shared := expected.Rect.Intersect(got.Rect)
		expected, got = cropped(expected, shared), cropped(got, shared)
	}
	changed := changedPixels(expected, got)
	if len(changed) > allowedPixels {
		box := boundingBox(changed)
		texts = append(texts, fmt.Sprintf("%d pixels differ (allowed %d), within x %d–%d and y %d–%d",
			len(changed), allowedPixels, box.Min.X, box.Max.X-1, box.Min.Y, box.Max.Y-1))
	}
	if len(texts) == 0 || len(changed) == 0 {
		return texts, nil, nil
	}
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err = encoder.Encode(&out, differencePicture(expected, got, changed))
	return texts, out.Bytes(), err
}

// compareTexts describes the strings that one side has more often than the other.
func compareTexts(expected, got map[string]int) []string {
	if maps.Equal(expected, got) {
		return nil
	}
	return []string{fmt.Sprintf("text: expected %s, got %s", surplus(expected, got), surplus(got, expected))}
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
