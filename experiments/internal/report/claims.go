package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/result"
)

func claimsPart(run Run) part {
	published := run.Result.Published
	if published == nil {
		return part{}
	}
	p := part{Heading: "Against the publication"}
	if published.Source != "" {
		p.Notes = []string{"Source: " + cut(published.Source)}
	}
	claims := table{Caption: "Claims", Claims: true, Head: []string{"Claim", "Verdict", "Published", "Ours"}}
	add := func(key, printed, ours string, f result.Finding) {
		claims.Rows = append(claims.Rows, []cell{{Text: cut(key)}, findingVerdict(f), {Text: cut(printed)}, {Text: cut(ours)}})
		for _, note := range slices.DeleteFunc([]string{f.KnownMismatch, f.Note}, func(s string) bool { return s == "" }) {
			p.Notes = append(p.Notes, cut(key+": "+note))
		}
	}
	for _, claim := range published.Values[:min(len(published.Values), shownRows)] {
		add(claim.Key, claim.Printed, valueText(claim.Got), claim.Finding)
	}
	claims.Note = leftOut(len(published.Values), shownRows, "claims", result.FileName)
	if claim := published.Image; claim != nil {
		add("picture", publishedCurve(claim), distanceText(claim), claim.Finding)
	}
	p.Tables = []table{claims}
	if run.Published != nil {
		p.Slider = &slider{
			Published: encodePicture(run.Published, "The published picture"),
			Ours:      encodePicture(run.Ours, "Our boundary and points, at the scale of the published picture"),
		}
		p.Pictures = figures(run.Files, "overlay", "Our boundary and points on the published picture")
	}
	return p
}

func findingVerdict(f result.Finding) cell {
	switch {
	case f.Verdict == result.Match:
		return match
	case f.Unexpected():
		return mismatch
	}
	return knownMismatch
}

// valueText writes a value of result.json, whatever its Go type, with the digits of the rest of the page.
func valueText(value any) string {
	encoded, _ := json.Marshal(value) // result.json has encoded it already
	var plain any
	var numbers []float64
	_ = json.Unmarshal(encoded, &plain)
	switch plain := plain.(type) {
	case nil:
		return "none"
	case float64:
		return number(plain)
	case string:
		return plain
	}
	if json.Unmarshal(encoded, &numbers) == nil {
		return list(numbers)
	}
	return string(encoded)
}

func publishedCurve(claim *result.PictureClaim) string {
	switch {
	case claim.VerticalAt != nil:
		return fmt.Sprintf("%s: x₁ = %s", claim.File, digits(*claim.VerticalAt, 4))
	case claim.Slope != nil && claim.Intercept != nil:
		line := fmt.Sprintf("x₂ = %s x₁ + %s", digits(*claim.Slope, 4), digits(*claim.Intercept, 4))
		return claim.File + ": " + strings.Replace(line, "+ −", "− ", 1)
	}
	return claim.File
}

func distanceText(claim *result.PictureClaim) string {
	if claim.DistancePixels == nil {
		return "no boundary inside the picture"
	}
	return fmt.Sprintf("%.2f pixels away (%s in data units); %.2f allowed", *claim.DistancePixels, optional(claim.DistanceData, rough), claim.TolerancePixels)
}
