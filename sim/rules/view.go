package rules

import (
	"cmp"
	"slices"

	"stagerun/collision"
	"stagerun/sim/scene"
)

// Census counts what is in play.
func (g *Game) Census() scene.Census {
	census := g.Bullets.Census()
	census.Shots, census.Enemies, census.Items = g.Shots.Count(), len(g.Enemies.list), len(g.items)
	census.Pooled += census.Shots
	return census
}

// Counters is the work of the broad phase in the last step.
func (g *Game) Counters() (sum collision.Counters) {
	g.Bullets.AddCounters(&sum)
	g.Shots.AddCounters(&sum)
	return sum
}

// Items visits the items in spawn order.
func (g *Game) Items(yield func(scene.Item) bool) {
	for i := 0; i < len(g.items) && yield(g.items[i].Item); i++ {
		continue
	}
}

// Fill overwrites a scene, and reuses its memory. It only reads g.
func (g *Game) Fill(s *scene.Scene) {
	s.Tick, s.Settings, s.Census, s.Counters = g.ctx.Tick, g.ctx.Settings, g.Census(), g.Counters()
	s.Player, s.Bomb, s.Boss, s.TimeStopped = g.Player.Player, g.Bomb, g.Boss, g.ctx.TimeStopped
	s.Bullets, s.Shots = g.Bullets.AppendSeen(s.Bullets[:0]), g.Shots.AppendSeen(s.Shots[:0])
	s.Sparks, s.Items = append(s.Sparks[:0], g.ctx.Sparks...), slices.AppendSeq(s.Items[:0], g.Items)

	s.Lasers, s.LaserPoints = s.Lasers[:0], s.LaserPoints[:0]
	for l := range g.Bullets.Lasers {
		first := len(s.LaserPoints)
		s.LaserPoints = append(s.LaserPoints, l.Points...)
		l.Points = slices.Clip(s.LaserPoints[first:])
		s.Lasers = append(s.Lasers, l)
	}
	s.Lasers = append(s.Lasers, g.Bullets.EndedLasers()...)
	slices.SortFunc(s.Lasers, func(a, b scene.Laser) int { return cmp.Compare(a.ID, b.ID) })

	s.Enemies = append(s.Enemies[:0], g.Enemies.ended...)
	for e := range g.Enemies.All {
		s.Enemies = append(s.Enemies, g.Enemies.View(e))
	}
	slices.SortFunc(s.Enemies, func(a, b scene.Enemy) int { return cmp.Compare(a.ID, b.ID) })
}
