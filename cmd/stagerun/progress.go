package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const progressDelay = 400 * time.Millisecond

// progress is a bar on standard error. It shows only on a terminal, and only once work has taken a while.
type progress struct {
	label    string
	started  time.Time
	terminal bool
	bar      *progressbar.ProgressBar
}

func newProgress(label string) *progress {
	return &progress{label: label, started: time.Now(), terminal: term.IsTerminal(int(os.Stderr.Fd()))}
}

func (p *progress) update(done, total int) {
	if !p.terminal || time.Since(p.started) < progressDelay {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(p.label),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetPredictTime(false))
	}
	if p.bar.GetMax() != total {
		p.bar.ChangeMax(total)
	}
	_ = p.bar.Set(done)
}

// clear takes the bar off the screen, until the next update.
func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
