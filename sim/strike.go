package sim

import (
	"cmp"
	"slices"

	"stagerun/collision"
)

// What it costs to test a bullet that the broad phase found near an enemy, and to keep and sort a pair that touches.
const (
	candidateWork = 8
	strikeWork    = 60
)

// strike is a bullet or a shot whose move met an enemy, by its index.
type strike struct {
	id    ID
	enemy int32
}

// stop is a bullet that a wall stops in this step, and the time up to which it flies.
type stop struct {
	id    ID
	until float64
}

// findStrikes lists the bullets of a swarm that met the enemies that count, in the spawn order of both.
func (w *World) findStrikes(s *swarm, counts func(*Enemy) bool) []strike {
	strikes := w.work.strikes[:0]
	for i := range w.Enemies {
		e := &w.Enemies[i]
		if !counts(e) || !w.spend(s.count, e.Origin, nil) {
			continue
		}
		body, region := e.body(), Circle(e.Position, e.Kind.Hull.Reach()+e.Position.Sub(e.previous).Manhattan())
		w.work.found = append(w.candidates(s, region, s.longestMove, w.work.found[:0]), s.turnedBack...)
		for _, id := range w.work.found {
			b, ok := s.find(id)
			if !ok || !w.spend(candidateWork, e.Origin, nil) || !b.pool.strikes() {
				continue
			}
			if w.meets(w.strikingLegs(b), float32(b.pool.rule.Radius), &body, 1) && w.spend(strikeWork, e.Origin, nil) {
				strikes = append(strikes, strike{id, int32(i)})
			}
		}
	}
	if w.fault != nil {
		return nil
	}
	slices.SortFunc(strikes, func(a, b strike) int { return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.enemy, b.enemy)) })
	w.work.strikes = slices.Compact(strikes)
	return w.work.strikes
}

// ofFirstBullet splits off the strikes of one bullet.
func ofFirstBullet(strikes []strike) (own, rest []strike) {
	n := 1
	for n < len(strikes) && strikes[n].id == strikes[0].id {
		n++
	}
	return strikes[:n], strikes[n:]
}

// enter has the enemies that count race to be the first that a bullet meets. It gives the winner, if one of them leads.
func (w *World) enter(race *collision.Race, b bullet, strikes []strike, counts func(*Enemy) bool) (first *Enemy) {
	legs := w.strikingLegs(b)
	for _, strike := range strikes {
		e := &w.Enemies[strike.enemy]
		body, distance := e.body(), b.velocity(b.i).Manhattan()+e.Position.Sub(e.previous).Manhattan()
		if counts(e) && race.Enter(distance, func(until float64) bool { return w.meets(legs, float32(b.pool.rule.Radius), &body, until) }) {
			first = e
		}
	}
	return first
}

// findStops lists the bullets that walls stop. They stay until the player has been tested against their way there.
func (w *World) findStops() {
	s := &w.bullets
	w.work.stops = w.work.stops[:0]
	for own, rest := []strike(nil), w.findStrikes(s, (*Enemy).isWall); len(rest) > 0; {
		own, rest = ofFirstBullet(rest)
		if b, _ := s.find(own[0].id); !b.pool.rule.Immune && w.spend(0, b.record().origin, nil) {
			race := collision.NewRace()
			w.enter(&race, b, own, (*Enemy).isWall)
			w.work.stops = append(w.work.stops, stop{own[0].id, race.Before})
		}
	}
}

// strikingLegs is the legs on which a bullet meets enemies. To a wall, a turn back that is shorter than the bullet's radius
// is no turn: it is too short to pass anything, and the next move starts where it ends.
func (w *World) strikingLegs(b bullet) []leg {
	legs, rule := w.legs(b, &w.work.legs), b.pool.rule
	if len(legs) == 2 && rule.Edge == Bounce && rule.Class() == Bullets && legs[1].To.Sub(legs[1].From).Length() < float32(rule.Radius) {
		legs[0].Leg = collision.Move(b.path(b.i))
		return legs[:1]
	}
	return legs
}

// stoppedAt is the time of the step up to which a bullet flies.
func (w *World) stoppedAt(id ID) float64 {
	if i, found := slices.BinarySearchFunc(w.work.stops, id, func(s stop, id ID) int { return cmp.Compare(s.id, id) }); found {
		return w.work.stops[i].until
	}
	return 1
}

func (w *World) removeStopped() {
	s := &w.bullets
	w.work.stopped = w.work.stopped[:0]
	for _, stop := range w.work.stops {
		if b, ok := s.find(stop.id); ok {
			if b.pool.hurts() {
				w.work.stopped = w.appendBulletHazards(w.work.stopped, b, stop.until)
			}
			w.cancel(s, b)
		}
	}
}

// collideShots takes the shots in spawn order. Each ends at the first enemy that it meets, or if it pierces, at the first wall.
func (w *World) collideShots() {
	s := &w.shots
	if s.count == 0 || len(w.Enemies) == 0 {
		return
	}
	w.refreshArea(s)
	s.area.index.Expect(len(w.Enemies))
	for own, rest := []strike(nil), w.findStrikes(s, (*Enemy).stopsShots); len(rest) > 0 && w.spend(0, 0, nil); {
		own, rest = ofFirstBullet(rest)
		b, _ := s.find(own[0].id)
		if end := w.endOfShot(b, own); end != nil {
			if end.CanBeHurt() {
				w.hurt(end, b.pool.rule.Damage)
			}
			w.spark(ShotSpark, b.position(b.i), b.record().look)
			w.remove(s, b)
		}
	}
}

// endOfShot is the enemy that stops a shot, or nil. It hurts those that the shot pierces on its way.
func (w *World) endOfShot(b bullet, strikes []strike) *Enemy {
	rule, race := b.pool.rule, collision.NewRace()
	if only := &w.Enemies[strikes[0].enemy]; len(strikes) == 1 && only.stopsShots() && !rule.Pierce {
		return only
	}
	// Walls go first, so that one shields an enemy that is met in the same instant.
	wall := w.enter(&race, b, strikes, (*Enemy).isWall)
	if !rule.Pierce {
		return cmp.Or(w.enter(&race, b, strikes, (*Enemy).CanBeHurt), wall)
	}
	for _, strike := range strikes {
		e := &w.Enemies[strike.enemy]
		if body := e.body(); e.CanBeHurt() && w.meets(w.strikingLegs(b), float32(rule.Radius), &body, race.Before) {
			w.hurt(e, rule.Damage)
		}
	}
	return wall
}
