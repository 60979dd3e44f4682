package base

import (
	"stagerun/internal/detmath"
	"stagerun/sim/scene"
)

// Looks is all the fields of a look. Nothing in it is hashed, and no script can read it.
type Looks struct {
	scene.Look
	scene.Style
	Spin float32
}

// Get reads a field that can ease.
func (l *Looks) Get(field Field) float64 {
	return float64([...]float32{
		Size: l.Size.Radius(), Alpha: 1 - l.Fade, Spin: l.Spin, Stretch: 1 + l.Stretch, Layer: l.Layer,
		Red: float32(l.Color.R), Green: float32(l.Color.G), Blue: float32(l.Color.B),
	}[field])
}

// Set changes a field. A value out of range counts as the nearest, as a look must never stop a run.
func (l *Looks) Set(s Setting) {
	value := s.clamped()
	switch s.Field {
	case Size:
		l.Size = scene.SizeOf(float32(value))
	case Alpha:
		l.Fade = float32(1 - value)
	case Spin:
		l.Spin = float32(value)
	case Stretch:
		l.Stretch = float32(value - 1)
	case Layer:
		l.Layer = float32(value)
	case Red, Green, Blue:
		*[...]*uint8{&l.Color.R, &l.Color.G, &l.Color.B}[s.Field-Red] = uint8(value + 0.5)
	case Hue:
		l.Color = scene.Hue(value)
	case Shape:
		l.Shape = scene.Shape(value)
	case Glow:
		l.Glow = value != 0
	}
}

func (s Setting) clamped() float64 {
	low, high := s.Field.Range()
	if !(s.Value > low) {
		return low
	}
	return min(s.Value, high)
}

// After gives the looks at a tick, of something that was born at another and has had some changes.
// Changes of looks are worked out only when something is drawn, so a run with no window pays nothing for them.
func (l Looks) After(changes Ramps, born, now int) Looks {
	roll := float64(float64(l.Spin) * float64(max(now-born, 0)))
	for i := range changes {
		c := &changes[i]
		if l.Set(Setting{c.Field, c.At(now)}); c.Field == Spin {
			roll = c.sum + c.integral(now)
		}
	}
	l.Roll = float32(detmath.WrapDeg(roll))
	return l
}

// Change adds to the changes of something that has these looks now.
func (l *Looks) Change(changes Ramps, to Setting, now int, ease Ease) Ramps {
	switch to.Value = to.clamped(); to.Field {
	case Hue:
		color := scene.Hue(to.Value)
		for i, channel := range []uint8{color.R, color.G, color.B} {
			changes = l.Change(changes, Setting{Red + Field(i), float64(channel)}, now, ease)
		}
		return changes
	case Shape, Glow:
		return changes.With(to, 0, now, Ease{})
	}
	changes = changes.With(to, l.Get(to.Field), now, ease)
	changes[len(changes)-1].sum = float64(l.Roll)
	return changes
}

// FollowRadius keeps the size in proportion to a hitbox that has changed.
func (l *Looks) FollowRadius(before, now float64) {
	switch {
	case before == now:
	case before > 0:
		l.Set(Setting{Size, float64(l.Get(Size)*now) / before})
	default:
		l.Set(Setting{Size, float64(1.5 * now)})
	}
}
