package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
	"stagerun/script/sandbox/layout"
)

// plainFunction is a library function that, given one or two numbers, only computes another.
type plainFunction struct {
	lua.LFunction
	arguments, cost int
	apply           func(a, b float64) float64
}

// plainFunctions lie side by side, so that an address tells one from any other function with no lookup.
var plainFunctions [32]plainFunction

// plainOf is nil for any other value.
func plainOf(value lua.LValue) *plainFunction {
	fn, _ := value.(*lua.LFunction)
	return layout.ElementAt(plainFunctions[:], layout.Address(fn))
}

// addPlainFunctions moves the operators, and the members of math that qualify, into plainFunctions.
func addPlainFunctions(maths map[string]lua.LValue) {
	count := 0
	move := func(general lua.LValue, arguments, cost int, apply func(a, b float64) float64) *lua.LFunction {
		fn, plain := general.(*lua.LFunction), &plainFunctions[count]
		*plain, count = plainFunction{*fn, arguments, cost, apply}, count+1
		library.names[&plain.LFunction] = library.names[fn]
		return &plain.LFunction
	}
	library.host.Modulo = move(library.host.Modulo, 2, 0, Modulo)
	library.host.Power = move(library.host.Power, 2, powerCost, detmath.Pow)
	maths["min"], maths["max"] = move(maths["min"], 2, 1, lesser), move(maths["max"], 2, 1, greater)
	for name, f := range unaryFunctions {
		maths[name] = move(maths[name], 1, f.cost, func(x, _ float64) float64 { return f.apply(x) })
	}
}
