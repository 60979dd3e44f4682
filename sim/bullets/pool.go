package bullets

import (
	"math"

	"stagerun/collision"
	"stagerun/sim/base"
)

// mode is what a bullet is doing, where that changes how it moves. It can be both waiting and carried.
type mode uint8

const (
	flying mode = iota
	// waiting is still and harmless, during the kind's delay.
	waiting
	// carried goes where something else says: its owner, a move to a point, or the ends of a laser.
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
	open       int
	keepsMoves bool
	// hurts is true if its bullets can hit the player, and isSteered if Steer has work for them.
	hurts, isSteered bool
	// reach is that of each bullet, unless they have their own numbers.
	reach float32
}

func poolKey(rule *Rule, m mode) uint64 { return rule.key + uint64(m) }

// steering is the part of a motion that some numbers decide, for a bullet that is flying.
func (n *Numbers) steering() motion {
	turn := collision.Direction(n.Turn)
	return motion{
		cos: turn.X, sin: turn.Y, accel: float32(n.Accel), keep: n.keep(), minSpeed: float32(n.MinSpeed), maxSpeed: float32(n.MaxSpeed),
		accelX: float32(n.AccelX), accelY: float32(n.AccelY), driftKeep: n.keep(), brakes: n.brakes(), steers: n.steers(),
	}
}

func (n *Numbers) keep() float32 { return float32(1 - n.Drag) }

func (n *Numbers) brakes() bool {
	return n.Drag != 0 || n.MinSpeed > -base.MaxMagnitude || n.MaxSpeed < base.MaxMagnitude
}

func (n *Numbers) steers() bool { return n.Turn != 0 || n.Accel != 0 || n.brakes() }

func newPool(rule *Rule, m mode, ctx *base.Context) *pool {
	// A copy, so that the pool does not keep the steps of its first kind alive.
	p, settings := &pool{rule: new(*rule), mode: m, motion: rule.steering(), keepsMoves: ctx.KeepsMoves}, &ctx.Settings
	p.motion.drifts = m.is(carried) || m == flying && rule.drifts && !rule.Emitter
	p.motion.steers = p.motion.steers && !m.is(waiting)
	if p.motion.anchored = m != flying || rule.Place != nil || rule.Emitter; p.motion.anchored {
		p.motion.accelX, p.motion.accelY, p.motion.driftKeep = 0, 0, 1
	}
	p.hurts, p.reach = !m.is(waiting) && rule.hostile(), rule.reach(rule.laser)
	p.isSteered = rule.own || !m.is(waiting) && (rule.Homing != 0 || rule.Steer != nil || rule.Place != nil)
	p.motion.playerX, p.motion.playerY = farAway, farAway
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

// turnsBack is true of the bullets that bounce or wrap.
func (p *pool) turnsBack() bool {
	return p.mode == flying && (p.rule.Edge == Bounce || p.rule.Edge == Wrap)
}

// strikes is true of the bullets that walls stop or turn back, and of the shots that hurt enemies.
func (p *pool) strikes() bool {
	return !p.mode.is(waiting) && !p.rule.Emitter && !p.rule.laser && (!p.rule.Harmless || p.rule.BouncesOffWalls)
}
