package rules

import (
	"cmp"
	"slices"

	"stagerun/collision"
	"stagerun/sim/bullets"
	"stagerun/sim/scene"
)

// strikeWork is what it costs to keep and sort a bullet and an enemy that touch.
const strikeWork = 60

// strike is a bullet or a shot whose move met an enemy, by its index. Strikes sort by the bullet, then the enemy.
type strike uint64

func (s strike) id() scene.ID { return scene.ID(s >> 32) }
func (s strike) enemy() int   { return int(uint32(s)) }

// eachStriker visits the bullets of a store that met the enemies that count, with those enemies. Both are in spawn order.
func (g *Game) eachStriker(s *bullets.Store, counts func(*Enemy) bool, visit func(scene.ID, []strike)) {
	// One body is changed in place, as copying a new one for each enemy stalls the CPU.
	strikes, body := g.strikes[:0], collision.Body{}
	for i := range g.Enemies.list {
		if e := &g.Enemies.list[i]; counts(e) {
			e.fillBody(&body)
			ids := s.Striking(&body, e.Origin)
			if !g.ctx.Spend(strikeWork*len(ids), e.Origin, nil) {
				return
			}
			for _, id := range ids {
				strikes = append(strikes, strike(id)<<32|strike(i))
			}
		}
	}
	slices.Sort(strikes)
	g.strikes = slices.Compact(strikes)
	for rest := g.strikes; len(rest) > 0 && g.ctx.Spend(0, g.Enemies.list[rest[0].enemy()].Origin, nil); {
		n := 1
		for n < len(rest) && rest[n].id() == rest[0].id() {
			n++
		}
		visit(rest[0].id(), rest[:n])
		rest = rest[n:]
	}
}

// enter has the enemies that count race to be the first that a bullet meets. It gives the one that leads, if any does.
func (g *Game) enter(race *collision.Race, s *bullets.Store, strikes []strike, counts func(*Enemy) bool) (first *Enemy) {
	id := strikes[0].id()
	move, _ := s.Velocity(id)
	for _, strike := range strikes {
		e := &g.Enemies.list[strike.enemy()]
		body := e.body()
		if counts(e) && race.Enter(move.Manhattan()+e.Position.Sub(e.previous).Manhattan(), func(until float64) bool { return s.Meets(id, &body, until) }) {
			first = e
		}
	}
	return first
}

func (g *Game) stopAtWalls() {
	s := g.Bullets
	g.eachStriker(s, (*Enemy).isWall, func(id scene.ID, walls []strike) {
		if s.MayBounce(id) {
			g.bounceOffWalls(id)
		} else if s.Rule(id).StopsAtWalls() {
			race := collision.NewRace()
			g.enter(&race, s, walls, (*Enemy).isWall)
			s.Stop(id, race.Before)
		}
	})
}

// bounceOffWalls follows a bullet from wall to wall. One that has no bounces left, or is wedged, stops.
func (g *Game) bounceOffWalls(id scene.ID) {
	const mostWallsInAMove = 16
	s, after := g.Bullets, 0.0
	var passed []*Enemy
	for range mostWallsInAMove {
		var first *Enemy
		race := collision.NewRace()
		move, _ := s.Velocity(id)
		for e := range g.Enemies.All {
			body := e.body()
			if g.ctx.Budget.Spend(4) && e.isWall() && !slices.Contains(passed, e) &&
				race.Enter(move.Manhattan()+e.move.Manhattan(), func(until float64) bool { return s.MeetsAfter(id, &body, after, until) }) {
				first = e
			}
		}
		if first == nil {
			return
		}
		time, body := max(race.Before, after), first.body()
		switch {
		case !s.MayBounce(id):
			if s.Rule(id).StopsAtWalls() {
				s.Stop(id, time)
			}
			return
		case s.BounceOff(id, &body, time):
			passed, after = passed[:0], time
		}
		passed = append(passed, first)
	}
	if s.Rule(id).StopsAtWalls() {
		s.Stop(id, after)
	}
}

// collideShots takes the shots in spawn order. Each ends at the first enemy that it meets, or if it pierces, at the first wall.
func (g *Game) collideShots() {
	if g.Shots.Count() == 0 {
		return
	}
	g.Shots.ExpectStrikes(len(g.Enemies.list))
	g.eachStriker(g.Shots, (*Enemy).stopsShots, func(id scene.ID, strikes []strike) {
		rule := g.Shots.Rule(id)
		if end := g.endOfShot(rule, strikes); end != nil {
			g.Hurt(end, g.Shots.Damage(id))
			g.Shots.Burst(id)
		}
	})
}

// endOfShot is the enemy that stops a shot, or nil. It hurts those that the shot pierces on its way.
func (g *Game) endOfShot(rule *bullets.Rule, strikes []strike) *Enemy {
	if only := &g.Enemies.list[strikes[0].enemy()]; len(strikes) == 1 && only.stopsShots() && !rule.Pierce {
		return only
	}
	// Walls go first, so that one shields an enemy that is met in the same instant.
	race := collision.NewRace()
	wall := g.enter(&race, g.Shots, strikes, (*Enemy).isWall)
	if !rule.Pierce {
		return cmp.Or(g.enter(&race, g.Shots, strikes, (*Enemy).CanBeHurt), wall)
	}
	for _, strike := range strikes {
		e := &g.Enemies.list[strike.enemy()]
		if body := e.body(); e.CanBeHurt() && g.Shots.Meets(strike.id(), &body, race.Before) {
			g.Hurt(e, g.Shots.Damage(strike.id()))
		}
	}
	return wall
}
