package analyze

import (
	"stagerun/sim"
	"stagerun/stage"
)

// What an event has fired still counts for up to tailTicks after its end.
const tailTicks = 10 * sim.TicksPerSecond

// watch follows a run that stands still through a section.
type watch struct {
	run     *stage.Run
	section *Section
	// endedAt is the tick at which the section ended, or 0.
	endedAt, limit int
	spoiled        bool
}

func (v *vigil) watch(run *stage.Run) *watch {
	// A phase can last far longer for a player who is not under the boss, or for ever.
	const longest = 2 * minute
	s := v.section
	w := &watch{run: run, section: s, limit: min(s.From+max(2*(s.To-s.From), longest), v.length.ticks)}
	if s.Kind == WholeStage {
		w.limit = min(max(w.limit, 2*v.length.expected), v.length.ticks)
	}
	ends := 0
	run.OnMark = func(mark stage.Mark) {
		switch mark.Kind {
		case stage.PlayerHit:
			w.spoiled = w.spoiled || w.counts(mark.Source)
		case stage.EventEnded, stage.PhaseEnded:
			if s.Kind == WholeStage || mark.Name != s.Name {
				return
			}
			if ends++; ends == s.starts {
				if w.endedAt, w.limit = mark.Tick, mark.Tick; s.Kind == Event {
					w.limit = min(mark.Tick+tailTicks, v.length.ticks)
				}
			}
		}
	}
	return w
}

func (w *watch) isOver() bool { return w.run.Done() || w.run.Tick() >= w.limit }

// counts is true of every hazard during the section, and after it only of the section's own.
func (w *watch) counts(source stage.Source) bool {
	return w.endedAt == 0 || w.run.Tick() < w.endedAt || source.Event == w.section.Name
}

// mower gives a way to step the run that also mows a lawn.
func (w *watch) mower(l *lawn) func(stage.Keys) error {
	shadow, settings := newShadow(w.run), &w.run.World().Settings
	var f frame
	return func(keys stage.Keys) error {
		if err := shadow.step(keys, &f, settings.Field()); err != nil {
			return err
		}
		for i := range f.hazards {
			if h := &f.hazards[i]; w.endedAt == 0 || w.counts(w.run.Source(h.Origin)) {
				l.mow(l.cover(h.Box, settings.HitRadius), func(at sim.Vec) bool { return h.Gap(at, at, settings.HitRadius) <= 0 })
			}
		}
		// Walls are large and slow, so a few looks a second are enough.
		const wallTicks = 15
		if w.endedAt == 0 && w.run.Tick()%wallTicks == 0 {
			for _, wall := range f.walls.before.All {
				l.mow(l.cover(boxOf(wall), settings.HitRadius), func(at sim.Vec) bool { return f.walls.block(at, at) != at })
			}
		}
		return nil
	}
}
