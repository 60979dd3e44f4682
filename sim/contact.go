package sim

import (
	"slices"

	"stagerun/collision"
)

const grazeScore = 100

// ContactKind is what happened in a Contact.
type ContactKind uint8

// The kinds of contact.
const (
	Hit ContactKind = iota
	Graze
	Destroyed
	Bombed
)

// Contact is a hit, a graze, the destruction of an enemy, or the start of a bomb.
type Contact struct {
	Kind ContactKind
	// With is the bullet, laser or enemy, which may be dead by now.
	With     Ref
	Origin   Origin
	Position Vec
}

// collidePlayer tests bullets, then lasers, then enemies, each in spawn order.
func (w *World) collidePlayer() {
	s, p := &w.bullets, &w.Player
	if w.Settings.Broadphase == collision.Tree {
		s.near = w.candidates(s, Circle(p.Position, w.playerReach(0)), s.longestMove, s.near)
	}
	if s.near = append(s.near, s.turnedBack...); len(s.near) > 1 {
		slices.Sort(s.near)
		s.near = slices.Compact(s.near)
	}
	w.work.firstHit = Ref{}
	for _, id := range s.near {
		if b, ok := s.find(id); ok {
			w.touchPlayer(b)
		}
	}
	w.collideLasers()
	w.collideBodies()
	p.Invulnerable = max(p.Invulnerable-1, 0)
}

func (p *Player) path() collision.Leg { return collision.Move(p.previous, p.Position) }

// touches tests a bullet's move against the player's, up to a time of the step.
// The broad phases bring different bullets here, so the test is not counted as work.
func (w *World) touches(b bullet, until float64) (hits, grazes bool) {
	flags, path, budget := b.record().flags, w.Player.path(), w.work.budget
	if flags&hasHit != 0 || !b.pool.hurts() {
		return false, false
	}
	for _, leg := range w.legs(b, &w.work.legs) {
		disc := collision.Body{Leg: leg.Until(until), Radius: float32(b.pool.rule.Radius)}
		hits = hits || disc.Touches(path, w.Settings.HitRadius, &w.work.budget)
		grazes = grazes || flags&grazed == 0 && disc.Touches(path, w.Settings.GrazeRadius, &w.work.budget)
	}
	w.work.budget = budget
	return hits, grazes
}

func (w *World) touchPlayer(b bullet) {
	s, r := &w.bullets, b.record()
	switch hits, grazes := w.touches(b, w.stoppedAt(r.id)); {
	case hits && w.mayHit(s.ref(r.id)):
		r.flags |= hasHit
		w.hitPlayer(s.ref(r.id), r.origin)
		if !w.Settings.Invincible {
			w.retire(s, b)
		}
	case grazes:
		r.flags |= grazed
		w.graze(r)
	}
}

// mayHit reports whether the touch of something is a hit. Only one can hit a mortal player in a step: the first to arrive.
func (w *World) mayHit(by Ref) bool {
	if vulnerable := w.Player.vulnerable(); !vulnerable || w.Settings.Invincible {
		return vulnerable
	}
	if w.work.firstHit.Count == 0 {
		w.work.firstHit = w.firstToHit()
	}
	return w.work.firstHit == by
}

func (w *World) firstToHit() (first Ref) {
	s, path, radius, race := &w.bullets, w.Player.path(), w.Settings.HitRadius, collision.NewRace()
	enter := func(ref Ref, move Vec, met func(until float64) bool) {
		if race.Enter(move.Manhattan()+path.To.Sub(path.From).Manhattan(), met) {
			first = ref
		}
	}
	for _, id := range s.near {
		if b, ok := s.find(id); ok {
			enter(s.ref(id), b.velocity(b.i), func(until float64) bool {
				hits, _ := w.touches(b, min(until, w.stoppedAt(id)))
				return hits
			})
		}
	}
	for i := range w.lasers {
		if l := &w.lasers[i]; w.isHarmful(l) {
			enter(s.ref(l.id), l.head.Sub(l.headBefore), func(until float64) bool { return w.laserTouches(l, path.Until(until), radius) })
		}
	}
	for i := range w.Enemies {
		if e := &w.Enemies[i]; e.isHarmful() {
			body := e.body()
			enter(e.Ref(), e.Position.Sub(e.previous), func(until float64) bool { return body.Touches(path.Until(until), radius, &w.work.budget) })
		}
	}
	return first
}

func (w *World) graze(r *record) {
	p := &w.Player
	p.Grazes++
	p.Score += grazeScore
	w.Contacts = append(w.Contacts, Contact{Kind: Graze, With: w.bullets.ref(r.id), Origin: r.origin, Position: p.Position})
	if last := len(w.Sparks) - 1; last < 0 || w.Sparks[last].Kind != GrazeSpark || w.Sparks[last].Tick != int32(w.Tick) {
		w.spark(GrazeSpark, p.Position, r.look)
	}
}

// strikes reports whether lasting contact is a hit in this step. An invincible player is hit once for each contact.
func (w *World) strikes(by Ref, touches bool, touched *bool) bool {
	before := *touched
	*touched = touches && w.mayHit(by)
	return *touched && (!before || !w.Settings.Invincible)
}

func (w *World) collideLasers() {
	path, settings := w.Player.path(), &w.Settings
	for i := range w.lasers {
		l := &w.lasers[i]
		if !l.active || l.kind.Harmless || !w.laserTouches(l, path, max(settings.HitRadius, settings.GrazeRadius)) {
			l.touched = false
			continue
		}
		b, ok := w.bullets.find(l.id)
		if !ok {
			continue
		}
		if ref := w.bullets.ref(l.id); w.strikes(ref, w.laserTouches(l, path, settings.HitRadius), &l.touched) {
			w.hitPlayer(ref, b.record().origin)
		} else if !l.touched && w.Tick >= l.nextGraze && w.laserTouches(l, path, settings.GrazeRadius) {
			l.nextGraze = w.Tick + ticksBetweenLaserGrazes
			w.graze(b.record())
		}
	}
}

func (w *World) collideBodies() {
	for i := range w.Enemies {
		if e := &w.Enemies[i]; e.isHarmful() {
			body := e.body()
			if w.strikes(e.Ref(), body.Touches(w.Player.path(), w.Settings.HitRadius, &w.work.budget), &e.touched) {
				w.hitPlayer(e.Ref(), e.Origin)
			}
		}
	}
}
