package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/svmlab/svmlab/experiments"
)

// progressInterval is also the delay before the first line, so that quick runs show none.
const progressInterval = 250 * time.Millisecond

// showProgress keeps one line of w up to date until stop is called. If w is not a terminal, report is nil.
func showProgress(w io.Writer) (report func(experiments.Progress), stop func()) {
	terminal, ok := asTerminal(w)
	if !ok {
		return nil, func() {}
	}
	board := &progressBoard{running: map[string]experiments.Progress{}}
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { board.draw(terminal, done) })
	return board.report, func() {
		close(done)
		drawing.Wait()
	}
}

// progressBoard holds the latest news of each running experiment.
type progressBoard struct {
	mutex   sync.Mutex
	running map[string]experiments.Progress
}

func (b *progressBoard) report(p experiments.Progress) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.running[p.Name] = p
	if p.Finished {
		delete(b.running, p.Name)
	}
}

func (b *progressBoard) draw(terminal *os.File, done <-chan struct{}) {
	start, ticks, width := time.Now(), time.Tick(progressInterval), 0
	for {
		select {
		case <-done:
			if width > 0 {
				overwriteLine(terminal, width, "")
			}
			return
		case <-ticks:
			width = 79
			if columns, _, err := term.GetSize(int(terminal.Fd())); err == nil && columns > 1 {
				width = columns - 1
			}
			overwriteLine(terminal, width, b.line(time.Since(start)))
		}
	}
}

func (b *progressBoard) line(elapsed time.Duration) string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	parts := []string{fmt.Sprintf("elapsed %v", elapsed.Truncate(time.Second))}
	for _, name := range slices.Sorted(maps.Keys(b.running)) {
		switch p := b.running[name]; {
		case p.Parts > 0:
			parts = append(parts, fmt.Sprintf("%s: %d of %d parts of the sweep", name, p.PartsDone, p.Parts))
		case p.Tried > 0:
			parts = append(parts, fmt.Sprintf("%s: %d models tried", name, p.Tried))
		case p.Violation > 0:
			parts = append(parts,
				fmt.Sprintf("%s: violation %.1e, %d support vectors", name, p.Violation, p.SupportVectors))
		default:
			parts = append(parts, name)
		}
	}
	return strings.Join(parts, " | ")
}
