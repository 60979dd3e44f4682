package analyze

import (
	"errors"
	"fmt"

	"stagerun/internal/diag"
	"stagerun/stage"
)

// The limits on what is analyzed. A unit of work takes about as long as one test of a hazard's box.
const (
	// mostHazards bounds memory, as a plan holds every hazard of several ticks at once.
	mostHazards = 500_000
	// The steps may do workPerTick on average, and get spareWork ahead of that. Plans make each step several times.
	workPerTick, spareWork = 2_000_000, 500_000_000
)

var errTooMuch = errors.New("too much to analyze")

// meteredRun is a run that counts its work, and refuses to go past the limits.
type meteredRun struct {
	*stage.Run
	// work is that of all its steps, lastWork that of the last, and excess what the latest have done beyond workPerTick.
	work, lastWork, excess int64
	// lastMark is the tick at which an event or phase last started or ended, if watchTimeline has been called.
	lastMark int
	follower follower
}

func (r *meteredRun) clone() *meteredRun {
	return &meteredRun{Run: r.Clone(), excess: r.excess, lastMark: r.lastMark, follower: r.follower}
}

// cloneAt has an invincible player, who cannot end it early.
func (r *meteredRun) cloneAt(player stage.Vec) *meteredRun {
	clone := &meteredRun{Run: r.CloneAt(player), excess: r.excess, follower: r.follower}
	clone.OnMark = func(mark stage.Mark) {
		if mark.Kind != stage.PlayerHit {
			clone.follower.see(mark)
		}
	}
	return clone
}

func (r *meteredRun) watchTimeline() {
	r.OnMark = func(mark stage.Mark) {
		r.follower.see(mark)
		if mark.Kind != stage.PlayerHit {
			r.lastMark = mark.Tick
		}
	}
}

// step also fills hazards, unless that is nil.
func (r *meteredRun) step(keys stage.Keys, hazards *stage.Hazards) error {
	r.follower.hold(r.Tick(), keys)
	work, err := r.StepCounting(keys, hazards)
	r.work, r.lastWork, r.excess = r.work+work, work, max(r.excess+work-workPerTick, 0)
	switch {
	case err != nil:
		return err
	case r.Census().Pooled > mostHazards || hazards != nil && len(hazards.All) > mostHazards:
		return fmt.Errorf("%w at %s: the limit is %d bullets, shots and points of lasers at once", errTooMuch, diag.Moment(r.Tick()), mostHazards)
	case r.excess > spareWork:
		return fmt.Errorf("%w at %s: the limit is the work of about 250,000 Lua instructions, or 70,000 new bullets, in every tick", errTooMuch, diag.Moment(r.Tick()))
	}
	return nil
}

// see steps, and fills hazards with what could touch a player anywhere in a rectangle.
func (r *meteredRun) see(keys stage.Keys, hazards *stage.Hazards, area stage.Rect) error {
	const workPerHazard = 12
	hazards.Within, hazards.Limit = area.Grown(r.Settings().HitRadius+1), mostHazards+1
	err := r.step(keys, hazards)
	r.work += int64(workPerHazard * len(hazards.All))
	return err
}
