package dataset

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
	"github.com/svmlab/svmlab/solver/learn"
)

// Data is the rows that a spec names.
type Data struct {
	// Test is nil unless there is a test file, a split column, or test arrays beside the training ones.
	// It may be wider than Train.
	Train, Test *Set
	Hash        string // the SHA-256 of the unpacked training file, or of the points as lines of cells
	TestHash    string // likewise of the test file, if there is one
	Warnings    []fault.Note
	// Incomplete says that some value is missing, or that a row was left out for lack of one.
	Incomplete bool
}

// Load reads the data of a spec. An external file that has not been downloaded is an *AbsentError.
func Load(ctx context.Context, spec Spec) (*Data, error) {
	if spec.Task == Regression && spec.Labels != nil {
		return nil, fault.Of(labelsField, "applies to classes, and a regression has none")
	}
	targets, err := targetsOf(spec.Labels)
	if err != nil {
		return nil, err
	}
	l := &loader{spec: spec, targets: targets, data: &Data{}}
	if spec.Points != nil {
		var text strings.Builder
		for _, point := range spec.Points {
			text.WriteString(strings.Join(point.Cells, "\t") + "\n")
		}
		l.data.Hash = hashOf([]byte(text.String()))
		err = l.loadTraining(ctx, &file{Table: table.FromRecords(spec.Source.File, spec.Points)})
	} else {
		l.data.Hash, err = spec.Source.open(ctx, spec.options(), func(f *file) error { return l.loadTraining(ctx, f) })
	}
	if err == nil && l.spec.Test != nil {
		err = l.loadTest(ctx, *l.spec.Test)
	}
	if err != nil {
		return nil, err
	}
	return l.data, nil
}

func (s Spec) options() table.Options { return table.Options{Dialect: s.Dialect} }

// open calls use with the table in the source's file, and returns the hash of that file.
func (s Source) open(ctx context.Context, options table.Options, use func(*file) error) (hash string, err error) {
	at, err := Locate(s)
	if err != nil {
		return "", err
	}
	options.Part, options.Section = s.Part, s.section()
	return at.open(ctx, s.SHA256, options, use)
}

// section returns the group of settings that has the source's file and part.
func (s Source) section() fault.Field {
	return fault.Field(strings.TrimSuffix(string(s.Field), ".File"))
}

func (at Location) open(
	ctx context.Context, wanted string, options table.Options, use func(*file) error,
) (hash string, err error) {
	return at.read(ctx, MaxBytes, wanted, func(content []byte) error {
		t, err := table.Open(ctx, at.Path, content, options)
		if err != nil {
			return err
		}
		return use(&file{Table: t})
	})
}

// loader holds what the training rows settle for the test rows.
type loader struct {
	spec    Spec
	targets map[string]string // the class that the spec gives to each label
	part    table.Part        // of the training file
	layout  Layout
	classes classes
	data    *Data
}

func (l *loader) warn(notes ...fault.Note) { l.data.Warnings = append(l.data.Warnings, notes...) }

func (l *loader) reading() reading {
	return reading{task: l.spec.Task, missing: l.spec.Missing, serial: l.spec.Kernel}
}

func (l *loader) loadTraining(ctx context.Context, f *file) error {
	l.part = f.Part
	s, err := l.readTraining(ctx, f)
	if err != nil {
		return err
	}
	s, err = l.usable(s)
	if err != nil {
		return err
	}
	split, groups := s.others[0], s.others[1]
	var test *frame
	if split != none {
		var notes []fault.Note
		s, test, notes, err = s.divide(split)
		if err != nil {
			return err
		}
		l.warn(notes...)
	}
	if err := l.learn(s); err != nil {
		return err
	}
	train, err := l.setOf(s)
	if err == nil && groups != none {
		train.Groups, err = s.groups(groups)
	}
	if err != nil {
		return err
	}
	l.data.Train = train
	if l.spec.Task == Classification {
		l.warn(train.labelWarnings()...)
	}
	switch {
	case test != nil:
		l.data.Test, err = l.setOf(test)
	case f.Test.Variables != nil && l.spec.Test == nil && !l.spec.Drawn:
		beside := l.spec.Source
		beside.Part = f.Test
		l.spec.Test = &beside
		l.warn(fault.Notef("The test rows are %s of %s.", table.List(f.Test.Variables), filepath.Base(f.File)))
	}
	return err
}

