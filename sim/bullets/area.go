package bullets

import (
	"slices"

	"stagerun/collision"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// area is the broad phase of a store. It indexes a copy of the positions, made at the first query after a move,
// so that firing, killing and teleporting between queries do not force a rebuild.
type area struct {
	index *collision.Index
	// fresh is true while queries may use the copy, and made is true if one was made since the last move.
	fresh, made bool
	x, y        []float32
	ids         []scene.ID
	// The copy lacks the bullets after newest, and misplaces those in displaced.
	newest    scene.ID
	displaced []scene.ID
	// overhead is how many such bullets the queries have had to test since the copy.
	overhead      int
	largestRadius float32
	items         []int32
	// queries and candidates count the work of this step.
	queries, candidates int
}

// RenewQueries makes the next query copy the positions anew, so that what it costs a script does not depend on the broad phase.
func (s *Store) RenewQueries() { s.area.fresh = false }

func (a *area) displace(id scene.ID) {
	if a.fresh {
		a.displaced = append(a.displaced, id)
	}
}

// Region is a place to look in: a rectangle if it has one, or else a capsule, which may be a circle or a ray.
type Region struct {
	Capsule collision.Capsule
	Rect    collision.Rect
	IsRect  bool
}

// Circle is the region within a radius of a point.
func Circle(center Vec, radius float32) Region {
	return Region{Capsule: collision.Capsule{A: center, B: center, Radius: radius}}
}

func (r *Region) touches(c collision.Capsule) bool {
	if r.IsRect {
		return r.Rect.Touches(c)
	}
	return r.Capsule.Touches(c)
}

func (s *Store) refreshArea() {
	a := &s.area
	a.overhead += int(s.directory.last-a.newest) + len(a.displaced)
	if a.fresh && a.overhead <= len(a.ids) {
		return
	}
	a.fresh, a.made, a.newest, a.overhead, a.largestRadius = true, true, s.directory.last, 0, 0
	a.x, a.y, a.ids, a.displaced = a.x[:0], a.y[:0], slices.Grow(a.ids[:0], s.count), a.displaced[:0]
	for _, b := range s.blocks {
		if b == nil || b.count == 0 {
			continue
		}
		a.largestRadius = max(a.largestRadius, b.largestReach())
		a.x, a.y = append(a.x, b.x[:b.count]...), append(a.y, b.y[:b.count]...)
		for i := range b.records[:b.count] {
			a.ids = append(a.ids, b.records[i].id)
		}
	}
	if a.index == nil {
		a.index = collision.NewIndexWith(s.ctx.Settings.Broadphase, s.ctx.Settings.Tree)
	}
	limit := s.ctx.Settings.OuterLimit()
	a.index.Reset(collision.Rect{Min: limit.Scale(-1), Max: limit})
	a.index.Add(a.x, a.y)
}

// candidates appends, in no order, every bullet that may be within extra of a region. Some may be dead or repeated.
func (s *Store) candidates(region *Region, extra float32, out []scene.ID) []scene.ID {
	if s.count == 0 {
		return out
	}
	s.refreshArea()
	a := &s.area
	before := a.index.Candidates()
	if region.IsRect {
		r := region.Rect
		pad := collision.Slack(a.largestRadius+extra, Vec{X: r.Min.Manhattan(), Y: r.Max.Manhattan()})
		a.items = a.index.InRect(collision.Rect{Min: r.Min.Sub(Vec{X: pad, Y: pad}), Max: r.Max.Add(Vec{X: pad, Y: pad})}, a.items[:0])
	} else if c := &region.Capsule; c.A == c.B {
		a.items = a.index.InCircle(c.A, collision.Slack(c.Radius+a.largestRadius+extra, c.A), a.items[:0])
	} else {
		radius := collision.Slack(c.Radius+a.largestRadius+extra, Vec{X: c.A.Manhattan(), Y: c.B.Manhattan()})
		a.items = a.index.InCapsule(collision.Capsule{A: c.A, B: c.B, Radius: radius}, a.items[:0])
	}
	a.queries++
	a.candidates += a.index.Candidates() - before

	for _, item := range a.items {
		out = append(out, a.ids[item])
	}
	for id := a.newest + 1; id <= s.directory.last; id++ {
		out = append(out, id)
	}
	return append(out, a.displaced...)
}

// touching lists the bullets and lasers that touch a region, in spawn order. The list lasts until the next query.
func (s *Store) touching(region Region) []scene.ID {
	found := s.candidates(&region, 0, s.found[:0])
	s.tested = len(found) + len(s.lasers)
	found = slices.DeleteFunc(found, func(id scene.ID) bool {
		b, ok := s.find(id)
		if !ok || b.pool.rule.laser || b.pool.rule.Emitter {
			return true
		}
		at, half := b.position(b.i), b.halfBody()
		return !region.touches(collision.Capsule{A: at.Sub(half), B: at.Add(half), Radius: float32(b.numbers().Radius)})
	})
	for _, l := range s.lasers {
		if region.touches(Circle(l.bound()).Capsule) && s.directory.find(l.id) != 0 {
			if s.tested += len(l.trail) - l.start; s.touchesRegion(l, &region) {
				found = append(found, l.id)
			}
		}
	}
	slices.Sort(found)
	s.found = slices.Compact(found)
	return s.found
}

// Tested is how many bullets, lasers and parts of trails the last Find or Clear had to test, under any broad phase.
func (s *Store) Tested() int { return s.tested }

// Find appends the bullets and lasers that touch a region, in spawn order.
func (s *Store) Find(region Region, out []base.Ref) []base.Ref {
	for _, id := range s.touching(region) {
		out = append(out, s.ref(id))
	}
	return out
}

// Clear removes the bullets and lasers that touch a region, unless immune.
// If each is set, it is told where every hostile bullet was.
func (s *Store) Clear(region Region, each func(Vec)) (cleared, touched int) {
	for _, id := range s.touching(region) {
		if b, _ := s.find(id); !b.pool.rule.Immune {
			s.clearOne(b, each)
			cleared++
		}
	}
	return cleared, len(s.found)
}

// AddCounters adds the work of the broad phase in the last step.
func (s *Store) AddCounters(sum *collision.Counters) {
	a := &s.area
	sum.Queries, sum.Candidates = sum.Queries+a.queries, sum.Candidates+a.candidates
	if a.made {
		tree := a.index.Counters()
		sum.Depth, sum.Nodes = max(sum.Depth, tree.Depth), sum.Nodes+tree.Nodes
	}
}
