// Package formula is straight-line arithmetic that runs over whole columns of bullets.
package formula

// Input names a value that a formula reads from its bullet or from the world.
type Input uint8

// The inputs. A kind's own values follow FirstValue.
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
	FirstValue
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
)

// Term is the result of one operation of a program.
type Term int32

type node struct {
	op       Op
	input    Input
	a, b, c  Term
	number   float64
	function func(a, b float64) float64
}

// Program is a compiled formula. It never changes, so worlds share it.
type Program struct {
	// Path and Line are where the formula was written.
	Path string
	Line int
	// Key is equal for programs that compute the same thing in the same way.
	Key     uint64
	nodes   []node
	results []Term
}

// Cost is the number of operations for one bullet.
func (p *Program) Cost() int { return len(p.nodes) }
