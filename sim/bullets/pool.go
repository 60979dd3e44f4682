package bullets

import (
	"math"

	"stagerun/collision"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// mode is what a bullet is doing, where that changes how it moves. It can be both waiting and carried.
type mode uint8

const (
	flying mode = iota
	// waiting is still and harmless, during the kind's delay.
	waiting
	// carried moves with the enemy that it is attached to.
	carried
)

func (m mode) is(trait mode) bool { return m&trait != 0 }

// pool is the bullets of one rule in one mode.
type pool struct {
	rule   *Rule
	mode   mode
	motion motion
	blocks []*block
	// open is the first block that may have room.
	open int
}

func poolKey(rule *Rule, m mode) uint64 { return rule.key + uint64(m) }

func newPool(rule *Rule, m mode, settings *scene.Settings) *pool {
	// A copy, so that the pool does not keep the steps of its first kind alive.
	p := &pool{rule: new(*rule), mode: m}
	turn := collision.Direction(rule.Turn)
	p.motion = motion{
		cos: turn.X, sin: turn.Y,
		accel: float32(rule.Accel), keep: float32(1 - rule.Drag),
		minSpeed: float32(rule.MinSpeed), maxSpeed: float32(rule.MaxSpeed),
		driftKeep: 1,
		drifts:    m.is(carried) || m == flying && rule.drifts && !rule.Emitter,
		brakes:    rule.Drag != 0 || rule.MinSpeed > -base.MaxMagnitude || rule.MaxSpeed < base.MaxMagnitude,
	}
	p.motion.steers = !m.is(waiting) && (rule.Turn != 0 || rule.Accel != 0 || p.motion.brakes)
	if p.motion.anchored = m != flying || rule.Place != nil || rule.Emitter; !p.motion.anchored {
		p.motion.accelX, p.motion.accelY = float32(rule.AccelX), float32(rule.AccelY)
		p.motion.driftKeep = p.motion.keep
	}

	limit := settings.OuterLimit()
	switch {
	case p.turnsBack() || m == flying && rule.awaitsEdge:
		limit = settings.Field().Max
	case !p.culls():
		limit = Vec{X: math.MaxFloat32, Y: math.MaxFloat32}
	}
	p.motion.limitX, p.motion.limitY = limit.X, limit.Y
	return p
}

func (p *pool) drifts() bool { return p.rule.drifts || p.mode.is(carried) }

// A laser is culled by its whole body, not by its head.
func (p *pool) culls() bool {
	return p.mode == flying && p.rule.Edge != Keep && !p.rule.laser && !p.rule.Emitter
}

func (p *pool) hurts() bool { return !p.mode.is(waiting) && p.rule.hostile() }

// turnsBack is true of the bullets that bounce or wrap.
func (p *pool) turnsBack() bool {
	return p.mode == flying && (p.rule.Edge == Bounce || p.rule.Edge == Wrap)
}

// strikes is true of the bullets that walls stop, and of the shots that hurt enemies.
func (p *pool) strikes() bool {
	return !p.mode.is(waiting) && !p.rule.Emitter && !p.rule.laser && !p.rule.Harmless
}
