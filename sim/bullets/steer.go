package bullets

import (
	"math"

	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
)

// Steer does all that changes the motion before the motion loop.
func (s *Store) Steer(around Surroundings) {
	s.around = around
	s.due = s.releases.Take(s.ctx.Moves, s.due[:0])
	for _, ref := range s.due {
		for id := ref.First; id < ref.End(); id++ {
			if b, ok := s.find(id); ok && b.pool.mode.is(waiting) {
				s.changeMode(b, b.pool.mode&^waiting)
			}
		}
	}
	s.runSteps()
	if s.count == 0 {
		return
	}
	s.followOwners()
	for _, p := range s.pools {
		if !p.isSteered {
			continue
		}
		for _, b := range p.blocks {
			for first := 0; first < b.count; first += formula.Batch {
				count := min(formula.Batch, b.count-first)
				if s.steerBatch(b, first, count); p.rule.own {
					s.steerOwn(b, first, count)
				}
			}
		}
	}
}

func (s *Store) steerBatch(b *block, first, count int) {
	rule := b.pool.rule
	for _, setting := range rule.Formulas {
		s.reader = reader{s: s, block: b, first: first, moving: 1}
		for j, value := range s.runOne(setting, count) {
			s.setNumber(bullet{b, first + j}, base.Setting{Field: setting.Field, Value: value})
		}
	}
	if b.pool.mode.is(waiting) {
		return
	}
	if rule.Homing != 0 || rule.own {
		s.home(b, first, count)
	}
	if rule.Steer != nil {
		s.reader = reader{s: s, block: b, first: first, moving: 1}
		speeds, angles := s.runPair(rule.Steer, count, math.MaxFloat64)
		to := b.speed[first:][:len(speeds)]
		for i, speed := range speeds {
			to[i] = float32(speed)
		}
		s.setAngles(b, first, angles)
	}
	if rule.Place != nil && b.pool.mode == flying {
		s.reader = reader{s: s, block: b, first: first, moving: 1}
		xs, ys := s.runPair(rule.Place, count, base.MaxMagnitude)
		for j := range xs {
			i := first + j
			row := b.row(i)
			if r := &b.records[i]; r.flags&rejoinsCurve != 0 {
				r.flags &^= rejoinsCurve
				row[startXSlot], row[startYSlot] = float64(b.x[i])-xs[j], float64(b.y[i])-ys[j]
			}
			target := Vec{X: float32(row[startXSlot] + xs[j]), Y: float32(row[startYSlot] + ys[j])}
			// A new bullet appears on its curve; it does not sweep there from where it was fired.
			if int(b.records[i].born) == s.ctx.Moves {
				b.x[i], b.y[i] = target.X, target.Y
			}
			b.driftX[i], b.driftY[i] = target.X-b.x[i], target.Y-b.y[i]
		}
	}
}

// runPair runs a formula with two results, and returns no bullets on a fault, such as a result out of range.
func (s *Store) runPair(program *formula.Program, count int, secondLimit float64) (first, second []float64) {
	m, r := &s.machine, &s.reader
	if !s.ctx.Spend(count*program.Work(), r.block.records[r.first].origin, program) {
		return nil, nil
	}
	m.Run(program, count, r)
	first, second = m.Result(0), m.Result(1)
	second = second[:len(first)]
	firstMost, secondMost := magnitudeBits(base.MaxMagnitude), magnitudeBits(secondLimit)
	for i, a := range first {
		if magnitudeBits(a) > firstMost || magnitudeBits(second[i]) > secondMost {
			s.failFormula(r.bullet(i).record().origin, program)
			return nil, nil
		}
	}
	return first, second
}

// magnitudeBits is in the order of the magnitudes of numbers, with NaN above them all.
func magnitudeBits(v float64) uint64 { return math.Float64bits(v) << 1 }

// runOne runs the formula of a field, and returns no bullets on a fault.
func (s *Store) runOne(setting Setting, count int) []float64 {
	const setWork = 10
	r := &s.reader
	if !s.ctx.Spend(count*(setting.Formula.Work()+setWork), r.block.records[r.first].origin, setting.Formula) {
		return nil
	}
	s.machine.Run(setting.Formula, count, r)
	low, high := setting.Field.Range()
	for i, value := range s.machine.Result(0) {
		if !(value >= low && value <= high) && !s.allows(setting, value, r.block.records[r.first+i].origin) {
			return nil
		}
	}
	return s.machine.Result(0)
}

