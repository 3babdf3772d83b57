package compare

import (
	"fmt"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svmlab/svmlab/plotting/internal/verdict"
)

// Verdict says whether a model's boundary is the published one.
type Verdict string

// The verdicts.
const (
	Match     Verdict = "match"
	Mismatch  Verdict = "mismatch"  // the picture shows a boundary, and it is not the model's
	Undecided Verdict = "undecided" // the evidence is too weak to say
)

// Reason is the ground for a verdict other than [Match]. More may be added.
type Reason string

// The reasons for a [Mismatch].
const (
	DrawnElsewhere Reason = "drawn-elsewhere" // the published boundary is away from the model's
	OutOfFrame     Reason = "out-of-frame"    // the model has no boundary in the plot
	MissingBranch  Reason = "missing-branch"  // the picture has a branch that the model lacks
	ExtraBranch    Reason = "extra-branch"    // the model has a branch that the picture lacks
	OtherLevel     Reason = "other-level"     // the model's boundary runs along a margin or another contour
	WrongRegion    Reason = "wrong-region"    // an area has the colour of another class than the model's
)

// The reasons for [Undecided].
const (
	NoBoundary Reason = "no-boundary" // none was found in the picture
	Covered    Reason = "covered"     // markers or a legend hide too much
	Borderline Reason = "borderline"  // the published boundary is just outside the tolerance
	Ambiguous  Reason = "ambiguous"   // the model follows a curve that may not be the whole published boundary
)

// Judgement compares one model with a plot.
type Judgement struct {
	Verdict Verdict
	// Reason is empty for a match, and Note is the reason in words.
	Reason Reason
	Note   string
	// Pixels is the distance within which 95% of the published boundary lies from the model's or, where one has
	// a part that the other lacks, the distance of that part. For a staircase it is the distance beyond its cells.
	// It is +Inf if either has no boundary in the plot.
	Pixels float64
	// Distance is the same in data units.
	Distance float64
	// Line is the published boundary if that is straight, and otherwise nil.
	Line *Line
	// Cell has the sides, in pixels, of the grid on which the boundary was drawn as a staircase. Otherwise it is zero.
	Cell r2.Vec

	plot    *Plot
	finding *verdict.Finding
}

// Cost says how badly the boundary of m fits the plot: near 0 if it is drawn there, and up to about 4.
// It varies smoothly with the model and evaluates it at about a thousand points, so it suits a search.
// The least cost does not make a match: only [Plot.Judge] does.
func (p *Plot) Cost(m Model) (float64, error) {
	if m == nil {
		return 0, errNoModel
	}
	model, err := m.onRaster(p)
	if err != nil {
		return 0, err
	}
	return p.judge.Cost(model)
}

// Judge decides whether the boundary of m is the published one. For a regression that is its curve,
// and for a one-class model the outline on which its [Decision] is 0.
func (p *Plot) Judge(m Model) (*Judgement, error) {
	j, err := p.compare(m)
	if err != nil {
		return nil, err
	}
	switch m := m.(type) {
	case Regression:
		if j.Verdict != Match {
			return p.judgeJoined(m, j)
		}
	case Decision:
		if p.traced != nil {
			return j, j.mergeTraced(m)
		}
	}
	return j, nil
}

func (p *Plot) compare(m Model) (*Judgement, error) {
	if m == nil {
		return nil, errNoModel
	}
	model, err := m.onRaster(p)
	if err != nil {
		return nil, err
	}
	finding, err := p.judge.Compare(model)
	if err != nil {
		return nil, err
	}
	j := &Judgement{plot: p, finding: finding, Cell: p.toPixel.Stretch(finding.Cell)}
	j.Pixels = verdict.Distance(finding.Steps, p.toPixel)
	j.Distance = verdict.Distance(finding.Steps, p.toData)
	if len(finding.Theirs) > 0 {
		theirs := path(finding.Theirs)
		j.Line = straightLine(theirs, theirs, p.toData)
	}
	return j, j.setVerdict()
}

