package worked

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/sheet"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
)

// place is where a row's α lies, which says which optimality condition it must meet.
type place string

const (
	zero    place = "zero"
	free    place = "free"
	bounded place = "bounded"
)

func (a *answer) places() []place {
	places := make([]place, len(a.Rows))
	for i, coef := range a.coef {
		switch {
		case coef.value == 0:
			places[i] = zero
		case a.Solution.Alpha[i] >= a.Upper(i), math.Abs(coef.value) >= a.Upper(i):
			places[i] = bounded
		default:
			places[i] = free
		}
	}
	return places
}

// condition returns the case of α and what it requires of the row.
func (a *answer) condition(p place) (ifAlpha, then formula) {
	alpha, upper, value, edge, safe, unsafe := "α", costOf(a.Machine), "y·g(x)", "1", "≥", "≤"
	switch {
	case a.Regresses():
		alpha = "|α − α*|"
		value = "|y − g(x)|"
		edge = "ε"
		safe = "≤"
		unsafe = "≥"
	case !a.Classifies():
		upper = "1"
		value = "g(x)"
		edge = "0"
	}
	switch {
	case p == zero:
		return formulaf("%s = 0", alpha), formulaf("%s %s %s", value, safe, edge)
	case p == bounded:
		return formulaf("%s = %s", alpha, upper), formulaf("%s %s %s", value, unsafe, edge)
	case a.Ridge(0) > 0:
		return formulaf("%s > 0", alpha), formulaf("ξ = %s/(2%s)", alpha, upper)
	case math.IsInf(a.C, 1):
		return formulaf("%s > 0", alpha), formulaf("%s = %s", value, edge)
	}
	return formulaf("0 < %s < %s", alpha, upper), formulaf("%s = %s", value, edge)
}

// position says in words where row i lies.
func (a *answer) position(i int) string {
	words := [3]string{"outside the region", "on the edge", "inside the region"}
	if a.Classifies() {
		words = [3]string{"inside the margin", "on the margin", "beyond the margin"}
	} else if a.Regresses() {
		words = [3]string{"outside the tube", "on the edge", "inside the tube"}
	}
	g := a.g[i].value
	// The solver's tolerance must not move a row off its margin.
	noise := 1e-12 * max(1, math.Abs(g), math.Abs(a.b.value))
	if !a.isExact && a.Solution.Status.Converged() {
		noise += a.Solution.Violation
	}
	switch clearance := a.Clearance(i, a.coef[i].value, g); {
	case math.Abs(clearance) <= noise:
		return words[1]
	case clearance > 0:
		return words[2]
	case a.Classifies() && math.Abs(g) <= noise:
		return "on the boundary"
	case a.Classifies() && a.Y[i]*g < 0:
		return "misclassified"
	}
	return words[0]
}

// column is a quantity that each row has, with its headings in a document and in CSV.
type column struct {
	title, key string
	at         func(i int) number
}

func (a *answer) columns() []column {
	y := column{"y", "y", func(i int) number { return number{value: a.Y[i]} }}
	alpha := column{"α", "alpha", a.alpha}
	g := column{"g(x)", "g", func(i int) number { return a.g[i] }}
	slack := column{"ξ", "xi", func(i int) number { return a.slack[i] }}
	switch {
	case a.Classifies():
		return []column{y, alpha, g, {"y·g(x)", "y_g", func(i int) number { return a.signed(i, a.g[i]) }}, slack}
	case a.Regresses():
		return []column{y, {"α − α*", "dual_coef", a.alpha}, g, {"y − g(x)", "residual", a.residual}, slack}
	}
	return []column{alpha, g, slack}
}

