package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/sim/base"
)

// A bullet's task that is new or waits is parked: it has its registers for itself, and a program does its next resumes.
// Nothing that a run can observe depends on which tasks are parked, not even a bill, so a copy of a run parks its own.

const (
	// warmResumes is how often Lua must reach a wait before tasks are parked there.
	warmResumes     = 32
	maxPointsAtWait = 32
	maxWaits        = 4096
	// Credit is the time that parking has saved, in instructions of Lua. A return to Lua costs about returnCost.
	returnCost, fullCredit    = 40, 8192
	shortestRest, longestRest = 256, 1 << 16
)

// valueKind is what a trace knows of a value.
type valueKind uint8

const (
	// unreadable is what only Lua can find out.
	unreadable valueKind = iota
	constantValue
	ownBullet
	// A parked task keeps these two as numbers, and the rest as objects.
	numberValue
	flagValue
	functionValue
	tableValue
	enemyValue
	// kindValue is a kind of bullet or laser that is ready to be fired.
	kindValue
	// capturedValue is a register that closures share. Its object is a function with just that upvalue.
	capturedValue
	// otherValue can only be passed around.
	otherValue
)

func (k valueKind) isNumeric() bool { return k == numberValue || k == flagValue }
func (k valueKind) isObject() bool  { return k >= functionValue }

// valueType is all that a program assumes about a value.
type valueType struct {
	kind valueKind
	// values counts those of a kind.
	values   int
	proto    *lua.FunctionProto
	constant lua.LValue
}

// capturing marks the object of a capturedValue.
var capturing = &lua.FunctionProto{}

func (h *Host) typeOf(value lua.LValue, owner base.Ref) valueType {
	switch v := value.(type) {
	case nil:
		return valueType{}
	case lua.LNumber:
		return valueType{kind: numberValue}
	case lua.LBool:
		return valueType{kind: flagValue}
	case *lua.LTable:
		return valueType{kind: tableValue}
	case *lua.LNilType, lua.LString:
		return valueType{kind: constantValue, constant: value}
	case *lua.LFunction:
		if v.Proto == capturing {
			return valueType{kind: capturedValue}
		}
		if !v.IsG && v.Env != nil {
			return valueType{kind: functionValue, proto: v.Proto}
		}
		return valueType{kind: constantValue, constant: value}
	case *lua.LUserData:
		if k, ok := v.Value.(*kind); ok && !k.unlinked && !k.Emitter {
			return valueType{kind: kindValue, values: len(k.Values)}
		}
		if v == h.player || v == h.field || v == h.shared {
			return valueType{kind: constantValue, constant: value}
		}
	case handle:
		if !v.group && v.Ref == owner {
			return valueType{kind: ownBullet}
		} else if !v.group && v.Class == base.Enemies {
			return valueType{kind: enemyValue}
		}
	}
	return valueType{kind: otherValue}
}

func numberOf(value lua.LValue) float64 {
	if number, ok := value.(lua.LNumber); ok {
		return float64(number)
	}
	return base.Number(value == lua.LTrue)
}

// stackShape is what the stacks of some waiting tasks have in common.
type stackShape struct {
	class base.Class
	room  int
	// frames have no functions and no parents. A task that has not begun has none.
	frames    []sandbox.Frame
	registers []valueType
}

// point is a shape, and the program that takes tasks from there to their next wait.
type point struct {
	stackShape
	wait             *waitSite
	numbers, objects int
	// program is nil until a task is due here.
	program *taskProgram
	// misfits counts the tasks that the program's assumptions failed, and patience is how many it takes to trace again.
	misfits, patience int
}

type waitKey struct {
	proto *lua.FunctionProto
	pc    int
}

// waitSite is a call of wait in the source, or with a pc of 0, the start of a function.
type waitSite struct {
	waitKey
	points []*point
	// credit falls when parking does not pay. Then the next resting tasks are not parked, and for longer each time.
	credit, resting, rest int
	obstacle              obstacle
}

func (w *waitSite) because(reason string) obstacle {
	return obstacle{w.proto.SourceName, w.proto.DbgSourcePositions[max(w.pc-1, 0)], reason}
}

// lose is for a resume that needs Lua.
func (w *waitSite) lose(why obstacle) {
	w.obstacle = why
	w.spend(returnCost)
}

func (w *waitSite) spend(credit int) {
	if w.credit -= credit; w.credit >= 0 {
		return
	}
	w.rest = min(2*w.rest+shortestRest, longestRest)
	if w.credit, w.resting = fullCredit/8, w.rest; w.obstacle.reason == "" {
		w.obstacle = w.because("too few of the tasks that wait here are due one after another")
	}
}

// rests reports whether a task at this wait is to be left to Lua, and counts it.
func (w *waitSite) rests() bool {
	if w.resting == 0 {
		return false
	}
	w.resting--
	return true
}

// taskCompiler is all that a host keeps for compiled tasks.
type taskCompiler struct {
	waits    map[waitKey]*waitSite
	lastWait *waitSite
	shape    stackShape
	// assigned is the names of the variables and fields that any program assigns to.
	assigned map[string]bool
	batch    taskBatch
	// spare is tasks that have ended, and to which nothing refers.
	spare []*task
	// dryWork is what the checks of dry runs would have billed.
	dryWork int
	// resumes counts those that programs did.
	resumes int
}

func (c *taskCompiler) waitAt(key waitKey) *waitSite {
	if c.lastWait != nil && c.lastWait.waitKey == key {
		return c.lastWait
	}
	if c.lastWait = c.waits[key]; c.lastWait == nil {
		if c.waits == nil || len(c.waits) == maxWaits {
			c.waits = map[waitKey]*waitSite{}
		}
		c.lastWait = &waitSite{waitKey: key, credit: fullCredit, resting: warmResumes}
		c.waits[key] = c.lastWait
	}
	return c.lastWait
}

// pointFor is nil if there are too many.
func (w *waitSite) pointFor(shape *stackShape) *point {
	for _, p := range w.points {
		if p.class == shape.class && p.room == shape.room && slices.Equal(p.registers, shape.registers) && slices.Equal(p.frames, shape.frames) {
			return p
		}
	}
	if len(w.points) == maxPointsAtWait {
		return nil
	}
	p := &point{stackShape: stackShape{shape.class, shape.room, slices.Clone(shape.frames), slices.Clone(shape.registers)}, wait: w}
	for _, register := range p.registers {
		if register.kind.isNumeric() {
			p.numbers++
		} else if register.kind.isObject() {
			p.objects++
		}
	}
	w.points = append(w.points, p)
	return p
}
