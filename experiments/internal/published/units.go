package published

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/kkt"
)

// explainUnits notices a hyperplane that is printed for the scaled data, as a scikit-learn pipeline and R give it.
func (r review) explainUnits() {
	fit := r.model.Fit
	if fit.Scaler == nil || len(fit.Machines) != 1 || len(r.open()) == 0 {
		return
	}
	machine := kkt.Of(fit, r.model.Train, 0)
	scaled := map[string]any{"b": machine.Solution.Model.B}
	if margin := machine.Solution.Margin; margin > 0 {
		scaled["margin"], scaled["w_norm"] = margin, 2/margin
	}
	for _, claim := range r.open() {
		value, known := scaled[claim.Key]
		if quantity(claim.Key) == "w" {
			value, known = entryOfW(machine.W, claim.Key)
		}
		switch {
		case !known:
		case r.wouldMatch(claim, value):
			r.explain(claim, "it reproduces for the scaled data; ours is in the units of the file")
		case r.wouldMatch(claim, negated(value)):
			r.explain(claim, "it reproduces for the scaled data with the other sign; ours is in the units of the file")
		}
	}
}

// entryOfW returns the part of w that a claim of w, or of an entry such as w.2, is about.
func entryOfW(w []float64, key string) (value any, known bool) {
	if key == "w" {
		return plain(reflect.ValueOf(w)), true
	}
	entry, err := strconv.Atoi(strings.TrimPrefix(key, "w."))
	if err != nil || entry < 1 || entry > len(w) {
		return nil, false
	}
	return w[entry-1], true
}
