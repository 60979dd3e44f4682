// Package formula is straight-line arithmetic that runs over whole columns of bullets.
package formula

import "slices"

// Input names a value that a formula reads from its bullet or from the world.
type Input uint16

// The inputs. Each of the last three is the first of a range.
const (
	Age Input = iota
	X
	Y
	Speed
	Angle
	Aim
	DriftX
	DriftY
	StartX
	StartY
	StartAngle
	Index
	PlayerX
	PlayerY
	Now
	Random
	// Along is the share of the way along a path laser.
	Along
	// FirstField is the numbers of the bullet's kind, FirstValue its values, and FirstShared the values that events share.
	FirstField
	FirstValue  = FirstField + 64
	FirstShared = FirstValue + 64
)

// Op is an operation on up to three earlier terms.
type Op uint8

// The operations. Comparisons give 1 or 0, and Select gives its second or third term as its first is 1 or 0.
const (
	constant Op = iota
	load
	call
	Add
	Subtract
	Multiply
	Divide
	Less
	LessOrEqual
	Equal
	Select
	SinDeg
	CosDeg
	Floor
	Abs
	moveAndJump
	jumpUnlessLess
	jumpIfZero
	finish
	unused
)

// Term is the result of one operation of a program.
type Term int32

type node struct {
	op      Op
	input   Input
	a, b, c Term
	number  float64
	// function is an index in the program's functions.
	function uint16
}

// Program is a compiled formula. It never changes, so worlds share it.
type Program struct {
	// Path and Line are where the formula was written.
	Path string
	Line int
	// Key is equal for programs that compute the same thing in the same way.
	Key       uint64
	nodes     []node
	results   []Term
	functions []func(a, b float64) float64
	scalar    scalar
}

// Constant gives the first result if it is the same for every bullet, and nothing is drawn.
func (p *Program) Constant() (value float64, ok bool) {
	result := &p.nodes[p.results[0]]
	return result.number, result.op == constant && len(p.scalar.inputs) == 0
}

// TermBytes is about how much memory an operation takes.
const TermBytes = 48

// Cost is the number of operations for one bullet.
func (p *Program) Cost() int { return len(p.nodes) }

// Work is Cost with the slow operations counted as several.
func (p *Program) Work() (work int) {
	for i := range p.nodes {
		switch n := &p.nodes[i]; {
		case n.op == call || n.op == load && n.input == Aim:
			work += 10
		case n.op == SinDeg || n.op == CosDeg:
			work += 4
		default:
			work++
		}
	}
	return work
}

// Reads reports whether the program uses an input.
func (p *Program) Reads(input Input) bool {
	return slices.ContainsFunc(p.nodes, func(n node) bool { return n.op == load && n.input == input })
}
