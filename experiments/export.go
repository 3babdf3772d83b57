package experiments

import (
	"fmt"
	"path/filepath"

	"github.com/svmlab/svmlab/experiments/internal/modelfile"
	"github.com/svmlab/svmlab/internal/atomicfile"
)

// Export writes the model in an experiment's folder to path, in LIBSVM's format. If its scaling cannot be
// folded into the model, that goes to path + ".range", for svm-scale. The notes say what else a user
// of svm-predict must know.
func Export(resultDir, path string) (notes []string, err error) {
	m, err := modelfile.Open(resultDir)
	if err != nil {
		return nil, inConfigWords(err)
	}
	if filepath.Base(path) == modelfile.FileName {
		return nil, &InputError{File: path, Message: "that is the name of svmlab's own model; choose another"}
	}
	text, err := m.LIBSVM()
	if err != nil {
		return nil, &InputError{File: resultDir, Message: err.Error()}
	}
	var batch atomicfile.Batch
	defer batch.Discard()
	if err := batch.Add(path, atomicfile.Bytes(text)); err != nil {
		return nil, err
	}
	if ranges := m.ScaleRanges(); ranges != nil {
		if err := batch.Add(path+".range", atomicfile.Bytes(ranges)); err != nil {
			return nil, err
		}
		const advice = "The model needs scaled data: run 'svm-scale -r %s.range DATA > SCALED' before svm-predict."
		notes = append(notes, fmt.Sprintf(advice, path))
	}
	if err := batch.Commit(); err != nil {
		return nil, err
	}
	return append(notes, m.LIBSVMNotes()...), nil
}