func (s Subject) sayRows(d *document, a *answer) {
	places := a.places()
	if a.Solution.Status.Converged() {
		d.say("A feasible $α$ meets the optimality (KKT) conditions if every row is in one of these cases.")
	} else {
		d.say("At the optimum every row would be in one of these cases. As the solver stopped short, some are not.")
	}
	for _, p := range []place{zero, free, bounded} {
		if p == bounded && math.IsInf(a.Upper(0), 1) {
			continue
		}
		ifAlpha, then := a.condition(p)
		rows := len(slices.DeleteFunc(slices.Clone(places), func(other place) bool { return other != p }))
		d.say("Case %s: $%s$ and $%s$, for %s of the rows.", p, ifAlpha, then, rows)
	}
	shown := rowsToShow(places)
	if len(shown) < len(places) {
		d.say("Here are %s of the %s rows, some of each case. The CSV format has them all.", len(shown), len(places))
	}
	var columns []column
	if a.Features() <= mostFeatures && a.Kernel.Type != kernel.Precomputed {
		for j := range a.Features() {
			feature := func(i int) number { return number{value: a.X.At(i, j)} }
			columns = append(columns, column{title: featureName(j), at: feature})
		}
	}
	columns = append(columns, a.columns()...)
	t := sheet.Table{Head: []string{"row"}}
	for _, c := range columns {
		t.Head = append(t.Head, c.title)
	}
	t.Head = append(t.Head, "case", "position")
	for _, i := range shown {
		cells := []sheet.Cell{numeric(strconv.Itoa(a.Rows[i] + 1))}
		for _, c := range columns {
			cells = append(cells, numeric(string(c.at(i).formula())))
		}
		t.Rows = append(t.Rows, append(cells, sheet.Cell{Text: string(places[i])}, sheet.Cell{Text: a.position(i)}))
	}
	d.add(d.table(t))
	if s.hasOwnLines() {
		d.say("Training rows are counted from 1. The CSV format also gives each one's line in the file.")
	}
}

func numeric(text string) sheet.Cell { return sheet.Cell{Text: text, Numeric: true} }

// rowsToShow takes the first rows of each case in turn, until the table is full. They are in ascending order.
func rowsToShow(places []place) []int {
	waiting := map[place][]int{}
	for i, p := range places {
		waiting[p] = append(waiting[p], i)
	}
	if len(places) > mostRows {
		waiting[zero] = waiting[zero][:min(len(waiting[zero]), mostZeroRows)]
	}
	var shown []int
	wanted := min(len(waiting[zero])+len(waiting[free])+len(waiting[bounded]), mostRows)
	for len(shown) < wanted {
		for _, p := range []place{free, bounded, free, bounded, zero} { // support vectors say more
			if len(waiting[p]) > 0 && len(shown) < wanted {
				shown = append(shown, waiting[p][0])
				waiting[p] = waiting[p][1:]
			}
		}
	}
	slices.Sort(shown)
	return shown
}

// hasOwnLines reports whether the rows are on lines of their own, and those are not simply 1, 2, 3, ….
func (s Subject) hasOwnLines() bool {
	n := len(s.Lines)
	return n > 0 && len(slices.Compact(slices.Clone(s.Lines))) == n && slices.Max(s.Lines) != n
}

func (s Subject) csv(ctx context.Context) (string, error) {
	var out strings.Builder
	for p := range s.Fit.Machines {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		text, err := s.csvTable(s.answer(p)).Write(sheet.CSV)
		if err != nil {
			return "", err
		}
		if p > 0 {
			_, text, _ = strings.Cut(text, "\n") // the heading
		}
		out.WriteString(text)
	}
	return out.String(), nil
}

// csvTable has decimals only, as a spreadsheet reads 1/2 as a date.
func (s Subject) csvTable(a *answer) sheet.Table {
	t := sheet.Table{Rows: make([][]sheet.Cell, len(a.Rows))}
	addColumn := func(key string, cell func(i int) string) {
		t.Head = append(t.Head, key)
		for i := range t.Rows {
			t.Rows[i] = append(t.Rows[i], sheet.Cell{Text: cell(i)})
		}
	}
	solved := a.Solution.Status != solver.NotSeparable
	addColumn("row", func(i int) string { return strconv.Itoa(a.Rows[i] + 1) })
	for _, c := range a.columns() {
		addColumn(c.key, func(i int) string {
			if !solved && c.key != "y" {
				return ""
			}
			return sheet.Number(c.at(i).value)
		})
	}
	places := a.places()
	addColumn("case", func(i int) string { return string(places[i]) })
	addColumn("position", func(i int) string {
		switch {
		case solved:
			return a.position(i)
		case slices.Contains(a.Solution.Overlap, i):
			return "where the classes overlap"
		}
		return ""
	})
	if s.hasOwnLines() {
		addColumn("line", func(i int) string { return strconv.Itoa(s.Lines[a.Rows[i]]) })
	}
	if a.Name != "" {
		addColumn("machine", func(int) string { return a.Name })
	}
	return t
}
