package formula

// Batch is the most bullets in one run: few enough that the columns stay in the nearest cache.
const Batch = 128

// Source fills a column with an input of the bullets at hand.
type Source interface {
	Load(input Input, column []float64)
}

// Machine holds the columns of a running formula. Its zero value is ready to use.
type Machine struct {
	columns []float64
	width   int
	program *Program
	// registers is for One, and starts with the constants of the program that it last ran.
	registers   *[registerCount]float64
	constantsOf *Program
}

// Run computes a program for count bullets.
func (m *Machine) Run(p *Program, count int, source Source) {
	m.program, m.width = p, count
	if need := (len(p.nodes) + 1) * count; need > len(m.columns) {
		m.columns = make([]float64, 2*need)
	}
	spare := m.Column(Term(len(p.nodes)))
	for i := range p.nodes {
		n, out := &p.nodes[i], m.Column(Term(i))
		switch n.op {
		case unused:
		case constant:
			Fill(out, n.number)
		case load:
			source.Load(n.input, out)
		case call:
			a, b, function := m.Column(n.a), m.Column(n.b), p.functions[n.function]
			for j := range out {
				out[j] = function(a[j], b[j])
			}
		default:
			compute(n.op, m.Column(n.a), m.Column(n.b), m.Column(n.c), out, spare)
		}
	}
}

// Result is a column that the last run returned.
func (m *Machine) Result(index int) []float64 {
	return m.Column(m.program.results[index])
}

// At is a term of the last run, for its ith bullet.
func (m *Machine) At(term Term, i int) float64 { return m.columns[int(term)*m.width+i] }

// Column is a term of the last run, for all its bullets.
func (m *Machine) Column(term Term) []float64 {
	return m.columns[int(term)*m.width:][:m.width]
}
