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

// strike is a bullet or a shot whose move met an enemy, by its index.
type strike struct {
	id    scene.ID
	enemy int32
}

// eachStriker visits the bullets of a store that met the enemies that count, with those enemies. Both are in spawn order.
func (g *Game) eachStriker(s *bullets.Store, counts func(*Enemy) bool, visit func(scene.ID, []strike)) {
	strikes := g.strikes[:0]
	for i := range g.Enemies.list {
		if e := &g.Enemies.list[i]; counts(e) {
			body := e.body()
			ids := s.Striking(&body, e.Origin)
			if !g.ctx.Spend(strikeWork*len(ids), e.Origin, nil) {
				return
			}
			for _, id := range ids {
				strikes = append(strikes, strike{id, int32(i)})
			}
		}
	}
	slices.SortFunc(strikes, func(a, b strike) int { return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.enemy, b.enemy)) })
	g.strikes = slices.Compact(strikes)
	for rest := g.strikes; len(rest) > 0 && g.ctx.Spend(0, g.Enemies.list[rest[0].enemy].Origin, nil); {
		n := 1
		for n < len(rest) && rest[n].id == rest[0].id {
			n++
		}
		visit(rest[0].id, rest[:n])
		rest = rest[n:]
	}
}

// enter has the enemies that count race to be the first that a bullet meets. It gives the one that leads, if any does.
func (g *Game) enter(race *collision.Race, s *bullets.Store, strikes []strike, counts func(*Enemy) bool) (first *Enemy) {
	id := strikes[0].id
	move, _ := s.Velocity(id)
	for _, strike := range strikes {
		e := &g.Enemies.list[strike.enemy]
		body := e.body()
		if counts(e) && race.Enter(move.Manhattan()+e.Position.Sub(e.previous).Manhattan(), func(until float64) bool { return s.Meets(id, &body, until) }) {
			first = e
		}
	}
	return first
}

func (g *Game) stopAtWalls() {
	g.eachStriker(g.Bullets, (*Enemy).isWall, func(id scene.ID, walls []strike) {
		if !g.Bullets.Rule(id).Immune {
			race := collision.NewRace()
			g.enter(&race, g.Bullets, walls, (*Enemy).isWall)
			g.Bullets.Stop(id, race.Before)
		}
	})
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
			if end.CanBeHurt() {
				g.hurt(end, rule.Damage)
			}
			g.Shots.Burst(id)
		}
	})
}

// endOfShot is the enemy that stops a shot, or nil. It hurts those that the shot pierces on its way.
func (g *Game) endOfShot(rule *bullets.Rule, strikes []strike) *Enemy {
	if only := &g.Enemies.list[strikes[0].enemy]; len(strikes) == 1 && only.stopsShots() && !rule.Pierce {
		return only
	}
	// Walls go first, so that one shields an enemy that is met in the same instant.
	race := collision.NewRace()
	wall := g.enter(&race, g.Shots, strikes, (*Enemy).isWall)
	if !rule.Pierce {
		return cmp.Or(g.enter(&race, g.Shots, strikes, (*Enemy).CanBeHurt), wall)
	}
	for _, strike := range strikes {
		e := &g.Enemies.list[strike.enemy]
		if body := e.body(); e.CanBeHurt() && g.Shots.Meets(strike.id, &body, race.Before) {
			g.hurt(e, rule.Damage)
		}
	}
	return wall
}

func (g *Game) hurt(e *Enemy, damage float64) {
	e.Health, e.HurtAt = max(e.Health-damage, 0), g.ctx.Tick+1
	if e.Health > 0 || e.ID == g.Boss.ID {
		return
	}
	g.Player.Score += e.Kind.Score
	g.drop(e)
	g.ctx.Spark(scene.BlastSpark, e.Position, e.Look)
	g.Contacts = append(g.Contacts, Contact{Kind: Destroyed, With: e.Ref(), Origin: e.Origin, Position: e.Position})
	g.Enemies.remove(e)
}
