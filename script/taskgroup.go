package script

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
	"stagerun/script/sandbox"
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

	x, y, speed, angle [formula.Batch]float64
	sources            []sourceColumn
	directions         []directionColumn
	machine            formula.Machine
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
	if len(g.directions) < len(p.angles) {
		g.directions = make([]directionColumn, len(p.angles))
	}
	for i, angle := range p.angles {
		detmath.DirectionColumn(g.machine.Column(angle), g.directions[i].x[:], g.directions[i].y[:])
	}
}

// gather reads a source for each task, or only once if they all read it from the same thing.
func (g *taskGroup) gather(s *source, into *sourceColumn) {
	count := g.count
	if s.read == nil {
		for i, t := range g.tasks[:count] {
			into.objects[i] = t.objects[s.index]
		}
		into.noteIfSame(count)
		return
	}
	from := into
	if s.from != noSource {
		from = &g.sources[s.from]
	}
	// Only one task can have a bullet as its own.
	once := s.from == noSource || from.mask == 0 && s.kind != ownBullet
	if once {
		count = 1
	}
	for i, t := range g.tasks[:count] {
		// What is read from a missing object is missing too.
		var value lua.LValue
		if object := from.object(i); object != nil || s.from == noSource {
			found, bill := s.read(object)
			if number, ok := found.(lua.LNumber); ok && s.kind == numberValue && bill == s.bill {
				into.numbers[i] = float64(number)
				continue
			}
			if bill == s.bill && g.h.typeOf(found, t.owner) == s.valueType {
				if value = found; s.kind == flagValue {
					into.numbers[i] = numberOf(found)
				}
			} else if g.obstacle = &s.obstacle; once {
				for j := range g.count {
					g.unfit[j] = true
				}
			} else {
				g.unfit[i] = true
			}
		}
		if s.kind.isObject() {
			into.objects[i] = value
		}
	}
	if into.mask = formula.Batch - 1; once {
		into.mask = 0
	} else if s.kind.isObject() {
		into.noteIfSame(count)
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
