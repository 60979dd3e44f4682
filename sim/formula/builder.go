package formula

import (
	"math"
	"slices"

	"stagerun/internal/detmath"
)

// Builder assembles a Program. Its zero value is ready to use.
type Builder struct {
	nodes []node
	key   uint64
	// known finds an operation that has been added before.
	known     map[[2]uint64]Term
	names     []string
	functions []func(a, b float64) float64
}

// Len is the number of operations so far.
func (b *Builder) Len() int { return len(b.nodes) }

// Number adds a constant.
func (b *Builder) Number(number float64) Term {
	return b.add(node{op: constant, number: number})
}

// Load reads an input. Each load of Random is a new draw.
func (b *Builder) Load(input Input) Term {
	return b.add(node{op: load, input: input})
}

// Apply adds an operation.
func (b *Builder) Apply(op Op, terms ...Term) Term {
	operands := [3]Term{terms[0], terms[0], terms[0]}
	copy(operands[:], terms)
	return b.add(node{op: op, a: operands[0], b: operands[1], c: operands[2]})
}

// Call adds a call of a pure function, which its name identifies.
func (b *Builder) Call(name string, function func(a, b float64) float64, first, second Term) Term {
	index := slices.Index(b.names, name)
	if index < 0 {
		index, b.names, b.functions = len(b.names), append(b.names, name), append(b.functions, function)
		for _, letter := range []byte(name) {
			b.key = detmath.Mix(b.key, uint64(letter))
		}
	}
	return b.add(node{op: call, function: uint16(index), a: first, b: second})
}

// MaxCost is more than the Cost of any formula.
const MaxCost = 2000

// Program finishes the formula written at path and line. It must have fewer than MaxCost operations.
func (b *Builder) Program(path string, line int, results ...Term) *Program {
	key := b.key
	for _, result := range results {
		key = detmath.Mix(key, uint64(result))
	}
	return &Program{Path: path, Line: line, Key: key, nodes: b.nodes, results: results, functions: b.functions, scalar: layOut(b.nodes, results[0])}
}

// Pruned finishes a program for Run alone, which computes only some terms and what they need.
func (b *Builder) Pruned(path string, line int, terms []Term) *Program {
	needed := make([]bool, len(b.nodes))
	for _, term := range terms {
		needed[term] = true
	}
	for i, n := range slices.Backward(b.nodes) {
		if !needed[i] {
			b.nodes[i] = node{op: unused}
		} else if n.op != constant && n.op != load {
			needed[n.a], needed[n.b], needed[n.c] = true, true, true
		}
	}
	return &Program{Path: path, Line: line, nodes: b.nodes, functions: b.functions}
}

func (b *Builder) add(n node) Term {
	shape := uint64(n.op) | uint64(n.input)<<8 | uint64(n.a)<<16 | uint64(n.b)<<32 | uint64(n.c)<<48
	identity := [2]uint64{shape, math.Float64bits(n.number) + uint64(n.function)}
	if term, ok := b.known[identity]; ok && n.input != Random {
		return term
	}
	if b.known == nil {
		b.known = map[[2]uint64]Term{}
	}
	b.known[identity], b.key = Term(len(b.nodes)), detmath.Mix(detmath.Mix(b.key, identity[0]), identity[1])
	b.nodes = append(b.nodes, n)
	return Term(len(b.nodes) - 1)
}
