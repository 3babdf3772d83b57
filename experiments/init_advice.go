package experiments

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/svmlab/svmlab/experiments/internal/config"
	"github.com/svmlab/svmlab/experiments/internal/dataset"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/internal/digits"
	"github.com/svmlab/svmlab/internal/matrices"
	"github.com/svmlab/svmlab/solver"
	"github.com/svmlab/svmlab/solver/kernel"
)

const (
	namesShown   = 10
	rowsForFolds = 20_000 // above this, one split is as telling and much quicker
	initFolds    = 5
)

// summary returns the comment at the top of the config: what was read, and what to check.
func (p *proposal) summary() string {
	train := p.data.Train
	rows, features := train.X.Dims()
	if p.precomputed {
		features-- // the serial number
	}
	lines := []string{"Save this as NAME.yaml, then: svmlab run NAME.yaml"}
	size := fmt.Sprintf("Rows: %d. Features: %d.", rows, features)
	switch {
	case train.Class != nil:
		lines = append(lines, fmt.Sprintf("%s Classes: %d.", size, len(train.Classes)))
		lines = append(lines, classLines(train)...)
	case train.Target != nil:
		lines = append(lines, fmt.Sprintf("%s The target runs from %g to %g.",
			size, slices.Min(train.Target), slices.Max(train.Target)))
	default:
		lines = append(lines, size)
	}
	lines = append(lines, featureLines(train)...)
	if p.Doubt != "" {
		lines = append(lines, "The label is a weak guess. "+p.Doubt,
			"If it is wrong, run init again with --set data.label_column=COLUMN or --set model=NAME.")
	}
	for _, warning := range slices.Concat(p.Notes, p.data.Warnings) {
		if line := strings.Join(strings.Fields(config.Spell(warning)), " "); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return "# " + strings.Join(lines, "\n# ") + "\n"
}

func classLines(train *dataset.Set) (lines []string) {
	counts := train.Counts()
	for class, count := range counts[:min(len(counts), namesShown)] {
		lines = append(lines, fmt.Sprintf("  %s: %d", fault.Quote(train.Classes[class]), count))
	}
	if len(counts) == 2 {
		lines = append(lines, "The second class is +1; data.labels can change that.")
	}
	return lines
}

func featureLines(train *dataset.Set) (lines []string) {
	var names []string
	columns, categories := 0, 0
	for _, feature := range train.Features {
		if feature.Name != "" {
			names = append(names, fault.Quote(feature.Name))
		}
		if feature.Categories != nil {
			columns++
			categories += len(feature.Categories)
		}
	}
	if len(names) > namesShown {
		names = append(names[:namesShown], "…")
	}
	if names != nil {
		lines = append(lines, "The features, which data.ignore can leave out: "+strings.Join(names, " "))
	}
	if columns > 0 {
		lines = append(lines,
			fmt.Sprintf("Features that hold categories: %d. Their %d values become a 0/1 feature each.",
				columns, categories))
	}
	return lines
}

// scaleAdvice leaves features alone if they are sparse or already of about the size that the default C and gamma suit.
func (p *proposal) scaleAdvice() string {
	train := p.data.Train
	switch {
	case p.precomputed:
		return ""
	case !matrices.CanScale(train.X):
		return commented("  scale: none", "scaling would fill in the zeros of this sparse data")
	}
	const reach, narrow = 2, 0.1
	low, high := train.Ranges()
	for j := range low {
		if train.Features != nil && train.Features[j].Categories != nil {
			continue
		}
		if low[j] < -reach || high[j] > reach || high[j] > low[j] && high[j]-low[j] < narrow {
			return commented("  scale: standard", "or minmax, none; fitted on the training rows")
		}
	}
	return commented("  scale: none", "the features are already near [-1, 1]; or standard, minmax")
}

func (p *proposal) splitAdvice() string {
	switch {
	case p.data.Test != nil:
		return ""
	case p.data.Train.Len() > rowsForFolds && p.model != solver.OneClass:
		return commented("  split: {test_fraction: 0.25}", "or test: another file")
	}
	return commented("  # test: other-file", "or split: {test_fraction: 0.25}")
}

// modelAdvice returns the model, its settings, the folds and a sweep to try.
func (p *proposal) modelAdvice() string {
	train := p.data.Train
	kernelLine, isRBF := p.kernelLine()
	text := kernelLine
	if p.model != solver.CSVC {
		text = commented("model: "+string(p.model), "or c-svc, nu-svc, epsilon-svr, nu-svr, one-class") + kernelLine
	}
	settings, sweep := p.modelSettings()
	text += settings
	if p.model == solver.OneClass { // it has no score to validate or to rank by
		return text
	}
	leastRows := train.Len() / 2
	if counts := train.Counts(); train.Class != nil {
		leastRows = slices.Min(counts)
		if slices.Max(counts) > 3*leastRows && p.model == solver.CSVC {
			text += commented("# class_weights: balanced", "the classes differ much in size")
		}
	}
	if train.Len() <= rowsForFolds && leastRows >= initFolds {
		text += fmt.Sprintf("cross_validation: {folds: %d, seed: 1}\n", initFolds)
	}
	text += "\n# To search for better settings, remove the # from these lines:\n# sweep:\n#   " + sweep + "\n"
	if isRBF {
		text += "#   kernel.gamma: {log2: [3, -15], step: 2}\n"
	}
	return text
}

// modelSettings returns the lines of the model's own settings, and a sweep over the first of them.
// A regression's are in the target's units: C is three deviations, as Cherkassky and Ma advise for centred targets,
// and ε a tenth of one, which is what LIBSVM's default gives on a standardised target.
func (p *proposal) modelSettings() (lines, sweep string) {
	const fits = "larger values fit the training rows more closely"
	nuLine := commented("nu: 0.5", "at least this share of the rows are support vectors")
	switch p.model {
	case solver.NuSVC:
		counts := p.data.Train.Counts()
		feasible := 2 * float64(slices.Min(counts)) / float64(slices.Min(counts)+slices.Max(counts))
		return strings.Replace(nuLine, "0.5", twoDigits(feasible/2), 1),
			fmt.Sprintf("nu: [%s, %s, %s]", twoDigits(feasible/4), twoDigits(feasible/2), twoDigits(0.75*feasible))
	case solver.OneClass:
		return commented("nu: 0.1", "at most this share of the rows fall outside the region"), ""
	case solver.EpsilonSVR, solver.NuSVR:
		deviation := stat.PopStdDev(p.data.Train.Target, nil)
		if deviation == 0 || math.IsInf(deviation, 0) || math.IsNaN(deviation) {
			deviation = 1
		}
		lines = commented("C: "+twoDigits(3*deviation), "3 deviations of the target; "+fits)
		power := math.Round(math.Log2(deviation))
		sweep = fmt.Sprintf("C: {log2: [%g, %g], step: 2}", power-4, power+10)
		if p.model == solver.NuSVR {
			return lines + nuLine, sweep
		}
		return lines + commented("epsilon: "+twoDigits(deviation/10), "smaller errors cost nothing"), sweep
	case solver.CSVC:
		return commented("C: 1", fits), "C: {log2: [-5, 15], step: 2}"
	}
	panic("experiments: init has no settings for the model " + p.model) // config accepts no other
}

// twoDigits writes a number for a config, rounded to two significant digits.
func twoDigits(value float64) string { return strconv.FormatFloat(digits.Round(value, 2), 'g', -1, 64) }

func (p *proposal) kernelLine() (line string, isRBF bool) {
	const manyRows, manyFeatures = 100_000, 5000
	rows, features := p.data.Train.X.Dims()
	switch {
	case p.precomputed:
		return commented("kernel: "+string(kernel.Precomputed), "the file holds a symmetric matrix"), false
	// Hsu, Chang and Lin's guide has RBF first, unless features outnumber rows or the rows are very many.
	case rows > manyRows || features > manyFeatures || features >= rows:
		return commented("kernel: linear", "suits this many rows or features; or rbf, polynomial, sigmoid"), false
	}
	return commented("kernel: {type: rbf}", "gamma is 1/features unless set; or linear, polynomial, sigmoid"), true
}
