package report

import (
	"encoding/json"
	"slices"
	"strings"
)

// firstEntry is what format 1 has that an Entry does not. It kept the claims as one of the parts.
type firstEntry struct {
	Overview struct{ Accuracy string }
	Parts    []firstPart
}

type firstPart struct {
	part
	Slider *comparison
}

// upgrade completes an entry that was decoded from data in format 1.
func (e *Entry) upgrade(data []byte) error {
	var first firstEntry
	if err := json.Unmarshal(data, &first); err != nil {
		return err
	}
	e.Format = format
	e.Brief = first.Overview.Accuracy
	e.Parts = nil
	for _, p := range first.Parts {
		if p.Heading == "Against the publication" && len(p.Tables) == 1 {
			e.upgradeClaims(p)
		} else {
			e.Parts = append(e.Parts, p.part)
		}
	}
	e.Excerpt = strings.Contains(e.Config, "left out …\n") || strings.Contains(e.Config, "\n# changed by --set ")
	if e.Excerpt {
		e.ConfigNote = "An earlier release stored only this much. " +
			"Run the experiment again for a config that can be copied."
	}
	return nil
}

func (e *Entry) upgradeClaims(p firstPart) {
	notesOn := func(subject string) (notes []string) {
		for _, note := range p.Notes {
			if rest, ok := strings.CutPrefix(note, subject+": "); ok {
				notes = append(notes, sentence(rest))
			}
		}
		return notes
	}
	e.Source, e.ClaimsNote = strings.TrimSuffix(strings.Join(notesOn("Source"), ""), "."), p.Tables[0].Note
	for _, row := range slices.DeleteFunc(p.Tables[0].Rows, func(row []cell) bool { return len(row) != 4 }) {
		c := claim{Subject: row[0].Text, Verdict: row[1], Published: row[2].Text, Ours: row[3].Text}
		c.Notes = notesOn(c.Subject)
		e.Claims = append(e.Claims, c)
		if c.Verdict != match && len(e.Reasons) < shownReasons {
			statement := sentence(c.Subject + " was published as " + c.Published + "; ours is " + c.Ours)
			e.Reasons = append(e.Reasons, strings.Join(append([]string{statement}, c.Notes...), " "))
		}
	}
	if p.Slider != nil && len(p.Pictures) > 0 {
		e.Comparison = p.Slider
		e.Comparison.Overlay = p.Pictures[0]
		e.Comparison.Key = "The bright dashes are our boundary, and every paler line is theirs. " +
			"Yellow marks theirs where it is far from ours."
	}
}
