package script

import (
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
	"stagerun/internal/diag"
	"stagerun/script/sandbox"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/scene"
)

// A name is hashed or compared, which takes as long as it is.
const bytesPerInstruction = 4

// call is one call of an API function, and reads what it was given. Its errors start with the function's name.
type call struct {
	h    *Host
	L    *lua.LState
	name string
}

func (c call) refuse(format string, args ...any) {
	c.h.refuse(c.L, "%s: %s", c.name, fmt.Sprintf(format, args...))
}

// charge is for the readers that a dry run may call.
func (c call) charge(work int) {
	if c.L == nil {
		c.h.compiler.dryWork += work
	} else {
		c.h.vm.Charge(c.L, work)
	}
}

// inside is the call, with errors that also name a part of its argument.
func (c call) inside(part string) call {
	c.name += ": " + part
	return c
}

func (c call) results(values ...lua.LValue) int {
	for _, value := range values {
		c.L.Push(value)
	}
	return len(values)
}

func (c call) numbers(values ...float64) int {
	for _, value := range values {
		c.L.Push(lua.LNumber(value))
	}
	return len(values)
}

// arg counts from 1, and is nil past the last.
func (c call) arg(position int) lua.LValue { return sandbox.Argument(c.L, position) }

func (c call) has(position int) bool {
	_, isNil := c.arg(position).(*lua.LNilType)
	return !isNil
}

// handleResult spares the memory of a handle that the script drops, as it does those of most volleys.
func (c call) handleResult(h handle) int {
	if sandbox.DropsResults(c.L) {
		return c.results(lua.LNil)
	}
	return c.results(h)
}

// need refuses a method's call with too few arguments, where blaming the last one would mislead.
func (c call) need(count int, names string) {
	if given := c.L.GetTop() - 1; given < count {
		c.refuse("it takes %s, but got %s (a call such as b:position() counts as one unless it is last)", names, diag.Count(given, "argument"))
	}
}

func (c call) mismatch(position int, name, wanted string) {
	c.wrongType(c.arg(position), name, wanted)
}

func (c call) wrongType(value lua.LValue, name, wanted string) {
	c.refuse("%s must be %s, not %s", name, wanted, describe(value))
}

func describe(value lua.LValue) string {
	switch value := value.(type) {
	case lua.LString:
		return fmt.Sprintf("%.40q", string(value))
	case *lua.LNilType, lua.LBool:
		return value.String()
	case handle, *task:
		return "a handle (" + value.String() + ")"
	case *lua.LUserData:
		if _, isKind := value.Value.(*kind); isKind {
			return "a kind"
		}
	}
	return "a " + sandbox.TypeName(value)
}

func (c call) within(position int, name string, low, high float64) float64 {
	return c.number(c.arg(position), name, low, high)
}

func (c call) number(value lua.LValue, name string, low, high float64) float64 {
	if n, ok := value.(lua.LNumber); ok && float64(n) >= low && float64(n) <= high {
		return float64(n)
	}
	return c.otherNumber(value, name, low, high)
}

// otherNumber takes a number in a string, and refuses all else.
func (c call) otherNumber(value lua.LValue, name string, low, high float64) float64 {
	n, ok := sandbox.ToNumber(value)
	switch {
	case !ok:
		c.wrongType(value, name, "a number")
	case math.IsNaN(n):
		c.refuse("%s is NaN (not a number), as from 0/0", name)
	case math.IsInf(n, 0):
		c.refuse("%s is infinite, as from a division by zero", name)
	case n < low:
		c.refuse("%s is %.14g, below the limit of %.14g", name, n, low)
	case n > high:
		c.refuse("%s is %.14g, above the limit of %.14g", name, n, high)
	}
	return n
}

// measure reads a coordinate, a distance or a speed.
func (c call) measure(value lua.LValue, name string) float64 {
	return c.number(value, name, -base.MaxMagnitude, base.MaxMagnitude)
}

// finite reads an angle, or another number of any size.
func (c call) finite(value lua.LValue, name string) float64 {
	return c.number(value, name, -math.MaxFloat32, math.MaxFloat32)
}

