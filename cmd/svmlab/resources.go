package main

import (
	"errors"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/svmlab/svmlab/experiments"
)

// resources holds the flags of the commands that solve.
type resources struct {
	threads uint
	memory  byteSize
}

func (r *resources) addFlags(cmd *cobra.Command) {
	r.memory = byteSize{1 << 30, "1GB"}
	cmd.Flags().UintVar(&r.threads, "threads", 0, "use at most `N` cores (default all)")
	cmd.Flags().Var(&r.memory, "memory", "bound the kernel caches of all experiments together, such as 500MB or 2GB")
}

// start applies the flags and, on a terminal, shows progress until stop is called.
func (r *resources) start(cmd *cobra.Command) (options experiments.Options, stop func()) {
	collectSooner()
	if r.threads > 0 {
		// Reading, prediction and drawing take their number of threads from the runtime, as the solver does.
		runtime.GOMAXPROCS(int(min(r.threads, maxThreads)))
	}
	options.CacheBytes = r.memory.bytes
	options.Progress, stop = showProgress(cmd.ErrOrStderr())
	return options, stop
}

const maxThreads = 1024

// byteSize is the value of a flag such as --memory 1.5GB. Units are powers of 1024, and a bare number
// is in megabytes, as for svm-train -m.
type byteSize struct {
	bytes int64
	text  string
}

func (b *byteSize) Set(text string) error {
	upper := strings.ToUpper(text)
	number := strings.TrimRight(upper, "KMGTIB ")
	shift, known := map[string]int{
		"K": 10, "KB": 10, "KIB": 10, "": 20, "M": 20, "MB": 20, "MIB": 20,
		"G": 30, "GB": 30, "GIB": 30, "T": 40, "TB": 40, "TIB": 40,
	}[strings.TrimSpace(upper[len(number):])]
	value, err := strconv.ParseFloat(number, 64)
	value *= float64(int64(1) << shift)
	if err != nil || !known || !(value >= 1 && value < 1<<60) {
		return errors.New("expected a size such as 500MB or 2GB")
	}
	*b = byteSize{int64(value), text}
	return nil
}

func (b *byteSize) String() string { return b.text }
func (b *byteSize) Type() string   { return "SIZE" }
