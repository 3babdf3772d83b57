package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
)

// maxBytes is the size of the largest config.
const maxBytes = 4 << 20

// Load reads and checks the config. Every error is an *Error.
func (f File) Load() (*Config, error) {
	raw, err := f.read()
	if err != nil {
		return nil, FileError(f.Path, err)
	}
	c, err := Parse(f.Path, raw)
	if err == nil && f.builtIn != nil {
		c.Dir = ""
	}
	return c, err
}

func (f File) read() (raw []byte, err error) {
	var file fs.File
	if f.builtIn != nil {
		file, err = f.builtIn.Open(f.Path)
	} else {
		file, err = os.Open(f.Path)
	}
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	return io.ReadAll(io.LimitReader(file, maxBytes+1))
}

// Parse checks raw as the contents of a config at path. Every error is an *Error.
func Parse(path string, raw []byte) (*Config, error) {
	if len(raw) > maxBytes {
		message := fmt.Sprintf("a config may be at most %d MiB; put long lists of points in a data file", maxBytes>>20)
		return nil, &Error{File: path, Message: message}
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(raw))
	if err != nil {
		return nil, FileError(path, err)
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	c := &Config{Name: File{Path: path}.Name(), Path: path, Dir: filepath.Dir(path), Text: text}
	c.root, err = parseTree(text)
	if err != nil {
		return nil, c.locate(err)
	}
	if err := c.decode(); err != nil {
		return nil, err
	}
	return c, nil
}

// decode fills the sections from the tree, and then from the defaults of like.
func (c *Config) decode() error {
	err := c.decodeTree(c.root)
	if err == nil && c.Like != "" {
		c.Supplied = c.supplied()
		whole := c.root
		for _, o := range c.Supplied {
			whole = replace(whole, "", o.Key, o.Value)
		}
		err = c.decodeTree(whole)
	}
	if err == nil {
		err = c.validate()
	}
	if err != nil {
		return c.locate(err)
	}
	return nil
}

func (c *Config) decodeTree(root *yaml.Node) error {
	if err := check(root, reflect.TypeFor[Config](), "", ""); err != nil {
		return err
	}
	c.Model = solver.CSVC
	c.C = Bound{Value: 1}
	c.Nu = 0.5
	c.Epsilon = 0.1
	c.Data.Scale, c.Kernel.Type = ScaleNone, kernel.Linear
	return root.Decode(c)
}

// parseTree returns the one document in text, with its aliases expanded.
func parseTree(text string) (*yaml.Node, error) {
	if at := strings.IndexAny(text, "\x00"+string(utf8.RuneError)); at >= 0 {
		line := 1 + strings.Count(text[:at], "\n")
		return nil, &keyError{line: line, message: "this is not UTF-8 text; save the file as UTF-8"}
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(withYAMLEscapes(text))); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, errors.New("there is nothing here; a config needs at least data: {file: …}")
		case errors.Is(err, io.EOF):
			return new(expander).expand(root, 0)
		case err != nil:
			return nil, err
		case isNull(document.Content[0]): // a stray --- line
		case root != nil:
			return nil, nodeErrorf(&document,
				"a second YAML document starts here; put each experiment in a file of its own")
		default:
			root = document.Content[0]
		}
	}
}

// withYAMLEscapes respells the strings of a JSON text, as the YAML package refuses \/ and surrogate pairs.
// Every line keeps its number. Any other text is returned as it is.
func withYAMLEscapes(text string) string {
	if !strings.Contains(text, `\`) || !json.Valid([]byte(text)) {
		return text
	}
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"`).ReplaceAllStringFunc(text, func(quoted string) string {
		var plain string
		_ = json.Unmarshal([]byte(quoted), &plain) // the whole text is valid
		return strconv.Quote(plain)
	})
}

// locate turns any error of loading into an *Error with the best line known.
func (c *Config) locate(err error) error {
	bad := asKeyError(err)
	line := bad.line
	if line == 0 && bad.key != "" {
		line = c.Line(bad.key)
	}
	message, lines := bad.Error(), strings.Split(c.Text, "\n")
	if c.root == nil {
		// The YAML parser often stops a line or so from the character that misled it, and gives no number for line 1.
		for _, near := range []int{line, line + 1, line - 1} {
			if near >= 1 && near <= len(lines) && typingHint(lines[near-1]) != "" {
				line = near
				break
			}
		}
	}
	if line >= 1 && line <= len(lines) {
		message += typingHint(lines[line-1])
	}
	return &Error{File: c.Path, Line: line, Message: message}
}

// asKeyError recovers the line from the errors of the YAML package, which holds it only as text.
func asKeyError(err error) *keyError {
	if bad, ok := errors.AsType[*keyError](err); ok {
		return bad
	}
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if typeError, ok := errors.AsType[*yaml.TypeError](err); ok {
		message = typeError.Errors[0]
	}
	where, rest, _ := strings.Cut(message, ": ")
	if line, err := strconv.Atoi(strings.TrimPrefix(where, "line ")); err == nil {
		return &keyError{line: line, message: rest}
	}
	return &keyError{message: message}
}
