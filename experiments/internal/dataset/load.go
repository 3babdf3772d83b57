package dataset

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/experiments/internal/config"
)

// Data is the rows that a config names.
type Data struct {
	Train, Test *Set   // Test is nil without data.test or data.split; it may be wider than Train
	Hash        string // the SHA-256 of the unpacked training file, or of the points as lines of cells
	TestHash    string // likewise of the test file, if there is one
	Warnings    []string
}

// Load reads the data of cfg. An external file that has not been downloaded is an *AbsentError.
func Load(ctx context.Context, cfg *config.Config) (*Data, error) {
	d, err := load(ctx, cfg)
	if fault, ok := errors.AsType[*settingError](err); ok {
		return nil, cfg.Errorf(fault.key, "%s", fault.message)
	}
	return d, err
}

func load(ctx context.Context, cfg *config.Config) (*Data, error) {
	s, hash, err := trainingSheet(ctx, cfg)
	if err != nil {
		return nil, err
	}
	c, err := classesOf(cfg, s)
	if err != nil {
		return nil, err
	}
	d := &Data{Hash: hash}
	if d.Train, err = s.classify(c, s.layout); err != nil {
		return nil, err
	}
	if len(c.names) < 2 {
		return nil, &config.Error{File: s.name, Line: d.Train.Lines[0], Message: fmt.Sprintf(
			"every row is in the one class %s, and an SVM needs two; check data.label_column and data.labels", config.Quote(c.names[0]))}
	}
	d.Warnings = append(s.warnings, d.Train.doubts()...)
	if cfg.Data.Test != nil {
		err = d.loadTest(ctx, cfg, c)
	}
	return d, err
}

func trainingSheet(ctx context.Context, cfg *config.Config) (*sheet, string, error) {
	in := input{name: cfg.Path, settings: cfg.Data, labelled: true}
	if cfg.Data.Points != nil {
		var text strings.Builder
		for _, point := range cfg.Data.Points {
			text.WriteString(strings.Join(point.Cells, "\t") + "\n")
		}
		s, err := in.readPoints()
		return s, hashOf([]byte(text.String())), err
	}
	at, err := Locate(cfg, "data", cfg.Data.Source)
	if err != nil {
		return nil, "", err
	}
	return in.readFile(ctx, at, cfg.Data.SHA256)
}

func (d *Data) loadTest(ctx context.Context, cfg *config.Config, c classes) error {
	at, err := Locate(cfg, "data.test", cfg.Data.Test.Source)
	if err != nil {
		return err
	}
	in := input{settings: config.Data{Missing: cfg.Data.Missing, Dialect: cfg.Data.Dialect}, like: &d.Train.Layout, labelled: true}
	s, hash, err := in.readFile(ctx, at, cfg.Data.Test.SHA256)
	if err != nil {
		return err
	}
	d.TestHash, d.Warnings = hash, append(d.Warnings, s.warnings...)
	d.Test, err = s.classify(c, d.Train.Layout)
	return err
}

// Rows is the rows of a file to predict.
type Rows struct {
	X        mat.Matrix
	Lines    []int
	Warnings []string
}

// ReadRows reads the file at path with the columns of a training file. It may have labels, which are passed over.
// A row with a missing value is an error unless drop is set.
func ReadRows(ctx context.Context, path string, like Layout, drop bool) (*Rows, error) {
	// The titles and header of the training file say nothing of this one.
	in := input{like: &like, settings: config.Data{Dialect: config.Dialect{Decimal: like.Dialect.Decimal, Encoding: like.Dialect.Encoding}}}
	if drop {
		in.settings.Missing = "drop"
	}
	s, _, err := in.readFile(ctx, Location{Path: path}, "")
	if err != nil {
		return nil, err
	}
	return &Rows{s.x, s.lines, s.warnings}, nil
}

func (in *input) readFile(ctx context.Context, at Location, wantedHash string) (s *sheet, hash string, err error) {
	in.name, in.partSize = at.Path, defaultPartSize
	hash, err = at.read(ctx, MaxBytes, wantedHash, func(content []byte) (err error) {
		s, err = in.read(ctx, content)
		return err
	})
	return s, hash, err
}

func (in *input) read(ctx context.Context, content []byte) (s *sheet, err error) {
	if err := in.setText(content); err != nil {
		return nil, err
	}
	if in.isLIBSVM() {
		if s, err = in.readLIBSVM(ctx); err == nil {
			err = in.chooseFeatures(s)
		}
	} else {
		s, err = in.readTable(ctx)
	}
	if err != nil {
		return nil, err
	}
	s.layout.Dialect = in.settings.Dialect
	return s, nil
}

func (in *input) setText(content []byte) (err error) {
	in.text, err = textOf(content, in.settings.Encoding)
	for in.line = 1; in.line <= in.settings.SkipLines && in.text != ""; in.line++ {
		_, in.text, _ = strings.Cut(in.text, "\n")
	}
	return err
}

func (in *input) isLIBSVM() bool {
	return in.settings.Format == "libsvm" || in.settings.Format == "" && in.settings.Separator == "" && isLIBSVM(in.text)
}

// chooseFeatures applies data.features to LIBSVM text, where a feature's number is its index.
func (in *input) chooseFeatures(s *sheet) error {
	switch {
	case in.settings.LabelColumn != nil && in.settings.LabelColumn.Number != 1:
		return &settingError{"data.label_column", "LIBSVM text always has its label first; remove this key"}
	case in.settings.Ignore != nil:
		return &settingError{"data.ignore", "applies to tables; for LIBSVM text, list the indices to keep in data.features"}
	case in.like != nil:
		s.layout.Chosen = in.like.Chosen
	}
	for _, column := range in.settings.Features {
		j := column.Number - 1
		if s.layout.ZeroBased {
			j++
		}
		if column.Name != "" || j >= s.layout.Features {
			return &settingError{"data.features", fmt.Sprintf("%s is not the index of a feature in this LIBSVM file", column)}
		}
		s.layout.Chosen = append(s.layout.Chosen, j)
	}
	chosen := s.layout.Chosen
	if len(chosen) == 0 {
		return nil
	}
	if slices.Min(chosen) < 0 || slices.Max(chosen) >= s.layout.Features {
		return in.errorf(0, "the model asks for a feature that its training file did not have")
	}
	if err := in.checkCells(len(s.lines) * len(chosen)); err != nil {
		return err
	}
	x := mat.NewDense(len(s.lines), len(chosen), nil)
	x.Apply(func(i, k int, _ float64) float64 { return s.x.At(i, chosen[k]) }, x)
	s.x = x
	return nil
}
