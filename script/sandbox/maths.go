package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
)

const (
	radiansPerDegree = math.Pi / 180
	curveCost        = 4
	powerCost        = 8
	// largestWhole bounds the integers that a number holds exactly.
	largestWhole = 1 << 53
)

func mathFunctions() map[string]builtin {
	functions := map[string]builtin{
		"min":    extreme(lesser),
		"max":    extreme(greater),
		"fmod":   (*Thread).fmod,
		"modf":   (*Thread).modf,
		"random": (*Thread).random,
		"frexp": func(t *Thread) int {
			fraction, exponent := math.Frexp(t.number(1))
			return t.result(lua.LNumber(fraction), lua.LNumber(exponent))
		},
		"ldexp": func(t *Thread) int { return t.result(lua.LNumber(math.Ldexp(t.number(1), t.integer(2)))) },
	}
	for name, f := range unaryFunctions {
		functions[name] = unary(f.cost, f.apply)
	}
	functions["atan2"], functions["pow"] = binary(curveCost, detmath.Atan2), binary(powerCost, detmath.Pow)
	return functions
}

var unaryFunctions = map[string]struct {
	cost  int
	apply func(float64) float64
}{
	"abs": {0, math.Abs}, "ceil": {0, math.Ceil}, "floor": {0, math.Floor}, "sqrt": {0, math.Sqrt},
	"sin": {curveCost, detmath.Sin}, "asin": {curveCost, detmath.Asin}, "sinh": {curveCost, detmath.Sinh},
	"cos": {curveCost, detmath.Cos}, "acos": {curveCost, detmath.Acos}, "cosh": {curveCost, detmath.Cosh},
	"tan": {curveCost, detmath.Tan}, "atan": {curveCost, detmath.Atan}, "tanh": {curveCost, detmath.Tanh},
	"exp": {curveCost, detmath.Exp}, "log": {curveCost, detmath.Log}, "log10": {curveCost, detmath.Log10},
	"deg": {0, func(x float64) float64 { return x / radiansPerDegree }},
	"rad": {0, func(x float64) float64 { return float64(x * radiansPerDegree) }},
}

// Unary gives the member of math with this name if it is a function of one number, or else nil.
func Unary(name string) func(float64) float64 { return unaryFunctions[name].apply }

func unary(cost int, apply func(float64) float64) builtin {
	return func(t *Thread) int {
		t.charge(cost)
		return t.result(lua.LNumber(apply(t.number(1))))
	}
}

func binary(cost int, apply func(a, b float64) float64) builtin {
	return func(t *Thread) int {
		t.charge(cost)
		return t.result(lua.LNumber(apply(t.number(1), t.number(2))))
	}
}

// lesser and greater keep the first of two numbers if neither wins, as with NaN.
func lesser(best, x float64) float64 {
	if x < best {
		return x
	}
	return best
}

func greater(best, x float64) float64 {
	if x > best {
		return x
	}
	return best
}

func extreme(pick func(best, x float64) float64) builtin {
	return func(t *Thread) int {
		count := t.count()
		t.charge(count / 2)
		best := t.number(1)
		for n := 2; n <= count; n++ {
			best = pick(best, t.number(n))
		}
		return t.result(lua.LNumber(best))
	}
}

func (t *Thread) fmod() int {
	x, y := t.number(1), t.number(2)
	// math.Mod takes a step for each bit of the quotient.
	_, high := math.Frexp(x)
	_, low := math.Frexp(y)
	t.charge(max(high-low, 0))
	return t.result(lua.LNumber(math.Mod(x, y)))
}

func (t *Thread) modf() int {
	x := t.number(1)
	whole, fraction := math.Trunc(x), 0.0
	if !math.IsInf(x, 0) {
		fraction = x - whole
	}
	return t.result(lua.LNumber(whole), lua.LNumber(math.Copysign(fraction, x)))
}

func (t *Thread) random() int {
	low, last := 1.0, t.count()
	switch last {
	case 0:
		return t.result(lua.LNumber(t.vm.options.Random().Float64()))
	case 1:
	case 2:
		low = math.Trunc(t.number(1))
	default:
		t.raise("wrong number of arguments")
	}
	high := math.Trunc(t.number(last))
	if low > high {
		t.badArgument(last, "interval is empty")
	}
	if inRange := -largestWhole <= low && high <= largestWhole; !inRange {
		t.badArgument(last, "interval is too large")
	}
	offset := t.vm.options.Random().Below(uint64(int64(high)-int64(low)) + 1)
	return t.result(lua.LNumber(int64(low) + int64(offset)))
}
