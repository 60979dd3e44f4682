package rules

import (
	"slices"

	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// Snapshot is all that an entrance can change about a boss, with its eases dated from the present. It never changes.
type Snapshot struct {
	position                           Vec
	speed, angle                       float64
	speedRamp, angleRamp, xRamp, yRamp base.Ramp
	kind                               *EnemyKind
	eases, restyled                    base.Ramps
}

// Snapshot is that of a live enemy.
func (es *Enemies) Snapshot(e *Enemy) Snapshot {
	s := Snapshot{e.Position, e.speed, e.angle, e.speedRamp, e.angleRamp, e.xRamp, e.yRamp, e.Kind, e.eases, e.restyled}
	return s.later(-es.ctx.EnemyMoves)
}

func (s Snapshot) later(ticks int) Snapshot {
	for _, r := range []*base.Ramp{&s.speedRamp, &s.angleRamp, &s.xRamp, &s.yRamp} {
		r.Shift(0, ticks)
	}
	s.eases, s.restyled = slices.Clone(s.eases), slices.Clone(s.restyled)
	for _, ramps := range []base.Ramps{s.eases, s.restyled} {
		for i := range ramps {
			ramps[i].Shift(0, ticks)
		}
	}
	return s
}

// SetSnapshot gives an enemy all of a snapshot, which may come from another world.
func (es *Enemies) SetSnapshot(id scene.ID, s Snapshot) {
	if e := es.Find(id); e != nil {
		dated := s.later(es.ctx.EnemyMoves)
		e.Position, e.previous, e.speed, e.angle, e.Kind, e.restyled = s.position, s.position, s.speed, s.angle, s.kind, dated.restyled
		e.speedRamp, e.angleRamp, e.xRamp, e.yRamp, e.eases = dated.speedRamp, dated.angleRamp, dated.xRamp, dated.yRamp, dated.eases
	}
}

// Restore gives an enemy only the angle, the kind, and the final radius and look of a snapshot, and stops its turning.
func (es *Enemies) Restore(id scene.ID, s Snapshot) {
	if e := es.Find(id); e != nil {
		e.angle, e.angleRamp, e.Kind, e.restyled = s.angle, base.Ramp{}, s.kind, nil
		if r := s.eases.Find(base.Radius); r != nil {
			es.set(e, base.Setting{Field: base.Radius, Value: r.Target(0)})
		}
		for _, r := range s.restyled {
			e.restyled = e.restyled.With(base.Setting{Field: r.Field, Value: r.At(base.MaxTicks)}, 0, es.ctx.EnemyMoves, base.Ease{})
		}
	}
}
