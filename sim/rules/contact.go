package rules

import (
	"stagerun/collision"
	"stagerun/sim/base"
	"stagerun/sim/scene"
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
	With     base.Ref
	Origin   scene.Origin
	Position Vec
}

// Collide does all that follows from the moves of this step. If hazards is set, it receives what could have hit the player.
func (g *Game) Collide(hazards *scene.Hazards) {
	if g.Bomb.Left > 0 {
		g.advanceBomb()
	}
	if g.Enemies.Any() {
		g.stopAtWalls()
		g.collideShots()
	}
	if hazards != nil {
		g.addHazards(hazards)
	}
	g.firstHit = base.Ref{}
	if !g.Bullets.IsIdle() {
		g.Bullets.TouchPlayer(target{g})
	}
	if g.Enemies.Any() {
		g.touchEnemies()
	}
	g.Player.Invulnerable = max(g.Player.Invulnerable-1, 0)
}

func (g *Game) addHazards(to *scene.Hazards) {
	to.All = to.All[:0]
	g.Bullets.AddHazards(to)
	for e := range g.Enemies.All {
		if e.isHarmful() {
			to.Add(e.body(), e.Origin)
		}
	}
}

// touchEnemies hits an invincible player once for each contact.
func (g *Game) touchEnemies() {
	c, player := g.ctx, target{g}
	for e := range g.Enemies.All {
		if !e.isHarmful() {
			continue
		}
		body, touched := e.body(), e.touched
		e.touched = body.Touches(c.PlayerPath, c.Settings.HitRadius, &c.Budget) && player.MayHit(e.Ref())
		if e.touched && (!touched || !c.Settings.Invincible) {
			player.Hit(e.Ref(), e.Origin)
		}
	}
}

// target is the player, as bullets see it.
type target struct{ *Game }

// MayHit lets only one thing hit a mortal player in a step: the first to arrive.
func (t target) MayHit(by base.Ref) bool {
	if !t.Player.vulnerable() {
		return false
	}
	if t.Touches++; t.ctx.Settings.Invincible {
		return true
	}
	if t.firstHit.Count == 0 {
		t.firstHit = t.firstToArrive()
	}
	return t.firstHit == by
}

func (t target) firstToArrive() base.Ref {
	c, race := t.ctx, collision.NewRace()
	first := t.Bullets.RaceToPlayer(&race)
	for e := range t.Enemies.All {
		body, distance := e.body(), e.Position.Sub(e.previous).Manhattan()+c.PlayerPath.To.Sub(c.PlayerPath.From).Manhattan()
		if e.isHarmful() && race.Enter(distance, func(until float64) bool {
			return body.Touches(c.PlayerPath.Until(until), c.Settings.HitRadius, &c.Budget)
		}) {
			first = e.Ref()
		}
	}
	return first
}

// Hit implements bullets.Player.
func (t target) Hit(by base.Ref, origin scene.Origin) {
	p, settings := &t.Player, &t.ctx.Settings
	p.Hits++
	t.Boss.Spoiled = true
	t.Contacts = append(t.Contacts, Contact{Kind: Hit, With: by, Origin: origin, Position: p.Position})
	t.ctx.Cue(scene.HitSound)
	t.ctx.Spark(scene.HitSpark, p.Position, scene.Look{})
	switch {
	case settings.Invincible:
	case p.Bombs > 0 && settings.Deathbomb > 0:
		p.Dying = settings.Deathbomb
	default:
		t.loseLife()
		// The step of the hit is not one of the steps of grace.
		p.Invulnerable++
	}
}

// Graze implements bullets.Player.
func (t target) Graze(by base.Ref, origin scene.Origin, look scene.Look) {
	p, sparks := &t.Player, t.ctx.Sparks
	p.Grazes++
	p.Score += grazeScore
	t.Contacts = append(t.Contacts, Contact{Kind: Graze, With: by, Origin: origin, Position: p.Position})
	if last := len(sparks) - 1; last < 0 || sparks[last].Kind != scene.GrazeSpark || sparks[last].Tick != int32(t.ctx.Tick) {
		t.ctx.Cue(scene.GrazeSound)
		t.ctx.Spark(scene.GrazeSpark, p.Position, look)
	}
}