const hugeAngle = 1e9

// angle takes the whole turns off a huge angle, which would swallow what is added to it and be slow for each bullet.
func (c call) angle(position int, name string) float64 {
	return withoutHugeTurns(c.finite(c.arg(position), name))
}

func withoutHugeTurns(angle float64) float64 {
	if math.Abs(angle) > hugeAngle {
		return detmath.WrapDeg(angle)
	}
	return angle
}

func (c call) ticks(value lua.LValue, name string) int {
	return int(math.Ceil(c.number(value, name, 0, base.MaxTicks)))
}

// count rounds down, as a for loop would.
func (c call) count(value lua.LValue, name string) int {
	n := c.number(value, name, 0, math.MaxFloat64)
	if n > base.MaxBullets {
		c.h.vm.Abort(c.L, fmt.Sprintf("%s: %s is %.14g, above the limit of %d bullets alive at once", c.name, name, n, base.MaxBullets))
	}
	return int(n)
}

func (c call) point(position int) scene.Vec {
	if !c.has(position) {
		c.refuse("x must be a number, not nil (position() gives nil for something that is dead)")
	}
	return scene.Vec{X: float32(c.measure(c.arg(position), "x")), Y: float32(c.measure(c.arg(position+1), "y"))}
}

func (c call) text(position int, name string) string { return c.textValue(c.arg(position), name) }

func (c call) textValue(value lua.LValue, name string) string {
	text, ok := value.(lua.LString)
	if !ok {
		c.wrongType(value, name, "a string")
	}
	c.charge(len(text) / bytesPerInstruction)
	return string(text)
}

func (c call) flag(value lua.LValue, name string) bool {
	flag, ok := value.(lua.LBool)
	if !ok {
		c.wrongType(value, name, "true or false")
	}
	return bool(flag)
}

func (c call) function(position int, name string) *lua.LFunction {
	return c.functionValue(c.arg(position), name)
}

func (c call) functionValue(value lua.LValue, name string) *lua.LFunction {
	fn, ok := value.(*lua.LFunction)
	if !ok {
		c.wrongType(value, name, "a function")
	}
	return fn
}

func (c call) table(value lua.LValue, name string) *lua.LTable {
	table, ok := value.(*lua.LTable)
	if !ok {
		c.wrongType(value, name, "a table")
	}
	return table
}

// choice reads one of some names, in any letter case.
func (c call) choice(value lua.LValue, name string, names []string) int {
	index, err := choose(c.textValue(value, name), name, names)
	if err != nil {
		c.refuse("%v", err)
	}
	return index
}

func choose(text, what string, names []string) (int, error) {
	if index := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, text) }); index >= 0 {
		return index, nil
	}
	return 0, fmt.Errorf("unknown %s %.40q%s", what, text, hint(text, names))
}

// hint gives the nearest spelling, or else all that there is to choose from.
func hint(text string, names []string) string {
	if suggestion := diag.Suggest(text, names); suggestion != "" || len(names) == 0 {
		return suggestion
	}
	return " (choose from " + strings.Join(slices.Sorted(slices.Values(names)), ", ") + ")"
}

// ease reads the optional "ticks, curve" that end a call.
func (c call) ease(position int, curve base.Curve) base.Ease {
	ease := base.Ease{Curve: curve}
	if c.has(position) {
		ease.Ticks = c.ticks(c.arg(position), "ticks")
	}
	if c.has(position + 1) {
		ease.Curve = base.Curve(c.choice(c.arg(position+1), "ease", base.CurveNames))
	}
	return ease
}

// receiver is the Go value of the userdata before the colon.
func receiver[T *kind | *enemyKind | *bullets.Region](c call) T {
	if data, ok := c.arg(1).(*lua.LUserData); ok {
		if value, ok := data.Value.(T); ok {
			return value
		}
	}
	c.missingColon()
	return nil
}

func (c call) missingColon() {
	c.refuse("call it with a colon, as in thing:%s(...)", c.name)
}
