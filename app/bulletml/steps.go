package bulletml

import (
	"math"
	"slices"
	"strconv"
)

// longestCount is the engine's limit on a wait and on the passes of a list.
const longestCount = 1e9

// steps translates commands. A step that is given three times running becomes a loop.
func (d *definition) steps(commands []*element) (folded []table) {
	var steps []table
	for _, command := range commands {
		steps = append(steps, d.command(command)...)
	}
	for len(steps) > 0 {
		run := 1
		for run < len(steps) && steps[run].equal(steps[0]) {
			run++
		}
		if run < 3 {
			folded = append(folded, steps[:run]...)
		} else {
			folded = append(folded, table{fields: []table{keyed("times", number(float64(run)))}, items: steps[:1]})
		}
		steps = steps[run:]
	}
	return folded
}

func (d *definition) command(e *element) []table {
	switch e.name {
	case "wait":
		return d.wait(rounded("ticks", e.formula, 0))
	case "vanish":
		return []table{step(text("vanish = true"))}
	case "changeSpeed":
		return d.change(e, speed)
	case "changeDirection":
		return d.change(e, direction)
	case "accel":
		return d.accel(e)
	case "repeat":
		times := rounded("count", e.child("times").formula, 1)
		if e.endless || times.is(1) {
			return d.steps(e.body)
		}
		return []table{{fields: []table{keyed("times", times)}, items: d.steps(e.body)}}
	case "actionRef", "fireRef":
		return []table{d.refer(e.target, e.all("param"))}
	}
	if e.label != "" {
		return []table{d.include(e)}
	}
	return d.contents(e)
}

// contents translates an action or a fire.
func (d *definition) contents(e *element) []table {
	if e.name == "fire" {
		return d.fire(e)
	}
	return d.steps(e.body)
}

// rounded truncates a count, with the Lua helper of that name if it is not known yet.
func rounded(helper string, count *expr, least float64) *expr {
	if count.constant {
		return number(max(least, min(math.Trunc(count.value), longestCount)))
	}
	return call(helper, count)
}

func (d *definition) wait(ticks *expr) []table {
	switch {
	case d.clocked:
		return []table{text("clock.wait(" + ticks.amount() + ")")}
	case ticks.is(0):
		return nil
	}
	return []table{step(keyed("wait", ticks))}
}

// arguments is the value of each parameter that is needed. One that is not supplied is 1.
func arguments(needed paramSet, supplied []*element) map[int]*expr {
	values := map[int]*expr{}
	for _, index := range needed.list() {
		if values[index] = number(1); index <= len(supplied) {
			values[index] = supplied[index-1].formula
		}
	}
	return values
}

// refer runs an action or a fire with parameters of its own.
func (d *definition) refer(target *element, supplied []*element) table {
	var with []table
	values := arguments(target.params, supplied)
	for _, index := range target.params.list() {
		if value := values[index]; value.name != parameter(index).name {
			with = append(with, keyed(paramName(index), value))
		}
	}
	return within(with, d.include(target))[0]
}

// within runs steps with some values changed.
func within(with []table, steps ...table) []table {
	if len(with) == 0 {
		return steps
	}
	return []table{{fields: []table{step(with...).after("with = ")}, items: steps}}
}

// evaluateOnce gives an expression that can be read twice. A random one is drawn once, into a value that it adds to with.
func (d *definition) evaluateOnce(with *[]table, name string, e *expr) *expr {
	// Copies of a long one could outgrow the engine's formulas.
	const longestCopied = 20
	if !e.random && e.size <= longestCopied {
		return e
	}
	d.values[name], *with = true, append(*with, keyed(name, e))
	return field(name)
}

func (d *definition) fire(e *element) []table {
	reference := e.bullet()
	bullet := reference.target
	var held, starts, with []table

	// The bullet's direction and speed are computed by the firing steps, from the parameters that its own steps get.
	values, evaluated := arguments(bullet.params, reference.all("param")), paramSet(0)
	for _, p := range properties {
		if own := bullet.child(p.name); own != nil {
			evaluated |= own.params
		}
	}
	for _, index := range bullet.params.list() {
		if reference == bullet {
			values[index] = parameter(index)
		} else if evaluated&(1<<index) != 0 {
			values[index] = d.evaluateOnce(&held, "given"+strconv.Itoa(index), values[index])
		}
	}

	fields := []table{d.kindOf(bullet).after("fire = ")}
	for _, p := range slices.Backward(properties) {
		base, amount := "", p.defaultAmount()
		ofFire, ofBullet := p.sourcesOf(e)
		if ofFire != nil {
			base, amount = ofFire.base, ofFire.formula
		}
		switch {
		case ofBullet == nil:
		case ofFire == nil:
			base, amount = ofBullet.base, ofBullet.formula.bound(values)
		case base == "sequence":
			// The first of a sequence drops its amount, so the two cannot be added up.
			starts = append(starts, d.setting(p, base, amount))
			amount = ofBullet.formula.bound(values)
		default:
			amount = apply(add, amount, ofBullet.formula.bound(values))
		}
		fields = append(fields, d.setting(p, base, amount))
	}
	for _, index := range paramsOf(bullet.body).list() {
		with = append(with, keyed(paramName(index), values[index]))
	}
	if len(with) > 0 {
		fields = append(fields, step(with...).after("with = "))
	}
	return within(held, append(startSequence(starts...), step(fields...))...)
}

func startSequence(settings ...table) []table {
	if len(settings) == 0 {
		return nil
	}
	return []table{step(append([]table{text("fire = false")}, settings...)...)}
}

func paramsOf(commands []*element) (params paramSet) {
	for _, command := range commands {
		params |= command.params
	}
	return params
}
