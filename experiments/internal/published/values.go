package published

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/experiments/internal/score"
)

// validateClaim checks that key is one of result.json, and that the claim has the form of its value.
func validateClaim(key string, claim Value) error {
	v, _, err := find(&result.Result{}, key)
	if err != nil || claimsHardMargin(key, claim.Printed) {
		return err
	}
	if claim.Relation != Equal && v.Kind() == reflect.String {
		return errors.New("this result is a word, which cannot be more or less than another")
	}
	return validateForm(v.Type(), claim.Printed)
}

// claimsHardMargin reports whether the claim is C = ∞, which result.json writes as null.
func claimsHardMargin(key string, printed Printed) bool {
	return key == "C" && strings.EqualFold(strings.TrimPrefix(printed.Text, "."), "inf")
}

// isHardMargin reports whether no machine has a finite C.
// The result's own C is null also when those of its pairs differ.
func isHardMargin(res *result.Result) bool {
	return res.C == nil && !slices.ContainsFunc(res.Pairs, func(p result.Pair) bool { return p.C != nil })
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
			return fmt.Errorf("expected a number such as 0.270, 1.5e-3, 96.875%% or 1/8, found %s",
				fault.Quote(printed.Text))
		}
	}
	return nil
}

func checkValue(key string, section Spec, res *result.Result) result.ValueClaim {
	claim := section.Values[key]
	out := result.ValueClaim{
		Key: key, Printed: strings.TrimSpace(string(claim.Relation) + " " + claim.Printed.String()),
	}
	out.Got = valueOf(res, key)
	var c comparison
	switch {
	case claimsHardMargin(key, claim.Printed):
		c.match = isHardMargin(res)
	case out.Got != nil:
		c = section.matcher(key, res).compare(claim.Printed, out.Got)
	case res.Solved():
		c.note = "this experiment has no such result"
	default:
		c.note = noModel
	}
	if _, isWord := out.Got.(string); out.Got != nil && !isWord {
		out.Tolerance = &c.allowed
	}
	out.Finding = finding(c.match, c.note, claim.KnownMismatch)
	return out
}

// valueOf returns the value of a checked key as decoded JSON would hold it, or nil if the result has none.
func valueOf(res *result.Result, key string) any {
	v, present, _ := find(res, key)
	if !res.Solved() {
		_, present, _ = lookUp(reflect.ValueOf(res.Header), key)
	}
	if !present {
		return nil
	}
	return plain(v)
}

func (s Spec) matcher(key string, res *result.Result) matcher {
	named, _ := score.Parse(key)
	whole := key
	if list, entry, ok := strings.Cut(key, "."); ok && strings.Trim(entry, ".0123456789") == "" {
		whole = list
	}
	value := valueOf(res, whole)
	_, isList := value.([]any)
	return matcher{
		relation: s.Values[key].Relation, tolerance: cmp.Or(s.Values[key].Tolerance, s.Tolerance),
		share:     named.Metric.Share || strings.Contains(key, "accuracies") || strings.Contains(key, "_by_class"),
		count:     isCount(key),
		fromFolds: strings.HasPrefix(key, "cv_") || strings.HasPrefix(key, "nested_"),
		list:      isList, largest: largestEntry(value),
	}
}

// isCount reports whether a key holds only integers.
func isCount(key string) bool {
	v, _, err := find(&result.Result{}, key)
	if err != nil {
		return false
	}
	t := v.Type()
	for t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return t.Kind() == reflect.Int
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
