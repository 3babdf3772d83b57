package published

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/result"
)

// validateClaim checks that key is one of result.json, and that printed has the form of its value.
func validateClaim(key string, printed Printed) error {
	v, _, err := lookUp(reflect.ValueOf(result.Result{}), key)
	if err != nil || claimsHardMargin(key, printed) {
		return err
	}
	return validateForm(v.Type(), printed)
}

// claimsHardMargin reports whether the claim is C = ∞, which result.json writes as null.
func claimsHardMargin(key string, printed Printed) bool {
	return key == "C" && strings.EqualFold(strings.TrimPrefix(printed.Text, "."), "inf")
}

func validateForm(t reflect.Type, printed Printed) error {
	switch kind := t.Kind(); {
	case kind == reflect.Struct || kind == reflect.Map:
		return errors.New("this result has several parts: name one after a dot, as in kernel.gamma or pairs.1.b")
	case kind == reflect.Slice || kind == reflect.Array:
		if printed.List == nil {
			return errors.New("this result is a list: write it in [ ], or name one entry after a dot, as in w.1")
		}
		for _, item := range printed.List {
			if err := validateForm(t.Elem(), item); err != nil {
				return err
			}
		}
	case printed.List != nil:
		return errors.New("this result is a single value, not a list")
	case kind == reflect.Int || kind == reflect.Float64:
		if _, ok := parseNumber(printed.Text); !ok {
			return fmt.Errorf("expected a number such as 0.270, 1.5e-3, 96.875%% or 1/8, found %s", fault.Quote(printed.Text))
		}
	}
	return nil
}

func checkValue(key string, section Spec, res *result.Result) result.ValueClaim {
	claim := section.Values[key]
	out := result.ValueClaim{Key: key, Printed: claim.Printed.String()}
	v, present, _ := lookUp(reflect.ValueOf(res), key) // Load has checked the key
	if !res.Solved() {
		_, present, _ = lookUp(reflect.ValueOf(res.Header), key)
	}
	m := matcher{
		tolerance: cmp.Or(claim.Tolerance, section.Tolerance),
		rate:      strings.Contains(key, "accurac") || strings.HasSuffix(key, "_rate"),
		folds:     strings.HasPrefix(key, "cv_"),
	}
	if present {
		out.Got = plain(v)
	}
	var match bool
	switch {
	case claimsHardMargin(key, claim.Printed):
		match = !present
	case present:
		match = m.matches(claim.Printed, out.Got)
	case res.Solved():
		m.note = "this experiment has no such result"
	default:
		m.note = noModel
	}
	out.Tolerance = m.allowed
	out.Finding = finding(match, m.note, claim.KnownMismatch)
	return out
}

// plain returns v as decoded JSON would hold it.
func plain(v reflect.Value) any {
	switch {
	case v.Kind() == reflect.Interface && !v.IsNil():
		return plain(v.Elem())
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = plain(v.Index(i))
		}
		return list
	case v.CanInt():
		return float64(v.Int())
	case v.CanFloat():
		return v.Float()
	default:
		return fmt.Sprint(v)
	}
}

// matcher compares one claim, and keeps what is worth saying about it.
type matcher struct {
	tolerance *float64
	rate      bool // the value is a share, from 0 to 1
	folds     bool // it depends on how the rows were split
	note      string
	allowed   *float64 // the slack of the number that differs or, if none does, the largest
}

func (m *matcher) matches(printed Printed, got any) bool {
	switch got := got.(type) {
	case []any:
		if len(got) != len(printed.List) {
			m.note = fmt.Sprintf("%d values are printed, and the result has %d", len(printed.List), len(got))
			return false
		}
		for i, item := range printed.List {
			if !m.matches(item, got[i]) {
				m.note = strings.TrimSuffix(fmt.Sprintf("entry %d differs: %s", i+1, m.note), ": ")
				return false
			}
		}
		return true
	case float64:
		n, ok := parseNumber(printed.Text)
		return ok && m.matchesNumber(n, got)
	default:
		return got == printed.Text
	}
}

func (m *matcher) matchesNumber(n number, got float64) bool {
	if m.tolerance != nil {
		n.slack, n.whole = *m.tolerance, false
	} else if n.whole && m.rate {
		n.slack = 0 // nobody rounds an error rate of 0.4 to 0
	}
	if m.allowed == nil || n.slack > *m.allowed || !n.admits(got) {
		m.allowed = &n.slack
	}
	if n.admits(got) {
		if n.whole && !(number{value: n.value}).admits(got) {
			m.note = "it matches only to the nearest whole number; print more digits, or set a tolerance, to ask for more"
		}
		return true
	}
	m.note = ""
	switch {
	case m.rate && n.value > 1:
		m.note = "the result is a fraction; add % to a percentage"
	case n.admits(-got):
		m.note = "only the sign differs; the classes may be the other way round, which data.labels sets"
	case m.tolerance != nil:
	case m.folds:
		m.note = "the authors' folds were probably not these; a tolerance can allow for that"
	case m.isNear(n, got):
		m.note = "so small a difference may come from the authors' solver stopping early; a tolerance can allow for that"
	}
	return false
}

// isNear reports whether got is as close as LIBSVM's default tolerance commonly leaves it.
func (m *matcher) isNear(n number, got float64) bool {
	reach := 0.01 * math.Abs(n.value)
	if m.rate {
		reach = 0.001 // a row in a thousand
	}
	return math.Abs(got-n.value) <= n.slack+reach
}
