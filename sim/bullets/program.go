package bullets

import (
	"stagerun/sim/base"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
)

// Program is a list of steps that a bullet runs with no Lua. Programs and kinds may refer to each other in cycles.
type Program struct {
	Steps []Action
}

// ActionOp is what a step does.
type ActionOp uint8

// The things that a step can do.
const (
	// Adjust applies Changes and Settings over Count ticks. It does not pause.
	Adjust ActionOp = iota
	// Wait pauses for Count ticks.
	Wait
	// Await pauses until Signal.
	Await
	// Spawn fires Kind in Formation, at the speed and angle of Changes, with the values of With.
	Spawn
	// Repeat runs Body Count times, with the values of With.
	Repeat
	// Forever runs Body without end.
	Forever
	// Fork starts Body beside the steps that follow.
	Fork
	// Vanish removes the bullet once its steps have paused.
	Vanish
	// Prime makes the speed and angle of Changes those last fired, and fires nothing.
	Prime
	// Assign changes the values of With for the rest of the steps.
	Assign
)

// EdgeSignal reaches a bullet when it crosses the edge of the field.
const EdgeSignal = "edge"

// Action is one entry of a Program.
type Action struct {
	Op      ActionOp
	Sound   scene.Sound
	Count   Amount
	Changes [motionFields]Change
	Curve   base.Curve
	// Settings is the other fields that an Adjust changes.
	Settings  []Setting
	Signal    string
	Kind      *Kind
	Formation Formation
	Body      *Program
	With      []Assignment

	// changed has a bit for each of the Changes that is given, and ticks is the Count in whole ticks, if that is a number.
	changed uint8
	ticks   int
	// toWait, if a cohort can start here, is how many steps on its wait is.
	toWait int
}

// seal works out once what every run of the step would.
func (a *Action) seal() {
	a.changed, a.toWait, a.ticks = 0, 0, wholeTicks(a.Count.Number)
	for p := range a.Changes {
		if a.Changes[p].Base != Unchanged {
			a.changed |= 1 << p
		}
	}
}

// Amount is a number, or a formula that is computed when the step runs.
type Amount struct {
	Number  float64
	Formula *formula.Program
}

// Base is what a Change's amount is added to.
type Base uint8

// The bases.
const (
	Unchanged Base = iota
	Absolute
	// Own is the bullet's present value.
	Own
	// Aimed is the angle to the target.
	Aimed
	// Last is what these steps last fired. Before any, the whole result is the angle to the target, or a speed of 1.
	Last
)

// Change is a new value for a field of motion.
type Change struct {
	Base Base
	Amount
}

// Setting is a new value for a field, which a formula may give.
type Setting struct {
	Field base.Field
	Amount
}

// Assignment gives one of a kind's values.
type Assignment struct {
	Slot int
	Amount
}

// walk visits the steps that one bullet can run.
func (p *Program) walk(seen map[*Program]bool, visit func(*Action)) {
	if p == nil || seen[p] {
		return
	}
	seen[p] = true
	for i := range p.Steps {
		visit(&p.Steps[i])
		p.Steps[i].Body.walk(seen, visit)
	}
}
