package analyze

import (
	"errors"

	"stagerun/stage"
)

const (
	minute = 60 * stage.TicksPerSecond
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
	// least is the tick before which the stage does not count as stalled.
	least int
}

// measureLength tells whether a stage ends, by playing it with a player who cannot be hurt and chases every target.
// One that does not is analyzed up to a minute after its last event or phase starts or ends.
func measureLength(start *stage.Run, limit int) (length, error) {
	if duration := start.Duration(); duration > 0 && (limit == 0 || duration < limit) {
		limit = duration
	}
	if limit > 0 {
		return length{ticks: limit, expected: limit}, nil
	}
	run, l := &meteredRun{Run: start.CloneAt(start.Player().Position()), lastMark: start.Tick()}, length{ticks: hour, open: true}
	run.watchTimeline()
	for ; !l.isOver(run); l.expected = run.Tick() {
		// A script's error ends this run too, and is left for the search to meet.
		if err := run.step(chase(run.Run), nil); errors.Is(err, errTooMuch) {
			return l, err
		}
	}
	// A better player may yet beat a boss.
	if !run.Done() && run.Boss().Phase.Health == 0 {
		limit = min(run.lastMark+minute, hour)
		l = length{ticks: limit, endless: true, expected: limit}
	}
	return l, nil
}

func chase(run *stage.Run) stage.Keys {
	at, keys := run.Player().Position(), otherKeys(run, 0)&stage.Shoot
	way := usualCost(run, at).goal.Sub(at)
	for i, distance := range [...]float32{-way.X, way.X, -way.Y, way.Y} {
		if distance > run.Settings().Speed {
			keys |= [...]stage.Keys{stage.Left, stage.Right, stage.Down, stage.Up}[i]
		}
	}
	if keys&arrows == 0 {
		keys |= stage.Focus
	}
	return keys
}

func (l *length) isOver(run *meteredRun) bool {
	return run.Done() || run.follower.isFinished(run.Tick()) || run.Tick() >= l.ticks || l.open && run.Tick() >= l.least && run.Tick()-run.lastMark >= stallTicks && !run.Scheduled()
}
