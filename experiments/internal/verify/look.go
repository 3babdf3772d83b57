package verify

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Look numbers the way in which a release draws its figures, words its warnings and measures published pictures.
// A release that changes any of these raises it, so that the baselines of other releases still pass.
const Look = 2

// firstLook is the look of a baseline that records none.
const firstLook = 1

// recordName is the file in which a baseline records its look.
const recordName = "baseline.json"

// record is the content of that file.
type record struct {
	Look int `json:"look"`
}

func currentRecord() []byte { return fmt.Appendf(nil, "{\"look\": %d}\n", Look) }

// lookOf returns the look of a baseline. An empty baseline is about to get today's.
func lookOf(baseline Files) (int, error) {
	text, recorded := baseline[recordName]
	switch {
	case len(baseline) == 0:
		return Look, nil
	case !recorded:
		return firstLook, nil
	}
	var stored record
	if err := json.Unmarshal(withoutBOM(text), &stored); err != nil {
		return Look, err
	}
	if stored.Look < firstLook {
		return Look, fmt.Errorf("its look is %d, and looks count from %d", stored.Look, firstLook)
	}
	return stored.Look, nil
}

// belongsToLook reports whether another release may change the value of a dotted key though the answer is the same.
func belongsToLook(key string) bool {
	return isProse(key) || isQuotation(key) || isProof(key) || isPictureMeasure(key)
}

// isProse reports whether a key holds sentences that svmlab words.
func isProse(key string) bool {
	return slices.Contains([]string{"warnings", "notes", "note", "diagnosis"}, lastPart(key))
}

// isQuotation reports whether a key holds the config's own prose.
func isQuotation(key string) bool {
	return key == "published.source" || lastPart(key) == "known_mismatch"
}

// isProof reports whether a key bounds the distance from the optimum. The status is the verdict on that bound.
func isProof(key string) bool {
	return slices.Contains([]string{"kkt_violation", "duality_gap"}, lastPart(key))
}

// isPictureMeasure reports whether a key was read off a published picture. The claim's verdict is the answer.
func isPictureMeasure(key string) bool {
	name, inPicture := strings.CutPrefix(key, "published.image.")
	return key == pictureColumn || inPicture && name != "verdict" && name != "file"
}

func lastPart(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }
