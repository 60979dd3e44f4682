package formula

import (
	"math"

	"stagerun/internal/detmath"
)

// registerCount is a power of two above any program's size, so that a mask stands in for each bounds check.
const registerCount = 2048

// previous is an operand that the last instruction gave. Not going through memory shortens every chain of operations.
const previous = registerCount

// One computes the first result of a program for a single bullet. It is the twin of Run, and gives the same bits,
// but of each Select it computes only the side that is chosen.
func (m *Machine) One(p *Program, source Source) float64 {
	if m.registers == nil {
		m.registers = new([registerCount]float64)
	}
	r, s := m.registers, &p.scalar
	if m.constantsOf != p {
		m.constantsOf = p
		copy(r[:], s.constants)
	}
	for i, input := range s.inputs {
		source.Load(input, r[len(s.constants)+i:][:1])
	}
	var last float64
	for code, next := s.code, uint(0); next < uint(len(code)); {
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
		}
		r[in.to%registerCount] = last
	}
	return r[s.result%registerCount]
}
