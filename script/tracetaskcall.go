package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
	"stagerun/script/sandbox"
	"stagerun/script/sandbox/compile"
	"stagerun/sim/base"
	"stagerun/sim/formula"
)

// finiteArguments is how many arguments each of these functions refuses unless they are finite.
var finiteArguments = map[string]int{"sin": 1, "cos": 1, "atan2": 2, "aim": 2, "random": 2}

func argument(args []lua.LValue, index int) lua.LValue {
	if index < len(args) {
		return args[index]
	}
	return lua.LNil
}

// callBuiltIn traces a task's call of anything but a function of a script.
func (t *taskTracer) callBuiltIn(a *activation, in compile.Instruction, args []lua.LValue) []lua.LValue {
	callee := a.registers[in.A()]
	if name, ok := callee.(method); ok {
		t.bill.CallBuiltIn("", len(args))
		if k, ok := argument(args, 0).(*object); ok && k.kind == kindValue {
			t.fire(a, in, k, string(name), args)
			return nil
		}
		return t.callMethod(string(name), args)
	}
	fn, ok := callee.(*lua.LFunction)
	if !ok {
		t.reject("it calls %s", describe(callee))
	}
	name := t.h.vm.NameOf(fn)
	t.bill.CallBuiltIn(name, len(args))
	for i := range finiteArguments[name] {
		t.within(argument(args, i), -math.MaxFloat32, math.MaxFloat32)
	}
	var result lua.LValue
	switch name {
	case "wait":
		t.wait(a, in, args)
		return nil
	case "ipairs":
		if fn == sandbox.ListIterator() {
			t.reject("it calls the iterator of ipairs")
		}
		return []lua.LValue{sandbox.ListIterator(), t.list(argument(args, 0)), lua.LNumber(0)}
	case "sound":
		e := effect{kind: soundEffect}
		t.dryRead(argument(args, 0), "sound", func(c call, value lua.LValue) { e.sound = c.sound(value, "") })
		t.effects = append(t.effects, e)
		return nil
	case "elapsed":
		result = t.input(taskInput{kind: elapsedInput})
	case "difficulty":
		if len(args) != 4 {
			t.reject("difficulty needs 4 arguments")
		}
		result = args[t.h.config.Difficulty]
	case "random":
		result = t.between(args[0], args[1], t.draw(taskInput{kind: drawInput}))
	case "math.random":
		result = t.drawFor(args)
	case "..":
		t.reject("it joins strings")
	default:
		result = t.builtIn(name, args)
		t.needNumbers(args)
	}
	return []lua.LValue{result}
}

func (t *taskTracer) wait(a *activation, in compile.Instruction, args []lua.LValue) {
	ticks := argument(args, 0)
	switch {
	case ticks == lua.LNumber(0):
		return
	case in.Op() != lua.OP_CALL || in.C() != 1:
		t.reject("its wait is not a statement of its own")
	case ticks == lua.LNil:
		ticks = lua.LNumber(1)
	}
	t.needRegisters(a, in.A()+1+len(args))
	t.suspend(a, in.A(), t.within(ticks, math.SmallestNonzeroFloat64, base.MaxTicks))
}

// draw is the next number of the event's stream.
func (t *taskTracer) draw(input taskInput) term {
	input.index, t.program.anyDraws = t.draws, true
	t.draws++
	return t.input(input)
}

// drawFor is math.random.
func (t *taskTracer) drawFor(args []lua.LValue) lua.LValue {
	t.needNumbers(args)
	switch len(args) {
	case 0:
		return t.draw(taskInput{kind: drawInput})
	case 1:
		args = []lua.LValue{lua.LNumber(1), args[0]}
	case 2:
	default:
		t.reject("it calls math.random with too many arguments")
	}
	whole := t.draw(taskInput{kind: wholeInput, a: t.term(args[0], "a bound"), b: t.term(args[1], "a bound")})
	return t.known(whole, "before its next wait it calls math.random with very large bounds")
}

func (t *taskTracer) callMethod(name string, args []lua.LValue) []lua.LValue {
	if enemy, ok := argument(args, 0).(*object); ok && enemy.kind == enemyValue {
		return t.askEnemy(enemy, name)
	}
	if argument(args, 0) != (theBullet{}) {
		t.reject("it calls %s without a colon", name)
	}
	if t.killed {
		t.reject("it calls %s after kill", name)
	}
	switch name {
	case "kill":
		t.effects, t.killed = append(t.effects, effect{kind: killEffect}), true
	case "change", "look":
		t.change(name, args)
	case "move":
		t.move(args)
	case "velocity":
		if slices.ContainsFunc(t.effects, func(e effect) bool { return e.kind != soundEffect && e.kind != fireEffect }) {
			t.reject("it calls velocity after changing its bullet, with no wait between")
		}
		return []lua.LValue{t.input(taskInput{kind: velocityInput}), t.input(taskInput{kind: velocityInput, index: 1})}
	case "alive":
		return []lua.LValue{lua.LTrue}
	case "position":
		if t.moved {
			t.reject("it calls position after teleport or change, with no wait between")
		}
		return []lua.LValue{t.load(formula.X), t.load(formula.Y)}
	case "motion":
		return t.motion()
	case "set":
		t.setCourse(argument(args, 1), argument(args, 2), false, args[min(3, len(args)):])
	case "rotate":
		t.needNumbers([]lua.LValue{argument(args, 1)})
		t.setCourse(lua.LNil, args[1], true, args[2:])
	case "teleport":
		t.effects = append(t.effects, effect{kind: teleportEffect, a: t.measure(argument(args, 1)), b: t.measure(argument(args, 2))})
		t.moved = true
	default:
		t.reject("it calls %s", name)
	}
	return nil
}

