package bullets

import (
	"math"
	"slices"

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

// Numbers is the fields by which a bullet moves and hits.
type Numbers struct {
	// Length above 0 makes the hitbox a capsule. A laser has its length in its Beam, until that is changed.
	Radius, Length     float64
	Turn, Accel, Drag  float64
	MinSpeed, MaxSpeed float64
	AccelX, AccelY     float64
	Homing             float64
	// Damage above 0 makes the bullet one of the player's shots.
	Damage float64
}

// Field points to one of the numbers. A Width is kept as a radius.
func (n *Numbers) Field(f base.Field) *float64 {
	switch f {
	case base.Radius, base.Width:
		return &n.Radius
	case base.Length:
		return &n.Length
	case base.Turn:
		return &n.Turn
	case base.Accel:
		return &n.Accel
	case base.AccelX:
		return &n.AccelX
	case base.AccelY:
		return &n.AccelY
	case base.Drag:
		return &n.Drag
	case base.MinSpeed:
		return &n.MinSpeed
	case base.MaxSpeed:
		return &n.MaxSpeed
	case base.Homing:
		return &n.Homing
	}
	return &n.Damage
}

// Set changes one of the numbers.
func (n *Numbers) Set(s base.Setting) {
	if s.Field == base.Width {
		s.Value /= 2
	}
	*n.Field(s.Field) = s.Value
}

// Rule is how bullets move and collide. Bullets with equal rules share a pool.
type Rule struct {
	Numbers
	Edge Edge
	// BouncesOffWalls is in place of being stopped by them.
	BouncesOffWalls bool
	// Bounces is how often a bullet bounces before it flies out; 0 is always.
	Bounces          int
	Harmless, Immune bool
	Pierce           bool
	// Emitter makes the bullet a still, unseen source that lasts as long as its steps.
	Emitter bool
	// Steer returns a speed and an angle, and Place an offset from the start.
	Steer, Place *formula.Program
	// Formulas gives some of the Numbers before each move.
	Formulas []Setting
	// Values names the values that each bullet carries.
	Values []string
	// Looks is nil unless the kind's look has more than a bullet's record holds.
	Looks *KindLooks

	// own is true where each bullet has Numbers of its own. Those of the rule then say only whether it is a shot.
	own                       bool
	laser, drifts, awaitsEdge bool
	stride                    int
	// key is made from the other two and the fields that a change can set at once.
	key, numbersKey, programsKey uint64
}

// Kind is a bullet or laser as a pattern describes it. It must not change once sealed.
type Kind struct {
	Rule
	Look scene.Look
	// Sound plays when a volley is fired, or when a laser's warning ends.
	Sound scene.Sound
	// Life is a number of moves, or 0 for no limit. Delay is the ticks spent harmless and still before the first.
	Life, Delay int
	Steps       *Program
	Beam        *Beam

	digest uint64
}

// DefaultKind is a kind with nothing said about it.
func DefaultKind() Kind {
	return Kind{Rule: Rule{Numbers: Numbers{Radius: 3, MinSpeed: -base.MaxMagnitude, MaxSpeed: base.MaxMagnitude}}}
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
	k.drifts = k.AccelX != 0 || k.AccelY != 0 || k.Place != nil || k.HasFormula(base.AccelX) || k.HasFormula(base.AccelY)
	k.awaitsEdge, k.stride, k.digest = false, 0, 0
	lists, forks := map[*Program]bool{}, false
	k.Steps.walk(lists, func(step *Action) {
		forks = forks || step.Op == Fork
		step.seal()
		k.drifts = k.drifts || step.Changes[base.DriftX].Base != Unchanged || step.Changes[base.DriftY].Base != Unchanged
		k.awaitsEdge = k.awaitsEdge || step.Op == Await && step.Signal == EdgeSignal
	})
	// The forks of a bullet see each other's changes, and a shot pays for finding its target.
	if !forks && k.Class() == base.Bullets {
		for list := range lists {
			list.markCohortSteps()
		}
	}
	if k.Steps != nil || k.Steer != nil || k.Place != nil || len(k.Values)+len(k.Formulas) > 0 || k.Looks != nil && len(k.Looks.Formulas) > 0 || k.laser && k.Beam.Path != nil {
		k.stride = firstValueSlot + len(k.Values)
	}
	for i, trait := range k.Traits() {
		if trait.Value != trait.Default {
			k.digest = detmath.Mix(detmath.Mix(k.digest, uint64(i)), math.Float64bits(trait.Value))
		}
	}
	k.numbersKey = base.DigestOf(0, k.Radius, k.Length, k.Turn, k.Accel, k.Drag, k.MinSpeed, k.MaxSpeed, k.AccelX, k.AccelY, k.Homing, k.Damage)
	k.programsKey = base.DigestOf(0, base.Number(k.laser), base.Number(k.Emitter), base.Number(k.awaitsEdge), float64(k.stride))
	for _, name := range k.Values {
		k.programsKey = base.DigestOf(k.programsKey, base.TextNumber(name))
	}
	k.programsKey = keyOfFormulas(k.programsKey, append([]Setting{{Amount: Amount{Formula: k.Steer}}, {Amount: Amount{Formula: k.Place}}}, k.Formulas...))
	if l := k.Looks; l != nil {
		k.programsKey = base.DigestOf(keyOfFormulas(k.programsKey, l.Formulas), 1,
			float64(l.Fade), float64(l.Stretch), float64(l.Layer), float64(l.Spin), base.Number(l.KeepsSize))
	}
	k.renewKey()
	return k
}

// keyOfFormulas gives equal formulas in two files a pool each, so that a fault is reported in the right one.
func keyOfFormulas(key uint64, settings []Setting) uint64 {
	for _, s := range settings {
		if key = detmath.Mix(key, uint64(s.Field)); s.Formula != nil {
			key = base.DigestOf(detmath.Mix(key, s.Formula.Key), float64(s.Formula.Line), base.TextNumber(s.Formula.Path))
		}
	}
	return key
}

func (r *Rule) renewKey() {
	switches := uint64(r.Edge) | uint64(r.Bounces)<<8
	for _, on := range [...]bool{r.Harmless, r.Immune, r.Pierce, r.BouncesOffWalls, r.drifts, r.own} {
		switches = switches<<1 | uint64(base.Number(on))
	}
	r.key = detmath.Mix(detmath.Mix(r.programsKey, r.numbersKey), switches)
}

// HasFormula reports whether a formula gives a field before each move.
func (r *Rule) HasFormula(field base.Field) bool {
	return slices.ContainsFunc(r.Formulas, func(s Setting) bool { return s.Field == field })
}

// Trait is a hashed field of a kind, by its name in Lua.
type Trait struct {
	Name           string
	Value, Default float64
}

// Traits lists what is hashed of a kind. One at its default adds nothing, so a new one at the end changes no stored hash.
// Steps and formulas are left out: what they do is hashed when they do it.
func (k *Kind) Traits() [26]Trait {
	beam := Beam{}
	if k.Beam != nil {
		beam = *k.Beam
	}
	return [...]Trait{
		{"radius", k.Radius, 0}, {"turn", k.Turn, 0}, {"accel", k.Accel, 0}, {"drag", k.Drag, 0},
		{"min_speed", k.MinSpeed, -base.MaxMagnitude}, {"max_speed", k.MaxSpeed, base.MaxMagnitude},
		{"accel_x", k.AccelX, 0}, {"accel_y", k.AccelY, 0}, {"homing", k.Homing, 0},
		{"edge", float64(k.Edge), 0}, {"bounces", float64(k.Bounces), 0},
		{"harmless", base.Number(k.Harmless), 0}, {"immune", base.Number(k.Immune), 0},
		{"damage", k.Damage, 0}, {"pierce", base.Number(k.Pierce), 0}, {"emitter", base.Number(k.Emitter), 0},

		{"life", float64(k.Life), 0}, {"delay", float64(k.Delay), 0},
		{"laser", base.Number(k.Beam != nil), 0}, {"form", float64(beam.Form), 0}, {"length", float64(beam.Length) + k.Length, 0},
		{"trail", float64(beam.Trail), 0}, {"warning", float64(beam.Warning), 0}, {"grow", float64(beam.Grow), 0},
		{"walls", base.Number(k.BouncesOffWalls), 0}, {"segments", float64(beam.Segments), 0},
	}
}

// hostile is true of the bullets that are counted and tested as circles.
func (r *Rule) hostile() bool {
	return !r.Harmless && !r.Emitter && !r.laser && r.Damage == 0
}

// StopsAtWalls is true if a wall removes a bullet that does not bounce off it.
func (r *Rule) StopsAtWalls() bool { return !r.Immune && !r.Harmless }

// Set changes a field that the rule holds, and passes over any other.
func (r *Rule) Set(to base.Setting) {
	switch on := to.Value != 0; to.Field {
	case base.Harmless:
		r.Harmless = on
	case base.Immune:
		r.Immune = on
	case base.Pierce:
		r.Pierce = on
	case base.Walls:
		r.BouncesOffWalls = on
	case base.Edge:
		r.Edge = Edge(to.Value)
	case base.Bounces:
		r.Bounces = int(to.Value)
	default:
		if to.Field.IsNumberOfAKind() {
			r.Numbers.Set(to)
		}
	}
}
