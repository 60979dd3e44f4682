package script

import (
	"stagerun/internal/detmath"
	"stagerun/script/sandbox"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/formula"
)

// taskGroup is the tasks of a batch that are at one point, and the columns that are computed for them.
type taskGroup struct {
	h       *Host
	point   *point
	program *taskProgram
	store   *bullets.Store
	count   int
	tasks   [formula.Batch]*task
	// places is the index of each task among those that are due.
	places [formula.Batch]uint8
	// streams is where each task is expected to find its event's random stream.
	streams [formula.Batch]detmath.Stream
	// unfit marks the tasks that the program does not hold for, and obstacle is about one of them.
	unfit    [formula.Batch]bool
	anyUnfit bool
	obstacle *obstacle
	// withinLimits is true if every task is within the limits of every way.
	withinLimits bool
	// bill is for each task of the stretch at hand.
	bill sandbox.Bill

	poses      bullets.Poses
	sources    []sourceColumn
	directions []directionColumn
	machine    formula.Machine
	settings   []base.Setting
}

type directionColumn struct{ x, y [formula.Batch]float32 }

// compute runs the program. It changes nothing outside the group.
func (g *taskGroup) compute() {
	p := g.program
	clear(g.unfit[:g.count])
	g.obstacle, g.anyUnfit = nil, !g.store.ReadPoses(&g.poses, g.count, p.readsPlace, &g.unfit)
	if len(g.sources) < len(p.sources) {
		g.sources = make([]sourceColumn, len(p.sources))
	}
	for i := range p.sources {
		g.gather(&p.sources[i], &g.sources[i])
	}
	g.machine.Run(p.formula, g.count, g)
	g.withinLimits = true
	for _, l := range p.limits {
		g.withinLimits = g.withinLimits && formula.Within(g.machine.Column(l.term), l.low, l.high) == g.count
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

func (g *taskGroup) misfit(i int) { g.unfit[i], g.anyUnfit = true, true }

// Load implements formula.Source.
func (g *taskGroup) Load(input formula.Input, column []float64) {
	switch w := g.h.world; input {
	case formula.X:
		copy(column, g.poses.X[:])
	case formula.Y:
		copy(column, g.poses.Y[:])
	case formula.Speed:
		copy(column, g.poses.Speed[:])
	case formula.Angle:
		for i, angle := range g.poses.Angle[:len(column)] {
			column[i] = detmath.WrapDeg(angle)
		}
	case formula.PlayerX:
		formula.Fill(column, float64(w.Player.Position.X))
	case formula.PlayerY:
		formula.Fill(column, float64(w.Player.Position.Y))
	case formula.Now:
		formula.Fill(column, float64(w.Tick))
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
			formula.Fill(column, from.numbers[0])
		} else {
			copy(column, from.numbers[:])
		}
	case elapsedInput:
		for i, t := range g.tasks[:len(column)] {
			column[i] = float64(g.h.world.Tick - t.event.started)
		}
	case headingInput:
		copy(column, g.poses.Angle[:])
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
			if stream != after {
				g.misfit(i)
			}
		}
	}
}
