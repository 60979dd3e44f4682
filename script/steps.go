package script

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"stagerun/sim/base"
	"stagerun/sim/bullets"

	lua "github.com/yuin/gopher-lua"
)

const (
	deepestSteps   = 100
	maxLinkedKinds = 10_000
)

// stepCompiler turns the steps of one kind into a program.
type stepCompiler struct {
	kind *kind
	// lists lets a list be used twice, or include itself.
	lists map[*lua.LTable]*bullets.Program
	// link is nil until the kind is first fired. Until then, functions that stand for later things are not called.
	link  *linker
	depth int
}

// linker is the kinds that a first shot can lead to.
type linker struct {
	queue []*kind
	seen  map[*kind]bool
}

// stepReader is a step being read.
type stepReader struct {
	bullets.Action
	compiler     *stepCompiler
	given        []string
	with         *lua.LTable
	fire, length lua.LValue
	settings     settings
	fork         bool
}

func (h *Host) compileSteps(c call, k *kind, link *linker) {
	if k.Steps = nil; link == nil {
		k.unlinked = false
	}
	if k.steps != nil {
		sc := &stepCompiler{kind: k, lists: map[*lua.LTable]*bullets.Program{}, link: link}
		k.Steps = &bullets.Program{Steps: []bullets.Action{sc.step(c.inside("steps"), k.steps, true)}}
		if only := &k.Steps.Steps[0]; only.Op == bullets.Repeat && only.Count == (bullets.Amount{Number: 1}) && only.With == nil && only.Sound == 0 {
			k.Steps = only.Body
		}
	}
	k.Seal()
}

// link compiles a kind and its descendants again, now that all that they name is defined.
func (h *Host) link(c call, first *kind) {
	if h.linking {
		c.refuse("a function that stands for a kind or a list must only return it, not fire a kind that has such functions")
	}
	h.linking = true
	defer func() { h.linking = false }()
	l := &linker{queue: []*kind{first}, seen: map[*kind]bool{first: true}}
	for i := 0; i < len(l.queue); i++ { //nolint:intrange // The queue grows inside the loop.
		if i == maxLinkedKinds {
			c.refuse("its steps lead to more kinds than the limit of %d", maxLinkedKinds)
		}
		h.compileSteps(c, l.queue[i], l)
	}
	for _, k := range l.queue {
		k.unlinked = false
	}
}

// later gives what a function stands for, or nil if it is too early to ask.
func (sc *stepCompiler) later(c call, value lua.LValue) lua.LValue {
	fn, ok := value.(*lua.LFunction)
	switch {
	case !ok:
		return value
	case sc.link == nil:
		sc.kind.unlinked = true
		return nil
	}
	value, err := c.h.vm.Call(fn)
	if err != nil {
		c.h.vm.Fail(c.L, err)
	}
	return value
}

func (sc *stepCompiler) step(c call, value lua.LValue, mustBeList bool) bullets.Action {
	if value = sc.later(c, value); value == nil {
		return bullets.Action{}
	}
	sc.kind.hold(c, bullets.ActionBytes)
	table := c.table(value, "a step")
	d := &stepReader{Action: bullets.Action{Formation: bullets.Single}, compiler: sc}
	list := stepFields.readWithValues(c, table, d, sc.kind.Values, &d.settings)
	d.Op = d.classify(c, mustBeList || len(list) > 0)
	switch d.Op {
	case bullets.Adjust:
		if d.length != nil {
			settingFields["length"](c, &d.settings, d.length, "length")
		}
		checkChange(c, &sc.kind.Rule, sc.kind.Beam, d.settings)
		checkGlide(c, slices.Contains(d.given, "over"), func(name string) bool { return slices.Contains(d.given, name) })
		for _, g := range d.settings {
			d.Settings = append(d.Settings, c.h.compileSetting(c, g, sc.kind))
		}
	case bullets.Spawn:
		if d.length != nil {
			formationFields["length"](c, &d.Formation, d.length, "length")
		}
		checkFormation(c, hasField(table))
		sc.child(c, d, d.fire)
	case bullets.Assign:
		d.With = sc.assignments(c.inside("set"), d.with, sc.kind)
	case bullets.Repeat:
		if slices.Contains(d.given, "forever") {
			d.Op = bullets.Forever
		} else if !slices.Contains(d.given, "times") {
			d.Count.Number = 1
		}
		d.Body, d.With = sc.list(c, table, list), sc.assignments(c.inside("with"), d.with, sc.kind)
		if d.fork {
			return bullets.Action{Op: bullets.Fork, Body: &bullets.Program{Steps: []bullets.Action{d.Action}}}
		}
	}
	return d.Action
}

