package analyze

import (
	"cmp"
	"fmt"
	"slices"

	"stagerun/sim"
)

const (
	// An event shorter than shortestEvent is not searched for safe spots, nor more than mostSearched sections.
	shortestEvent = 5 * sim.TicksPerSecond
	mostSearched  = 40
	// mostSpots are reported for a section, and mostMisses of each sort of candidate are tried in vain.
	mostSpots, mostMisses = 4, 3
	// No further section is searched once the runs have done spotWork. eventWork stands for starting an event.
	spotWork, eventWork = 4_000_000_000, 20_000
)

// findSpots fills in the safe spots of the sections that are worth the question.
func (t *trial) findSpots(way *Way, progress func(done, total int)) {
	var chosen []*Section
	for i := range way.Sections {
		s := &way.Sections[i]
		if s.threatens && (s.Kind == WholeStage || s.Kind == Phase || s.Kind == Event && s.ended-s.From >= shortestEvent) {
			chosen = append(chosen, s)
		}
	}
	// The stage and the phases first, and then the longest events.
	rank := func(s *Section) int {
		if s.Kind == Event {
			return s.From - s.ended
		}
		return -hour * 24
	}
	slices.SortStableFunc(chosen, func(a, b *Section) int { return cmp.Compare(rank(a), rank(b)) })
	chosen = chosen[:min(len(chosen), mostSearched)]
	v, whole := vigil{trial: t, way: way}, &way.Sections[0]
	for i, s := range chosen {
		if s.Kind == Event && s.From == 0 && s.To == whole.To {
			s.Searched, s.SafeSpots = whole.Searched, whole.SafeSpots
			continue
		}
		if v.section = s; v.work > spotWork {
			return
		}
		spots, err := v.search()
		if s.Searched = err == nil; err != nil {
			s.Error = err.Error()
		} else if len(spots) > 0 {
			s.SafeSpots = spots
			way.SafeSections++
		}
		progress(i+1, len(chosen))
	}
}

// vigil is the search for safe spots, a section at a time.
type vigil struct {
	*trial
	way     *Way
	section *Section
	work    int64
}

// search stands in two places, and notes what each run leaves untouched. What both leave is likely to be safe.
// What only one leaves may be too, as an aimed pattern mows other places for another player.
func (v *vigil) search() (spots []Spot, err error) {
	c := newChart(&v.way.settings)
	posts := [2]sim.Vec{v.way.settings.Start, c.point(c.columns*5/7, c.rows*2/7)}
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

// stand plays up to the section, puts the player somewhere, and holds no arrow until the section is over.
// It gives the ticks stood, or 0 if the player was hit or pushed. With a lawn, it carries on after that to mow it.
func (v *vigil) stand(at sim.Vec, l *lawn) (ticks int, err error) {
	run, err := v.start(true)
	if err != nil {
		return 0, err
	}
	defer func() {
		result := run.Result()
		v.work += int64(scriptWork*result.Ticks+eventWork*len(v.way.Sections)) + result.BulletTicks
	}()
	for _, keys := range v.way.Inputs[:v.section.From] {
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
			return 0, fmt.Errorf("%w\n  with the player standing at (%g, %g) from tick %d", err, at.X, at.Y, v.section.From)
		}
		watch.spoiled = watch.spoiled || w.Player.Position != at && watch.endedAt == 0
	}
	if watch.spoiled {
		return 0, nil
	}
	return run.Tick() - v.section.From, nil
}
