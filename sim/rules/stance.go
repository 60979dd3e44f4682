package rules

import (
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// Stance is where an enemy is, how it moves and how it looks, with its eases dated from the present.
type Stance struct {
	position                           Vec
	speed, angle                       float64
	speedRamp, angleRamp, xRamp, yRamp base.Ramp
	look                               scene.Look
}

// Stance is that of a live enemy.
func (es *Enemies) Stance(e *Enemy) Stance {
	s := Stance{e.Position, e.speed, e.angle, e.speedRamp, e.angleRamp, e.xRamp, e.yRamp, e.Look}
	return s.later(-es.ctx.Moves)
}

func (s Stance) later(ticks int) Stance {
	for _, r := range []*base.Ramp{&s.speedRamp, &s.angleRamp, &s.xRamp, &s.yRamp} {
		r.Shift(0, ticks)
	}
	return s
}

// SetStance gives an enemy all of a stance, which may come from another world.
func (es *Enemies) SetStance(id scene.ID, s Stance) {
	if e := es.Find(id); e != nil {
		dated := s.later(es.ctx.Moves)
		e.Position, e.previous, e.speed, e.angle, e.Look = s.position, s.position, s.speed, s.angle, s.look
		e.speedRamp, e.angleRamp, e.xRamp, e.yRamp = dated.speedRamp, dated.angleRamp, dated.xRamp, dated.yRamp
	}
}

// SetAngleAndLook gives an enemy only those parts of a stance, and stops its turning.
func (es *Enemies) SetAngleAndLook(id scene.ID, s Stance) {
	if e := es.Find(id); e != nil {
		e.angle, e.angleRamp, e.Look = s.angle, base.Ramp{}, s.look
	}
}
