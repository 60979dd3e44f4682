package analyze

import (
	"fmt"

	"stagerun/app/analyze/geometry"
	"stagerun/stage"
)

// standingRun is a run in which the player holds no arrow through a section.
type standingRun struct {
	meteredRun
	section *Section
	// ends counts the section's ends so far, and endedAt is the tick of its last, or 0.
	ends, endedAt int
	// limit is the tick at which to stop, and lastTick the last of the analysis.
	limit, lastTick int
	// failed is true once the player has been hit, or moved by a wall.
	failed  bool
	hazards stage.Hazards
}

// stand puts the player somewhere until the section is over. It gives the ticks stood, or 0 if the player was hit, or moved by a wall.
// With a grid, it carries on after that to mark the points that are hit, until a script moves the player.
func (s *safeSpotSearch) stand(at stage.Vec, safe *geometry.SafeGrid) (ticks int, err error) {
	// A phase can last far longer for a player who is not under the boss, or for ever.
	const longest = 2 * minute
	from := s.section.From
	r := &standingRun{section: s.section, limit: from + max(2*(s.section.To-from), longest), lastTick: s.length.ticks}
	if s.section.Kind == WholeStage {
		r.limit = max(r.limit, 2*s.length.expected)
	}
	r.Run = s.start.CloneAt(at)
	r.OnMark, at = r.mark, r.Player().Position()
	defer func() { s.work += r.work }()
	for !r.Done() && r.Tick() < min(r.limit, r.lastTick) && (!r.failed || safe != nil && safe.Left > 0) {
		before := r.Player().Position()
		if err := r.stepMarking(safe); err != nil {
			return 0, fmt.Errorf("%w\n  with the player standing at (%g, %g) from tick %d", err, at.X, at.Y, from)
		}
		if r.hazards.MovesPlayer() {
			s.carried, safe = s.carried || safe != nil, nil
		} else if r.Player().Position() != before && r.endedAt == 0 {
			r.failed = true
		}
	}
	if r.failed {
		return 0, nil
	}
	return r.Tick() - from, nil
}

func (r *standingRun) mark(mark stage.Mark) {
	switch s := r.section; {
	case mark.Kind == stage.PlayerHit:
		r.failed = r.failed || r.counts(mark.Source)
	case (mark.Kind == stage.EventEnded || mark.Kind == stage.PhaseEnded) && s.Kind != WholeStage && mark.Name == s.Name:
		if r.ends++; r.ends == s.starts {
			if r.endedAt, r.limit = mark.Tick, mark.Tick; s.Kind == Event {
				r.limit += tailTicks
			}
		}
	}
}

// counts is true of every hazard during the section, and after it only of the section's own.
func (r *standingRun) counts(source stage.Source) bool {
	return r.endedAt == 0 || r.Tick() < r.endedAt || source.Event == r.section.Name
}

func (r *standingRun) stepMarking(safe *geometry.SafeGrid) error {
	keys, settings := otherKeys(r.Run, 0), r.Settings()
	if safe == nil {
		return r.see(keys, &r.hazards, stage.Rect{})
	}
	if err := r.see(keys, &r.hazards, settings.Field()); err != nil || r.hazards.MovesPlayer() {
		return err
	}
	for i := range r.hazards.All {
		if h := &r.hazards.All[i]; r.endedAt == 0 || r.counts(r.Source(h.Origin)) {
			safe.MarkHit(h.Box, settings.HitRadius, func(at stage.Vec) bool { return h.Gap(at, at, settings.HitRadius) <= 0 })
		}
	}
	// Walls are large and slow, so a few looks a second are enough.
	const wallTicks = 15
	if r.endedAt == 0 && r.Tick()%wallTicks == 0 {
		for _, wall := range r.hazards.WallsBefore.All {
			safe.MarkHit(wall.Bounds(), settings.HitRadius, func(at stage.Vec) bool { return r.hazards.Move(at, 0) != at })
		}
	}
	return nil
}
