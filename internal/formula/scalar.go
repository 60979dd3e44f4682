package formula

import (
	"math"

	"stagerun/internal/detmath"
)

// registerCount is a power of two above any program's size, so that a mask stands in for each bounds check.
const registerCount = 2048

// One computes the first result of a program for a single bullet. It is the twin of Run, and gives the same bits,
// but of each Select it computes only the side that is chosen.
func (m *Machine) One(p *Program, source Source) float64 {
	if m.registers == nil {
		m.registers = new([registerCount]float64)
	}
	r, s := m.registers, &p.scalar
	for i, constant := range s.constants {
		r[i%registerCount] = constant
	}
	for i, input := range s.inputs {
		source.Load(input, r[len(s.constants)+i:][:1])
	}
	for code, next := s.code, uint(0); next < uint(len(code)); {
		in := code[next]
		a, b, out := r[in.a%registerCount], r[in.b%registerCount], &r[in.to%registerCount]
		next++
		switch in.op {
		case Add:
			*out = a + b
		case Subtract:
			*out = a - b
		case Multiply:
			*out = a * b
		case Divide:
			*out = a / b
		case Floor:
			*out = math.Floor(a)
		case Abs:
			*out = math.Abs(a)
		case Less:
			*out = truth(a < b)
		case LessOrEqual:
			*out = truth(a <= b)
		case Equal:
			*out = truth(a == b)
		case SinDeg:
			*out = detmath.SinDeg(a)
		case CosDeg:
			*out = detmath.CosDeg(a)
		case call:
			*out = p.functions[in.extra](a, b)
		case moveAndJump:
			*out, next = a, uint(in.extra)
		case jumpUnlessLess:
			if !(a < b) {
				next = uint(in.extra)
			}
		case jumpIfZero:
			if a == 0 {
				next = uint(in.extra)
			}
		}
	}
	return r[s.result%registerCount]
}
