// Package digest puts a result into words, for the report and for the terminal.
//
// It reads result.json and goes by the names of its keys, so a new score needs no change here.
package digest

import (
	"bytes"
	"encoding/json"
)

// Digest is a result, key by key.
type Digest struct {
	keys      []string // in the order of the file
	values    map[string]any
	published published
}

// Read takes the content of result.json. Its long lists are not used, and are best left out.
func Read(result []byte) (*Digest, error) {
	var typed struct{ Published published }
	d := &Digest{values: map[string]any{}}
	if err := json.Unmarshal(result, &typed); err != nil {
		return nil, err
	}
	d.published = typed.Published
	decoder := json.NewDecoder(bytes.NewReader(result))
	if _, err := decoder.Token(); err != nil { // the opening brace
		return nil, err
	}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		var value any
		if err := decoder.Decode(&value); err != nil {
			return nil, err
		}
		key, _ := token.(string)
		d.keys = append(d.keys, key)
		d.values[key] = value
	}
	return d, nil
}

// Value returns a key's value as encoding/json decodes it, or nil.
func (d *Digest) Value(key string) any { return d.values[key] }
