package experiments

import "github.com/svmlab/svmlab/experiments/internal/result"

// Result is the content of result.json, whose keys docs/results.md explains. It is a struct with the fields below.
// A pointer or a slice is nil where it does not apply. Numbers stands for a type that is a []float64.
//
// What was solved, in the embedded struct Header:
//
//	Format, Rows, Features      int
//	Status                      solver.Status
//	Classes                     []string
//	Model                       solver.Formulation
//	Kernel                      struct{ Type string; Gamma float64; Coef0 *float64; Degree int }
//	C, Nu, Epsilon, TargetUnit  *float64
//	Loss                        solver.Loss
//	Bias                        solver.Bias
//	Multiclass                  string
//	Overlap                     []int
//
// The optimum, in the embedded struct Solution:
//
//	Objective, TotalSlack, DualityGap, KKTViolation  float64
//	W, Alpha, DualCoef, Sigmoid                      Numbers
//	B, Margin, NormW, Slope, Intercept               *float64
//	SupportVectors, AtBound, TrainErrors             int
//	SparseW                                          *struct{ Length int; Index []int; Value Numbers; Listed bool }
//
// SparseW has the method Dense() Numbers. The scores are in the embedded struct Scores:
//
//	SupportVectorsPerClass                                           []int
//	TrainErrorRate, TrainAccuracy                                    float64
//	TestErrorRate, TestAccuracy, CVErrorRate, CVAccuracy             *float64
//	TestRows                                                         int
//	TestErrors, CVErrors, TrainOutliers, TestOutliers                *int
//	TrainConfusion, TestConfusion, CVConfusion                       [][]int
//	TrainPrecisionByClass, TestPrecisionByClass, CVPrecisionByClass  Numbers
//	TrainRecallByClass, TestRecallByClass, CVRecallByClass           Numbers
//	CVFoldAccuracies, CVFoldMSE, CVFoldR2                            Numbers
//	NestedFoldAccuracies, NestedFoldMSE, NestedFoldR2                Numbers
//
// Its own fields:
//
//	Metrics  map[string]float64, every score by its key, such as "test_f1"
//	Pairs    []struct{ Classes [2]string; Status solver.Status; C *float64; Solution }
//	Like     *struct{ Tool string; Settings map[string]any }
//	Sweep    *struct{ Settings int; RankedBy string; Best map[string]any }
//
// And in the embedded struct Notes:
//
//	Warnings   []string
//	Published  *struct{ Verdict; Source string; Values []ValueClaim; Image *PictureClaim }
//
// A Verdict is a string type: "match", "mismatch" or "undecided". Published has the methods Failed() bool and
// Undecided() bool, which may be called on nil. Each claim embeds a Finding, which has the fields Verdict,
// KnownMismatch string and Note string, and the method Unexpected() bool. A ValueClaim also has:
//
//	Key, Printed  string
//	Got           any
//	Tolerance     *float64
//	Spread        *struct{ Seeds int; Min, Max, Mean, SD, Percentile float64 }
//
// A PictureClaim also has:
//
//	File, Reason, Diagnosis       string
//	DistancePixels, DistanceData  *float64
//	TolerancePixels               float64
//	Panel                         int
//	Frame                         [4]float64
//	Calibration                   [3][4]float64
//	Features                      *[]string
//	CellPixels                    [2]float64
//	Slope, Intercept, VerticalAt  *float64
//
// The methods of a *Result are:
//
//	Solved() bool               whether there is a model; if not, Solution and Scores mean nothing
//	JSON() ([]byte, error)      the text of result.json
//	WriteJSON(io.Writer) error  the same, to a writer
//	MarshalJSON, UnmarshalJSON  for encoding/json
type Result = result.Result
