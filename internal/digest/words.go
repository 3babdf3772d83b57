package digest

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// shownInList is how many entries of a list are written out.
const shownInList = 8

// Words returns the name of a result's key or a sweep's column as a sentence would have it.
func Words(key string) string {
	if words, ok := ownWords(key); ok {
		return words
	}
	var words []string
	for word := range strings.FieldsFuncSeq(key, func(r rune) bool { return r == '_' || r == '.' }) {
		if own, ok := ownWords(word); ok {
			word = own
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// ownWords knows the names that are not plain English.
func ownWords(name string) (string, bool) {
	words, ok := map[string]string{
		"alpha": "α", "gamma": "γ", "sigma": "σ", "nu": "ν", "epsilon": "ε", "w_norm": "‖w‖",
		"train": "training", "cv": "cross-validated", "sd": "deviation", "kkt": "KKT",
		"f1": "F₁", "auc": "AUC", "mcc": "MCC", "mse": "MSE", "rmse": "RMSE",
		"mae": "MAE", "r2": "R²",
		"sigmoid": "Platt's A and B", "target_unit": "unit of ε and α",
		"at_bound": "support vectors at the bound", "picture_distance": "pixels from the published curve",
		"kernel.type": "kernel", "kernel.gamma": "γ", "kernel.sigma": "σ", "kernel.degree": "degree",
	}[name]
	return words, ok
}

// Heading returns Words with a capital, unless they begin with a symbol such as b or α.
func Heading(key string) string { return Capital(Words(key)) }

// Capital begins text with a capital, unless its first word is a symbol.
func Capital(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if utf8.RuneCountInString(first) < 2 || first[0] >= utf8.RuneSelf {
		return text
	}
	return string(unicode.ToUpper(rune(text[0]))) + text[1:]
}

// IsShare reports whether people read a key's values as percentages.
func IsShare(key string) bool {
	return strings.Contains(key, "accurac") || strings.HasSuffix(key, "_rate")
}

// Format writes a value of result.json to the given significant digits, and cuts a long list short.
func Format(value any, digits int, asPercent bool) string {
	switch value := value.(type) {
	case nil:
		return "absent"
	case string:
		return value
	case float64:
		if asPercent {
			return Format(100*value, digits, false) + "%"
		}
		if value == float64(int32(value)) { // a count keeps all its digits, and −0 is 0
			return strconv.Itoa(int(value))
		}
		return strconv.FormatFloat(value, 'g', digits, 64)
	case []any:
		entries := make([]string, min(len(value), shownInList))
		for i := range entries {
			entries[i] = Format(value[i], digits, asPercent)
		}
		return "[" + joinCut(entries, len(value)) + "]"
	}
	encoded, _ := json.Marshal(value) // it was decoded from JSON
	return string(encoded)
}

// joinCut joins the first entries of a list of the given length.
func joinCut(entries []string, length int) string {
	text := strings.Join(entries[:min(len(entries), shownInList)], ", ")
	if length > shownInList {
		text += fmt.Sprintf(", … %d more", length-shownInList)
	}
	return text
}

// Cut shortens text to at most limit characters and an ellipsis.
func Cut(text string, limit int) string {
	if short := fmt.Sprintf("%.*s", limit, text); short != text {
		return short + "…"
	}
	return text
}
