package sim

import "stagerun/collision"

// BombTicks is how long a bomb burns.
const BombTicks = 60

const (
	bombGrowth       = 10
	bombInvulnerable = 180
	bombDamage       = 2
	clearScore       = 10
)

// Bomb is a growing circle that clears bullets and hurts enemies.
type Bomb struct {
	Center Vec
	Radius float32
	// Left is how many more steps it burns.
	Left int
}

func (w *World) dropBomb() {
	p := &w.Player
	p.Bombs--
	p.Dying, p.Invulnerable = 0, max(p.Invulnerable, bombInvulnerable)
	w.Bomb = Bomb{Center: p.Position, Left: BombTicks}
	w.Boss.Spoiled = true
	w.Contacts = append(w.Contacts, Contact{Kind: Bombed, Position: p.Position})
}

func (w *World) burnBomb() {
	b := &w.Bomb
	if b.Left == 0 {
		return
	}
	b.Left--
	b.Radius += bombGrowth
	w.Player.Score += int64(clearScore * w.clear(Circle(b.Center, b.Radius)))
	for i := range w.Enemies {
		e := &w.Enemies[i]
		at := b.Center.Sub(e.Position)
		if e.CanBeHurt() && e.Kind.Hull.Touches(collision.Capsule{A: at, B: at, Radius: b.Radius}) {
			w.hurt(e, bombDamage)
		}
	}
}
