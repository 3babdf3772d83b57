package experiments

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/svmlab/svmlab/experiments/internal/modelfile"
	"github.com/svmlab/svmlab/internal/atomicfile"
)

// Export writes the model in an experiment's folder to path, in LIBSVM's format. If its scaling cannot be
// folded into the model, that goes to path + ".range", for svm-scale. The notes say what else a user
// of svm-predict must know.
func Export(resultDir, path string) (notes []string, err error) {
	m, err := modelfile.Open(resultDir)
	if err != nil {
		return nil, explain(err)
	}
	if filepath.Base(path) == modelfile.FileName {
		return nil, &InputError{File: path, Message: "that is the name of svmlab's own model; choose another"}
	}
	var batch atomicfile.Batch
	defer batch.Discard()
	if err := batch.Add(path, atomicfile.Bytes(m.LIBSVM())); err != nil {
		return nil, err
	}
	if ranges := m.ScaleRanges(); ranges != nil {
		if err := batch.Add(path+".range", atomicfile.Bytes(ranges)); err != nil {
			return nil, err
		}
		notes = append(notes, fmt.Sprintf("The model needs scaled data: run 'svm-scale -r %s.range DATA > SCALED' before svm-predict.", path))
	}
	if labels, renumbered := m.LIBSVMLabels(); renumbered {
		meanings := make([]string, len(labels))
		for class, label := range labels {
			meanings[class] = fmt.Sprintf("%d is %q", label, m.Classes[class])
		}
		notes = append(notes, "LIBSVM's labels are integers: "+strings.Join(meanings, ", ")+".")
	}
	if err := batch.Commit(); err != nil {
		return nil, err
	}
	return notes, nil
}
