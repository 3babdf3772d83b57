package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/internal/digest"
	"github.com/svmlab/svmlab/internal/phrase"
)

// shownReasons is how many failed claims, or names of matching ones, the overview spells out for an experiment.
const shownReasons = 3

func claimsOf(d *digest.Digest) []claim {
	var claims []claim
	for _, c := range d.Claims() {
		row := claim{
			Subject: cut(digest.Heading(c.Key)), Verdict: claimVerdict(c),
			Published: cut(c.Published), Ours: c.Ours, Tolerance: c.Tolerance, Notes: notesOf(c),
		}
		if c.Key == "" {
			row.Subject, row.Ours = "Boundary", "not measured"
			if c.Ours != "" {
				row.Ours = c.Ours + " away"
			}
		}
		claims = append(claims, row)
	}
	return claims
}

// shownClaims puts first the claims that do not hold, so that none of them is left out of a long table.
func shownClaims(claims []claim) []claim {
	order := []cell{mismatch, undecided, knownMismatch, match}
	sorted := slices.SortedStableFunc(slices.Values(claims), func(a, b claim) int {
		return cmp.Compare(slices.Index(order, a.Verdict), slices.Index(order, b.Verdict))
	})
	return sorted[:min(len(sorted), shownRows)]
}

func claimVerdict(c digest.Claim) cell {
	switch verdict := result.Verdict(c.Verdict); {
	case verdict == result.Match:
		return match
	case verdict != result.Mismatch:
		return undecided
	case c.Known != "":
		return knownMismatch
	}
	return mismatch
}

func notesOf(c digest.Claim) []string {
	var notes []string
	for _, note := range []string{c.Known, c.Diagnosis, c.Note} {
		if note != "" {
			notes = append(notes, sentence(note))
		}
	}
	return notes
}

// sentence gives a clause its full stop and, unless it begins with a name, its capital.
func sentence(clause string) string {
	clause = strings.Join(strings.Fields(clause), " ")
	if first, _, _ := strings.Cut(clause, " "); !strings.ContainsAny(first, "._") {
		clause = digest.Capital(clause)
	}
	if !strings.HasSuffix(clause, ".") && !strings.HasSuffix(clause, "?") {
		clause += "."
	}
	return cut(clause)
}

// reasons returns a paragraph for each claim that does not hold or, if all do, one that says what was compared.
func reasons(claims []digest.Claim) []string {
	var unexpected, known, held []string
	for _, c := range claims {
		reason := sentence(c.Statement(digest.Words(c.Key)))
		if notes := notesOf(c); notes != nil {
			reason += " " + notes[0]
		}
		switch claimVerdict(c) {
		case match:
			held = append(held, cmp.Or(digest.Words(c.Key), "the boundary"))
		case knownMismatch:
			known = append(known, reason)
		default:
			unexpected = append(unexpected, reason)
		}
	}
	broken := append(unexpected, known...)
	switch {
	case len(broken) > shownReasons:
		return append(broken[:shownReasons], fmt.Sprintf("%d more do not hold.", len(broken)-shownReasons))
	case len(broken) > 0 || len(held) == 0:
		return broken
	case len(held) > shownReasons+1:
		held = append(held[len(held)-shownReasons:], fmt.Sprint(len(held)-shownReasons, " more values"))
	}
	verb := " agree."
	if len(held) == 1 {
		verb = " agrees."
	}
	return []string{sentence(phrase.And(held) + verb)}
}

func comparisonOf(run Run) *comparison {
	if run.Published == nil || run.Ours == nil || run.Overlay == nil {
		return nil
	}
	overlay := pngPicture(run.Overlay, "Our boundary and points on the published picture")
	overlay.File = run.Name + "-overlay"
	return &comparison{
		Published: encodePicture(run.Published, "The published picture"),
		Ours:      encodePicture(run.Ours, "Our boundary and points, at the scale of the published picture"),
		Key: "Our boundary is dashed blue where it lies on theirs, and solid red where it does not. " +
			"Theirs is marked yellow where ours misses it.",
		Overlay: overlay,
	}
}
