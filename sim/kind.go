package sim

import (
	"math"

	"stagerun/internal/detmath"
	"stagerun/internal/formula"
)

// Edge is what a bullet does at the edge of the field.
type Edge uint8

// The behaviors at the edge.
const (
	Cull Edge = iota
	Bounce
	Wrap
	Keep
)

// EdgeNames is the name of each Edge.
var EdgeNames = []string{"cull", "bounce", "wrap", "keep"}

// Rule is how bullets move and collide. Bullets with equal rules share a pool.
type Rule struct {
	Radius             float64
	Turn, Accel, Drag  float64
	MinSpeed, MaxSpeed float64
	AccelX, AccelY     float64
	Homing             float64
	Edge               Edge
	// Bounces is how often a bullet bounces before it flies out; 0 is always.
	Bounces          int
	Harmless, Immune bool
	// Damage above 0 makes the bullet one of the player's shots.
	Damage float64
	Pierce bool
	// Emitter makes the bullet a still, unseen source that lasts as long as its steps.
	Emitter bool
	// Steer returns a speed and an angle, and Place an offset from the start.
	Steer, Place *formula.Program
	// Values is the number of values that each bullet carries.
	Values int

	laser, drifts, awaitsEdge bool
	stride                    int
	key                       uint64
}

// Kind is a bullet or laser as a pattern describes it. It must not change once sealed.
type Kind struct {
	Rule
	Look Look
	// Life is a number of moves, or 0 for no limit. Delay is the ticks spent harmless and still before the first.
	Life, Delay int
	Steps       *Program
	Beam        *Beam

	digest uint64
}

// DefaultKind is a kind with nothing said about it.
func DefaultKind() Kind {
	return Kind{Rule: Rule{Radius: 3, MinSpeed: -MaxMagnitude, MaxSpeed: MaxMagnitude}}
}

// Class is the class of the kind's bullets.
func (r *Rule) Class() Class {
	if r.Damage > 0 {
		return Shots
	}
	return Bullets
}

// Seal readies the kind for firing.
func (k *Kind) Seal() *Kind {
	k.laser = k.Beam != nil
	k.drifts = k.AccelX != 0 || k.AccelY != 0 || k.Place != nil
	k.awaitsEdge, k.stride = false, 0
	k.Steps.walk(map[*Program]bool{}, func(step *Step) {
		k.drifts = k.drifts || step.Changes[DriftX].Base != Unchanged || step.Changes[DriftY].Base != Unchanged
		k.awaitsEdge = k.awaitsEdge || step.Op == Await && step.Signal == EdgeSignal
	})
	if k.Steps != nil || k.Steer != nil || k.Place != nil {
		k.stride = firstValueSlot + k.Values
	}

	rule := k.Rule.digest()
	k.key = digestOf(rule, number(k.laser), number(k.drifts), number(k.awaitsEdge), float64(k.stride))
	for _, program := range []*formula.Program{k.Steer, k.Place} {
		k.key = detmath.Mix(k.key, 0)
		if program != nil {
			k.key = detmath.Mix(detmath.Mix(k.key, program.Key), uint64(program.Line))
		}
	}
	k.digest = digestOf(rule, float64(k.Life), float64(k.Delay))
	if b := k.Beam; b != nil {
		k.digest = digestOf(k.digest, float64(b.Form)+1, float64(b.Length), float64(b.Trail), float64(b.Warning), float64(b.Grow))
	}
	return k
}

// Steps and formulas are left out: what they do is hashed when they do it.
func (r *Rule) digest() uint64 {
	return digestOf(0,
		r.Radius, r.Turn, r.Accel, r.Drag, r.MinSpeed+MaxMagnitude, r.MaxSpeed-MaxMagnitude, r.AccelX, r.AccelY,
		r.Homing, float64(r.Edge), float64(r.Bounces), number(r.Harmless), number(r.Immune), r.Damage,
		number(r.Pierce), number(r.Emitter))
}

// digestOf skips fields that are zero, so that a field added at the end changes no stored hash.
func digestOf(digest uint64, fields ...float64) uint64 {
	for i, field := range fields {
		if field != 0 {
			digest = detmath.Mix(detmath.Mix(digest, uint64(i)), math.Float64bits(field))
		}
	}
	return digest
}

func number(flag bool) float64 {
	if flag {
		return 1
	}
	return 0
}

// hostile is true of the bullets that are counted and tested as circles.
func (r *Rule) hostile() bool {
	return !r.Harmless && !r.Emitter && !r.laser && r.Damage == 0
}
