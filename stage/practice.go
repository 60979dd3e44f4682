package stage

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"stagerun/replay"
	"stagerun/script/sandbox"
	"stagerun/sim/base"
	"stagerun/sim/rules"
	"stagerun/sim/scene"
	"stagerun/timeline"
)

// Only scripts know how long an event lasts and where an entrance leaves its boss. So practice learns both from a
// trialRun: a silent run in which no key is held and nothing hurts the player.
// A replay's entrance is run again when it is played, so the two times below are part of the rules.
const (
	// longestWait is how long a trial run waits for scripts to end something.
	longestWait = 5 * 60 * scene.TicksPerSecond
	// longestEntrance is how long an entrance may wait for the player to destroy its enemies.
	longestEntrance = 60 * scene.TicksPerSecond
)

// recordedPractice is how a replay's practice of an event or phase began.
type recordedPractice struct {
	from string
	replay.Practice
}

// trialResults keeps what trial runs found, as a loop or an analysis starts the same practice many times.
type trialResults struct {
	plans     memo[replay.Practice]
	entrances memo[*entrance]
}

type memo[V any] struct{ byKey sync.Map }

func (m *memo[V]) get(key string, find func() V) V {
	once, _ := m.byKey.LoadOrStore(key, sync.OnceValue(find))
	return once.(func() V)()
}

// trialKey leaves out the tuned numbers of the practiced part, as a trial run stops where that starts.
func (s *Stage) trialKey(options Options, r resolved) string {
	start, _ := r.schedule.Practiced()
	others := maps.Clone(s.tuned)
	maps.DeleteFunc(others, func(name NumberName, _ float64) bool { return name.Part == start.Part().Name })
	return fmt.Sprintf("%d %d %q %q %d %#v", r.seed, r.difficulty, options.From, options.Set, r.practice.EntranceClock, others)
}

// beganAsPlanned reports whether a new run of the replay's own files would start with the same clock and boss.
func (r *Replay) beganAsPlanned() bool {
	own, err := r.Stage()
	return err == nil && own.practiceFor(r.Options()) == r.file.Settings.Practice
}

// practiceFor is zero for a full run, and for options that Start refuses.
func (s *Stage) practiceFor(options Options) replay.Practice {
	settled, err := options.resolve(s.timeline)
	if err != nil || options.From == "" {
		return replay.Practice{}
	}
	return s.planPractice(options, settled)
}

// planPractice says what practice takes from the full run.
func (s *Stage) planPractice(options Options, settled resolved) replay.Practice {
	return s.plans.get(s.trialKey(options, settled), func() (plan replay.Practice) {
		start, _ := settled.schedule.Practiced()
		eventClock, fixed := start.Event.At()
		if start.Phase < 0 {
			plan.Clock = eventClock
		}
		// A boss may have to wait for another.
		if (!fixed || start.Event.Boss != nil) && s.readsClock() && !settled.timeline.NeedsAWin(start, settled.difficulty) {
			started := s.trialRun(settled.timeline, "", settled, 0).startsUpTo(start.Part())
			if tick, ok := started[start.Event.Name]; ok {
				eventClock = tick
			}
			if tick, ok := started[start.Part().Name]; ok {
				plan.Clock = tick
				if fixed && start.Phase < 0 {
					// It waits in practice too, if a boss with the same time comes first.
					waited := s.trialRun(settled.timeline, options.From, settled, eventClock).startsUpTo(start.Part())[start.Event.Name]
					plan.Clock = max(tick-waited, 0)
				}
			}
		}
		if start.Phase >= 0 && start.Event.Pattern != "" {
			plan.Entrance, plan.EntranceClock = true, eventClock
		}
		return plan
	})
}

// readsClock avoids the trial run of a whole stage that could not tell the difference.
func (s *Stage) readsClock() bool {
	for _, chunk := range s.chunks {
		// Through the others, a script can reach now without naming it.
		for _, global := range []string{"now", "_G", "load", "loadstring"} {
			if _, reads := firstRead(chunk, global); reads && (global == "now" || !slices.Contains(chunk.Writes, global)) {
				return true
			}
		}
	}
	return false
}

func firstRead(chunk *sandbox.Chunk, global string) (line int, found bool) {
	if i := slices.IndexFunc(chunk.Reads, func(read sandbox.Reference) bool { return read.Name == global }); i >= 0 {
		return chunk.Reads[i].Line, true
	}
	return 0, false
}

// trialRun is a run of a timeline, with the seed and difficulty of some practice.
func (s *Stage) trialRun(stage *timeline.Stage, from string, like resolved, clock int) *Run {
	// Neither call can fail: the options have been checked, and nothing replaces the stage's settings.
	schedule, _ := timeline.NewSchedule(stage, like.difficulty, from)
	run, _ := s.newRun(Options{Invincible: true}, resolved{
		timeline: stage, schedule: schedule, seed: like.seed, difficulty: like.difficulty, practice: replay.Practice{Clock: clock},
	})
	return run
}

// startsUpTo plays a trial run, and gives the tick at which each event and phase first started.
// If a script fails, or waits for the player, it stops short of the part.
func (r *Run) startsUpTo(part *timeline.Part) map[string]int {
	started, waited, reached := map[string]int{}, 0, false
	r.OnMark = func(m Mark) {
		if _, again := started[m.Name]; !again && (m.Kind == EventStarted || m.Kind == PhaseStarted) {
			started[m.Name], reached, waited = m.Tick, reached || m.Name == part.Name, 0
		}
	}
	for !reached && !r.Done() && waited < longestWait && r.Step(0) == nil {
		if !r.Scheduled() {
			waited++
		}
	}
	return started
}

// entrance is what a boss's entrance leaves behind. It never changes.
type entrance struct {
	snapshot rules.Snapshot
	shared   []base.Shared
}

// entranceOf is how the entrance leaves the practiced boss. It is nil if none is played, or it does not get to a phase.
func (s *Stage) entranceOf(options Options, settled resolved) *entrance {
	start, _ := settled.schedule.Practiced()
	if !settled.practice.Entrance || start.Event == nil || start.Phase < 0 {
		return nil
	}
	return s.entrances.get(s.trialKey(options, settled), func() (found *entrance) {
		run := s.trialRun(settled.timeline.Alone(start.Event), "", settled, settled.practice.EntranceClock)
		run.OnMark = func(m Mark) {
			if m.Kind == PhaseStarted && run.director.fights[0].hasSnapshot {
				found = &entrance{run.director.fights[0].snapshot, slices.Clone(run.world.Shared)}
			}
		}
		for w := run.world; found == nil && !run.Done() && w.Tick < longestWait && run.Step(0) == nil; {
			for e := range w.Enemies.All {
				if w.Tick >= longestEntrance && e.CanBeHurt() {
					w.Enemies.Kill(e.Ref())
				}
			}
		}
		return found
	})
}
