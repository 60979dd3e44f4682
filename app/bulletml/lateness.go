package bulletml

import (
	"math"
	"slices"
)

// lastCommand is what an action runs last.
func lastCommand(action *element) *element {
	e := action.target
	for len(e.body) > 0 && !e.endless {
		e = e.body[len(e.body)-1].target
	}
	return e
}

// fallsBehind reports whether a bullet may start an action late, which leaves its clock behind.
func fallsBehind(bullet *element) bool {
	return slices.ContainsFunc(bullet.body[:max(len(bullet.body)-1, 0)], func(action *element) bool {
		last := lastCommand(action)
		return last.name != "wait" || !last.formula.constant || last.formula.value < 1
	})
}

// leastWait is ticks that a command is sure to add to the clock, in one pass if it is a repeat.
func leastWait(e *element) (ticks float64) {
	if e.name == "wait" && e.formula.constant {
		return max(math.Trunc(e.formula.value), 0)
	}
	for _, command := range e.body {
		ticks += leastWait(command)
	}
	return ticks
}

// lateActions translates the actions of a bullet that falls behind.
func (d *definition) lateActions(actions []*element) (steps []table) {
	earlier, last := actions[:len(actions)-1], actions[len(actions)-1]
	for _, action := range earlier {
		next := "clock.next_action"
		if lastCommand(action).name == "wait" {
			next += "_after_wait"
		}
		steps = append(append(steps, d.command(action)...), text(next))
	}
	commands := []*element{last}
	if last.label == "" {
		commands = last.body
	}
	late, punctual := splitWhenCaughtUp(commands, float64(len(earlier)))
	if steps = append(steps, d.steps(late)...); len(punctual) == 0 {
		return append(steps, text("clock.finish"))
	}
	d.clocked = false
	steps = append(append(steps, text("clock.hand_over")), d.steps(punctual)...)
	d.clocked = true
	return steps
}

// splitWhenCaughtUp cuts commands, if need be within a repeat, where a clock that is some ticks behind must have paused.
func splitWhenCaughtUp(commands []*element, behind float64) (late, punctual []*element) {
	for i, e := range commands {
		each := leastWait(e)
		if e.name == "repeat" && each > 0 && !e.endless {
			times, needed := rounded("count", e.child("times").formula, 1), math.Floor(behind/each)+1
			if times.constant && times.value > needed {
				return append(commands[:i:i], e.repeating(needed)), slices.Concat([]*element{e.repeating(times.value - needed)}, commands[i+1:])
			}
		}
		if behind -= each; behind < 0 {
			return commands[:i+1], commands[i+1:]
		}
	}
	return commands, nil
}

func (e *element) repeating(times float64) *element {
	return &element{name: "repeat", body: e.body, children: []*element{{name: "times", formula: number(times)}}}
}