func (t *taskTracer) motion() []lua.LValue {
	if t.steered {
		t.reject("it calls motion after change or an ease, with no wait between")
	}
	var speed, angle lua.LValue = t.load(formula.Speed), t.load(formula.Angle)
	if t.speed != nil || t.angle != nil {
		t.known(t.input(taskInput{kind: turnedInput}), "before its next wait it sets the course of a laser or a carried bullet, and then calls motion")
	}
	if t.speed != nil {
		speed = t.function("float32", func(x, _ float64) float64 { return float64(float32(x)) }, t.speed, t.speed)
	}
	if t.angle != nil {
		angle = t.function("wrap", func(x, _ float64) float64 { return detmath.WrapDeg(x) }, t.heading(), t.heading())
	}
	return []lua.LValue{speed, angle}
}

// heading is the bullet's angle with its whole turns, rounded as it is in being kept.
func (t *taskTracer) heading() term {
	if t.angle == nil {
		return t.input(taskInput{kind: headingInput})
	}
	turned := t.input(taskInput{kind: turnedInput})
	return t.apply(formula.Add, t.apply(formula.Subtract, t.angle, turned), turned)
}

func (t *taskTracer) measure(value lua.LValue) formula.Term {
	return t.within(value, -base.MaxMagnitude, base.MaxMagnitude)
}

// setCourse is set or rotate. The ease is their last two arguments.
func (t *taskTracer) setCourse(speed, angle lua.LValue, rotates bool, ease []lua.LValue) {
	e := effect{kind: courseEffect, course: base.Course{HasSpeed: speed != lua.LNil, HasAngle: angle != lua.LNil, Rotates: rotates}}
	if e.course.HasSpeed {
		e.a = t.measure(speed)
	}
	if e.course.HasAngle {
		e.b = t.within(angle, -hugeAngle, hugeAngle)
	}
	atOnce, isFirst := t.ease(&e, ease), !t.steered && t.speed == nil && t.angle == nil
	if t.steered = t.steered || !atOnce; e.course.HasSpeed {
		t.speed = speed
	}
	if rotates {
		t.angle = t.apply(formula.Add, t.heading(), angle)
	} else if e.course.HasAngle {
		t.angle = angle
	}
	if atOnce && e.course.HasAngle && (!rotates || isFirst) {
		e.kind, e.b = courseAtOnce, t.term(t.angle, "an angle")
		if e.direction = slices.Index(t.program.angles, e.b); e.direction < 0 {
			e.direction, t.program.angles = len(t.program.angles), append(t.program.angles, e.b)
		}
	}
	t.effects = append(t.effects, e)
}

// ease reads the optional "ticks, curve" that end a call, and reports whether the change is known to be at once.
func (t *taskTracer) ease(e *effect, args []lua.LValue) (atOnce bool) {
	ticks := argument(args, 0)
	if ticks == lua.LNil {
		ticks = lua.LNumber(0)
	}
	e.ticks, e.course.Ease.Curve = t.within(ticks, 0, base.MaxTicks), base.Linear
	if curve := argument(args, 1); curve != lua.LNil {
		name, _ := curve.(lua.LString)
		index, err := choose(string(name), "ease", base.CurveNames)
		if err != nil {
			t.reject("its ease is not the name of a curve")
		}
		e.course.Ease.Curve, t.bill.Work = base.Curve(index), t.bill.Work+len(name)/bytesPerInstruction
	}
	return ticks == lua.LNumber(0)
}

// askEnemy reads an enemy, which no program can change.
func (t *taskTracer) askEnemy(enemy *object, name string) (results []lua.LValue) {
	count := map[string]int{"alive": 1, "position": 2}[name]
	if count == 0 {
		t.reject("it calls %s of an enemy", name)
	}
	h := t.h
	for i := range count {
		read := func(enemy lua.LValue) (lua.LValue, sandbox.Bill) {
			switch pose, alive := h.world.Enemies.Pose(enemy.(handle).First); {
			case count == 1:
				return lua.LBool(h.world.Alive(enemy.(handle).Ref)), sandbox.Bill{}
			case alive:
				return lua.LNumber([...]float32{pose.Position.X, pose.Position.Y}[i]), sandbox.Bill{}
			}
			return nil, sandbox.Bill{}
		}
		results = append(results, t.values[t.source(enemy, sourceKey{how: worldAccess, name: name, index: i}, read)])
	}
	return results
}
