package script

import (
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
	// below, for a draw of a whole number, is how many there are to draw from.
	below uint64
}

type inputKind uint8

const (
	registerInput inputKind = iota
	sourceInput
	drawInput
	elapsedInput
	// headingInput is the bullet's angle with its whole turns.
	headingInput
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
	worldAccess
)

// read finds a source in the value of the one that it comes from. It gives Go's nil for what only Lua can find out.
func (s *source) read(from lua.LValue) (lua.LValue, sandbox.Bill) {
	switch s.how {
	case upvalueAccess:
		return from.(*lua.LFunction).Upvalues[s.index].Value(), sandbox.Bill{}
	case envAccess:
		return from.(*lua.LFunction).Env, sandbox.Bill{}
	case globalAccess:
		return sandbox.PeekGlobal(from.(*lua.LTable), s.name), sandbox.Bill{}
	case fieldAccess:
		return sandbox.PeekField(from.(*lua.LTable), s.name)
	case ownFieldAccess:
		return sandbox.PeekOwnField(from.(*lua.LTable), s.name)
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
}

// store puts a term in a source, or in one of a task's numbers.
type store struct {
	to   int
	term formula.Term
}
