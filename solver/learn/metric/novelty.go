package metric

// Outliers counts the rows that a one-class model puts outside its region.
func (p Predictions) Outliers() (count int) {
	for _, inside := range p.Predicted {
		count += 1 - inside
	}
	return count
}

// OutlierRate is the share of the rows that a one-class model puts outside its region.
func OutlierRate() Metric {
	return Metric{
		Name: "outlier_rate", Title: "outlier rate", Task: Novelty, LowerIsBetter: true, Share: true,
		Formula: func(p Predictions) float64 { return ratio(p.Outliers(), p.Len()) },
	}
}
