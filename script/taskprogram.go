package script

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/sim/base"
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
	// read finds it in the value of the source "from". It is nil for one of the task's objects.
	read  func(lua.LValue) (lua.LValue, sandbox.Bill)
	write func(from, value lua.LValue)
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

// outcome is a fork on a condition, or else the end of one way through.
type outcome struct {
	condition   formula.Term
	ifSo, ifNot *outcome

	deeds
	// next is nil if this way needs Lua, and then obstacle says why.
	next     *point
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

// effect is a command to the task's bullet.
type effect struct {
	kind   effectKind
	course base.Course
	// a and b are speed and angle, or x and y.
	a, b, ticks formula.Term
	// direction is an index in the program's angles.
	direction int
}

type effectKind uint8

const (
	pointEffect effectKind = iota
	courseEffect
	teleportEffect
)
