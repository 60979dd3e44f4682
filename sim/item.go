package sim

import "stagerun/collision"

// ItemKind is what an item gives.
type ItemKind uint8

// The kinds of item.
const (
	PowerItem ItemKind = iota
	ScoreItem
	BombItem
	LifeItem
	ItemKinds
)

// ItemNames is the name of each ItemKind.
var ItemNames = []string{"power", "score", "bomb", "life"}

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

// Item is something that an enemy dropped.
type Item struct {
	Kind     ItemKind
	Position Vec

	velocity Vec
	pulled   bool
}

func (w *World) drop(e *Enemy) {
	dropped := 0
	for kind, count := range e.Kind.Drops {
		if len(w.Items)+count > MaxItems {
			w.fail(e.Origin, nil, "too many items: the limit is %d at once", MaxItems)
			return
		}
		for range count {
			scatter := collision.Direction(float64(goldenAngle * float64(dropped))).Scale(min(float32(dropped)/3, 1))
			w.Items = append(w.Items, Item{Kind: ItemKind(kind), Position: e.Position, velocity: scatter.Add(Vec{Y: 1.5})})
			dropped++
		}
	}
}

// moveItems lets items fall, pulls them to a player who is near or above the collection line, and collects them.
func (w *World) moveItems() {
	if len(w.Items) == 0 {
		return
	}
	player, floor := w.Player.Position, -w.Settings.outerLimit().Y
	w.Items = deleteWhere(w.Items, func(item *Item) bool {
		offset := player.Sub(item.Position)
		distance := offset.Length()
		if distance <= itemRadius {
			w.collect(item.Kind)
			return true
		}
		if item.pulled = item.pulled || distance <= itemPullRadius || player.Y >= w.Settings.CollectLine; item.pulled {
			item.velocity = offset.Scale(itemPullSpeed / distance)
		} else {
			item.velocity = Vec{X: flushed(float32(item.velocity.X * 0.96)), Y: max(item.velocity.Y-itemGravity, -itemFallSpeed)}
		}
		item.Position = item.Position.Add(item.velocity)
		return item.Position.Y < floor
	})
}

func (w *World) collect(kind ItemKind) {
	switch p := &w.Player; {
	case kind == PowerItem && p.Power < MaxPower:
		p.Power = min(p.Power+itemPower, MaxPower)
	case kind == BombItem:
		p.Bombs++
	case kind == LifeItem && p.Lives > 0:
		p.Lives++
	default:
		p.Score += itemScore
	}
}
