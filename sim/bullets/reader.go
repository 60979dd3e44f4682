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
	s := r.s
	for j := range column {
		b := r.bullet(j)
		var value float64
		switch input {
		case formula.Age:
			value = float64(s.ageOf(b) + r.moving)
		case formula.X:
			value = float64(b.x[b.i])
		case formula.Y:
			value = float64(b.y[b.i])
		case formula.Speed:
			value = float64(b.speed[b.i])
		case formula.Angle:
			value = s.angleOf(b)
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
