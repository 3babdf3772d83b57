package metric

import "math"

// Confusion counts the rows of a classification by true class and then by predicted class.
func (p Predictions) Confusion() [][]int {
	counts := make([][]int, p.Classes)
	for class := range counts {
		counts[class] = make([]int, p.Classes)
	}
	for row, class := range p.Class {
		counts[class][p.Predicted[row]]++
	}
	return counts
}

// Errors counts the rows of a classification that are given the wrong class.
func (p Predictions) Errors() (count int) {
	for row, class := range p.Class {
		if p.Predicted[row] != class {
			count++
		}
	}
	return count
}

// ClassCount counts the rows that concern one class.
type ClassCount struct {
	True      int // that belong to it
	Predicted int // that are said to
	Right     int // both
}

// ByClass returns the counts of each class of a classification.
func (p Predictions) ByClass() []ClassCount {
	counts := make([]ClassCount, p.Classes)
	for row, class := range p.Class {
		counts[class].True++
		counts[p.Predicted[row]].Predicted++
		if p.Predicted[row] == class {
			counts[class].Right++
		}
	}
	return counts
}

// Precision is the share of the rows given the class that belong to it, and 0 if none are given it.
func (c ClassCount) Precision() float64 { return ratio(c.Right, c.Predicted) }

// Recall is the share of the rows of the class that are given it, and 0 if it has none.
func (c ClassCount) Recall() float64 { return ratio(c.Right, c.True) }

// F1 is the harmonic mean of precision and recall.
func (c ClassCount) F1() float64 { return ratio(2*c.Right, c.True+c.Predicted) }

func ratio(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// Accuracy is the share of the rows that are given their own class.
func Accuracy() Metric {
	return share("accuracy", "accuracy", func(p Predictions) float64 { return ratio(p.Len()-p.Errors(), p.Len()) })
}

// ErrorRate is the share of the rows that are given another class.
func ErrorRate() Metric {
	m := share("error_rate", "error rate", func(p Predictions) float64 { return ratio(p.Errors(), p.Len()) })
	m.LowerIsBetter = true
	return m
}

// Precision is that of class 1 of two, or the mean over more classes.
func Precision() Metric {
	return share("precision", "precision", positiveOrMacro(ClassCount.Precision))
}

// Recall is that of class 1 of two, or the mean over more classes.
func Recall() Metric { return share("recall", "recall", positiveOrMacro(ClassCount.Recall)) }

// F1 is that of class 1 of two, or the mean over more classes.
func F1() Metric { return share("f1", "F1", positiveOrMacro(ClassCount.F1)) }

// BalancedAccuracy is the mean recall of the classes that have rows.
func BalancedAccuracy() Metric {
	return share("balanced_accuracy", "balanced accuracy", func(p Predictions) float64 {
		return meanOver(p.ByClass(), ClassCount.Recall, func(c ClassCount) bool { return c.True > 0 })
	})
}

// MCC is Matthews' correlation coefficient, in Gorodkin's form for any number of classes.
// It is 0 if the truth or the predictions are all one class.
func MCC() Metric {
	return Metric{Name: "mcc", Title: "MCC", Task: Classification, Formula: func(p Predictions) float64 {
		n := float64(p.Len())
		covariance, trueSpread, predictedSpread := 0.0, n*n, n*n
		for _, c := range p.ByClass() {
			covariance += n*float64(c.Right) - float64(c.True)*float64(c.Predicted)
			trueSpread -= float64(c.True) * float64(c.True)
			predictedSpread -= float64(c.Predicted) * float64(c.Predicted)
		}
		if trueSpread == 0 || predictedSpread == 0 {
			return 0
		}
		return covariance / math.Sqrt(trueSpread*predictedSpread)
	}}
}

func share(name, title string, formula func(Predictions) float64) Metric {
	return Metric{Name: name, Title: title, Task: Classification, Share: true, Formula: formula}
}

func positiveOrMacro(score func(ClassCount) float64) func(Predictions) float64 {
	return func(p Predictions) float64 {
		counts := p.ByClass()
		if len(counts) == 2 {
			return score(counts[1])
		}
		return meanOver(counts, score, func(c ClassCount) bool { return c.True+c.Predicted > 0 })
	}
}

func meanOver(counts []ClassCount, score func(ClassCount) float64, counted func(ClassCount) bool) float64 {
	var sum, classes float64
	for _, c := range counts {
		if counted(c) {
			sum += score(c)
			classes++
		}
	}
	return sum / classes
}
