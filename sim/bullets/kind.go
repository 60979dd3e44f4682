package bullets

import (
	"hash/crc32"
	"math"

	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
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
	Look scene.Look
	// Life is a number of moves, or 0 for no limit. Delay is the ticks spent harmless and still before the first.
	Life, Delay int
	Steps       *Program
	Beam        *Beam

	digest uint64
}

// DefaultKind is a kind with nothing said about it.
func DefaultKind() Kind {
	return Kind{Rule: Rule{Radius: 3, MinSpeed: -base.MaxMagnitude, MaxSpeed: base.MaxMagnitude}}
}

// Class is the class of the kind's bullets.
func (r *Rule) Class() base.Class {
	if r.Damage > 0 {
		return base.Shots
	}
	return base.Bullets
}

// Seal readies the kind for firing.
func (k *Kind) Seal() *Kind {
	k.laser = k.Beam != nil
	k.drifts = k.AccelX != 0 || k.AccelY != 0 || k.Place != nil
	k.awaitsEdge, k.stride = false, 0
	k.Steps.walk(map[*Program]bool{}, func(step *Action) {
		k.drifts = k.drifts || step.Changes[DriftX].Base != Unchanged || step.Changes[DriftY].Base != Unchanged
		k.awaitsEdge = k.awaitsEdge || step.Op == Await && step.Signal == EdgeSignal
	})
	if k.Steps != nil || k.Steer != nil || k.Place != nil {
		k.stride = firstValueSlot + k.Values
	}

	traits := k.Traits()
	k.digest, k.key = 0, 0
	for i, trait := range traits {
		if i == ruleTraits {
			k.key = k.digest
		}
		if trait.Value != trait.Default {
			k.digest = detmath.Mix(detmath.Mix(k.digest, uint64(i)), math.Float64bits(trait.Value))
		}
	}
	k.key = base.DigestOf(k.key, base.Number(k.laser), base.Number(k.drifts), base.Number(k.awaitsEdge), float64(k.stride))
	for _, program := range []*formula.Program{k.Steer, k.Place} {
		k.key = detmath.Mix(k.key, 0)
		if program != nil {
			k.key = detmath.Mix(detmath.Mix(k.key, program.Key), uint64(program.Line))
			// Equal formulas in two files have a pool each, so that a fault is reported in the right one.
			k.key = detmath.Mix(k.key, uint64(crc32.ChecksumIEEE([]byte(program.Path))))
		}
	}
	return k
}

// Trait is a hashed field of a kind, by its name in Lua.
type Trait struct {
	Name           string
	Value, Default float64
}

// ruleTraits is how many of the traits belong to the Rule.
const ruleTraits = 16

// Traits lists what is hashed of a kind. One at its default adds nothing, so a new one at the end changes no stored hash.
// Steps and formulas are left out: what they do is hashed when they do it.
func (k *Kind) Traits() []Trait {
	beam := Beam{}
	if k.Beam != nil {
		beam = *k.Beam
	}
	return []Trait{
		{"radius", k.Radius, 0}, {"turn", k.Turn, 0}, {"accel", k.Accel, 0}, {"drag", k.Drag, 0},
		{"min_speed", k.MinSpeed, -base.MaxMagnitude}, {"max_speed", k.MaxSpeed, base.MaxMagnitude},
		{"accel_x", k.AccelX, 0}, {"accel_y", k.AccelY, 0}, {"homing", k.Homing, 0},
		{"edge", float64(k.Edge), 0}, {"bounces", float64(k.Bounces), 0},
		{"harmless", base.Number(k.Harmless), 0}, {"immune", base.Number(k.Immune), 0},
		{"damage", k.Damage, 0}, {"pierce", base.Number(k.Pierce), 0}, {"emitter", base.Number(k.Emitter), 0},

		{"life", float64(k.Life), 0}, {"delay", float64(k.Delay), 0},
		{"laser", base.Number(k.Beam != nil), 0}, {"form", float64(beam.Form), 0}, {"length", float64(beam.Length), 0},
		{"trail", float64(beam.Trail), 0}, {"warning", float64(beam.Warning), 0}, {"grow", float64(beam.Grow), 0},
	}
}

// hostile is true of the bullets that are counted and tested as circles.
func (r *Rule) hostile() bool {
	return !r.Harmless && !r.Emitter && !r.laser && r.Damage == 0
}
