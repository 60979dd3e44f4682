package script

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
	"stagerun/internal/diag"
	"stagerun/script/sandbox"
	"stagerun/sim/formula"
)

var binaryFunctions = map[string]func(a, b float64) float64{
	"^": detmath.Pow, "math.pow": detmath.Pow, "%": sandbox.Modulo,
	"atan2": detmath.Atan2Deg, "math.atan2": detmath.Atan2,
}

var unaryOps = map[string]formula.Op{"sin": formula.SinDeg, "cos": formula.CosDeg, "math.floor": formula.Floor, "math.abs": formula.Abs}

// builtIn traces a call of a function of the library or the API.
func (t *tracer) builtIn(name string, args []lua.LValue) lua.LValue {
	need := func(count int) {
		if len(args) < count {
			t.reject("%s needs %s", name, diag.Count(count, "argument"))
		}
	}
	if op, ok := unaryOps[name]; ok {
		need(1)
		return t.compute(op, args[0])
	}
	switch name {
	case "now":
		return t.ticksSince(-t.h.config.Clock)
	case "elapsed":
		// Each run of an event defines its own kinds, so the start is the same for every bullet of this formula.
		return t.ticksSince(t.h.event.started)
	case "difficulty":
		if t.merging && len(args) != 4 {
			t.reject("difficulty needs 4 arguments")
		}
		return args[t.h.pickDifficulty(t.call, len(args))]
	case "aim":
		need(2)
		return t.builtIn("atan2", []lua.LValue{
			t.compute(formula.Subtract, t.load(formula.PlayerY), args[1]), t.compute(formula.Subtract, t.load(formula.PlayerX), args[0]),
		})
	case "random":
		need(2)
		return t.between(args[0], args[1], t.load(formula.Random))
	case "math.random":
		if len(args) > 0 {
			t.reject("here math.random takes no arguments; use random(low, high)")
		}
		return t.load(formula.Random)
	case "math.min", "math.max":
		need(1)
		return t.extreme(name == "math.max", args)
	}
	if function := binaryFunctions[name]; function != nil {
		need(2)
		return t.function(name, function, args[0], args[1])
	}
	if member, inMath := strings.CutPrefix(name, "math."); inMath && sandbox.Unary(member) != nil {
		need(1)
		function := sandbox.Unary(member)
		return t.function(name, func(x, _ float64) float64 { return function(x) }, args[0], args[0])
	}
	if name == "" {
		name = "pcall"
	}
	t.reject("it calls %s", name)
	return nil
}

// between is random(low, high), for a draw from 0 to 1.
func (t *tracer) between(low, high lua.LValue, draw term) lua.LValue {
	return t.compute(formula.Add, low, t.compute(formula.Multiply, t.compute(formula.Subtract, high, low), draw))
}

func (t *tracer) ticksSince(tick int) lua.LValue {
	if tick == 0 {
		return t.load(formula.Now)
	}
	return t.compute(formula.Subtract, t.load(formula.Now), lua.LNumber(tick))
}

func (t *tracer) function(name string, function func(a, b float64) float64, a, b lua.LValue) lua.LValue {
	first, firstKnown := a.(lua.LNumber)
	second, secondKnown := b.(lua.LNumber)
	if firstKnown && secondKnown {
		return lua.LNumber(function(float64(first), float64(second)))
	}
	what := "an argument of " + name
	return term(t.builder.Call(name, function, t.term(a, what), t.term(b, what)))
}

func (t *tracer) extreme(greatest bool, args []lua.LValue) lua.LValue {
	best := args[0]
	for _, candidate := range args[1:] {
		low, high := candidate, best
		if greatest {
			low, high = best, candidate
		}
		if beats := t.compute(formula.Less, low, high); beats == lua.LNumber(1) {
			best = candidate
		} else if beats != lua.LNumber(0) {
			best = t.apply(formula.Select, beats, candidate, best)
		}
	}
	return best
}
