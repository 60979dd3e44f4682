package formula

import (
	"math"

	"stagerun/internal/detmath"
)

// Builder assembles a Program. Its zero value is ready to use.
type Builder struct {
	nodes []node
	key   uint64
	loads map[Input]Term
}

// Len is the number of operations so far.
func (b *Builder) Len() int { return len(b.nodes) }

// Number adds a constant.
func (b *Builder) Number(number float64) Term {
	return b.add(node{op: constant, number: number})
}

// Load reads an input. Each load of Random is a new draw.
func (b *Builder) Load(input Input) Term {
	if term, ok := b.loads[input]; ok && input != Random {
		return term
	}
	if b.loads == nil {
		b.loads = map[Input]Term{}
	}
	b.loads[input] = b.add(node{op: load, input: input})
	return b.loads[input]
}

// Apply adds an operation.
func (b *Builder) Apply(op Op, terms ...Term) Term {
	var operands [3]Term
	copy(operands[:], terms)
	return b.add(node{op: op, a: operands[0], b: operands[1], c: operands[2]})
}

// Call adds a call of a pure function, which its name identifies.
func (b *Builder) Call(name string, function func(a, b float64) float64, first, second Term) Term {
	for _, letter := range []byte(name) {
		b.key = detmath.Mix(b.key, uint64(letter))
	}
	return b.add(node{op: call, function: function, a: first, b: second})
}

// Program finishes the formula written at path and line.
func (b *Builder) Program(path string, line int, results ...Term) *Program {
	key := b.key
	for _, result := range results {
		key = detmath.Mix(key, uint64(result))
	}
	return &Program{Path: path, Line: line, Key: key, nodes: b.nodes, results: results}
}

func (b *Builder) add(n node) Term {
	shape := uint64(n.op) | uint64(n.input)<<8 | uint64(n.a)<<16 | uint64(n.b)<<32 | uint64(n.c)<<48
	b.key = detmath.Mix(detmath.Mix(b.key, shape), math.Float64bits(n.number))
	b.nodes = append(b.nodes, n)
	return Term(len(b.nodes) - 1)
}
