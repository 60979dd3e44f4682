package stage

import "iter"

// Player is the player at a tick. The origin is the field's center, and y is up.
type Player struct {
	X, Y                float32
	Lives, Bombs, Power int
	// Keys is what was held in the last step.
	Keys Keys
	// Invulnerable is how many more steps nothing can hit the player.
	Invulnerable int
}

// Position is X and Y.
func (p Player) Position() Vec { return Vec{X: p.X, Y: p.Y} }

// Player reads the player.
func (r *Run) Player() Player {
	p := &r.world.Player
	return Player{X: p.Position.X, Y: p.Position.Y, Lives: p.Lives, Bombs: p.Bombs, Power: p.Power, Keys: p.Keys, Invulnerable: p.Invulnerable}
}

// Bullet is a hostile bullet at a tick.
type Bullet struct {
	// ID numbers bullets in spawn order.
	ID     uint32
	X, Y   float32
	Radius float32
	// VelocityX and VelocityY are its last move.
	VelocityX, VelocityY float32
	Source               Source
	// Harmful is false during its delay, and once it has hit.
	Harmful bool
}

// Bullets visits the hostile bullets in spawn order. BulletColumns is many times faster, and Scene has their looks.
// The run must not step meanwhile.
func (r *Run) Bullets() iter.Seq[Bullet] {
	return func(yield func(Bullet) bool) {
		for b := range r.world.Bullets.All {
			if b.Hostile && !yield(Bullet{
				ID: uint32(b.ID), X: b.Position.X, Y: b.Position.Y, Radius: b.Radius,
				VelocityX: b.Velocity.X, VelocityY: b.Velocity.Y, Source: r.Source(b.Origin), Harmful: b.Harmful,
			}) {
				return
			}
		}
	}
}

// Laser is a laser at a tick: all that is within Radius of the line through its Points.
type Laser struct {
	Points [][2]float32
	Radius float32
	// Harmful is false during its warning.
	Harmful bool
	Source  Source
}

// Lasers visits the lasers in spawn order.
func (r *Run) Lasers() iter.Seq[Laser] {
	return func(yield func(Laser) bool) {
		for l := range r.world.Bullets.Lasers {
			laser := Laser{Radius: l.Width, Harmful: l.Harmful, Source: r.Source(l.Origin)}
			for _, point := range l.Points {
				laser.Points = append(laser.Points, [2]float32{point.X, point.Y})
			}
			if !yield(laser) {
				return
			}
		}
	}
}

// Enemy is an enemy at a tick. Its hitbox lies within Radius.
type Enemy struct {
	ID           uint32
	X, Y, Radius float32
	// Health is 0 if it cannot be hurt.
	Health float64
	Source Source
	// Harmful is true if touching it is a hit. A Wall blocks the player, shots and bullets.
	Harmful, Wall bool
}

// Enemies visits the enemies in spawn order.
func (r *Run) Enemies() iter.Seq[Enemy] {
	return func(yield func(Enemy) bool) {
		for live := range r.world.Enemies.All {
			if e := r.world.Enemies.View(live); !yield(Enemy{
				ID: uint32(e.ID), X: e.Position.X, Y: e.Position.Y, Radius: e.Hull.Reach(), Health: e.Health, Source: r.Source(e.Origin),
				Harmful: e.Harmful, Wall: e.Wall,
			}) {
				return
			}
		}
	}
}
