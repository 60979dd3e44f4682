package script

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/diag"
	"stagerun/script/sandbox"
	"stagerun/sim/formula"
)

const (
	maxFormulaTerms        = 1000
	maxFormulaInstructions = 20_000
	maxFormulaDepth        = 100
	// smallFormula is a number of operations that is not worth tracing again to reduce.
	smallFormula = 32
	traceCost    = 2
	branchCost   = 30
)

// formulaInputs is the fields of the bullet that a formula is given.
var formulaInputs = map[string]formula.Input{
	"age": formula.Age, "x": formula.X, "y": formula.Y, "speed": formula.Speed, "angle": formula.Angle, "aim": formula.Aim,
	"drift_x": formula.DriftX, "drift_y": formula.DriftY, "index": formula.Index,
	"start_x": formula.StartX, "start_y": formula.StartY, "start_angle": formula.StartAngle,
}

// term is a number that will be known only when the formula runs.
type term formula.Term

func (term) String() string       { return "number" }
func (term) Type() lua.LValueType { return lua.LTNumber }

// theBullet is a formula's argument.
type theBullet struct{}

func (theBullet) String() string       { return "the bullet" }
func (theBullet) Type() lua.LValueType { return lua.LTUserData }

// tracer compiles a formula by running its bytecode once, with terms for the numbers that it cannot know yet.
// Whatever is known, such as an upvalue or a field of args, becomes a constant.
type tracer struct {
	call
	builder      formula.Builder
	values       []string
	instructions int
	depth        int
	// path and line are those of the instruction being traced.
	path string
	line int

	// merging joins the branches of an if where they meet. Without it, each way through is traced to its end.
	merging bool
	// pathsMatter is set if merging could change the formula: it draws, is a constant, or has both 0 and -0 for a result.
	pathsMatter bool
	tooLarge    bool
	problem     *diag.Error
}

// compileFormula compiles a function of a bullet of a kind, which must return the named results.
func (h *Host) compileFormula(c call, fn *lua.LFunction, k *kind, results ...string) *formula.Program {
	if fn.IsG {
		c.refuse("a formula must be a function that you wrote, as in function(b) return ... end")
	}
	// Following each way through accepts the most, as every value stays known, and makes a draw on each way, which
	// replays depend on. But its size can double with each if.
	t := &tracer{call: c, values: k.Values}
	terms, problem := t.trace(fn, results)
	if t.tooLarge || problem == nil && !t.pathsMatter && t.builder.Len() > smallFormula {
		merged := &tracer{call: c, values: k.Values, merging: true}
		mergedTerms, mergedProblem := merged.trace(fn, results)
		if t.tooLarge || mergedProblem == nil && merged.builder.Len() < t.builder.Len() && !merged.pathsMatter {
			t, terms, problem = merged, mergedTerms, mergedProblem
		}
	}
	if problem != nil {
		problem.Message = c.name + ": not a formula: " + problem.Message
		problem.Notes = []string{"a formula is arithmetic on numbers and the bullet's fields; for more, use steps or a task"}
		h.vm.Fail(c.L, problem)
	}
	k.hold(c, formula.TermBytes*t.builder.Len())
	return t.builder.Program(fn.Proto.SourceName, fn.Proto.LineDefined, terms...)
}

// trace gives the terms of a formula's results, or what reject was told.
func (t *tracer) trace(fn *lua.LFunction, results []string) (terms []formula.Term, problem *diag.Error) {
	defer func() {
		if t.problem != nil {
			_, problem = recover(), t.problem
		}
	}()
	values := t.invoke(fn, []lua.LValue{theBullet{}})
	if len(values) != len(results) {
		t.reject("it must return %s, but returns %s", wanted(results), diag.Count(len(values), "value"))
	}
	for _, value := range values {
		terms = append(terms, t.term(value, "its result"))
	}
	if _, constant := values[0].(lua.LNumber); constant && len(values) == 1 {
		t.pathsMatter = true
	}
	t.count(1)
	return terms, nil
}

func wanted(results []string) string {
	if len(results) == 1 {
		return "one number"
	}
	return results[0] + " and " + results[1]
}

// reject stops at the line of the formula, which may be far from the kind that uses it.
func (t *tracer) reject(format string, args ...any) {
	t.problem = diag.Errorf(t.path, t.line, format, args...)
	panic(t.problem)
}

func (t *tracer) term(value lua.LValue, what string) formula.Term {
	switch value := value.(type) {
	case term:
		return formula.Term(value)
	case lua.LNumber:
		return t.builder.Number(float64(value))
	case *choice:
		return t.selectTerm(value, what)
	case theBullet:
		t.reject("%s is the bullet itself; use one of its fields, as in b.age", what)
	}
	t.reject("%s is %s, not a number", what, describe(value))
	return 0
}

func (t *tracer) apply(op formula.Op, operands ...lua.LValue) term {
	var terms [3]formula.Term
	for i, operand := range operands {
		terms[i] = t.term(operand, "an operand")
	}
	return term(t.builder.Apply(op, terms[:len(operands)]...))
}

func (t *tracer) load(input formula.Input) term {
	t.pathsMatter = t.pathsMatter || input == formula.Random
	return term(t.builder.Load(input))
}

func (t *tracer) index(object, key lua.LValue) lua.LValue {
	if _, isShared := key.(sharedText); isShared {
		t.reject("it looks up a table by a shared string, which it can only compare")
	}
	if _, unknown := key.(term); unknown {
		t.reject("it looks up a table by a number that differs from bullet to bullet")
	}
	switch object := object.(type) {
	case theBullet:
		return t.bulletField(key.String())
	case *lua.LTable:
		if value := sandbox.RawGet(object, key); value != lua.LNil || object.Metatable == lua.LNil {
			return value
		}
		if meta, ok := object.Metatable.(*lua.LTable); ok {
			if parent, ok := sandbox.RawGet(meta, lua.LString("__index")).(*lua.LTable); ok {
				t.count(1)
				return t.index(parent, key)
			}
		}
		t.reject("a table has no %s of its own", describe(key))
	case *lua.LUserData:
		switch {
		case object == t.h.shared:
			return t.readShared(key.String())
		case object == t.h.field && t.merging && fieldReadings[key.String()] == nil:
			// A merged trace may reach code that never runs, so its errors must not reach the script yet.
		case object == t.h.field:
			return fieldReadings.read(t.call, key)
		case object == t.h.player && key == lua.LString("x"):
			return t.load(formula.PlayerX)
		case object == t.h.player && key == lua.LString("y"):
			return t.load(formula.PlayerY)
		case object == t.h.player:
			t.reject("of the player, it can read only x and y")
		}
	}
	t.reject("it reads %s from %s", describe(key), describe(object))
	return nil
}

func (t *tracer) bulletField(name string) lua.LValue {
	if slot := slices.Index(t.values, name); slot >= 0 {
		return t.load(formula.FirstValue + formula.Input(slot))
	}
	if field := numberNames[name]; field.IsNumberOfAKind() {
		return t.load(formula.FirstField + formula.Input(field))
	}
	if name == "along" {
		if !strings.HasSuffix(t.name, ": path") {
			t.reject("only the path of a laser has along")
		}
		return t.load(formula.Along)
	}
	input, ok := formulaInputs[name]
	if !ok {
		t.reject("the bullet has no field %.40q%s", name, hint(name, slices.AppendSeq(slices.Clone(t.values), maps.Keys(formulaInputs))))
	}
	return t.load(input)
}
