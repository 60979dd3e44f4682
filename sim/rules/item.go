package rules

import (
	"stagerun/collision"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/scene"
)

const (
	itemGravity    = 0.05
	itemFallSpeed  = 1.8
	itemPullSpeed  = 8
	itemPullRadius = 40
	itemRadius     = 12
	itemPower      = 2
	itemScore      = 1000
	goldenAngle    = 137.5
)

var itemSounds = [scene.ItemKinds]scene.Sound{
	scene.PowerItem: scene.ItemSound, scene.ScoreItem: scene.ItemSound, scene.BombItem: scene.ExtendSound, scene.LifeItem: scene.ExtendSound,
}

type item struct {
	scene.Item
	velocity Vec
	pulled   bool
}

// Drop scatters some items of each kind from a point.
func (g *Game) Drop(at Vec, counts [scene.ItemKinds]int, origin scene.Origin) {
	dropped := 0
	for kind, count := range counts {
		if !g.hasRoomForItems(count, origin) {
			return
		}
		for range count {
			scatter := collision.Direction(float64(goldenAngle * float64(dropped))).Scale(min(float32(dropped)/3, 1))
			g.items = append(g.items, item{Item: scene.Item{Kind: scene.ItemKind(kind), Position: at}, velocity: scatter.Add(Vec{Y: 1.5})})
			dropped++
		}
	}
}

func (g *Game) hasRoomForItems(count int, origin scene.Origin) bool {
	if len(g.items)+count > base.MaxItems {
		g.ctx.Fail(origin, nil, "too many items: the limit is %d at once", base.MaxItems)
	}
	return g.ctx.Fault == nil
}

// ItemMaker gives a function that turns a cleared bullet into an item, which flies to the player.
func (g *Game) ItemMaker(kind scene.ItemKind, origin scene.Origin) func(at Vec) {
	return func(at Vec) {
		if g.hasRoomForItems(1, origin) {
			g.items = append(g.items, item{Item: scene.Item{Kind: kind, Position: at}, pulled: true})
		}
	}
}

// MoveItems lets items fall, pulls them to a player who is near or above the collection line, and collects them.
func (g *Game) MoveItems() {
	if len(g.items) > 0 {
		g.moveItems()
	}
}

func (g *Game) moveItems() {
	player, floor := g.Player.Position, -g.ctx.Settings.OuterLimit().Y
	g.items = base.DeleteWhere(g.items, func(item *item) bool {
		offset := player.Sub(item.Position)
		distance := offset.Length()
		if distance <= itemRadius {
			g.collect(item.Kind)
			return true
		}
		if item.pulled = item.pulled || distance <= itemPullRadius || player.Y >= g.ctx.Settings.CollectLine; item.pulled {
			item.velocity = offset.Scale(itemPullSpeed / distance)
		} else {
			item.velocity = Vec{X: bullets.Flushed(float32(item.velocity.X * 0.96)), Y: max(item.velocity.Y-itemGravity, -itemFallSpeed)}
		}
		item.Position = item.Position.Add(item.velocity)
		return item.Position.Y < floor
	})
}

func (g *Game) collect(kind scene.ItemKind) {
	g.ctx.Cue(itemSounds[kind])
	switch p := &g.Player; {
	case kind == scene.PowerItem && p.Power < scene.MaxPower:
		p.Power = min(p.Power+itemPower, scene.MaxPower)
	case kind == scene.BombItem:
		p.Bombs++
	case kind == scene.LifeItem && p.Lives > 0:
		p.Lives++
	default:
		p.Score += itemScore
	}
}
