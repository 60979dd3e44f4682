package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
)

// effect is something that a compiled task does to the world.
type effect struct {
	kind effectKind
	// course has the curve of any ease.
	course base.Course
	// a and b are speed and angle, or x and y.
	a, b, ticks formula.Term
	// direction is an index in the program's angles.
	direction int
	// values is those of a shot's kind, or of a change's fields.
	values []formula.Term
	shot   *taskShot
	change *taskChange
	sound  scene.Sound
}

type effectKind uint8

const (
	// courseAtOnce has an angle, and its direction is in a column.
	courseAtOnce effectKind = iota
	courseEffect
	teleportEffect
	killEffect
	soundEffect
	fireEffect
	changeEffect
)

type taskShot struct {
	// kind is a source.
	kind                int
	x, y, count, spread formula.Term
	isFan               bool
	// formation is that of a volley.
	formation *bullets.Formation
	path      string
	line      int
}

type taskChange struct {
	fields settings
	// accepted is some rules whose bullets have been found to take these fields.
	accepted []*bullets.Rule
}

// refusal is what a check raises when no script is running.
type refusal struct{}

// dryRun reports whether a check passes.
func dryRun(h *Host, check func(call)) (passes bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != (refusal{}) {
			panic(cause)
		}
	}()
	check(call{h: h})
	return true
}

func (c *taskChange) suits(h *Host, rule *bullets.Rule, beam *bullets.Beam) bool {
	const remembered = 16
	if slices.Contains(c.accepted, rule) {
		return true
	}
	if beam != nil || !dryRun(h, func(dry call) { checkChange(dry, rule, nil, c.fields) }) {
		return false
	}
	c.accepted = append(c.accepted[:len(c.accepted)%remembered], rule)
	return true
}

func (g *taskGroup) kindOf(shot *taskShot, i int) *kind {
	return g.sources[shot.kind].object(i).(*lua.LUserData).Value.(*kind)
}

// canCommand gives i+1 if the ith task's shots and changes are sure to raise no error, and else i. It bills the bullets fired.
func (g *taskGroup) canCommand(o *outcome, i int) (end int) {
	h, t := g.h, g.tasks[i]
	for j := range o.effects {
		switch e := &o.effects[j]; e.kind {
		case fireEffect:
			// The first shot from a line is left to Lua, which numbers its site. So is every shot whose calls are kept.
			if h.KeepsCalls() || t.event.sites[e.shot.line].path != e.shot.path || !h.world.Store(g.kindOf(e.shot, i).Class()).HasRoom() {
				return i
			}
			g.bill.Work += int(g.machine.At(e.shot.count, i))
		case changeEffect:
			if rule, beam := g.store.Describe(t.owner); !g.store.HasRoom() || !e.change.suits(h, rule, beam) {
				return i
			}
		}
	}
	return i + 1
}

// affect has the effects of an outcome happen, for the tasks from first up to end.
func (g *taskGroup) affect(o *outcome, first, end int) {
	if len(o.effects) == 1 && o.effects[0].kind == courseAtOnce {
		g.setCourses(&o.effects[0], first, end)
		return
	}
	m := &g.machine
	for i := first; i < end; i++ {
		for j := range o.effects {
			switch e, owner := &o.effects[j], g.tasks[i].owner; e.kind {
			case courseAtOnce:
				g.setCourses(e, i, i+1)
			case courseEffect:
				course := e.course
				course.Speed, course.Angle, course.Ease = m.At(e.a, i), m.At(e.b, i), g.easeOf(e, i)
				g.store.SetCourse(owner, course)
			case teleportEffect:
				g.store.Teleport(owner, g.pointOf(e.a, e.b, i))
			case killEffect:
				g.store.Kill(owner)
			case soundEffect:
				g.h.world.Cue(e.sound)
			case fireEffect:
				g.fire(e, i)
			case changeEffect:
				g.settings = g.settings[:0]
				for k, value := range e.values {
					g.settings = append(g.settings, base.Setting{Field: e.change.fields[k].Field, Value: m.At(value, i)})
				}
				g.store.Change(owner, g.settings, g.easeOf(e, i))
			}
		}
	}
}

func (g *taskGroup) easeOf(e *effect, i int) base.Ease {
	return base.Ease{Ticks: int(math.Ceil(g.machine.At(e.ticks, i))), Curve: e.course.Ease.Curve}
}

func (g *taskGroup) pointOf(x, y formula.Term, i int) scene.Vec {
	return scene.Vec{X: float32(g.machine.At(x, i)), Y: float32(g.machine.At(y, i))}
}

func (g *taskGroup) setCourses(e *effect, first, end int) {
	courses := bullets.Courses{Angle: g.machine.Column(e.b), Directions: &g.directions[e.direction]}
	if e.course.HasSpeed {
		courses.Speed = g.machine.Column(e.a)
	}
	g.store.SetCourses(&g.poses, &courses, first, end)
}

func (g *taskGroup) fire(e *effect, i int) {
	h, m, shot, event := g.h, &g.machine, e.shot, g.tasks[i].event
	switch h.formation = bullets.Single; {
	case shot.formation != nil:
		h.formation = *shot.formation
	case shot.isFan:
		h.formation.Fan, h.formation.Spread = int(m.At(shot.count, i)), m.At(shot.spread, i)
	default:
		h.formation.Ring = int(m.At(shot.count, i))
	}
	k := g.kindOf(shot, i)
	v := bullets.Volley{
		Kind: k.Kind, Formation: &h.formation, Position: g.pointOf(shot.x, shot.y, i), Speed: m.At(e.a, i), Angle: m.At(e.b, i),
		Values: h.values[:len(e.values)], Origin: event.sites[shot.line].origin, Scope: event.scope, Random: event.volleys.Split(),
	}
	for j, value := range e.values {
		v.Values[j] = m.At(value, i)
	}
	h.world.Store(k.Class()).Fire(&v)
}
