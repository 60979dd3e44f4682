package script

import (
	"cmp"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/sim/formula"
)

// choice is a value that depends on which way an earlier branch went. It costs no operation until it is used.
type choice struct {
	// condition is 1 or 0.
	condition   lua.LValue
	ifSo, ifNot lua.LValue
	// only is the type of every value that it may have, or mixedTypes.
	only lua.LValueType
	// selected is its value as a number, once that has been needed.
	selected lua.LValue
}

const mixedTypes = lua.LTUserData

func (c *choice) String() string       { return c.ifSo.String() }
func (c *choice) Type() lua.LValueType { return c.only }

// guard is when a branch is taken: the outer one is, and the condition is as wanted. Nil is always.
type guard struct {
	outer     *guard
	depth     int
	condition term
	want      bool
}

func (g *guard) level() int {
	if g == nil {
		return 0
	}
	return g.depth
}

func (g *guard) and(condition term, want bool) *guard {
	return &guard{g, g.level() + 1, condition, want}
}

// runMerged traces a function so that each instruction is traced once, however many branches lead to it. The branch
// that is furthest behind goes first, so all that meet at an instruction get there together.
func (t *tracer) runMerged(first *activation) []lua.LValue {
	for branches := []*activation{first}; ; {
		slices.SortStableFunc(branches, func(a, b *activation) int {
			return cmp.Or(cmp.Compare(a.pc, b.pc), cmp.Compare(b.guard.level(), a.guard.level()))
		})
		t.count(len(branches) / 8)
		switch a := branches[0]; {
		case len(branches) > 1 && branches[1].pc == a.pc:
			t.merge(branches[1], a)
			branches = branches[1:]
		case a.pc == returned:
			return a.registers
		default:
			if condition, other := t.step(a); other != nil {
				a.guard, other.guard = a.guard.and(condition, true), a.guard.and(condition, false)
				branches = append(branches, other)
			}
		}
	}
}

// merge makes a stand for both branches.
func (t *tracer) merge(a, b *activation) {
	if a.pc == returned {
		t.checkResultCounts(a.registers, b.registers)
	}
	t.h.vm.Charge(t.L, branchCost+len(a.registers))
	common := a.guard
	for other := b.guard; common != other; {
		if common.level() >= other.level() {
			common = common.outer
		} else {
			other = other.outer
		}
	}
	condition, want := t.within(a.guard, common)
	for i := range min(len(a.registers), len(b.registers)) {
		ifSo, ifNot := a.registers[i], b.registers[i]
		if !want {
			ifSo, ifNot = ifNot, ifSo
		}
		a.registers[i] = t.choose(condition, ifSo, ifNot)
	}
	if other, otherWant := t.within(b.guard, common); other == condition && otherWant != want {
		a.guard = common
	} else {
		a.guard = common.and(t.selectIf(condition, want, lua.LNumber(1), t.selectIf(other, otherWant, lua.LNumber(1), lua.LNumber(0))), true)
	}
}

// within gives one condition for a guard, given that one of its outer ones holds.
func (t *tracer) within(g, outer *guard) (condition term, want bool) {
	condition, want = g.condition, g.want
	for g = g.outer; g != outer; g = g.outer {
		fails := lua.LNumber(1)
		if want {
			fails = 0
		}
		condition = t.selectIf(g.condition, g.want, condition, fails)
	}
	return condition, want
}

func (t *tracer) selectIf(condition term, want bool, then, otherwise lua.LValue) term {
	if !want {
		then, otherwise = otherwise, then
	}
	return t.apply(formula.Select, condition, then, otherwise)
}

func (t *tracer) choose(condition, ifSo, ifNot lua.LValue) lua.LValue {
	if identical(ifSo, ifNot) {
		return ifSo
	}
	t.count(1)
	switch only := ifSo.Type(); {
	case only != ifNot.Type():
		return &choice{condition: condition, ifSo: ifSo, ifNot: ifNot, only: mixedTypes}
	case only == lua.LTBool:
		// A flag that many branches change stays one choice, not a tree of them.
		return &choice{condition: t.choose(condition, t.truth(ifSo), t.truth(ifNot)), ifSo: lua.LTrue, ifNot: lua.LFalse, only: only}
	default:
		return &choice{condition: condition, ifSo: ifSo, ifNot: ifNot, only: only}
	}
}