func (sc *stepCompiler) list(c call, table *lua.LTable, items []lua.LValue) *bullets.Program {
	if program := sc.lists[table]; program != nil {
		return program
	}
	if sc.depth++; sc.depth > deepestSteps {
		c.h.refuse(c.L, "steps: lists are nested past the limit of %d", deepestSteps)
	}
	program := &bullets.Program{Steps: make([]bullets.Action, len(items))}
	sc.lists[table] = program
	for i, item := range items {
		inner := c
		inner.name += "[" + strconv.Itoa(i+1) + "]"
		program.Steps[i] = sc.step(inner, item, false)
	}
	sc.depth--
	return program
}

func (sc *stepCompiler) child(c call, d *stepReader, value lua.LValue) {
	if value = sc.later(c, value); value == nil {
		return
	}
	var child *kind
	if data, ok := value.(*lua.LUserData); ok {
		child, _ = data.Value.(*kind)
	}
	switch {
	case child == nil:
		c.wrongType(value, "fire", "a kind of bullet, laser or emitter")
	case child.Class() != sc.kind.Class():
		c.refuse("the player's shots can fire only shots, and only shots can fire them")
	case child.unlinked && sc.link == nil:
		sc.kind.unlinked = true
	case child.unlinked && !sc.link.seen[child]:
		sc.link.seen[child], sc.link.queue = true, append(sc.link.queue, child)
	}
	d.Kind, d.With = child.Kind, sc.assignments(c.inside("with"), d.with, child)
}

// assignments reads "with" or "set", which names values of the target and computes them from those of the running kind.
func (sc *stepCompiler) assignments(c call, with *lua.LTable, target *kind) (list []bullets.Assignment) {
	if with == nil {
		return nil
	}
	known := fields[struct{}]{}
	for slot, name := range target.Values {
		known[name] = func(c call, _ struct{}, value lua.LValue, name string) {
			list = append(list, bullets.Assignment{Slot: slot, Amount: sc.amount(c, value, name, c.finite)})
		}
	}
	known.readNamed(c, with, struct{}{})
	return list
}

func (sc *stepCompiler) amount(c call, value lua.LValue, name string, number func(lua.LValue, string) float64) bullets.Amount {
	if fn, ok := value.(*lua.LFunction); ok {
		program := c.h.compileFormula(c.inside(name), fn, sc.kind, name)
		// One out of range stays a formula, to fail with its line if it ever runs.
		if value, ok := program.Constant(); ok && math.Abs(value) < base.MaxMagnitude/2 {
			return bullets.Amount{Number: value}
		}
		return bullets.Amount{Formula: program}
	}
	return bullets.Amount{Number: number(value, name)}
}

var (
	courseKeys = []string{"speed", "boost", "angle", "rotate", "aim"}
	stepKeys   = []struct {
		op    bullets.ActionOp
		takes []string
	}{
		{bullets.Wait, []string{"wait"}},
		{bullets.Await, []string{"await"}},
		{bullets.Vanish, []string{"vanish"}},
		{bullets.Assign, []string{"set"}},
		{bullets.Spawn, slices.Concat(primeKeys, []string{"with"}, formationFields.names())},
	}
	primeKeys = slices.Concat([]string{"fire", "climb", "sweep"}, courseKeys)
	listKeys  = []string{"times", "forever", "fork", "with"}
	setKeys   = slices.Concat([]string{"over", "ease", "boost", "rotate", "aim"}, liveFields.names())
)

// classify says what a step does, by the first key of each sort of step, and refuses keys of another sort.
func (d *stepReader) classify(c call, isList bool) bullets.ActionOp {
	op, takes, what := bullets.Adjust, setKeys, "a step that changes fields"
	switch {
	case isList || len(d.given)+len(d.settings) == 0 || len(d.given) > 0 && slices.Contains(listKeys[:3], d.given[0]):
		op, takes, what = bullets.Repeat, listKeys, "a list of steps"
	case d.fire == lua.LFalse:
		op, takes, what = bullets.Prime, primeKeys, "a step with fire = false"
	default:
		for _, sort := range stepKeys {
			if slices.Contains(d.given, sort.takes[0]) {
				op, takes, what = sort.op, sort.takes, "a "+sort.takes[0]+" step"
			}
		}
	}
	for _, g := range d.settings {
		if op != bullets.Adjust {
			d.given = append(d.given, g.name)
		}
	}
	for _, name := range d.given {
		if !slices.Contains(takes, name) {
			c.refuse("%s cannot have %q; it takes %s. Each step is a table of its own", what, name, strings.Join(takes, ", "))
		}
	}
	if slices.Contains(d.given, "times") && slices.Contains(d.given, "forever") {
		c.refuse("give times or forever, not both")
	}
	return op
}
