package studio

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"stagerun/internal/diag"
	"stagerun/sim"
	"stagerun/stage"
)

// A page ends after a second of the run, or sooner if it is slow to make or large.
const (
	pageTime  = 50 * time.Millisecond
	pageBytes = 4 << 20
)

// About what a journal holds for each command, and for each kind of bullet that it keeps alive.
const commandBytes, kindBytes = 224, 320

// desyncMark is the first tick whose hash is not the recorded one.
const desyncMark stage.MarkKind = "desync"

// mark is a place on the scrub bar.
type mark struct {
	tick  int
	kind  stage.MarkKind
	label string
}

// survey is what is known of a replay so far. Its lists only grow, so a copy of it can be read while it does.
type survey struct {
	// bullets is the count at each tick that has been reached.
	bullets []int32
	// sections is the starts of events and phases among the marks.
	marks, sections []mark
	// desync is a tick, or 0.
	desync int
	done   bool
	// failure is what stopped the run before the inputs ended.
	failure error
}

func (s *survey) reached() int { return len(s.bullets) - 1 }

func (s *survey) note(m stage.Mark) {
	label := m.Name
	switch m.Kind {
	case stage.EventEnded, stage.PhaseEnded:
		return
	case stage.PlayerHit:
		label = "hit " + m.Source.Describe()
	case stage.BombDropped:
		label = "bomb"
	}
	// Thousands of bullets can hit in one tick.
	if last := len(s.marks) - 1; last >= 0 && s.marks[last].tick == m.Tick && s.marks[last].kind == m.Kind {
		return
	}
	if s.marks = append(s.marks, mark{m.Tick, m.Kind, label}); m.Kind == stage.EventStarted || m.Kind == stage.PhaseStarted {
		s.sections = append(s.sections, s.marks[len(s.marks)-1])
	}
}

// firstAfter is the number of the first mark after a tick.
func firstAfter(marks []mark, tick int) int {
	i, _ := slices.BinarySearchFunc(marks, tick+1, func(m mark, tick int) int { return m.tick - tick })
	return i
}

// indexer runs a replay's scripts in the background: once through, and again for any page that was dropped.
type indexer struct {
	*index
	replay *stage.Replay
	stage  *stage.Stage

	survey atomic.Pointer[survey]
	// sources maps a sim.Origin to its stage.Source.
	sources sync.Map
	// restored is the tick that the second run has reached.
	restored atomic.Int64
	stopping atomic.Bool
	workers  sync.WaitGroup
}

func startIndexer(replay *stage.Replay, s *stage.Stage, first *stage.Run, b budget) *indexer {
	x := &indexer{index: newIndex(b), replay: replay, stage: s}
	x.survey.Store(&survey{bullets: []int32{0}})
	x.workers.Go(func() {
		err := guarded(func() error { return x.surveyAll(first) })
		whole := *x.survey.Load()
		whole.done, whole.failure = true, err
		x.survey.Store(&whole)
	})
	// A run that has passed once cannot fail the second time.
	x.workers.Go(func() { _ = guarded(x.restoreGaps) })
	return x
}

func (x *indexer) stop() {
	x.stopping.Store(true)
	x.close()
	x.workers.Wait()
}

func (x *indexer) source(origin sim.Origin) stage.Source {
	known, _ := x.sources.Load(origin)
	source, _ := known.(stage.Source)
	return source
}

// beginPage journals a run's next steps. Its size function says how large the journal has grown.
func beginPage(w *sim.World, keyed bool, onFire func(sim.Origin)) (p *page, size func() int) {
	p = &page{from: w.Tick, to: w.Tick, journal: &sim.Journal{}, keyBytes: w.Footprint()}
	if keyed {
		p.key = w.Clone()
	}
	kinds := map[*sim.Kind]bool{}
	w.Journal, w.OnFire = p.journal, func(firing sim.Firing) {
		kinds[firing.Kind] = true
		onFire(firing.Origin)
	}
	return p, func() int {
		if p.journal.Len() == 0 {
			return 0
		}
		return commandBytes*p.journal.Len() + kindBytes*len(kinds)
	}
}

func (x *indexer) surveyAll(run *stage.Run) (err error) {
	found, inputs, w := *x.survey.Load(), x.replay.Inputs(), run.World()
	run.OnMark = found.note
	named := map[sim.Origin]bool{}
	name := func(origin sim.Origin) {
		if !named[origin] {
			named[origin] = true
			x.sources.Store(origin, run.Source(origin))
		}
	}
	goesOn := func() bool { return w.Tick < len(inputs) && !run.Done() && !x.stopping.Load() }
	for goesOn() {
		p, size := beginPage(w, x.wantsAnchor(w.Tick), name)
		for began := time.Now(); goesOn() && p.to-p.from < sim.TicksPerSecond && size() < pageBytes && (p.to == p.from || time.Since(began) < pageTime); p.to++ {
			if err = run.Step(inputs[w.Tick]); err != nil {
				break
			}
			found.bullets = append(found.bullets, int32(w.Census().Bullets+w.Census().Lasers))
			if found.desync == 0 && !x.replay.Matches(run) {
				found.desync, found.marks = w.Tick, append(found.marks, mark{w.Tick, desyncMark, "desync"})
			}
		}
		if p.journalBytes = size(); p.to > p.from {
			x.add(p)
			snapshot := found
			x.survey.Store(&snapshot)
		}
	}
	if err == nil && run.Done() && w.Tick < len(inputs) {
		err = diag.Errorf(x.replay.File().Entry, 0, "the recording goes on, but the run ends at tick %d", w.Tick)
	}
	return err
}

func (x *indexer) restoreGaps() (err error) {
	var run *stage.Run
	for tick, inputs := 0, x.replay.Inputs(); ; tick = run.Tick() {
		from, to, open := x.awaitGap(tick)
		if !open {
			return nil
		}
		if from == 0 {
			if run, err = x.stage.Start(x.replay.Options()); err != nil {
				return err
			}
		}
		p, _ := beginPage(run.World(), true, func(sim.Origin) {})
		for _, keys := range inputs[from:to] {
			if err := run.Step(keys); err != nil {
				return err
			}
		}
		x.restore(p)
		x.restored.Store(int64(to))
	}
}
