package table

import "slices"

// findRowsOfWords sets the names and the rows of a table with few numbers or none.
// A category comes again in its column, and the column's name does not.
func (d *delimited) findRowsOfWords(s sample) error {
	first := slices.IndexFunc(s.records, func(r record) bool {
		return len(r.cells) == s.width && countFilled(r.cells) >= min(s.width, 2)
	})
	const mostRows = 0.6
	if first < 0 || s.steadiness() < mostRows && len(s.records) > fewRecords || s.width == 1 && d.Like == nil {
		return d.notATable(s)
	}
	d.rows = s.records[first:]
	isHeader, err := d.startsWithNames(s)
	if err != nil {
		return err
	}
	if !isHeader {
		return d.findHeader(s.records[:first], s.width)
	}
	header := d.rows[0]
	d.rows = d.rows[1:]
	// A row of groups above the names leaves cells empty that the names fill.
	if len(d.rows) > 1 && d.Header == nil && len(d.rows[0].cells) == s.width &&
		countFilled(d.rows[0].cells) > countFilled(header.cells) {
		if recurring, repeating := recurrence(d.rows); recurring == 0 && repeating > 1 {
			header = d.rows[0]
			d.rows = d.rows[1:]
		}
	}
	return d.setNames(header)
}

func (d *delimited) notATable(s sample) error {
	last := s.records[len(s.records)-1]
	return d.errorf(last.line, "found no rows of numbers or of categories; expected a table, ARFF or LIBSVM text")
}

// startsWithNames reports whether the first of the rows is a header.
func (d *delimited) startsWithNames(s sample) (bool, error) {
	first := d.rows[0]
	if d.Header != nil {
		return *d.Header, nil
	}
	if d.Like != nil {
		var names, values int
		for _, cell := range first.cells {
			if d.Like.Values[Tidy(cell)] {
				values++
			} else if d.Like.Names[Tidy(cell)] {
				names++
			}
		}
		if names != values {
			return names > values, nil
		}
	}
	switch recurring, repeating := recurrence(d.rows); {
	case repeating == 0:
		return false, d.notATable(s)
	case 4*recurring <= repeating && !endsInLabel(first.cells, d.rows[1:]):
		return true, nil
	case 2*recurring >= repeating:
		return false, nil
	}
	return false, d.errorf(first.line, "this row may be data or may name the columns; set %s to true or false",
		headerField)
}

// recurrence counts the columns in which any value repeats, and those of them in which the first row's does.
func recurrence(rows []record) (recurring, repeating int) {
	for j, first := range rows[0].cells {
		counts, repeats := map[string]int{}, false
		for _, r := range rows {
			if j < len(r.cells) && r.cells[j] != "" {
				counts[r.cells[j]]++
				repeats = repeats || counts[r.cells[j]] > 1
			}
		}
		if repeats {
			repeating++
		}
		if counts[first] > 1 {
			recurring++
		}
	}
	return recurring, repeating
}
