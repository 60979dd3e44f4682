package formula

// scalar is a program as One runs it. The registers start with the constants, then the inputs.
type scalar struct {
	constants []float64
	inputs    []Input
	code      []instruction
}

type instruction struct {
	op       Op
	to, a, b uint16
	// extra is where a jump goes, or which function is called.
	extra uint16
}

// arm is the terms that only one side of a Select needs, last first. The outermost holds those that are always needed.
type arm struct {
	outer *arm
	depth int
	terms []Term
}

func innermostAround(a, b *arm) *arm {
	for a != nil && a != b {
		if a.depth < b.depth {
			a, b = b, a
		}
		a = a.outer
	}
	return b
}

// layout puts each term in the innermost arm that holds all its uses.
type layout struct {
	scalar
	nodes    []node
	sides    map[Term]*[2]arm
	register []uint16
	// last is the term that has just been computed, however this point is reached, or else -1.
	last Term
}

func layOut(nodes []node, result Term) scalar {
	l := layout{nodes: nodes, sides: map[Term]*[2]arm{}, register: make([]uint16, len(nodes)), last: -1}
	home, outermost := make([]*arm, len(nodes)), &arm{}
	use := func(term Term, in *arm) { home[term] = innermostAround(home[term], in) }
	use(result, outermost)
	for term := Term(len(nodes) - 1); term >= 0; term-- {
		n, in := &nodes[term], home[term]
		if in == nil || n.op == constant || n.op == load {
			continue
		}
		if in.terms = append(in.terms, term); n.op == Select {
			side := arm{outer: in, depth: in.depth + 1}
			l.sides[term] = &[2]arm{side, side}
			use(n.b, &l.sides[term][0])
			use(n.c, &l.sides[term][1])
			test := l.test(n)
			n = &test
		}
		use(n.a, in)
		use(n.b, in)
	}

	for term, n := range nodes {
		if n.op == constant && home[term] != nil {
			l.register[term], l.constants = uint16(len(l.constants)), append(l.constants, n.number)
		}
	}
	next := uint16(len(l.constants))
	for term, n := range nodes {
		// A draw moves the bullet's stream on, whether or not it is used.
		if n.op == load && (home[term] != nil || n.input == Random) {
			l.register[term], l.inputs = next, append(l.inputs, n.input)
			next++
		}
	}
	for term, n := range nodes {
		if n.op != constant && n.op != load {
			l.register[term] = next
			next++
		}
	}
	l.emitLast(outermost, result)
	return l.scalar
}

// test is the jump past the first side of a Select.
func (l *layout) test(n *node) node {
	if condition := l.nodes[n.a]; condition.op == Less {
		return node{op: jumpUnlessLess, a: condition.a, b: condition.b}
	}
	return node{op: jumpIfZero, a: n.a, b: n.a}
}

// emitLast emits the arm that gives the result. If that is a Select, each of its sides finishes the program.
func (l *layout) emitLast(in *arm, result Term) {
	n := l.nodes[result]
	if n.op != Select || len(in.terms) == 0 || in.terms[0] != result {
		l.emit(in)
		l.add(result, node{op: finish, a: result, b: result})
		return
	}
	l.emit(&arm{terms: in.terms[1:]})
	before := l.last
	test := l.add(result, l.test(&n))
	l.last = before
	l.emitLast(&l.sides[result][0], n.b)
	l.code[test].extra, l.last = uint16(len(l.code)), before
	l.emitLast(&l.sides[result][1], n.c)
}

func (l *layout) emit(in *arm) {
	for i := len(in.terms) - 1; i >= 0; i-- {
		term := in.terms[i]
		n := l.nodes[term]
		if n.op != Select {
			l.add(term, n)
			continue
		}
		before := l.last
		test := l.add(term, l.test(&n))
		l.last = before
		first := l.emitSide(term, 0, n.b)
		l.last = before
		second := l.emitSide(term, 1, n.c)
		l.code[test].extra, l.code[first].extra, l.code[second].extra = first+1, second+1, second+1
	}
}

// emitSide gives the place of the jump that ends the side.
func (l *layout) emitSide(choice Term, side int, result Term) uint16 {
	l.emit(&l.sides[choice][side])
	return l.add(choice, node{op: moveAndJump, a: result, b: result})
}

func (l *layout) add(to Term, n node) (at uint16) {
	operand := func(term Term) uint16 {
		if term == l.last {
			return previous
		}
		return l.register[term]
	}
	l.code, l.last = append(l.code, instruction{n.op, l.register[to], operand(n.a), operand(n.b), n.function}), to
	return uint16(len(l.code) - 1)
}
