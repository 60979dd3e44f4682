package base

import (
	"math"
	"slices"

	"stagerun/internal/detmath"
	"stagerun/sim/scene"
)

// Field is something about a live bullet or enemy that can change. It has one name wherever a script uses it.
type Field uint8

// The fields. Drift is a velocity added to that of the speed and angle. A kind's own values follow FirstValue.
const (
	Speed Field = iota
	Angle
	DriftX
	DriftY
	X
	Y

	Radius
	Width
	Length
	Turn
	Accel
	AccelX
	AccelY
	Drag
	MinSpeed
	MaxSpeed
	Homing
	Damage

	Health
	DamageRate
	BombRate

	// From here up to the look, fields change only at once.
	Life
	Harmless
	Immune
	Pierce
	Edge
	Bounces
	Walls
	Wall
	Score
	DamageTo

	Size
	Alpha
	Spin
	Stretch
	Layer
	Red
	Green
	Blue
	Hue
	Shape
	Glow

	FirstValue
)

// MaxRadius bounds every hitbox.
const MaxRadius = 10_000

// IsLook is true of the fields that change no result.
func (f Field) IsLook() bool { return f >= Size && f < FirstValue }

// IsNumberOfAKind is true of the fields by which a bullet moves and hits, that ease and that formulas can give and read.
func (f Field) IsNumberOfAKind() bool { return f >= Radius && f <= Damage }

// Range is the least and the greatest value that a field can have.
func (f Field) Range() (low, high float64) {
	switch {
	case f == Angle || f == Hue || f >= FirstValue:
		return -math.MaxFloat32, math.MaxFloat32
	case f == Radius:
		return 0, MaxRadius
	case f == Width:
		return 0, 2 * MaxRadius
	case f == Drag || f == Alpha:
		return 0, 1
	case f == Homing:
		return 0, 180
	case f == Bounces:
		return 1, 255
	case f == Health:
		return 0, 1e12
	case f == Life || f == Score:
		return 0, MaxTicks
	case f == Stretch:
		return 0, 1000
	case f == Length || f == Damage || f == DamageRate || f == BombRate || f == Size:
		return 0, MaxMagnitude
	}
	return -MaxMagnitude, MaxMagnitude
}

// Setting is a new value for a field. True is 1, and a named value is its number.
type Setting struct {
	Field Field
	Value float64
}

// Digest is for the hash of something that has been given the value.
func (s Setting) Digest(id scene.ID) uint64 {
	CheckFinite(s.Value, 0)
	return detmath.Mix(detmath.Mix(uint64(id), uint64(s.Field)+1), math.Float64bits(s.Value))
}

// FieldRamp is a field on its way to a value.
type FieldRamp struct {
	Field Field
	Ramp
	// sum is, for Spin, the degrees turned before the ramp began.
	sum float64
}

// Ramps has at most one for each field. It never changes, so copies of a world share it.
type Ramps []FieldRamp

// Find is nil if the field has no ramp.
func (rs Ramps) Find(field Field) *FieldRamp {
	for i := range rs {
		if rs[i].Field == field {
			return &rs[i]
		}
	}
	return nil
}

// Without leaves some out.
func (rs Ramps) Without(drop func(FieldRamp) bool) Ramps {
	if !slices.ContainsFunc(rs, drop) {
		return rs
	}
	return slices.DeleteFunc(slices.Clone(rs), drop)
}

// WithoutField leaves out the ramp of a field.
func (rs Ramps) WithoutField(field Field) Ramps {
	return rs.Without(func(r FieldRamp) bool { return r.Field == field })
}

// With has a new ramp in place of any for its field.
func (rs Ramps) With(to Setting, from float64, now int, ease Ease) Ramps {
	ramp := FieldRamp{Field: to.Field}
	ramp.Begin(from, to.Value, now, ease)
	return append(slices.Clip(rs.WithoutField(to.Field)), ramp)
}
