package script

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
	"stagerun/script/sandbox"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
)

// taskGroup is the tasks of a batch that are at one point, and the columns that are computed for them.
type taskGroup struct {
	h       *Host
	point   *point
	program *taskProgram
	store   *bullets.Store
	count   int
	tasks   [formula.Batch]*task
	ids     [formula.Batch]scene.ID
	// streams is where each task is expected to find its event's random stream.
	streams [formula.Batch]detmath.Stream
	// unfit marks the tasks that the program does not hold for, and obstacle is about one of them.
	unfit    [formula.Batch]bool
	obstacle *obstacle
	// withinLimits is true if every task is within the limits of every way.
	withinLimits bool

	x, y, speed, angle [formula.Batch]float64
	sources            []sourceColumn
	directions         []directionColumn
	machine            formula.Machine
	settings           []base.Setting
}

type directionColumn struct{ x, y [formula.Batch]float32 }

// sourceColumn is the value of a source for each task.
type sourceColumn struct {
	// mask is 0 if all have the first value, and else keeps an index as it is.
	mask    int
	objects [formula.Batch]lua.LValue
	numbers [formula.Batch]float64
}

func (c *sourceColumn) object(i int) lua.LValue { return c.objects[i&c.mask] }

// compute runs the program. It changes nothing outside the group.
func (g *taskGroup) compute() {
	p := g.program
	clear(g.unfit[:g.count])
	g.obstacle = nil
	g.store.ReadPoses(g.ids[:g.count], &bullets.Poses{X: g.x[:], Y: g.y[:], Speed: g.speed[:], Angle: g.angle[:]}, g.unfit[:])
	if len(g.sources) < len(p.sources) {
		g.sources = make([]sourceColumn, len(p.sources))
	}
	for i := range p.sources {
		g.gather(&p.sources[i], &g.sources[i])
	}
	g.machine.Run(p.formula, g.count, g)
	g.withinLimits = true
	for _, l := range p.limits {
		for _, value := range g.machine.Column(l.term) {
			if !l.allows(value) {
				g.withinLimits = false
			}
		}
	}
	if len(g.directions) < len(p.angles) {
		g.directions = make([]directionColumn, len(p.angles))
	}
	for i, angle := range p.angles {
		detmath.DirectionColumn(g.machine.Column(angle), g.directions[i].x[:], g.directions[i].y[:])
	}
}

// cost is about how long compute takes, in instructions of Lua.
func (g *taskGroup) cost() int {
	terms := g.program.formula.Cost()
	return 12 + terms/2 + 2*len(g.program.sources) + g.count*terms/12
}

// gather reads a source for each task, or only once if they all read it from the same thing.
func (g *taskGroup) gather(s *source, into *sourceColumn) {
	into.mask = formula.Batch - 1
	switch {
	case s.how == objectAccess:
		for i, t := range g.tasks[:g.count] {
			into.objects[i] = t.objects[s.index]
		}
	case s.from == noSource || g.sources[s.from].mask == 0 && s.kind != ownBullet:
		if into.mask = 0; !g.gatherOne(s, into, 0) {
			for i := range g.count {
				g.unfit[i] = true
			}
		}
		return
	case s.how == upvalueAccess || s.how == envAccess:
		g.gatherFromClosures(s, into)
	default:
		for i := range g.count {
			g.unfit[i] = !g.gatherOne(s, into, i) || g.unfit[i]
		}
	}
	if s.kind.isObject() {
		into.noteIfSame(g.count)
	}
}

// gatherOne is false if the ith task does not find what the program assumes.
func (g *taskGroup) gatherOne(s *source, into *sourceColumn, i int) bool {
	var from lua.LValue
	if into.objects[i] = nil; s.from != noSource {
		if from = g.sources[s.from].object(i); from == nil {
			return false
		}
	}
	value, bill := s.read(from)
	if bill != s.bill || g.h.typeOf(value, g.tasks[i].owner) != s.valueType {
		g.obstacle = &s.obstacle
		return false
	}
	into.objects[i], into.numbers[i] = value, numberOf(value)
	return true
}

// gatherFromClosures is gatherOne for each task, with shortcuts for what closures mostly hold.
func (g *taskGroup) gatherFromClosures(s *source, into *sourceColumn) {
	from := &g.sources[s.from]
	var last lua.LValue
	for i, t := range g.tasks[:g.count] {
		var value lua.LValue
		if fn, ok := from.object(i).(*lua.LFunction); ok && s.how == envAccess {
			value = fn.Env
		} else if ok {
			value = fn.Upvalues[s.index].Value()
		}
		number, isNumber := value.(lua.LNumber)
		switch thing, isHandle := value.(handle); {
		case isNumber && s.kind == numberValue:
			into.numbers[i] = float64(number)
		case isHandle && s.kind == ownBullet && thing == handle{Ref: t.owner}:
		case last != nil && sandbox.Same(value, last):
			into.objects[i] = value
		case !g.gatherOne(s, into, i):
			g.unfit[i] = true
		case s.kind == functionValue || s.kind == tableValue || s.kind == kindValue:
			last = value
		}
	}
}

func (c *sourceColumn) noteIfSame(count int) {
	c.mask = 0
	for _, object := range c.objects[1:count] {
		if !sandbox.Same(object, c.objects[0]) {
			c.mask = formula.Batch - 1
			return
		}
	}
}

// isStale reports whether an earlier task has assigned to something that the ith has read.
func (g *taskGroup) isStale(i int) bool {
	for _, index := range g.program.changeable {
		s, column := &g.program.sources[index], &g.sources[index]
		if now, _ := s.read(g.sources[s.from].object(i)); math.Float64bits(numberOf(now)) != math.Float64bits(column.numbers[i&column.mask]) {
			return true
		}
	}
	return false
}

func fill(column []float64, value float64) {
	for i := range column {
		column[i] = value
	}
}

// Load implements formula.Source.
func (g *taskGroup) Load(input formula.Input, column []float64) {
	switch w := g.h.world; input {
	case formula.X:
		copy(column, g.x[:])
	case formula.Y:
		copy(column, g.y[:])
	case formula.Speed:
		copy(column, g.speed[:])
	case formula.Angle:
		for i, angle := range g.angle[:len(column)] {
			column[i] = detmath.WrapDeg(angle)
		}
	case formula.PlayerX:
		fill(column, float64(w.Player.Position.X))
	case formula.PlayerY:
		fill(column, float64(w.Player.Position.Y))
	case formula.Now:
		fill(column, float64(w.Tick))
	default:
		g.loadOwn(g.program.inputs[input-formula.FirstField], column)
	}
}

func (g *taskGroup) loadOwn(input taskInput, column []float64) {
	switch input.kind {
	case registerInput:
		for i, t := range g.tasks[:len(column)] {
			column[i] = t.numbers[input.index]
		}
	case sourceInput:
		if from := &g.sources[input.index]; from.mask == 0 {
			fill(column, from.numbers[0])
		} else {
			copy(column, from.numbers[:])
		}
	case elapsedInput:
		for i, t := range g.tasks[:len(column)] {
			column[i] = float64(g.h.world.Tick - t.event.started)
		}
	case headingInput:
		copy(column, g.angle[:])
	case drawInput:
		for i, stream := range g.streams[:len(column)] {
			if stream.Skip(input.index); input.below == 0 {
				column[i] = stream.Float64()
				continue
			}
			// Once in billions of times, a whole number takes a second draw.
			after := stream
			after.Skip(1)
			column[i] = float64(stream.Below(input.below))
			g.unfit[i] = g.unfit[i] || stream != after
		}
	}
}
