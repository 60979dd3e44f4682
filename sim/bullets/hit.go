package bullets

import (
	"math"
	"slices"

	"stagerun/collision"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

const ticksBetweenLaserGrazes = 6

// Player is told what touches it.
type Player interface {
	// MayHit reports whether the touch of something is a hit.
	MayHit(by base.Ref) bool
	Hit(by base.Ref, origin scene.Origin)
	Graze(by base.Ref, origin scene.Origin, look scene.Look)
}

// TouchPlayer tests the bullets and then the lasers, each in spawn order. Then it removes the bullets that walls have stopped.
func (s *Store) TouchPlayer(player Player) {
	if s.ctx.Settings.Broadphase == collision.Tree {
		s.near = s.candidates(new(Circle(s.ctx.PlayerPath.To, s.playerReach())), s.longestMove, s.near)
	}
	if s.near = append(s.near, s.turnedBack...); len(s.near) > 1 {
		slices.Sort(s.near)
		s.near = slices.Compact(s.near)
	}
	for _, id := range s.near {
		if b, ok := s.find(id); ok {
			s.touchBullet(b, player)
		}
	}
	if len(s.lasers) > 0 {
		s.touchLasers(player)
	}
	for _, stop := range s.stops {
		s.Kill(s.ref(stop.id))
	}
}

// touches tests a bullet's move against the player's, up to a time of the step.
// The broad phases bring different bullets here, so the test is not counted as work.
func (s *Store) touches(b bullet, until float64) (hits, grazes bool) {
	flags, c, budget := b.record().flags, s.ctx, s.ctx.Budget
	if flags&hasHit != 0 || !b.pool.hurts {
		return false, false
	}
	// Most bullets are discs on one whole leg, for which one distance answers both questions.
	if n := b.numbers(); until == 1 && n.Length < shortestBody && flags&detoured == 0 && !b.pool.turnsBack() {
		from, to := b.path(b.i)
		squared, radius := collision.SweptDistanceSquared(from, to, c.PlayerPath.From, c.PlayerPath.To), float32(n.Radius)
		return collision.DiscsTouch(squared, radius, c.Settings.HitRadius), flags&grazed == 0 && collision.DiscsTouch(squared, radius, c.Settings.GrazeRadius)
	}
	for _, leg := range s.legs(b) {
		body := b.body(&leg, until)
		hits = hits || body.Touches(c.PlayerPath, c.Settings.HitRadius, &c.Budget)
		grazes = grazes || flags&grazed == 0 && body.Touches(c.PlayerPath, c.Settings.GrazeRadius, &c.Budget)
	}
	c.Budget = budget
	return hits, grazes
}

func (s *Store) touchBullet(b bullet, player Player) {
	r := b.record()
	switch hits, grazes := s.touches(b, s.stoppedAt(r.id)); {
	case hits && player.MayHit(s.ref(r.id)):
		r.flags |= hasHit
		player.Hit(s.ref(r.id), r.origin)
		if !s.ctx.Settings.Invincible {
			s.removeAfterDrawing(b)
		}
	case grazes:
		r.flags |= grazed
		player.Graze(s.ref(r.id), r.origin, s.lookOf(b))
	}
}

func (s *Store) touchLasers(player Player) {
	path := &s.ctx.PlayerPath
	reach, walked := max(s.ctx.Settings.HitRadius, s.ctx.Settings.GrazeRadius), path.To.Sub(path.From).Manhattan()
	for _, l := range s.lasers {
		if l.active && !l.isFarFrom(path.To, reach, walked) {
			s.touchLaser(l, reach, player)
		} else {
			l.touched = false
		}
	}
}

// touchLaser hits an invincible player once for each contact.
func (s *Store) touchLaser(l *laser, reach float32, player Player) {
	path, settings, touched := s.ctx.PlayerPath, &s.ctx.Settings, l.touched
	if l.touched = false; !s.isHarmful(l) || !s.laserTouches(l, path, reach) {
		return
	}
	l.touched = s.laserTouches(l, path, settings.HitRadius) && player.MayHit(s.ref(l.id))
	if l.touched && (!touched || !settings.Invincible) {
		player.Hit(s.ref(l.id), l.origin)
	} else if !l.touched && s.ctx.Tick >= l.nextGraze && s.laserTouches(l, path, settings.GrazeRadius) {
		l.nextGraze = s.ctx.Tick + ticksBetweenLaserGrazes
		b, _ := s.find(l.id)
		player.Graze(s.ref(l.id), l.origin, s.lookOf(b))
	}
}

// RaceToPlayer enters all that could hit the player in this step, and gives the one that leads, if any does.
func (s *Store) RaceToPlayer(race *collision.Race) (first base.Ref) {
	path := s.ctx.PlayerPath
	walked := path.To.Sub(path.From).Manhattan()
	for _, id := range s.near {
		if b, ok := s.find(id); ok && race.Enter(walked+b.velocity(b.i).Manhattan(), func(until float64) bool {
			hits, _ := s.touches(b, min(until, s.stoppedAt(id)))
			return hits
		}) {
			first = s.ref(id)
		}
	}
	for _, l := range s.lasers {
		if s.isHarmful(l) && race.Enter(walked+l.head.Sub(l.headBefore).Manhattan(), func(until float64) bool {
			return s.laserTouches(l, path.Until(until), s.ctx.Settings.HitRadius)
		}) {
			first = s.ref(l.id)
		}
	}
	return first
}

// AddHazards adds what TouchPlayer is about to test. Looking is not part of the step's work.
func (s *Store) AddHazards(to *scene.Hazards) {
	budget := s.ctx.Budget
	for _, b := range s.blocks {
		if b != nil && b.pool.hurts {
			s.addBlockHazards(to, b)
		}
	}
	for _, l := range s.lasers {
		if s.isHarmful(l) {
			s.anyBody(l, to.Within, func(body collision.Body) bool {
				to.Add(body, l.origin)
				return false
			})
		}
	}
	s.ctx.Budget = budget
}

func (s *Store) addBlockHazards(to *scene.Hazards, b *block) {
	// One test on the distance from the middle is far easier on the branch predictor than four on the sides.
	middle, half := to.Within.Min.Add(to.Within.Max).Scale(0.5), to.Within.Max.Sub(to.Within.Min).Scale(0.5)
	mayTurnBack := b.pool.turnsBack()
	reach := collision.Slack(b.largestReach()+s.longestMove, middle)
	for i, x := range b.x[:b.count] {
		beyondX, beyondY := half.X+reach-abs(x-middle.X), half.Y+reach-abs(b.y[i]-middle.Y)
		far := (math.Float32bits(beyondX)|math.Float32bits(beyondY))>>31 != 0
		if far && (!b.pool.rule.BouncesOffWalls || b.records[i].flags&detoured == 0) && (!mayTurnBack || !b.position(i).Outside(s.ctx.Settings.Field().Max)) {
			continue
		}
		for _, leg := range s.legs(bullet{b, i}) {
			to.Add(bullet{b, i}.body(&leg, s.stoppedAt(b.records[i].id)), b.records[i].origin)
		}
	}
}

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
