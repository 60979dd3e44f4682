package analyze

import (
	"stagerun/replay"
	"stagerun/sim"
	"stagerun/stage"
)

const (
	minute = 60 * sim.TicksPerSecond
	hour   = 60 * minute
	// A stage has stalled once this long has passed with no event or phase starting or ending, and none is due to.
	stallTicks = 5 * minute
)

// length is how much of a stage is analyzed.
type length struct {
	// ticks is where to stop. If open is true the stage should end by itself before that, and ticks is only a bound.
	ticks int
	open  bool
	// endless is true if the stage showed no sign of ending.
	endless bool
	// expected is a guess at the ticks of a way through.
	expected int
}

// measureLength tells whether a stage ends, by playing it with a player who cannot be hurt and chases every target.
// One that does not is analyzed up to a minute after its last event or phase starts or ends.
func (t *trial) measureLength(limit int) error {
	run, err := t.start(true)
	if err != nil {
		return err
	}
	if duration := run.Duration(); duration > 0 && (limit == 0 || duration < limit) {
		limit = duration
	}
	if limit > 0 {
		t.length = length{ticks: limit, expected: limit}
		return nil
	}
	marked := 0
	watchTimeline(run, &marked)
	t.length = length{ticks: hour, open: true}
	// A script's error ends this run too, and is left for the search to meet.
	for !t.length.isOver(run, marked) && run.Step(chase(run.World())) == nil {
		t.length.expected = run.Tick()
	}
	// A better player may yet beat a boss.
	if !run.Done() && run.World().Boss.Phase.Health == 0 {
		limit = min(marked+minute, hour)
		t.length = length{ticks: limit, endless: true, expected: limit}
	}
	return nil
}

func chase(w *sim.World) stage.Keys {
	at, home := w.Player.Position, tasteFor(w, w.Player.Position).home
	keys := trigger(w, 0) & stage.Shoot
	for _, way := range []struct {
		distance float32
		key      stage.Keys
	}{{at.X - home.X, stage.Left}, {home.X - at.X, stage.Right}, {at.Y - home.Y, stage.Down}, {home.Y - at.Y, stage.Up}} {
		if way.distance > w.Settings.Speed {
			keys |= way.key
		}
	}
	if keys&arrows == 0 {
		keys |= stage.Focus
	}
	return keys
}

// watchTimeline keeps marked at the last tick at which an event or phase started or ended.
func watchTimeline(run *stage.Run, marked *int) {
	run.OnMark = func(mark stage.Mark) {
		if mark.Kind != stage.PlayerHit {
			*marked = mark.Tick
		}
	}
}

func hasEnded(run *stage.Run) bool { return run.Result().Outcome == replay.Cleared }

func (l *length) isOver(run *stage.Run, marked int) bool {
	return run.Done() || run.Tick() >= l.ticks || l.open && run.Tick()-marked >= stallTicks && !run.Scheduled()
}

// last is the tick after which nothing now in flight can matter: a phase's end removes every bullet.
func (l *length) last(w *sim.World) int {
	if timeout := w.Boss.Phase.Ticks; timeout > 0 {
		return min(l.ticks, w.Boss.Started+timeout)
	}
	return l.ticks
}
