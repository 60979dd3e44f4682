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
	// pieces, if above 0, makes the columns points along the path of one laser, from the first of so many pieces.
	pieces, firstPoint int
}

func (r *reader) bullet(j int) bullet {
	if r.pieces > 0 {
		j = 0
	}
	return bullet{r.block, r.first + j}
}

func (r *reader) isSameForAll(input formula.Input) bool {
	if r.pieces > 0 {
		// The points of a path are all of one bullet.
		return input != formula.Along && input != formula.Random && input != formula.Aim
	}
	isOfTheRule := input >= formula.FirstField && input < formula.FirstValue && r.block.own == nil && !r.block.pool.rule.laser
	return isOfTheRule || input >= formula.FirstShared || input == formula.PlayerX || input == formula.PlayerY || input == formula.Now
}

// rowSlot is where in a bullet's row an input is, if it is there.
func rowSlot(input formula.Input) (slot int, inRow bool) {
	if input >= formula.FirstValue {
		return firstValueSlot + int(input-formula.FirstValue), input < formula.FirstShared
	}
	return startXSlot + int(input) - int(formula.StartX), input >= formula.StartX && input <= formula.Index
}

// Load implements formula.Source.
func (r *reader) Load(input formula.Input, column []float64) {
	if len(column) > 1 && r.isSameForAll(input) {
		r.Load(input, column[:1])
		formula.Fill(column, column[0])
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
	case formula.Along:
		for j := range column {
			column[j] = float64(r.firstPoint+j) / float64(r.pieces)
		}
	default:
		if slot, inRow := rowSlot(input); inRow {
			stride := b.pool.rule.stride
			for j, rows := 0, b.rows[r.first*stride+slot:]; j < len(column); j++ {
				column[j] = rows[j*stride]
			}
			return
		}
		inputs := [...]formula.Input{input}
		for j := range column {
			b := r.bullet(j)
			r.s.readInputs(b, b.values(), inputs[:], column[j:], false)
		}
	}
}

func widen(to []float64, from []float32) {
	for j, value := range from[:len(to)] {
		to[j] = float64(value)
	}
}

// values is those of a bullet with steps or formulas.
func (b bullet) values() []float64 { return b.row(b.i)[firstValueSlot:] }

// readInputs reads some inputs of one bullet. Steps give it values in place of its own. The formula of a look must change nothing.
func (s *Store) readInputs(b bullet, values []float64, inputs []formula.Input, into []float64, onlyLooks bool) {
	into = into[:len(inputs)]
	for j, input := range inputs {
		var value float64
		switch input {
		case formula.Age:
			value = float64(s.ageOf(b))
		case formula.X:
			value = float64(b.x[b.i])
		case formula.Y:
			value = float64(b.y[b.i])
		case formula.Speed:
			value = float64(b.speed[b.i])
		case formula.Angle:
			value = s.angleOf(b)
		case formula.Aim:
			if value = 90; !onlyLooks || s.class == base.Bullets {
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
			value = s.draw(b.row(b.i))
		default:
			if slot := uint(input - formula.FirstValue); slot < uint(len(values)) {
				value = values[slot]
			} else {
				value = s.named(b, input)
			}
		}
		into[j] = value
	}
}

// named reads a shared value or a number of the bullet's kind.
func (s *Store) named(b bullet, input formula.Input) float64 {
	if input >= formula.FirstShared {
		return s.ctx.Shared[input-formula.FirstShared].Number
	}
	return s.number(b, base.Field(input-formula.FirstField))
}

func (s *Store) draw(row []float64) float64 {
	stream := streamOf(row)
	value := stream.Float64()
	setStream(row, stream)
	s.ctx.Digest.Draws += stream.State()
	return value
}

func streamOf(row []float64) detmath.Stream {
	return detmath.StreamAt(math.Float64bits(row[streamSlot]))
}

func setStream(row []float64, stream detmath.Stream) {
	row[streamSlot] = math.Float64frombits(stream.State())
}
