// Package result defines result.json and computes it from a fitted model.
package result

import "github.com/svmlab/svmlab/solver"

// Format is the version of result.json.
const Format = 1

// FileName is the name of the result in an experiment's folder.
const FileName = "result.json"

// Result is the content of result.json. It holds no times, paths or rows of data.
//
// When Status is solver.NotSeparable there is no model: Solution and Scores mean nothing
// and are left out of the file.
type Result struct {
	Header
	Solution
	Scores
	Pairs []Pair `json:"pairs,omitempty"` // with more than two classes
	Sweep *Sweep `json:"sweep,omitempty"`
	Notes
}

// Header says what was solved and how that ended.
type Header struct {
	Format   int           `json:"format"`
	Status   solver.Status `json:"status"`
	Rows     int           `json:"rows"` // training rows
	Features int           `json:"features"`
	Classes  []string      `json:"classes"` // of two, −1 then +1
	Kernel   Kernel        `json:"kernel"`
	C        *float64      `json:"C"` // nil for the hard margin, or when pairs differ
	// Overlap lists rows, from 1, that prove the classes not separable: their convex hulls meet.
	Overlap []int `json:"overlap_rows,omitempty"`
}

// Kernel is the kernel that was used, with its defaults filled in.
type Kernel struct {
	Type   string   `json:"type"`
	Gamma  float64  `json:"gamma,omitempty"`
	Coef0  *float64 `json:"coef0,omitempty"`
	Degree int      `json:"degree,omitempty"`
}

// Solution is the optimum of one dual problem. For a model of more than two classes it covers
// all pairs: sums, counts of distinct rows and the worst violation, with no Alpha, W, B or Margin.
type Solution struct {
	Objective float64  `json:"objective"`
	W         Numbers  `json:"w,omitempty"` // linear kernel only, in the file's units
	B         *float64 `json:"b,omitempty"`
	Margin    *float64 `json:"margin"`           // 2/NormW; nil when there is none
	NormW     *float64 `json:"w_norm,omitempty"` // of W, or in the kernel's feature space
	// Slope and Intercept give the boundary of a linear model of two features as x₂ = Slope·x₁ + Intercept.
	Slope          *float64 `json:"slope,omitempty"`
	Intercept      *float64 `json:"intercept,omitempty"`
	TotalSlack     float64  `json:"total_slack"`
	SupportVectors int      `json:"support_vectors"`
	AtBound        int      `json:"at_bound"`
	TrainErrors    int      `json:"train_errors"`
	DualityGap     float64  `json:"duality_gap"`
	KKTViolation   float64  `json:"kkt_violation"`
	Alpha          Numbers  `json:"alpha,omitempty"`
}

// Scores measures the whole model. Lists follow the order of Classes, and a confusion matrix has
// a row for each true class and a column for each predicted one.
type Scores struct {
	SupportVectorsPerClass []int   `json:"support_vectors_per_class"`
	TrainErrorRate         float64 `json:"train_error_rate"`
	TrainAccuracy          float64 `json:"train_accuracy"`
	TrainConfusion         [][]int `json:"train_confusion"`

	TestRows      int      `json:"test_rows,omitempty"`
	TestErrors    *int     `json:"test_errors,omitempty"`
	TestErrorRate *float64 `json:"test_error_rate,omitempty"`
	TestAccuracy  *float64 `json:"test_accuracy,omitempty"`
	TestConfusion [][]int  `json:"test_confusion,omitempty"`

	CVErrors         *int     `json:"cv_errors,omitempty"`
	CVErrorRate      *float64 `json:"cv_error_rate,omitempty"`
	CVAccuracy       *float64 `json:"cv_accuracy,omitempty"` // over all held-out rows, as LIBSVM counts it
	CVFoldAccuracies Numbers  `json:"cv_fold_accuracies,omitempty"`
	CVConfusion      [][]int  `json:"cv_confusion,omitempty"`
}

// Pair is one class against another. Its Alpha has an entry for each training row of the two.
type Pair struct {
	Classes [2]string     `json:"classes"` // −1 then +1
	Status  solver.Status `json:"status"`
	C       *float64      `json:"C"`
	Solution
}

// Sweep says which setting of a sweep the rest of the result describes.
type Sweep struct {
	Settings int            `json:"settings"`
	RankedBy string         `json:"ranked_by"`
	Best     map[string]any `json:"best"` // value by config key
}

// Notes is what a reader should know beside the numbers.
type Notes struct {
	Warnings  []string   `json:"warnings"`
	Published *Published `json:"published,omitempty"`
}

// Solved reports whether there is a model, and so whether Solution and Scores mean anything.
func (r *Result) Solved() bool { return r.Status != solver.NotSeparable }
