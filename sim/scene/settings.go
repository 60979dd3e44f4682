package scene

import (
	"math"

	"stagerun/collision"
	"stagerun/replay/input"
)

// TicksPerSecond is the fixed rate of the simulation.
const TicksPerSecond = 60

// MaxPower is full power.
const MaxPower = 100

// Settings is what a world is made with.
type Settings struct {
	Width, Height, Margin float32

	Start                  Vec
	Speed, FocusSpeed      float32
	HitRadius, GrazeRadius float32
	CollectLine            float32
	Lives, Bombs, Power    int
	// Invulnerable and Deathbomb are in ticks.
	Invulnerable, Deathbomb int

	// Invincible counts hits, but the player and the bullet both carry on.
	Invincible bool
	// Broadphase and Tree change only the speed.
	Broadphase collision.Mode
	Tree       collision.Settings
}

// Field is the rectangle that the player stays in.
func (s *Settings) Field() collision.Rect {
	half := Vec{X: s.Width, Y: s.Height}.Scale(0.5)
	return collision.Rect{Min: Vec{X: -half.X, Y: -half.Y}, Max: half}
}

// OuterLimit is how far from the center a bullet may be, on each axis.
func (s *Settings) OuterLimit() Vec {
	return Vec{X: float32(s.Width/2) + s.Margin, Y: float32(s.Height/2) + s.Margin}
}

// Pace is how far keys move the player in one step, where nothing is in the way.
func (s *Settings) Pace(keys input.Keys) Vec {
	way := Vec{X: held(keys, input.Right) - held(keys, input.Left), Y: held(keys, input.Up) - held(keys, input.Down)}
	speed := s.Speed
	if keys&input.Focus != 0 {
		speed = s.FocusSpeed
	}
	if way.X != 0 && way.Y != 0 {
		speed = float32(speed * (1 / math.Sqrt2))
	}
	return way.Scale(speed)
}

func held(keys, key input.Keys) float32 {
	if keys&key != 0 {
		return 1
	}
	return 0
}
