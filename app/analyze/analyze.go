// Package analyze asks whether a stage is fair: it looks for a way through with no hit and no bomb, for places
// where standing still is enough, and measures how hard the way was. It is limited by work done, never by the clock,
// so its results are the same on every machine.
package analyze

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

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
	// Inputs, if there are any, are kept for as long as they work, and returned to where that is safe.
	Inputs []stage.Keys
	// Found, if set, is given the way of each seed, by several goroutines at once.
	Found func(*Way) error
	// Progress, if set, is told the percentage done, by one goroutine at a time.
	Progress func(percent int)

	budget int64
}

// Stage analyzes a stage, on every core. Its error is that of the first seed that has one.
func Stage(s *stage.Stage, options Options) (*Report, error) {
	first, err := s.Start(options.Run)
	if err != nil {
		return nil, err
	}
	settled := first.Options()
	settled.Invincible = false
	report := &Report{Title: s.Title(), Difficulty: settled.Difficulty, Seeds: make([]Summary, options.Seeds)}
	progress := progressSum{shares: make([]int, options.Seeds), tell: options.Progress}
	failures := make([]error, options.Seeds)

	var failed atomic.Bool
	var group errgroup.Group
	group.SetLimit(parallel.Jobs())
	for i := 0; i < options.Seeds && !failed.Load(); i++ {
		group.Go(func() error {
			own := settled
			if own.Seed = new(*settled.Seed + uint64(i)); i > 0 {
				own.Print = nil
			}
			way, err := analyzeSeed(s, own, &options, func(percent int) { progress.set(i, percent) })
			if err == nil && options.Found != nil {
				err = options.Found(way)
			}
			if failures[i] = err; err != nil {
				failed.Store(true)
				return nil
			}
			if report.Seeds[i] = way.Summary; i == 0 {
				report.Way, report.Endless = way, way.length.endless && way.Ticks == way.length.ticks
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

// analyzeSeed tells its progress in percent.
func analyzeSeed(s *stage.Stage, runOptions stage.Options, options *Options, tell func(percent int)) (way *Way, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = errors.New(diag.Bug(cause))
		}
		// A script's error may need the seed to happen again.
		if problems := diag.All(err); len(problems) > 0 {
			last := problems[len(problems)-1]
			last.Notes = append(last.Notes, fmt.Sprintf("while analyzing seed %d", *runOptions.Seed))
		}
	}()
	const searching = 75
	run, err := s.Start(runOptions)
	if err != nil {
		return nil, err
	}
	start := run.Clone()
	length, err := measureLength(start, options.Ticks)
	if err != nil {
		return nil, err
	}
	search := search{length: length, budget: cmp.Or(options.budget, usualBudget)}
	search.progress = func(tick int) { tell(searching * tick / max(length.expected, tick, 1)) }
	search.prefer(start, options.Inputs)
	inputs, err := search.find(start)
	if err != nil {
		return nil, err
	}
	if way, err = measureWay(run, s.Title(), inputs, length); err != nil {
		return nil, err
	}
	way.noteRepair(&search.ending)
	if err := findSpots(start, way, func(percent int) { tell(searching + (100-searching)*percent/100) }); err != nil {
		return nil, err
	}
	tell(100)
	return way, nil
}

// progressSum sums the progress of the seeds.
type progressSum struct {
	sync.Mutex
	shares []int
	sum    int
	tell   func(percent int)
}

func (p *progressSum) set(seed, percent int) {
	p.Lock()
	defer p.Unlock()
	if percent <= p.shares[seed] || p.tell == nil {
		return
	}
	p.sum += percent - p.shares[seed]
	p.shares[seed] = percent
	p.tell(p.sum / len(p.shares))
}
