package script

import (
	"math"

	lua "github.com/yuin/gopher-lua"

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
	directions []bullets.Directions
	machine    formula.Machine
	settings   []base.Setting
}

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
		g.directions = make([]bullets.Directions, len(p.angles))
	}
	for i, angle := range p.angles {
		detmath.DirectionColumn(g.machine.Column(angle), g.directions[i].X[:], g.directions[i].Y[:])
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
	case turnedInput:
		for i, id := range g.poses.IDs[:len(column)] {
			column[i] = g.store.Turned(id)
		}
	case velocityInput:
		for i, id := range g.poses.IDs[:len(column)] {
			move, _ := g.store.LastMove(id)
			column[i] = float64([...]float32{move.X, move.Y}[input.index])
		}
	case drawInput:
		for i, stream := range g.streams[:len(column)] {
			stream.Skip(input.index)
			column[i] = stream.Float64()
		}
	case wholeInput:
		low, high := g.machine.Column(input.a), g.machine.Column(input.b)
		for i, stream := range g.streams[:len(column)] {
			stream.Skip(input.index)
			column[i] = drawWhole(stream, math.Trunc(low[i]), math.Trunc(high[i]))
		}
	case elementInput:
		for i, key := range g.machine.Column(input.a) {
			column[i] = math.NaN()
			if table, ok := g.sources[input.index].object(i).(*lua.LTable); ok {
				if number, ok := sandbox.PeekElement(table, key).(lua.LNumber); ok {
					column[i] = float64(number)
				}
			}
		}
	}
}

// drawWhole is NaN for bounds that are wrong or far apart, and the one time in billions when it takes a second draw.
func drawWhole(stream detmath.Stream, low, high float64) float64 {
	if inRange := math.MinInt32 <= low && low <= high && high <= math.MaxInt32; !inRange {
		return math.NaN()
	}
	after := stream
	after.Skip(1)
	if offset := stream.Below(uint64(high-low) + 1); stream == after {
		return low + float64(offset)
	}
	return math.NaN()
}
