package bullets

import (
	"math"

	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/formula"
)

// reader gives a formula its inputs, for some bullets of one block.
type reader struct {
	s     *Store
	block *block
	first int
	// moving is 1 where the formula decides the move that is about to be made, which counts in the age.
	moving int
	// values, if set, stand in for the bullet's own, inside steps.
	values []float64
	// onlyLooks is true for the formula of a look, which must change nothing.
	onlyLooks bool
	// pieces, if above 0, makes the columns points along the path of one laser, from the first of so many pieces.
	pieces, firstPoint int
}

func (r *reader) bullet(j int) bullet {
	if r.pieces > 0 {
		j = 0
	}
	return bullet{r.block, r.first + j}
}

// Load implements formula.Source.
func (r *reader) Load(input formula.Input, column []float64) {
	// The points of a path are all of one bullet.
	if r.pieces > 0 && input != formula.Along && input != formula.Random && input != formula.Aim && len(column) > 1 {
		r.Load(input, column[:1])
		for j := range column {
			column[j] = column[0]
		}
		return
	}
	switch b := r.block; input {
	case formula.Age:
		records, now, moving := b.records[r.first:][:len(column)], r.s.ctx.Moves, r.moving
		for j := range column {
			column[j] = float64(records[j].age(now) + moving)
		}
	case formula.X:
		widen(column, b.x[r.first:])
	case formula.Y:
		widen(column, b.y[r.first:])
	case formula.Speed:
		widen(column, b.speed[r.first:])
	case formula.Angle:
		r.s.loadAngles(b, r.first, column)
	default:
		r.loadEach(input, column)
	}
}

func widen(to []float64, from []float32) {
	for j, value := range from[:len(to)] {
		to[j] = float64(value)
	}
}

// loadEach is for the inputs that are rare, or cost more than their turn through the switch.
func (r *reader) loadEach(input formula.Input, column []float64) {
	s := r.s
	for j := range column {
		b := r.bullet(j)
		var value float64
		switch input {
		case formula.Aim:
			if value = 90; !r.onlyLooks || s.class == base.Bullets {
				value = s.aim(b)
			}
		case formula.DriftX:
			value = s.property(b, base.DriftX)
		case formula.DriftY:
			value = s.property(b, base.DriftY)
		case formula.StartX, formula.StartY, formula.StartAngle, formula.Index:
			value = b.row(b.i)[startXSlot+input-formula.StartX]
		case formula.PlayerX:
			value = float64(s.ctx.PlayerPath.To.X)
		case formula.PlayerY:
			value = float64(s.ctx.PlayerPath.To.Y)
		case formula.Now:
			value = float64(s.ctx.Tick)
		case formula.Random:
			value = r.draw(b.row(b.i))
		case formula.Along:
			value = float64(r.firstPoint+j) / float64(r.pieces)
		default:
			value = r.named(b, input)
		}
		column[j] = value
	}
}

func (r *reader) named(b bullet, input formula.Input) float64 {
	switch {
	case input >= formula.FirstShared:
		return r.s.ctx.Shared[input-formula.FirstShared].Number
	case input < formula.FirstValue:
		return r.s.number(b, base.Field(input-formula.FirstField))
	case r.values != nil:
		return r.values[input-formula.FirstValue]
	}
	return b.row(b.i)[firstValueSlot+input-formula.FirstValue]
}

func (r *reader) draw(row []float64) float64 {
	stream := streamOf(row)
	value := stream.Float64()
	setStream(row, stream)
	r.s.ctx.Digest.Draws += stream.State()
	return value
}

func streamOf(row []float64) detmath.Stream {
	return detmath.StreamAt(math.Float64bits(row[streamSlot]))
}

func setStream(row []float64, stream detmath.Stream) {
	row[streamSlot] = math.Float64frombits(stream.State())
}
