package digest

import (
	"fmt"
	"strings"
)

// published is the part of a result that compares it with a publication.
type published struct {
	Values []valueClaim
	Image  *pictureClaim
}

// Finding is the outcome of a claim.
type Finding struct {
	Verdict   string // match, mismatch or undecided
	Known     string `json:"known_mismatch"` // the config's reason for expecting a mismatch
	Note      string
	Diagnosis string // the likely cause of a mismatch
}

type valueClaim struct {
	Finding
	Key, Printed string
	Got          any
	Tolerance    *float64
}

type pictureClaim struct {
	Finding
	File             string
	Distance         *float64 `json:"distance_pixels"`
	Tolerance        float64  `json:"tolerance_pixels"`
	Slope, Intercept *float64
	VerticalAt       *float64 `json:"vertical_at"`
}

// Claim is something that a publication printed or drew, beside what we get. The three values share their units.
type Claim struct {
	Finding
	Key                        string // of the result; empty for the picture
	File                       string // of the picture
	Published, Ours, Tolerance string
	isNear                     bool // the curves are within the tolerance
}

// longestValue is how many characters of a value a claim shows.
const longestValue = 120

// Claims returns the printed values, then the picture.
func (d *Digest) Claims() []Claim {
	var claims []Claim
	for _, value := range d.published.Values {
		claims = append(claims, value.claim())
	}
	if picture := d.published.Image; picture != nil {
		claims = append(claims, picture.claim())
	}
	return claims
}

func (v valueClaim) claim() Claim {
	inPercent := strings.Contains(v.Printed, "%")
	digits := 10
	if _, isList := v.Got.([]any); isList || inPercent {
		digits = 6
	}
	c := Claim{Finding: v.Finding, Key: v.Key, Published: v.Printed, Ours: Format(v.Got, digits, inPercent)}
	if inner, isList := strings.CutPrefix(v.Printed, "["); isList {
		entries := strings.Split(strings.TrimSuffix(inner, "]"), ", ")
		c.Published = "[" + joinCut(entries, len(entries)) + "]"
	}
	c.Published, c.Ours = Cut(c.Published, longestValue), Cut(c.Ours, longestValue)
	switch {
	case v.Tolerance == nil:
	case *v.Tolerance == 0 && strings.HasPrefix(v.Printed, "at "): // least, or most
		c.Tolerance = "none"
	case *v.Tolerance == 0:
		c.Tolerance = "exact"
	default:
		c.Tolerance = "± " + Format(*v.Tolerance, 3, inPercent)
	}
	return c
}

func (p pictureClaim) claim() Claim {
	c := Claim{Finding: p.Finding, File: p.File, Published: p.File}
	switch {
	case p.VerticalAt != nil:
		c.Published += fmt.Sprintf(": x₁ = %.4g", *p.VerticalAt)
	case p.Slope != nil && p.Intercept != nil:
		c.Published += strings.Replace(fmt.Sprintf(": x₂ = %.4g x₁ + %.4g", *p.Slope, *p.Intercept), "+ -", "- ", 1)
	}
	if p.Distance != nil {
		c.Ours = fmt.Sprintf("%.1f px", *p.Distance)
		c.isNear = *p.Distance <= p.Tolerance
	}
	if p.Tolerance > 0 {
		c.Tolerance = fmt.Sprintf("%.1f px", p.Tolerance)
	}
	return c
}

// Statement says in one clause what was found. A value is called by the given name.
func (c Claim) Statement(name string) string {
	switch {
	case c.Key != "":
		return fmt.Sprintf("%s is published as %s, and is %s here", name, c.Published, c.Ours)
	case c.Verdict == "undecided":
		return "cannot tell whether the boundary is that of " + c.File
	case c.Ours == "" || c.isNear: // the note gives the ground
		return c.File + " does not show this model"
	case strings.Contains(c.Note, " pixels from the computed one"): // the note has the distances
		return "the boundary is not that of " + c.File
	}
	return fmt.Sprintf("the boundary is %s from that of %s, and %s is allowed", c.Ours, c.File, c.Tolerance)
}