// allows is false, with a fault, if a formula has given a field a value that it cannot have.
func (s *Store) allows(setting Setting, value float64, origin scene.Origin) bool {
	low, high := setting.Field.Range()
	if !(value >= low && value <= high) {
		s.ctx.Fail(origin, setting.Formula, "the formula gave %.14g, but the field must be from %.14g to %.14g", value, low, high)
	}
	return s.ctx.Fault == nil
}

func (s *Store) failFormula(origin scene.Origin, program *formula.Program) {
	s.ctx.Fail(origin, program, "the formula gave NaN, infinity, or a speed or distance beyond %.0f", base.MaxMagnitude)
}

func (s *Store) setAngles(b *block, first int, angles []float64) {
	turn, records := b.pool.rule.Turn, b.records[first:][:len(angles)]
	if now := s.ctx.Moves; b.turns() {
		for j, angle := range angles {
			if b.own != nil {
				turn = b.own[first+j].Turn
			}
			records[j].angle = angle - records[j].turned(turn, now)
		}
	} else {
		for j, angle := range angles {
			records[j].angle = angle
		}
	}
	detmath.DirectionColumn(angles, b.dirX[first:][:len(angles)], b.dirY[first:][:len(angles)])
}

// loadAngles is angleOf for some bullets of a block.
func (s *Store) loadAngles(b *block, first int, angles []float64) {
	turn, records, now := b.pool.rule.Turn, b.records[first:][:len(angles)], s.ctx.Moves
	switch {
	case b.own != nil:
		for j := range angles {
			angles[j] = records[j].heading(b.own[first+j].Turn, now)
		}
	case b.turns():
		for j := range angles {
			angles[j] = records[j].heading(turn, now)
		}
	default:
		for j := range angles {
			angles[j] = records[j].heading(0, now)
		}
	}
}

// home turns bullets toward the player, and shots toward the nearest enemy that can be hurt.
func (s *Store) home(b *block, first, count int) {
	// All of a pool's bullets have the same target and limit, unless they are shots or have their own numbers.
	if s.class == base.Bullets && b.own == nil {
		angles, toX, toY, to := s.batch.angle[:count], s.toX[:count], s.toY[:count], s.ctx.PlayerPath.To
		offsets(toX, b.x[first:], float64(to.X))
		offsets(toY, b.y[first:], float64(to.Y))
		s.loadAngles(b, first, angles)
		detmath.TurnTowardColumn(angles, toY, toX, b.pool.rule.Homing)
		s.setAngles(b, first, angles)
		return
	}
	for i := first; i < first+count; i++ {
		if one := (bullet{b, i}); one.numbers().Homing != 0 {
			angle := s.angleOf(one)
			if to, ok := s.target(one); ok {
				angle = detmath.TurnToward(angle, float64(to.Y)-float64(b.y[i]), float64(to.X)-float64(b.x[i]), one.numbers().Homing)
			}
			s.setAngle(one, angle)
		}
	}
}

// offsets gives the ways to a target along one axis.
func offsets(out []float64, from []float32, to float64) {
	for j, at := range from[:len(out)] {
		out[j] = to - float64(at)
	}
}

func (s *Store) target(b bullet) (target Vec, found bool) {
	if s.class == base.Bullets {
		return s.ctx.PlayerPath.To, true
	}
	targets := s.around.Targets()
	if len(targets) == 0 || !s.ctx.Spend(len(targets), b.record().origin, nil) {
		return Vec{}, false
	}
	from, nearest := b.position(b.i), float32(math.MaxFloat32)
	for _, position := range targets {
		offset := position.Sub(from)
		if distance := offset.Dot(offset); distance < nearest {
			target, nearest, found = position, distance, true
		}
	}
	return target, found
}

// aim is the angle to the target, or straight up for a shot that has none.
func (s *Store) aim(b bullet) float64 {
	if target, ok := s.target(b); ok {
		return b.position(b.i).AngleTo(target)
	}
	return 90
}
