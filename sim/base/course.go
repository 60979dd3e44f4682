package base

import (
	"stagerun/collision"
	"stagerun/internal/detmath"
	"stagerun/sim/scene"
)

// Course is a new speed, a new angle, or both.
type Course struct {
	Speed, Angle       float64
	HasSpeed, HasAngle bool
	// Rotates adds the angle to the present one.
	Rotates bool
	Ease    Ease
}

// AngleFrom is the angle at which the course ends.
func (c Course) AngleFrom(from float64) float64 {
	switch {
	case c.Rotates:
		return from + c.Angle
	case c.Ease.Ticks == 0:
		return c.Angle
	}
	return from + detmath.ShortestTurn(from, c.Angle)
}

// Pose is where one thing is and how it moves.
type Pose struct {
	Position     Vec
	Speed, Angle float64
}

// Orbit holds something at a distance from an enemy, turning round it.
type Orbit struct {
	Owner               scene.ID
	Radius, Angle, Turn float64
}

// Around is the place on the orbit.
func (o *Orbit) Around(owner Vec) Vec {
	return owner.Add(collision.Direction(o.Angle).Scale(float32(o.Radius)))
}

// Anchor is the last move of something that others hang on. If it Jumped, it was teleported to From.
type Anchor struct {
	From, To Vec
	Jumped   bool
}

// End is what an end of a laser hangs on: the player, a thing, or if its Count is 0, a point.
type End struct {
	IsPlayer bool
	Thing    Ref
	At       Vec
}
