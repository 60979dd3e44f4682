package bulletml

import (
	"math"
	"slices"
)

// thread is the commands that some actions can run, each listed once. It leaves out those of the bullets fired.
type thread struct {
	commands []*element
	// repeated is true of a command that may run more than once.
	repeated map[*element]bool
}

func threadOf(actions ...*element) thread {
	t := thread{repeated: map[*element]bool{}}
	t.add(actions, false)
	return t
}

func (t *thread) add(commands []*element, again bool) {
	for _, command := range commands {
		e := command.target
		repeated, seen := t.repeated[e]
		if repeated {
			continue
		}
		if t.repeated[e] = again || seen; !seen {
			t.commands = append(t.commands, e)
		}
		t.add(e.body, again || seen || e.name == "repeat")
	}
}

func (t thread) has(name string) bool {
	return slices.ContainsFunc(t.commands, func(e *element) bool { return e.name == name })
}

// property is the speed or the direction, by the names of its elements.
type property struct{ name, change string }

var (
	speed      = property{"speed", "changeSpeed"}
	direction  = property{"direction", "changeDirection"}
	properties = []property{direction, speed}
)

// sourcesOf is the elements that settle a property of a fire, in order. The bullet's own replaces that of the fire,
// unless it is a sequence, which builds on it.
func (p property) sourcesOf(fire *element) (ofFire, ofBullet *element) {
	ofFire, ofBullet = fire.child(p.name), fire.bullet().target.child(p.name)
	if ofBullet != nil && ofBullet.base != "sequence" {
		ofFire = nil
	}
	return ofFire, ofBullet
}

// baseOf is what the property of a fire starts from.
func (p property) baseOf(fire *element) string {
	switch ofFire, ofBullet := p.sourcesOf(fire); {
	case ofFire != nil:
		return ofFire.base
	case ofBullet != nil:
		return ofBullet.base
	}
	return ""
}

// shows reports whether the body's own value of a property can reach a bullet that the thread fires.
func (t thread) shows(p property) bool {
	return slices.ContainsFunc(t.commands, func(e *element) bool {
		return e.name == "fire" && p.baseOf(e) == "relative" ||
			e.name == p.change && e.remembered && e.child(p.name).base == "relative"
	})
}

// markWinding finds the turns for which the engine's short way will not do: BulletML has its own rule for a half turn,
// and takes the long way once a bullet has circled. It reports whether there are any.
func (t thread) markWinding() bool {
	// Two short turns cannot wind a bullet far enough.
	const harmlessTurns = 2
	var turns []*element
	eased, simple := false, true
	for _, e := range t.commands {
		if e.name != direction.change {
			continue
		}
		turns = append(turns, e)
		to, term := e.child("direction"), e.child("term").formula
		eased = eased || to.base != "sequence" && (!term.constant || term.value >= 2)
		simple = simple && !t.repeated[e] && to.base == "relative" && to.formula.constant && math.Abs(to.formula.value) < 180
	}
	if !eased || simple && len(turns) <= harmlessTurns {
		return false
	}
	for _, e := range turns {
		e.winds = true
	}
	return true
}

// interleave reports whether it matters that each top action applies its own changes, just before it runs.
func interleave(tops []*element) bool {
	for _, p := range properties {
		changers, shown, shownEarlier := 0, false, false
		for _, top := range tops {
			t := threadOf(top)
			if t.has(p.change) {
				changers, shownEarlier = changers+1, shown
			}
			shown = shown || t.shows(p)
		}
		if shownEarlier || shown && changers > 1 {
			return true
		}
	}
	return false
}
