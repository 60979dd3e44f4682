package bulletml

import (
	"math"
	"strconv"
	"strings"
)

type operator byte

const (
	literal operator = iota
	variable
	function
	negate
	add      operator = '+'
	subtract operator = '-'
	multiply operator = '*'
	divide   operator = '/'
)

// expr is arithmetic, as a formula gave it or as the Lua will have it.
type expr struct {
	op       operator
	name     string
	operands []*expr
	size     int
	// value is known only if it is constant.
	value    float64
	constant bool
	// random and readsBullet make it a formula in Lua, to be computed each time that its step runs.
	random, readsBullet bool
	params              paramSet
}

// paramSet has bit n for $n.
type paramSet uint16

const lastParam = 9

func (s paramSet) list() (indexes []int) {
	for index := 1; index <= lastParam; index++ {
		if s&(1<<index) != 0 {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

func paramName(index int) string { return "p" + strconv.Itoa(index) }

var theBullet = &expr{op: variable, name: "b", size: 1, readsBullet: true}

func number(value float64) *expr {
	// Adding zero turns -0 into 0.
	return &expr{op: literal, value: value + 0, constant: true, size: 1}
}

func field(name string) *expr {
	return &expr{op: variable, name: "b." + name, size: 1, readsBullet: true}
}

func parameter(index int) *expr {
	e := field(paramName(index))
	e.params = 1 << index
	return e
}

func call(name string, arguments ...*expr) *expr {
	e := apply(function, arguments...)
	e.name, e.constant = name, false
	return e
}

func apply(op operator, operands ...*expr) *expr {
	e := &expr{op: op, operands: operands, size: 1, constant: true}
	for _, operand := range operands {
		e.size, e.params, e.constant = e.size+operand.size, e.params|operand.params, e.constant && operand.constant
		e.random, e.readsBullet = e.random || operand.random, e.readsBullet || operand.readsBullet
	}
	switch a, b := operands[0].value, operands[len(operands)-1].value; op {
	case negate:
		e.value = -a
	case add:
		e.value = a + b
	case subtract:
		e.value = a - b
	case multiply:
		e.value = a * b
	case divide:
		e.value = a / b
	}
	return e
}

func (e *expr) is(value float64) bool { return e.constant && e.value == value }

// bound puts arguments in the place of parameters.
func (e *expr) bound(arguments map[int]*expr) *expr {
	switch {
	case e.params == 0:
		return e
	case e.op == variable:
		return arguments[e.params.list()[0]]
	}
	operands := make([]*expr, len(e.operands))
	for i, operand := range e.operands {
		operands[i] = operand.bound(arguments)
	}
	return apply(e.op, operands...)
}

// sum is terms to add up. Its constants are folded, which can change the last bit: it is not for counts.
type sum struct {
	constant float64
	terms    []signed
}

type signed struct {
	*expr
	sign float64
}

func (s sum) plus(sign float64, e *expr) sum {
	switch {
	case e.constant && (e.op == literal || isShort(e.value)):
		s.constant += float64(sign * e.value)
	case e.op == add:
		return s.plus(sign, e.operands[0]).plus(sign, e.operands[1])
	case e.op == subtract:
		return s.plus(sign, e.operands[0]).plus(-sign, e.operands[1])
	case e.startsNegative():
		return s.plus(-sign, e.negated())
	default:
		s.terms = append(s.terms, signed{e, sign})
	}
	return s
}

// isShort is true of a number that reads better than the arithmetic that gave it, unlike 360 / 7.
func isShort(value float64) bool { return value == math.Round(value*1000)/1000 }

func (s sum) expr() (total *expr) {
	// Fourteen digits drop the noise of adding decimals in binary.
	constant, _ := strconv.ParseFloat(strconv.FormatFloat(s.constant, 'g', 14, 64), 64)
	terms := s.terms
	switch {
	case len(terms) == 0 || constant != 0 && terms[0].name == "":
		total, constant = number(constant), 0
	case terms[0].sign > 0:
		total, terms = terms[0].expr, terms[1:]
	case constant != 0:
		total, constant = number(constant), 0
	default:
		total, terms = terms[0].negated(), terms[1:]
	}
	if constant != 0 {
		terms = append(terms, signed{number(math.Abs(constant)), constant})
	}
	for _, term := range terms {
		op := add
		if term.sign < 0 {
			op = subtract
		}
		total = apply(op, total, term.expr)
	}
	return total
}

func (e *expr) startsNegative() bool {
	return e.op == negate || (e.op == multiply || e.op == divide) && e.operands[0].startsNegative()
}

// negated puts the sign on the first factor, where it needs no brackets.
func (e *expr) negated() *expr {
	switch e.op {
	case negate:
		return e.operands[0]
	case multiply, divide:
		return apply(e.op, e.operands[0].negated(), e.operands[1])
	}
	return apply(negate, e)
}

func (e *expr) precedence() int {
	switch {
	case e.op == add || e.op == subtract:
		return 1
	case e.op == multiply || e.op == divide:
		return 2
	case e.op == negate || e.op == literal && e.value < 0:
		return 3
	}
	return 4
}

// String gives Lua that keeps the order of the operations.
func (e *expr) String() string {
	switch e.op {
	case literal:
		return strconv.FormatFloat(e.value, 'f', -1, 64)
	case variable:
		return e.name
	case function:
		arguments := make([]string, len(e.operands))
		for i, operand := range e.operands {
			arguments[i] = operand.String()
		}
		return e.name + "(" + strings.Join(arguments, ", ") + ")"
	case negate:
		return "-" + e.operands[0].bracketedBelow(e.precedence()+1)
	}
	return e.operands[0].bracketedBelow(e.precedence()) + " " + string(rune(e.op)) + " " + e.operands[1].bracketedBelow(e.precedence()+1)
}

func (e *expr) bracketedBelow(precedence int) string {
	if e.precedence() < precedence {
		return "(" + e.String() + ")"
	}
	return e.String()
}

// amount is the expression as the value of a step's key.
func (e *expr) amount() string {
	switch {
	case e.readsBullet:
		return "function(b) return " + e.String() + " end"
	case e.random:
		return "function() return " + e.String() + " end"
	}
	return e.String()
}