// judgeJoined returns the judgement of f drawn through the data's own values if that is a match, and otherwise smooth.
func (p *Plot) judgeJoined(f Regression, smooth *Judgement) (*Judgement, error) {
	joined, err := f.joined(mat.Col(nil, p.place.Columns[0], p.data.X))
	if err != nil {
		return nil, err
	}
	j, err := p.compare(joined)
	if err != nil || j.Verdict == Match {
		return j, err
	}
	return smooth, nil
}

// mergeTraced takes the measurement of the traced lines, which is the finer, where the two agree. It also has the last
// word if it finds a match, or if the lines' colour was given. But it knows nothing of staircases and contour plots.
func (j *Judgement) mergeTraced(g Decision) error {
	m, err := j.plot.traced.Measure(g)
	if err != nil {
		return err
	}
	staircase := j.Verdict == Match && j.Cell != (r2.Vec{})
	contours := j.finding.Reason == verdict.AmongBands
	switch {
	case m.Match:
		j.Verdict, j.Reason = Match, ""
	case j.Verdict == Mismatch:
	case j.plot.colorGiven && !staircase && !contours:
		j.Verdict, j.Reason = Mismatch, DrawnElsewhere
	default:
		return nil
	}
	j.Note = m.Reason
	j.Pixels = m.Pixels
	j.Distance = m.Distance
	j.Line = m.Line
	toRaster := j.plot.toPixel.Inverse()
	j.finding.Strays = nil
	for _, q := range m.strays {
		j.finding.Strays = append(j.finding.Strays, toRaster.Apply(m.picture.plot.toPixel.Apply(q)))
	}
	return nil
}

func (j *Judgement) setVerdict() error {
	where := j.plot.toPixel.Apply(j.finding.Where)
	at := fmt.Sprintf("pixel (%.0f, %.0f)", where.X, where.Y)
	apart := fmt.Sprintf("up to %.1f pixels from the computed one, where %.3g are allowed", j.Pixels, j.plot.tolerance)
	set := func(v Verdict, r Reason, note string) {
		j.Verdict = v
		j.Reason = r
		j.Note = note
	}
	switch j.finding.Reason {
	case verdict.Agrees:
		set(Match, "", "")
	case verdict.DrawnElsewhere:
		set(Mismatch, DrawnElsewhere, "the published boundary is "+apart)
	case verdict.OutOfFrame:
		set(Mismatch, OutOfFrame, "the computed boundary does not enter the frame")
	case verdict.MissingBranch:
		set(Mismatch, MissingBranch, "the published boundary has a branch at "+at+" that the computed one lacks")
	case verdict.ExtraBranch:
		set(Mismatch, ExtraBranch, "the picture has nothing where a branch of the computed boundary passes "+at)
	case verdict.OtherLevel:
		set(Mismatch, OtherLevel,
			"the computed boundary follows a margin or a contour, and the published one passes "+at)
	case verdict.WrongRegion:
		set(Mismatch, WrongRegion, "the area at "+at+" has the colour of another class than the computed one")
	case verdict.NoBoundary:
		set(Undecided, NoBoundary, "no line or edge that could be a boundary was found in the plot")
	case verdict.Covered:
		set(Undecided, Covered, "too little of the computed boundary is clear of markers and legends")
	case verdict.Borderline:
		set(Undecided, Borderline, "the published boundary is close, but "+apart)
	case verdict.Ambiguous:
		set(Undecided, Ambiguous,
			"the computed boundary follows a drawn curve, but does not account for what is at "+at)
	case verdict.AmongBands:
		set(Undecided, Ambiguous,
			"the plot shows contours of the computed function, but none of them stands out as the boundary")
	default:
		return fmt.Errorf("unknown reason %d", j.finding.Reason)
	}
	return nil
}
