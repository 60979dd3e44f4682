package sim

import (
	"slices"
	"stagerun/collision"
)

// Orbit holds something at a distance from an enemy, turning round it.
type Orbit struct {
	Owner               ID
	Radius, Angle, Turn float64
}

type tether struct {
	id ID
	Orbit
}

func (o *Orbit) around(owner Vec) Vec {
	return owner.Add(collision.Direction(o.Angle).Scale(float32(o.Radius)))
}

// Attach is a command that ties things to an enemy: they move with it, and end with it.
// The members of a volley spread evenly round the orbit.
func (w *World) Attach(ref Ref, orbit Orbit) {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.Attach(ref, orbit) })
	}
	owner := w.Enemy(orbit.Owner)
	if owner == nil {
		w.each(ref, w.removeEnemy, w.remove)
		return
	}
	w.each(ref, func(e *Enemy) {
		e.teleport(orbit.around(owner.Position))
		e.orbit = orbit
	}, func(s *swarm, b bullet) {
		t := tether{b.record().id, orbit}
		t.Angle += float64(int(t.id-ref.First)*360) / float64(ref.Count)
		if !b.pool.mode.is(carried) {
			b = w.changeMode(s, b, b.pool.mode|carried)
		}
		w.put(s, b, t.around(owner.Position))
		s.tethers = append(s.tethers, t)
	})
}

// pullTethers sets the move that takes each attached bullet to its place.
func (w *World) pullTethers(s *swarm) {
	if len(s.tethers) == 0 {
		return
	}
	// Of two tethers on one bullet the later holds, and the sort is stable.
	slices.SortStableFunc(s.tethers, func(a, b tether) int { return int(a.id) - int(b.id) })
	kept := s.tethers[:0]
	for i, t := range s.tethers {
		b, ok := s.find(t.id)
		if !ok || i+1 < len(s.tethers) && s.tethers[i+1].id == t.id {
			continue
		}
		owner := w.Enemy(t.Owner)
		if owner == nil {
			w.cancel(s, b)
			continue
		}
		if owner.jumped {
			w.put(s, b, t.around(owner.previous))
		}
		t.Angle += t.Turn
		move := t.around(owner.Position).Sub(b.position(b.i))
		b.driftX[b.i], b.driftY[b.i] = move.X, move.Y
		kept = append(kept, t)
	}
	s.tethers = kept
}
