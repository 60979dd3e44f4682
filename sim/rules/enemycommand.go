package rules

import (
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// These methods make Enemies a set of Things. A Ref names at most one enemy.

func (es *Enemies) with(ref base.Ref, do func(*Enemy)) {
	if e := es.Find(ref.First); e != nil {
		do(e)
	}
}

// Alive implements Things.
func (es *Enemies) Alive(ref base.Ref) bool { return es.Find(ref.First) != nil }

// Pose implements Things.
func (es *Enemies) Pose(id scene.ID) (base.Pose, bool) {
	if e := es.Find(id); e != nil {
		return base.Pose{Position: e.Position, Speed: e.speed, Angle: e.angle}, true
	}
	return base.Pose{}, false
}

// SetCourse implements Things.
func (es *Enemies) SetCourse(ref base.Ref, c base.Course) {
	es.with(ref, func(e *Enemy) { e.setCourse(c, es.ctx.EnemyMoves) })
}

// Teleport implements Things.
func (es *Enemies) Teleport(ref base.Ref, to Vec) { es.with(ref, func(e *Enemy) { e.teleport(to) }) }

// LastMove implements Things.
func (es *Enemies) LastMove(id scene.ID) (Vec, bool) {
	if e := es.Find(id); e != nil {
		return e.move, true
	}
	return Vec{}, false
}

// Detach implements Things.
func (es *Enemies) Detach(ref base.Ref) {
	es.with(ref, func(e *Enemy) { e.setCourse(base.Course{}, 0) })
}

// Attach implements Things.
func (es *Enemies) Attach(ref base.Ref, orbit base.Orbit, owner Vec) {
	es.with(ref, func(e *Enemy) {
		e.teleport(orbit.Around(owner))
		e.orbit = orbit
	})
}

// Kill implements Things.
func (es *Enemies) Kill(ref base.Ref) { es.with(ref, es.remove) }

// Remove implements Things.
func (es *Enemies) Remove(ref base.Ref) { es.with(ref, es.remove) }

// Watch implements Things. The end of an enemy is always listed.
func (*Enemies) Watch(base.Ref) {}
