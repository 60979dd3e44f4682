// Package analyze asks whether a stage is fair: it looks for a way through with no hit and no bomb, for places
// where standing still is enough, and measures how hard the way was. It is limited by work done, never by the clock,
// so its results are the same on every machine.
package analyze

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"stagerun/internal/diag"
	"stagerun/internal/parallel"
	"stagerun/stage"
)

// MaxSeeds bounds Options.Seeds.
const MaxSeeds = 100_000

// Options is what to analyze.
type Options struct {
	// Run is how to run the stage. Its seed is the first, and its Print hears only the way found for that.
	Run stage.Options
	// Seeds is how many seeds to try, counting up. It is at least 1.
	Seeds int
	// Ticks, unless it is 0, is the most that is analyzed.
	Ticks int
	// Progress, if set, is told the percentage done, by one goroutine at a time.
	Progress func(percent int)

	budget int64
}

// trial is the analysis of one seed.
type trial struct {
	stage   *stage.Stage
	options stage.Options
	length  length
	// budget is the work that the search may spend on one obstacle.
	budget int64
	// progress is told how far the search has got.
	progress func(tick int)
}

func (t *trial) start(invincible bool) (*stage.Run, error) {
	options := t.options
	options.Invincible, options.Print = invincible, nil
	return t.stage.Start(options)
}

// Stage analyzes a stage, on every core. Its error is that of the first seed that has one.
func Stage(s *stage.Stage, options Options) (*Report, error) {
	first, err := s.Start(options.Run)
	if err != nil {
		return nil, err
	}
	settled := first.Options()
	report := &Report{Title: s.Title(), Difficulty: settled.Difficulty, Seeds: make([]Summary, options.Seeds)}
	meter := meter{shares: make([]int, options.Seeds), tell: options.Progress}
	failures := make([]error, options.Seeds)

	var group errgroup.Group
	group.SetLimit(parallel.Jobs())
	for i := 0; i < options.Seeds && !meter.hasFailed(); i++ {
		group.Go(func() error {
			t, seed := &trial{stage: s, options: settled, budget: cmp.Or(options.budget, usualBudget)}, *settled.Seed+uint64(i)
			if t.options.Seed = &seed; i > 0 {
				t.options.Print = nil
			}
			way, err := t.analyze(options.Ticks, func(share int) { meter.set(i, share) })
			if failures[i] = err; err != nil {
				meter.fail()
				return nil
			}
			if report.Seeds[i] = way.Summary; i == 0 {
				report.Way, report.Endless = way, t.length.endless && way.Ticks == t.length.ticks
			}
			return nil
		})
	}
	_ = group.Wait()
	for i, summary := range report.Seeds {
		if failures[i] != nil {
			return nil, failures[i]
		}
		if summary.Cleared {
			report.SeedsCleared++
		}
	}
	report.Cleared = report.SeedsCleared == options.Seeds
	return report, nil
}

// analyze tells its progress in percent.
func (t *trial) analyze(ticks int, tell func(percent int)) (way *Way, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = errors.New(diag.Bug(cause))
		}
	}()
	const searching = 75
	if err := t.measureLength(ticks); err != nil {
		return nil, err
	}
	t.progress = func(tick int) { tell(searching * tick / max(t.length.expected, tick, 1)) }
	inputs, err := t.find()
	if err != nil {
		return nil, t.noted(err)
	}
	if way, err = t.survey(inputs); err != nil {
		return nil, t.noted(err)
	}
	t.findSpots(way, func(done, total int) { tell(searching + (100-searching)*done/total) })
	tell(100)
	return way, nil
}

// noted adds the seed to a script's error, which may need it to happen again.
func (t *trial) noted(err error) error {
	if problems := diag.All(err); len(problems) > 0 {
		last := problems[len(problems)-1]
		last.Notes = append(last.Notes, fmt.Sprintf("while analyzing seed %d", *t.options.Seed))
	}
	return err
}

// meter sums the progress of the seeds.
type meter struct {
	sync.Mutex
	shares []int
	sum    int
	failed bool
	tell   func(percent int)
}

func (m *meter) set(seed, percent int) {
	m.Lock()
	defer m.Unlock()
	if percent <= m.shares[seed] || m.tell == nil {
		return
	}
	m.sum += percent - m.shares[seed]
	m.shares[seed] = percent
	m.tell(m.sum / len(m.shares))
}

func (m *meter) fail() {
	m.Lock()
	defer m.Unlock()
	m.failed = true
}

func (m *meter) hasFailed() bool {
	m.Lock()
	defer m.Unlock()
	return m.failed
}