// identical is equality that tells 0 from -0.
func identical(a, b lua.LValue) bool {
	number, isNumber := a.(lua.LNumber)
	return a == b && (!isNumber || math.Signbit(float64(number)) == math.Signbit(float64(b.(lua.LNumber))))
}

// each applies a function to every value that a choice may have. Those for which it gives nil are ruled out.
func (t *tracer) each(value lua.LValue, apply func(lua.LValue) lua.LValue) lua.LValue {
	if _, ok := value.(*choice); !ok {
		return apply(value)
	}
	done := map[*choice]lua.LValue{}
	var visit func(lua.LValue) lua.LValue
	visit = func(value lua.LValue) lua.LValue {
		c, ok := value.(*choice)
		if !ok {
			return apply(value)
		}
		if _, ok := done[c]; !ok {
			t.count(1)
			switch ifSo, ifNot := visit(c.ifSo), visit(c.ifNot); {
			case ifSo == nil || ifNot == nil:
				done[c] = cmp.Or(ifSo, ifNot)
			case identical(ifSo, c.ifSo) && identical(ifNot, c.ifNot):
				done[c] = c
			default:
				done[c] = t.choose(c.condition, ifSo, ifNot)
			}
		}
		return done[c]
	}
	return visit(value)
}

// eachPair is each for two values.
func (t *tracer) eachPair(a, b lua.LValue, apply func(a, b lua.LValue) lua.LValue) lua.LValue {
	return t.each(a, func(a lua.LValue) lua.LValue {
		return t.each(b, func(b lua.LValue) lua.LValue { return apply(a, b) })
	})
}

// truth is 1 where a value counts as true, and else 0.
func (t *tracer) truth(value lua.LValue) lua.LValue {
	if value.Type() == lua.LTNumber {
		return lua.LNumber(1)
	}
	return t.each(value, func(value lua.LValue) lua.LValue { return oneIf(lua.LVAsBool(value)) })
}

func oneIf(holds bool) lua.LValue {
	if holds {
		return lua.LNumber(1)
	}
	return lua.LNumber(0)
}

// knowing is what a value may still be once a test has found it true, or false.
func (t *tracer) knowing(value lua.LValue, truth bool) lua.LValue {
	return t.each(value, func(value lua.LValue) lua.LValue {
		if lua.LVAsBool(value) != truth {
			return nil
		}
		return value
	})
}

func (t *tracer) selectTerm(c *choice, what string) formula.Term {
	if identical(c.ifSo, lua.LNumber(1)) && identical(c.ifNot, lua.LNumber(0)) {
		return t.term(c.condition, what)
	}
	if c.selected == nil {
		t.count(1)
		c.selected = term(t.builder.Apply(formula.Select, t.term(c.condition, what), t.term(c.ifSo, what), t.term(c.ifNot, what)))
	}
	return formula.Term(c.selected.(term))
}

// invokeEither calls a function that a branch chose.
func (t *tracer) invokeEither(callee *choice, args []lua.LValue) (results []lua.LValue) {
	resultsOf := map[lua.LValue][]lua.LValue{}
	t.each(callee, func(fn lua.LValue) lua.LValue {
		if _, done := resultsOf[fn]; !done {
			if resultsOf[fn] = t.invoke(fn, args); len(resultsOf) == 1 {
				results = slices.Clone(resultsOf[fn])
			}
			t.checkResultCounts(results, resultsOf[fn])
		}
		return fn
	})
	for i := range results {
		results[i] = t.each(callee, func(fn lua.LValue) lua.LValue { return resultsOf[fn][i] })
	}
	return results
}
