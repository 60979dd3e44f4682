package sim

import (
	"cmp"
	"slices"

	"stagerun/collision"
)

const (
	grazeScore = 100
	// contactEffort is what a pair that touches counts for, as it is then kept and sorted.
	contactEffort = 40
)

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
	if len(s.near) > 1 {
		slices.Sort(s.near)
	}
	for _, id := range s.near {
		if b, ok := s.find(id); ok {
			w.touchPlayer(b)
		}
	}
	w.collideLasers()
	w.collideBodies()
	p.Invulnerable = max(p.Invulnerable-1, 0)
}

func (w *World) touches(b bullet) (hits, grazes bool) {
	flags, p := b.record().flags, &w.Player
	if flags&hasHit != 0 || !b.pool.hurts() {
		return false, false
	}
	from, to := b.path(b.i)
	distance, radius := collision.SweptDistanceSquared(from, to, p.previous, p.Position), float32(b.pool.rule.Radius)
	return distance <= square(radius+w.Settings.HitRadius),
		flags&grazed == 0 && distance <= square(radius+w.Settings.GrazeRadius)
}

func (w *World) touchPlayer(b bullet) {
	s, r := &w.bullets, b.record()
	switch hits, grazes := w.touches(b); {
	case hits && w.Player.vulnerable():
		r.flags |= hasHit
		w.hitPlayer(s.ref(r.id), r.origin)
		if !w.Settings.Invincible {
			w.remove(s, b)
		}
	case grazes:
		r.flags |= grazed
		w.graze(r)
	}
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
func (w *World) strikes(touches bool, touched *bool) bool {
	before := *touched
	*touched = touches && w.Player.vulnerable()
	return *touched && (!before || !w.Settings.Invincible)
}

func (w *World) collideBodies() {
	p := &w.Player
	for i := range w.Enemies {
		e := &w.Enemies[i]
		if e.dead || e.Kind.Harmless || e.Kind.Wall {
			continue
		}
		if w.strikes(e.sweptBy(p.previous, p.Position, w.Settings.HitRadius), &e.touched) {
			w.hitPlayer(e.Ref(), e.Origin)
		}
	}
}

// strikers lists, in no order, the bullets of a swarm whose last move met an enemy.
func (w *World) strikers(s *swarm, e *Enemy) []ID {
	if !w.afford(s.count, e.Origin, nil) {
		return nil
	}
	region := Circle(e.Position, e.Kind.Hull.Reach()+manhattan(minus(e.Position, e.previous)))
	w.work.found = slices.DeleteFunc(w.candidates(s, region, s.longestMove, w.work.found[:0]), func(id ID) bool {
		b, ok := s.find(id)
		if !ok || b.pool.mode.is(waiting) || b.pool.rule.Emitter || b.pool.rule.laser || b.pool.rule.Harmless {
			return true
		}
		from, to := b.path(b.i)
		return !e.sweptBy(from, to, float32(b.pool.rule.Radius))
	})
	w.afford(contactEffort*len(w.work.found), e.Origin, nil)
	return w.work.found
}

func (w *World) collideWalls() {
	s := &w.bullets
	for i := range w.Enemies {
		if e := &w.Enemies[i]; e.Kind.Wall && !e.dead {
			stopped := w.strikers(s, e)
			slices.Sort(stopped)
			for _, id := range stopped {
				if b, ok := s.find(id); ok && !b.pool.rule.Immune {
					w.cancel(s, b)
				}
			}
		}
	}
}

type shotHit struct {
	shot  ID
	enemy int32
}

func (w *World) collideShots() {
	s := &w.shots
	if s.count == 0 || len(w.Enemies) == 0 {
		return
	}
	w.refreshArea(s)
	s.area.index.Expect(len(w.Enemies))
	hits := w.work.hits[:0]
	for i := range w.Enemies {
		if e := &w.Enemies[i]; e.stopsShots() {
			for _, id := range w.strikers(s, e) {
				hits = append(hits, shotHit{id, int32(i)})
			}
		}
	}
	if w.fault != nil {
		return
	}
	slices.SortFunc(hits, func(a, b shotHit) int { return cmp.Or(cmp.Compare(a.shot, b.shot), cmp.Compare(a.enemy, b.enemy)) })
	for _, hit := range hits {
		e := &w.Enemies[hit.enemy]
		b, ok := s.find(hit.shot)
		if !ok || !e.stopsShots() {
			continue
		}
		if e.CanBeHurt() {
			w.hurt(e, b.pool.rule.Damage)
		}
		if !b.pool.rule.Pierce || e.Kind.Wall {
			w.spark(ShotSpark, b.position(b.i), b.record().look)
			w.remove(s, b)
		}
	}
	w.work.hits = hits
}
