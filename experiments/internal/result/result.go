// Package result defines result.json.
package result

import "github.com/svmlab/svmlab/solver"

// Format is the version of result.json.
const Format = 1

// FileName is the name of the result in an experiment's folder.
const FileName = "result.json"

// Result is the content of result.json. It holds no times, paths or rows of data.
//
// When Status is solver.NotSeparable there is no model: Solution and Scores mean nothing
// and are left out of the file. So are the fields about classes, for a model that has none.
type Result struct {
	Header
	Solution
	Scores
	// Metrics holds every score by its key, such as "test_f1", "cv_mse" or "cv_accuracy_sd".
	// In the file they stand beside the other keys.
	Metrics map[string]float64 `json:"-"`
	Pairs   []Pair             `json:"pairs,omitempty"` // with more than two classes
	Like    *Like              `json:"like,omitempty"`
	Sweep   *Sweep             `json:"sweep,omitempty"`
	Notes
}

// Header says what was solved and how that ended.
type Header struct {
	Format   int                `json:"format"`
	Status   solver.Status      `json:"status"`
	Rows     int                `json:"rows"` // training rows
	Features int                `json:"features"`
	Classes  []string           `json:"classes,omitempty"` // of two, −1 then +1
	Model    solver.Formulation `json:"model"`
	Kernel   Kernel             `json:"kernel"`
	C        *float64           `json:"C"` // nil for the hard margin, or when pairs differ
	Nu       *float64           `json:"nu,omitempty"`
	// Epsilon is the half-width of a regression's tube: as given or, for ν-SVR, as found.
	Epsilon *float64 `json:"epsilon,omitempty"`
	// TargetUnit is set if the target was scaled. It is then the unit of Epsilon, α and the slack.
	TargetUnit *float64 `json:"target_unit,omitempty"`
	// These are empty for the hinge loss, a free bias and one against one.
	Loss       solver.Loss `json:"loss,omitempty"`
	Bias       solver.Bias `json:"bias,omitempty"`
	Multiclass string      `json:"multiclass,omitempty"`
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
	W         Numbers  `json:"w,omitempty"`        // linear kernel only, in the file's units
	SparseW   *Sparse  `json:"w_sparse,omitempty"` // in place of W, if that was asked for or W would be huge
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
	DualCoef       Numbers  `json:"dual_coef,omitempty"` // of a regression: α − α*, whose size is Alpha
	// Sigmoid is Platt's A and B, for the probability 1/(1 + exp(A·g + B)) of the class +1.
	Sigmoid Numbers `json:"sigmoid,omitempty"`
}

// Sparse is a vector that is mostly zeros.
type Sparse struct {
	Length int     `json:"length"`
	Index  []int   `json:"index"` // of each value, from 1
	Value  Numbers `json:"value"`
	// Listed makes the file spell it out as the list w.
	Listed bool `json:"-"`
}

// Dense returns the vector with its zeros.
func (s *Sparse) Dense() Numbers {
	dense := make(Numbers, s.Length)
	for k, index := range s.Index {
		dense[index-1] = s.Value[k]
	}
	return dense
}

// Scores measures the whole model. Lists follow the order of Classes, and a confusion matrix has
// a row for each true class and a column for each predicted one.
type Scores struct {
	SupportVectorsPerClass []int   `json:"support_vectors_per_class,omitempty"`
	TrainErrorRate         float64 `json:"train_error_rate"`
	TrainAccuracy          float64 `json:"train_accuracy"`
	TrainConfusion         [][]int `json:"train_confusion,omitempty"`
	TrainPrecisionByClass  Numbers `json:"train_precision_by_class,omitempty"`
	TrainRecallByClass     Numbers `json:"train_recall_by_class,omitempty"`
	TrainOutliers          *int    `json:"train_outliers,omitempty"` // of a one-class model

	TestRows             int      `json:"test_rows,omitempty"`
	TestErrors           *int     `json:"test_errors,omitempty"`
	TestErrorRate        *float64 `json:"test_error_rate,omitempty"`
	TestAccuracy         *float64 `json:"test_accuracy,omitempty"`
	TestConfusion        [][]int  `json:"test_confusion,omitempty"`
	TestPrecisionByClass Numbers  `json:"test_precision_by_class,omitempty"`
	TestRecallByClass    Numbers  `json:"test_recall_by_class,omitempty"`
	TestOutliers         *int     `json:"test_outliers,omitempty"`

	CVErrors           *int     `json:"cv_errors,omitempty"`
	CVErrorRate        *float64 `json:"cv_error_rate,omitempty"`
	CVAccuracy         *float64 `json:"cv_accuracy,omitempty"` // over all held-out rows, as LIBSVM counts it
	CVFoldAccuracies   Numbers  `json:"cv_fold_accuracies,omitempty"`
	CVConfusion        [][]int  `json:"cv_confusion,omitempty"`
	CVPrecisionByClass Numbers  `json:"cv_precision_by_class,omitempty"`
	CVRecallByClass    Numbers  `json:"cv_recall_by_class,omitempty"`
	CVFoldMSE          Numbers  `json:"cv_fold_mse,omitempty"`
	CVFoldR2           Numbers  `json:"cv_fold_r2,omitempty"`

	// The outer folds of a nested cross-validation, each with a sweep of its own.
	NestedFoldAccuracies Numbers `json:"nested_fold_accuracies,omitempty"`
	NestedFoldMSE        Numbers `json:"nested_fold_mse,omitempty"`
	NestedFoldR2         Numbers `json:"nested_fold_r2,omitempty"`
}

// Like is the tool whose defaults were taken, and each setting that it supplied.
type Like struct {
	Tool     string         `json:"tool"`
	Settings map[string]any `json:"settings"` // value by config key
}

// Pair is one class against another, or against "the rest". Its Alpha has an entry for each training row of the two.
type Pair struct {
	Classes [2]string     `json:"classes"` // −1 then +1
	Status  solver.Status `json:"status"`
	C       *float64      `json:"C"`
	Solution
}

// Sweep says which setting of a sweep the rest of the result describes. If the settings are repeats or
// separate problems, none is the best: RankedBy and Best are empty, and the result describes the first.
type Sweep struct {
	Settings int            `json:"settings"`
	RankedBy string         `json:"ranked_by,omitempty"`
	Best     map[string]any `json:"best,omitempty"` // value by config key
}

// Notes is what a reader should know beside the numbers.
type Notes struct {
	Warnings  []string   `json:"warnings"`
	Published *Published `json:"published,omitempty"`
}

// Solved reports whether there is a model, and so whether Solution and Scores mean anything.
func (r *Result) Solved() bool { return r.Status != solver.NotSeparable }
