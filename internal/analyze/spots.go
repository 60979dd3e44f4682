package analyze

import (
	"cmp"
	"slices"

	"stagerun/sim"
	"stagerun/stage"
)

const (
	// An event shorter than shortestEvent is not searched for safe spots, nor more than mostSearched sections.
	shortestEvent = 5 * sim.TicksPerSecond
	mostSearched  = 40
	// mostSpots are reported for a section, and mostMisses of each sort of candidate are tried in vain.
	mostSpots, mostMisses = 4, 3
	// What an event has fired still counts for up to tailTicks after its end.
	tailTicks = 10 * sim.TicksPerSecond
)

// findSpots fills in the safe spots of the sections that are worth the question.
func (t *trial) findSpots(way *Way, progress func(done, total int)) error {
	var chosen []*Section
	for i := range way.Sections {
		s := &way.Sections[i]
		if s.fired && (s.Kind == WholeStage || s.Kind == Phase || s.Kind == Event && s.To-s.From >= shortestEvent) {
			chosen = append(chosen, s)
		}
	}
	// The stage and the phases first, and then the longest events.
	rank := func(s *Section) int {
		if s.Kind == Event {
			return s.From - s.To
		}
		return -hour * 24
	}
	slices.SortStableFunc(chosen, func(a, b *Section) int { return cmp.Compare(rank(a), rank(b)) })
	chosen = chosen[:min(len(chosen), mostSearched)]
	for i, s := range chosen {
		whole := &way.Sections[0]
		if s.Searched = true; s.Kind == Event && s.From == 0 && s.To == whole.To {
			s.SafeSpots = whole.SafeSpots
			continue
		}
		spots, err := (&vigil{trial: t, section: s, approach: way.Inputs[:s.From]}).search()
		if err != nil {
			return err
		}
		if len(spots) > 0 {
			s.SafeSpots = spots
			way.SafeSections++
		}
		progress(i+1, len(chosen))
	}
	return nil
}

// vigil is the search of one section for safe spots.
type vigil struct {
	*trial
	section *Section
	// approach is the inputs that lead up to the section.
	approach []stage.Keys
}

// search stands in two places, and notes what each run leaves untouched. What both leave is likely to be safe.
// What only one leaves may be too, as an aimed pattern mows other places for another player.
func (v *vigil) search() (spots []Spot, err error) {
	run, err := v.start(true)
	if err != nil {
		return nil, err
	}
	settings := run.World().Settings
	c := newChart(&settings)
	posts := [2]sim.Vec{settings.Start, c.point(c.columns*5/7, c.rows*2/7)}
	var lawns [2]*lawn
	var lucky []Spot
	for i, post := range posts {
		lawns[i] = newLawn(c)
		if ticks, err := v.stand(post, lawns[i]); err != nil {
			return nil, err
		} else if ticks > 0 {
			lucky = append(lucky, Spot{X: post.X, Y: post.Y, Ticks: ticks})
		}
	}

	for _, inside := range []func(int) bool{
		func(i int) bool { return lawns[0].has(i) && lawns[1].has(i) },
		func(i int) bool { return lawns[0].has(i) != lawns[1].has(i) },
	} {
		misses := 0
		for _, p := range c.patches(inside) {
			if ticks, err := v.stand(p.heart, nil); err != nil {
				return nil, err
			} else if ticks > 0 {
				spots = append(spots, Spot{X: p.heart.X, Y: p.heart.Y, Ticks: ticks, Area: p.area})
			} else {
				misses++
			}
			if len(spots) == mostSpots || misses == mostMisses {
				break
			}
		}
		if len(spots) > 0 {
			return spots, nil
		}
	}
	return lucky, nil
}

// stand plays up to the section, puts the player somewhere, and holds only shoot and focus until the section is over.
// It gives the ticks stood, or 0 if the player was hit or pushed. With a lawn, it carries on after that to mow it.
func (v *vigil) stand(at sim.Vec, l *lawn) (ticks int, err error) {
	run, err := v.start(true)
	if err != nil {
		return 0, err
	}
	for _, keys := range v.approach {
		if err := run.Step(keys); err != nil {
			return 0, err
		}
	}
	w := run.World()
	w.Place(at)
	at = w.Player.Position
	watch := v.watch(run)
	step := run.Step
	if l != nil {
		step = watch.mower(l)
	}
	for !watch.isOver() && (!watch.spoiled || l != nil && l.left > 0) {
		if err := step(trigger(w, 0)); err != nil {
			return 0, v.noted(err)
		}
		watch.spoiled = watch.spoiled || w.Player.Position != at && watch.endedAt == 0
	}
	if watch.spoiled {
		return 0, nil
	}
	return run.Tick() - v.section.From, nil
}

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
		if f.walls.Len() > 0 && w.endedAt == 0 && w.run.Tick()%wallTicks == 0 {
			for box := range f.walls.Boxes() {
				l.mow(l.cover(box, settings.HitRadius), func(at sim.Vec) bool { return f.walls.Block(at, at) != at })
			}
		}
		return nil
	}
}
