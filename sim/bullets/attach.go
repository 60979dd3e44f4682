package bullets

import (
	"slices"

	"stagerun/sim/base"
	"stagerun/sim/scene"
)

type attachment struct {
	id scene.ID
	base.Orbit
}

// Attach ties bullets to an enemy that is at a point: they move with it, and end with it. They spread evenly round the orbit.
func (s *Store) Attach(ref base.Ref, orbit base.Orbit, owner Vec) {
	s.each(ref, func(b bullet) {
		t := attachment{b.record().id, orbit}
		t.Angle += float64(int(t.id-ref.First)*360) / float64(ref.Count)
		if b = s.takeOver(b); !b.pool.mode.is(carried) {
			b = s.changeMode(b, b.pool.mode|carried)
		}
		s.put(b, t.Around(owner))
		s.attachments = append(s.attachments, t)
	})
}

// keepAttachments drops those that no longer hold, and of the rest, in spawn order, those that keep turns down.
func (s *Store) keepAttachments(keep func(bullet, *attachment) bool) {
	// Of two attachments on one bullet the later holds, and the sort is stable.
	slices.SortStableFunc(s.attachments, func(a, b attachment) int { return int(a.id) - int(b.id) })
	kept := s.attachments[:0]
	for i := range s.attachments {
		t := &s.attachments[i]
		b, ok := s.find(t.id)
		replaced := i+1 < len(s.attachments) && s.attachments[i+1].id == t.id
		if ok && !replaced && b.pool.mode.is(carried) && !s.followsPoints(b) && keep(b, t) {
			kept = append(kept, *t)
		}
	}
	s.attachments = kept
}

// followOwners sets the move that takes each attached bullet to its place.
func (s *Store) followOwners() {
	if len(s.attachments) == 0 {
		return
	}
	s.keepAttachments(func(b bullet, t *attachment) bool {
		owner, alive := s.around.Anchor(base.Ref{First: t.Owner, Count: 1, Class: base.Enemies})
		if !alive {
			s.cancel(b)
			return false
		}
		// The way that an owner went while time was stopped is not swept.
		if owner.Jumped || s.wasHeld {
			s.put(b, t.Around(owner.From))
		}
		t.Angle += t.Turn
		move := t.Around(owner.To).Sub(b.position(b.i))
		b.driftX[b.i], b.driftY[b.i] = move.X, move.Y
		return true
	})
}
