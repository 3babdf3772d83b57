package result

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"github.com/svmlab/svmlab/experiments/internal/score"
)

// JSON returns the content of result.json. A NaN or an infinity is an error.
func (r *Result) JSON() ([]byte, error) {
	var out bytes.Buffer
	if err := r.WriteJSON(&out); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// MarshalJSON is JSON, for encoding/json.
func (r Result) MarshalJSON() ([]byte, error) { return r.JSON() }

// UnmarshalJSON reads a result.json of this or an earlier release.
func (r *Result) UnmarshalJSON(text []byte) error {
	type plain Result
	if err := json.Unmarshal(text, (*plain)(r)); err != nil {
		return err
	}
	var members map[string]json.RawMessage
	if err := json.Unmarshal(text, &members); err != nil {
		return err
	}
	r.Metrics = map[string]float64{}
	for _, key := range score.All() {
		var value *float64
		if json.Unmarshal(members[key.String()], &value) == nil && value != nil {
			r.Metrics[key.String()] = *value
		}
	}
	return nil
}

// WriteJSON writes result.json. It holds the text of only one pair at a time.
func (r *Result) WriteJSON(w io.Writer) error {
	out := &indenter{w: w, margin: []byte{'\n'}}
	out.members("{", r.Header)
	if r.Solved() {
		r.writeSolved(out)
	}
	out.members(",", struct {
		Like  *Like  `json:"like,omitempty"`
		Sweep *Sweep `json:"sweep,omitempty"`
		Notes
	}{r.Like, r.Sweep, r.Notes})
	out.write([]byte("}\n"))
	return out.err
}

func (r *Result) writeSolved(out *indenter) {
	if len(r.Classes) > 0 {
		out.members(",", r.listed())
		out.members(",", r.Scores)
	} else {
		out.members(",", struct {
			Solution
			Scores
			// These nil fields hide those of the same keys, which count classes.
			TrainErrors    *int `json:"train_errors,omitempty"`
			TrainErrorRate *int `json:"train_error_rate,omitempty"`
			TrainAccuracy  *int `json:"train_accuracy,omitempty"`
		}{Solution: r.listed(), Scores: r.Scores})
	}
	for _, key := range score.All() {
		if value, ok := r.Metrics[key.String()]; ok && !hasField(key) {
			out.members(",", map[string]float64{key.String(): value})
		}
	}
	before := `,"pairs":[{`
	for _, pair := range r.Pairs {
		pair.Solution = pair.listed()
		out.members(before, pair)
		before = "},{"
	}
	if len(r.Pairs) > 0 {
		out.write([]byte("}]"))
	}
}

// hasField reports whether Scores holds the score too.
func hasField(key score.Key) bool {
	name := key.Metric.Name
	return (name == "accuracy" || name == "error_rate") && key.Statistic == score.Pooled && key.Rows != score.Nested
}

// listed returns the solution with w spelt out, if the file is to have it so.
func (s Solution) listed() Solution {
	if s.SparseW != nil && s.SparseW.Listed {
		s.W, s.SparseW = s.SparseW.Dense(), nil
	}
	return s
}

// members writes some punctuation, and then the members of an object without its braces.
func (d *indenter) members(before string, object any) {
	compact, err := json.Marshal(object)
	if err != nil && d.err == nil {
		d.err = fmt.Errorf("the result holds a number out of range; scale the data or use a smaller C: %w", err)
	}
	if err == nil {
		d.write([]byte(before))
		d.write(compact[1 : len(compact)-1])
	}
}
