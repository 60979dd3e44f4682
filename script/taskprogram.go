package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/sim/formula"
)

// taskProgram is one resume of the tasks at a point. Its formula computes the numbers of every way through at once.
type taskProgram struct {
	formula *formula.Program
	inputs  []taskInput
	sources []source
	start   *outcome
	// angles is the terms whose directions are needed.
	angles []formula.Term
	// limits is those of all the ways.
	limits []limit
	// readsPlace is true if it needs x or y.
	readsPlace bool
	// draws is how many numbers a task is expected to draw: as many as the last one did.
	draws    int
	anyDraws bool
	// changeable is the sources that some program assigns to, as of when assignedNames names were known.
	changeable    []int
	assignedNames int
}

// taskInput is a column that a program loads, beside those that any formula has.
type taskInput struct {
	kind  inputKind
	index int
	// a and b are the bounds of a whole number that is drawn, or a is the key of an element.
	a, b formula.Term
}

type inputKind uint8

const (
	registerInput inputKind = iota
	sourceInput
	drawInput
	// wholeInput and elementInput are NaN where Lua must take over.
	wholeInput
	elementInput
	elapsedInput
	// headingInput is the bullet's angle with its whole turns.
	headingInput
	// turnedInput is the part of that which its kind has turned it by. It is NaN if a new course may do more than set it.
	turnedInput
	velocityInput
)

// source is a value outside a task's numbers, which is read anew at each resume.
type source struct {
	sourceKey
	// ask reads what belongs to the world.
	ask func(from lua.LValue) (lua.LValue, sandbox.Bill)
	// The program holds only for the tasks that find this type, at this cost.
	valueType
	bill sandbox.Bill
	// obstacle is what to say of the others.
	obstacle obstacle
}

type sourceKey struct {
	// from is noSource for the task's objects, and for what is the same for all.
	from  int
	how   access
	name  string
	index int
}

const noSource = -1

type access uint8

const (
	objectAccess access = iota
	upvalueAccess
	envAccess
	globalAccess
	fieldAccess
	ownFieldAccess
	elementAccess
	lengthAccess
	namesAccess
	worldAccess
)

// read finds a source in the value of the one that it comes from. It gives Go's nil for what only Lua can find out.
func (s *source) read(from lua.LValue) (lua.LValue, sandbox.Bill) {
	switch s.how {
	case upvalueAccess:
		return sandbox.VariableOf(from.(*lua.LFunction), s.index).Peek(), sandbox.Bill{}
	case envAccess:
		return from.(*lua.LFunction).Env, sandbox.Bill{}
	case globalAccess:
		return sandbox.PeekGlobal(from.(*lua.LTable), s.name), sandbox.Bill{}
	case fieldAccess:
		return sandbox.PeekField(from.(*lua.LTable), s.name)
	case ownFieldAccess:
		return sandbox.PeekOwnField(from.(*lua.LTable), s.name)
	case elementAccess:
		return sandbox.PeekElement(from.(*lua.LTable), float64(s.index)), sandbox.Bill{}
	case lengthAccess:
		return sandbox.PeekLength(from.(*lua.LTable)), sandbox.Bill{}
	case namesAccess:
		return sandbox.PeekNames(from.(*lua.LTable)), sandbox.Bill{}
	}
	return s.ask(from)
}

// outcome is a fork on a condition, or else the end of one way through.
type outcome struct {
	condition   formula.Term
	ifSo, ifNot *outcome

	deeds
	// next is nil if the task ends, or if this way needs Lua, and then obstacle says why.
	next     *point
	ends     bool
	obstacle obstacle
	ticks    formula.Term
	// numbers is the registers that change, and objects the source of each of the next point's, unless they stay.
	numbers []store
	objects []int
}

// appendTerms appends all that the ways from here on may look at.
func (o *outcome) appendTerms(terms []formula.Term) []formula.Term {
	if o.ifSo != nil {
		return o.ifNot.appendTerms(o.ifSo.appendTerms(append(terms, o.condition)))
	}
	terms = append(terms, o.ticks)
	for _, stored := range slices.Concat(o.numbers, o.stores) {
		terms = append(terms, stored.term)
	}
	for _, e := range o.effects {
		if terms = append(append(terms, e.a, e.b, e.ticks), e.values...); e.shot != nil {
			terms = append(terms, e.shot.x, e.shot.y, e.shot.count, e.shot.spread)
		}
	}
	return terms
}

// deeds is what has happened along a way.
type deeds struct {
	// limits hold where Lua would raise no error.
	limits  []limit
	effects []effect
	stores  []store
	bill    sandbox.Bill
	draws   int
	// commands counts the shots and changes, which could pass a limit of the world.
	commands int
}

type limit struct {
	term      formula.Term
	low, high float64
	// reason is what to say of a task outside it.
	reason string
}

// store puts a term in a source, or in one of a task's numbers.
type store struct {
	to   int
	term formula.Term
}