// readTraining reads the columns that the spec asks for, and sets the layout but for its categories.
func (l *loader) readTraining(ctx context.Context, f *file) (*frame, error) {
	c, err := f.choose(l.spec)
	if err != nil {
		return nil, err
	}
	how := l.reading()
	if l.spec.Kernel {
		how.indices = &table.Indices{ZeroBased: true}
	}
	s, err := f.readInferring(ctx, c, how)
	if err != nil || len(s.lines) == 0 {
		return s, err
	}
	if l.spec.Kernel {
		s.choice, err = s.numberKernelRows()
		if err != nil {
			return nil, err
		}
	}
	_, cols := s.x.Dims()
	switch {
	case !f.Indexed:
		l.layout = f.layoutOf(s.choice)
	case l.spec.Kernel:
		l.layout = Layout{Features: cols - 1}
	default:
		l.layout = Layout{Features: cols, ZeroBased: s.rows.ZeroBased}
		l.layout.Chosen, err = chosenIndices(l.spec.Features, l.layout)
	}
	l.layout.Kernel, l.layout.Dialect = l.spec.Kernel, l.spec.Dialect
	return s, cmp.Or(err, s.keepColumns(l.layout.Chosen))
}

// usable returns the rows of a frame that are neither incomplete nor dropped by their labels.
func (l *loader) usable(s *frame) (*frame, error) {
	s, err := s.complete(l.reading())
	if err != nil {
		return nil, err
	}
	l.warn(s.notes()...)
	l.data.Incomplete = l.data.Incomplete || len(s.dropped) > 0
	return s.dropLabels(l.targets)
}

// learn takes the categories and the classes from the training rows.
func (l *loader) learn(s *frame) error {
	categories, notes, err := s.learnCategories()
	if err != nil {
		return err
	}
	l.layout.Categories = categories
	l.warn(notes...)
	isGuessed := l.spec.Label == nil && s.label != none && s.label != s.Label
	if l.spec.Task == OneClass && isGuessed && s.holdsMeasurements(s.label) {
		l.warn(fault.Notef("The last column of %s was left out as the labels. If it is a feature, set %s: none.",
			filepath.Base(s.File), labelField))
	}
	if l.spec.Task != Classification {
		return nil
	}
	if s.label == none {
		return fault.Of(labelField, "only a one-class model can do without labels")
	}
	l.classes, err = s.learnClasses(l.targets)
	if err == nil && len(l.classes.names) < 2 {
		return fault.In(s.File, s.lines[0], "every row is in the one class %s, and an SVM needs two; check %s and %s",
			fault.Quote(l.classes.names[0]), labelField, labelsField)
	}
	return err
}

// holdsMeasurements reports whether a column has fractions, or more different numbers than labels usually do.
func (s *frame) holdsMeasurements(j int) bool {
	const mostLabels = 10
	seen := map[float64]bool{}
	for _, cell := range s.texts[j] {
		number, ok := s.rows.Number(cell)
		if !ok {
			continue
		}
		seen[number] = true
		if !isWhole(number) || len(seen) > mostLabels {
			return true
		}
	}
	return false
}

// setOf turns training or test rows into a set, using up the frame.
func (l *loader) setOf(s *frame) (*Set, error) {
	notes, err := s.fillCategories(l.layout.Categories)
	if err != nil {
		return nil, err
	}
	l.warn(notes...)
	if l.spec.Missing == table.Keep {
		if err := l.checkMissing(s); err != nil {
			return nil, err
		}
	}
	set := &Set{Data: learn.Data{X: s.x, Features: l.layout.features()}, Lines: s.lines, Layout: l.layout}
	switch l.spec.Task {
	case Classification:
		set.Classes = l.classes.names
		set.Class, err = s.classify(l.classes)
	case Regression:
		set.Target, err = s.target()
	case OneClass:
	default:
		err = fault.Of(modelField, "unknown task %d", l.spec.Task)
	}
	return set, err
}

// checkMissing reports the values that are left to be filled in, which needs others in the training rows.
func (l *loader) checkMissing(s *frame) error {
	counts, first := countMissing(s.x)
	for _, k := range slices.Sorted(maps.Keys(counts)) {
		if counts[k] == len(s.lines) && l.data.Train == nil && !s.Indexed {
			return s.noValues(s.features[k])
		}
	}
	l.data.Incomplete = l.data.Incomplete || len(counts) > 0
	l.warn(s.missingNotes(counts, first)...)
	return nil
}

func (l *loader) loadTest(ctx context.Context, source Source) (err error) {
	options := l.spec.options()
	options.Like = l.layout.like()
	l.data.TestHash, err = source.open(ctx, options, func(f *file) error {
		isSamePart := f.Part.Sheet == l.part.Sheet && slices.Equal(f.Part.Variables, l.part.Variables)
		isPart := f.Part.Sheet != "" || f.Part.Variables != nil
		if isPart && isSamePart && source.File == l.spec.Source.File {
			return fault.Of(source.section(), "these are the training rows; name another sheet or other variables")
		}
		labelled := l.spec.Task != OneClass || len(l.targets) > 0
		c, err := f.follow(&l.layout, labelled, nil)
		if err != nil {
			return err
		}
		s, err := f.readLike(ctx, c, l.reading(), &l.layout)
		if err != nil {
			return err
		}
		s, err = l.usable(s)
		if err != nil {
			return err
		}
		l.data.Test, err = l.setOf(s)
		return err
	})
	return err
}
