package sweep

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/svmlab/svmlab/internal/atomicfile"
)

const (
	storeName   = "sweep-parts"
	storeFormat = 2
	partPattern = "part-????????????????????????????????.json"
)

// Store keeps finished parts in an experiment's folder, a file each, named by the part's hash.
// The zero value keeps nothing.
type Store struct{ dir string }

// StoreIn returns the store of an experiment's folder.
func StoreIn(experimentDir string) Store { return Store{filepath.Join(experimentDir, storeName)} }

type storedPart struct {
	Format       int           `json:"format"`
	Version      string        `json:"svmlab"` // another version's solver may round differently
	Measurements []measurement `json:"measurements"`
}

var programVersion = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return ""
})

func (s Store) path(p part) string {
	return filepath.Join(s.dir, fmt.Sprintf("part-%.16x.json", p.hash()))
}

// load returns nil for a part that is absent, damaged or from another version: it is then solved again.
func (s Store) load(p part) []measurement {
	if s.dir == "" {
		return nil
	}
	data, _ := os.ReadFile(s.path(p))
	var stored storedPart
	if json.Unmarshal(data, &stored) != nil || stored.Format != storeFormat || stored.Version != programVersion() ||
		len(stored.Measurements) != len(p.Bounds) || slices.ContainsFunc(stored.Measurements, p.malformed) {
		return nil
	}
	return stored.Measurements
}

func (s Store) save(p part, found []measurement) error {
	if s.dir == "" {
		return nil
	}
	data, err := json.Marshal(storedPart{storeFormat, programVersion(), found})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return err
	}
	return atomicfile.WriteBytes(s.path(p), data)
}

// Prune removes the parts that are not those of plan, which may be nil. It is only tidying:
// a part that is left does no harm. No other process may be using the store.
func (s Store) Prune(plan *Plan) {
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		return
	}
	wanted := map[string]bool{}
	if plan != nil {
		for _, p := range plan.parts() {
			wanted[s.path(p)] = true
		}
	}
	for _, entry := range entries {
		path := filepath.Join(s.dir, entry.Name())
		if ours, _ := filepath.Match(partPattern, entry.Name()); ours && !wanted[path] {
			_ = os.Remove(path)
		}
	}
	atomicfile.Clean(s.dir)
	_ = os.Remove(s.dir) // only if it is empty
}
