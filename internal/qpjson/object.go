package qpjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// positionError is an error at a byte offset in the text.
type positionError struct {
	error
	offset int64
}

// locate puts the line number before an error of eachMember.
func locate(text []byte, err *positionError) error {
	line := 1 + bytes.Count(text[:err.offset], []byte("\n"))
	return fmt.Errorf("line %d: %w", line, err.error)
}

// eachMember calls visit for the members of a JSON object, in order. Unlike
// decoding into a struct, this tells A from a and shows repeated keys.
func eachMember(text []byte, visit func(key string, value json.RawMessage) error) *positionError {
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, &struct{}{})); ok {
		return &positionError{fmt.Errorf("not valid JSON: %w", syntax), syntax.Offset}
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	if token, _ := decoder.Token(); token != json.Delim('{') {
		return &positionError{errors.New(`expected a JSON object, {"key": value, …}`), 0}
	}
	for decoder.More() {
		key, keyErr := decoder.Token()
		offset := decoder.InputOffset()
		var value json.RawMessage
		err := errors.Join(keyErr, decoder.Decode(&value))
		if err == nil {
			err = visit(fmt.Sprint(key), value)
		}
		if err != nil {
			return &positionError{err, offset}
		}
	}
	return nil
}
