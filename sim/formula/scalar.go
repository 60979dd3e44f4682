package formula

import (
	"math"

	"stagerun/internal/detmath"
)

// registerCount is a power of two above any program's size, so that a mask stands in for each bounds check.
const registerCount = 2048

// previous is an operand that the last instruction gave. Not going through memory shortens every chain of operations.
const previous = registerCount

// Inputs is what One needs to be given, in order.
func (p *Program) Inputs() []Input { return p.scalar.inputs }

// Inputs is where the caller puts those of a program before it calls One.
func (m *Machine) Inputs(p *Program) []float64 {
	if m.constantsOf != p {
		m.loadConstants(p)
	}
	return m.registers[len(p.scalar.constants):]
}

func (m *Machine) loadConstants(p *Program) {
	if m.registers == nil {
		m.registers = new([registerCount]float64)
	}
	m.constantsOf = p
	copy(m.registers[:], p.scalar.constants)
}

// One computes the first result of a program for a single bullet. It is the twin of Run, and gives the same bits,
// but of each Select it computes only the side that is chosen.
func (m *Machine) One(p *Program) float64 {
	r := m.registers
	_ = r[0]
	var last float64
	for code, next := p.scalar.code, uint(0); ; {
		in := &code[next]
		a, b := last, last
		if in.a != previous {
			a = r[in.a%registerCount]
		}
		if in.b != previous {
			b = r[in.b%registerCount]
		}
		next++
		switch in.op {
		case Add:
			last = a + b
		case Subtract:
			last = a - b
		case Multiply:
			last = a * b
		case Divide:
			last = a / b
		case Floor:
			last = math.Floor(a)
		case Abs:
			last = math.Abs(a)
		case Less:
			last = truth(a < b)
		case LessOrEqual:
			last = truth(a <= b)
		case Equal:
			last = truth(a == b)
		case SinDeg:
			last = detmath.SinDeg(a)
		case CosDeg:
			last = detmath.CosDeg(a)
		case call:
			last = p.functions[in.extra](a, b)
		case moveAndJump:
			last, next = a, uint(in.extra)
		case jumpUnlessLess:
			if !(a < b) {
				next = uint(in.extra)
			}
		case jumpIfZero:
			if a == 0 {
				next = uint(in.extra)
			}
		case finish:
			return a
		}
		r[in.to%registerCount] = last
	}
}
