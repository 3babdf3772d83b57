package sweep

import (
	"context"
	"slices"
	"sync"

	"github.com/svmlab/svmlab/internal/jobs"
	"github.com/svmlab/svmlab/solver"
)

// Shard is share K of N, counted from 1. The zero value is the whole.
type Shard struct{ K, N int }

// Tally counts the parts of a sweep.
type Tally struct {
	Parts  int // in this shard
	Done   int
	Reused int // of those done: found in the store
}

// Options say where and how a plan is solved.
type Options struct {
	Store    Store
	Shard    Shard
	Settings solver.Settings
	Report   func(Tally) // if not nil, called at the start and after each part
}

// Solve finds the shard's parts in the store, or solves them and adds them to it.
// The table is nil for a shard, which has only some of the parts.
func (p *Plan) Solve(ctx context.Context, o Options) (*Table, Tally, error) {
	all := p.parts()
	var mine []part
	for i, part := range all {
		if o.Shard.N == 0 || i%o.Shard.N == o.Shard.K-1 {
			mine = append(mine, part)
		}
	}
	g := &gatherer{
		report: o.Report, tally: Tally{Parts: len(mine)},
		waiting: map[*path][][]measurement{}, rows: make([]Row, len(p.Settings)),
	}
	var missing []part
	for _, part := range mine {
		if found := o.Store.load(part); found != nil {
			g.tally.Reused++
			g.add(part, found)
		} else {
			missing = append(missing, part)
		}
	}
	g.announce()
	if len(all) > 1 {
		o.Settings.Progress = nil // the count of parts says more
	}
	err := jobs.Each(ctx, len(missing), o.Settings, func(ctx context.Context, i int, share solver.Settings) error {
		found, err := missing[i].solve(ctx, share)
		if err != nil {
			return err
		}
		g.add(missing[i], found)
		g.announce()
		return o.Store.save(missing[i], found)
	})
	if err != nil || o.Shard != (Shard{}) {
		return nil, g.tally, err
	}
	return p.rank(g.rows), g.tally, nil
}

// gatherer turns finished parts into rows. It holds the predictions of a path only until its last part is in.
type gatherer struct {
	report func(Tally)

	mutex   sync.Mutex
	tally   Tally
	waiting map[*path][][]measurement // of the whole set, and then of each fold
	rows    []Row
}

func (g *gatherer) add(p part, found []measurement) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.tally.Done++
	if g.waiting[p.path] == nil {
		g.waiting[p.path] = make([][]measurement, 1+len(p.first.Folds))
	}
	parts := g.waiting[p.path]
	parts[p.fold-wholeSet] = found
	if slices.ContainsFunc(parts, func(found []measurement) bool { return found == nil }) {
		return
	}
	for step, setting := range p.Members {
		g.rows[setting] = p.row(parts, step)
	}
	delete(g.waiting, p.path)
}

func (g *gatherer) announce() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.report != nil {
		g.report(g.tally)
	}
}
