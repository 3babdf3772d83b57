package published

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/result"
	"github.com/svmlab/svmlab/experiments/internal/score"
	"github.com/svmlab/svmlab/internal/suggest"
)

// Lookup returns the value of a dotted key of result.json as decoded JSON would hold it, or nil if res has none.
// A key that no result has is an error.
func Lookup(res *result.Result, key string) (any, error) {
	if _, _, err := find(res, key); err != nil {
		return nil, err
	}
	return valueOf(res, key), nil
}

// find returns the value of a dotted key of result.json, as lookUp does.
func find(res *result.Result, key string) (value reflect.Value, present bool, err error) {
	if named, isScore := score.Parse(key); isScore && named.Rows != score.Picture {
		number, present := res.Metrics[key]
		return reflect.ValueOf(number), present, nil
	}
	if res.SparseW != nil && quantity(key) == "w" {
		listed := *res
		listed.W = res.SparseW.Dense()
		res = &listed
	}
	value, present, err = lookUp(reflect.ValueOf(res), key)
	// A model without classes makes no errors, and its result leaves the key out.
	return value, present && (key != "train_errors" || len(res.Classes) > 0), err
}

// lookUp follows a dotted key of result.json into v; list entries count from 1. Where v has no such
// value it goes on through zero values, so that the key is checked and the value's type is known.
func lookUp(v reflect.Value, key string) (value reflect.Value, present bool, err error) {
	present = true
	for parts := strings.Split(key, "."); ; parts = parts[1:] {
		if v.Kind() == reflect.Pointer {
			present = present && !v.IsNil()
			v = orZero(v.Elem(), v.Type().Elem())
		}
		if len(parts) == 0 {
			return v, present && (v.Kind() != reflect.Slice || !v.IsNil()), nil
		}
		switch part := parts[0]; v.Kind() {
		case reflect.Struct:
			fields := fieldsOf(v.Type())
			if fields[part] == nil {
				return v, false, fmt.Errorf("unknown result key %s; %s",
					fault.Quote(part), suggest.Advice(part, keysOf(v.Type())))
			}
			v = v.FieldByIndex(fields[part])
		case reflect.Slice, reflect.Array:
			n, err := strconv.Atoi(part)
			if err != nil || n < 1 {
				return v, false, fmt.Errorf("the entries of a list are numbered from 1, and %s is not such a number",
					fault.Quote(part))
			}
			present = present && n <= v.Len()
			if present {
				v = v.Index(n - 1)
			} else {
				v = reflect.Zero(v.Type().Elem())
			}
		case reflect.Map: // its keys may hold dots
			entry := v.MapIndex(reflect.ValueOf(strings.Join(parts, ".")))
			return orZero(entry, v.Type().Elem()), present && entry.IsValid(), nil
		default:
			return v, false, fmt.Errorf("this result is a single value, with no part %s", fault.Quote(part))
		}
	}
}

func orZero(v reflect.Value, t reflect.Type) reflect.Value {
	if v.IsValid() {
		return v
	}
	return reflect.Zero(t)
}

// keysOf returns the keys that can be claimed in a part of the result.
func keysOf(t reflect.Type) []string {
	keys := slices.Sorted(maps.Keys(fieldsOf(t)))
	if t == reflect.TypeFor[result.Result]() {
		for _, key := range score.All() {
			keys = append(keys, key.String())
		}
	}
	return keys
}

// fieldsOf returns the index of each field that can be claimed, by its JSON key.
func fieldsOf(t reflect.Type) map[string][]int {
	fields := map[string][]int{}
	for _, f := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(f.Tag.Get("json"), ","); key != "" && key != "-" && key != "published" {
			fields[key] = f.Index
		}
	}
	return fields
}
