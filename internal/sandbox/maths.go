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
	return map[string]builtin{
		"abs": unary(0, math.Abs), "ceil": unary(0, math.Ceil), "floor": unary(0, math.Floor), "sqrt": unary(0, math.Sqrt),
		"sin": unary(curveCost, detmath.Sin), "asin": unary(curveCost, detmath.Asin), "sinh": unary(curveCost, detmath.Sinh),
		"cos": unary(curveCost, detmath.Cos), "acos": unary(curveCost, detmath.Acos), "cosh": unary(curveCost, detmath.Cosh),
		"tan": unary(curveCost, detmath.Tan), "atan": unary(curveCost, detmath.Atan), "tanh": unary(curveCost, detmath.Tanh),
		"exp": unary(curveCost, detmath.Exp), "log": unary(curveCost, detmath.Log), "log10": unary(curveCost, detmath.Log10),
		"deg":    unary(0, func(x float64) float64 { return x / radiansPerDegree }),
		"rad":    unary(0, func(x float64) float64 { return float64(x * radiansPerDegree) }),
		"atan2":  binary(curveCost, detmath.Atan2),
		"pow":    binary(powerCost, detmath.Pow),
		"min":    extreme(func(x, best float64) bool { return x < best }),
		"max":    extreme(func(x, best float64) bool { return x > best }),
		"fmod":   (*Thread).fmod,
		"modf":   (*Thread).modf,
		"random": (*Thread).random,
		"frexp": func(t *Thread) int {
			fraction, exponent := math.Frexp(t.number(1))
			return t.result(lua.LNumber(fraction), lua.LNumber(exponent))
		},
		"ldexp": func(t *Thread) int { return t.result(lua.LNumber(math.Ldexp(t.number(1), t.integer(2)))) },
	}
}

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

func extreme(beats func(x, best float64) bool) builtin {
	return func(t *Thread) int {
		t.charge(t.count() / 2)
		best := t.number(1)
		for n := 2; n <= t.count(); n++ {
			if x := t.number(n); beats(x, best) {
				best = x
			}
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
