package sim

import (
	"math"

	"stagerun/internal/detmath"
	"stagerun/internal/formula"
)

// steer does all that changes a swarm's motion before the motion loop.
func (w *World) steer(s *swarm) {
	s.due = s.releases.Take(w.moves, s.due[:0])
	for _, ref := range s.due {
		for id := ref.First; id < ref.end(); id++ {
			if b, ok := s.find(id); ok && b.pool.mode.is(waiting) {
				w.changeMode(s, b, b.pool.mode&^waiting)
			}
		}
	}
	w.runSteps(s)
	if s.count == 0 {
		return
	}
	w.pullTethers(s)
	for _, p := range s.pools {
		if p.mode.is(waiting) || p.rule.Homing == 0 && p.rule.Steer == nil && p.rule.Place == nil {
			continue
		}
		for _, b := range p.blocks {
			for first := 0; first < b.count; first += formula.Batch {
				w.steerBatch(s, b, first, min(formula.Batch, b.count-first))
			}
		}
	}
}

func (w *World) steerBatch(s *swarm, b *block, first, count int) {
	rule := b.pool.rule
	if rule.Homing != 0 {
		w.home(s, b, first, count)
	}
	if rule.Steer != nil {
		w.work.reader = reader{w: w, s: s, block: b, first: first, moving: 1}
		speeds, angles := w.runPair(rule.Steer, count, math.MaxFloat64)
		for i, speed := range speeds {
			b.speed[first+i] = float32(speed)
		}
		w.setAngles(b, first, angles)
	}
	if rule.Place != nil && b.pool.mode == flying {
		w.work.reader = reader{w: w, s: s, block: b, first: first, moving: 1}
		xs, ys := w.runPair(rule.Place, count, MaxMagnitude)
		for j := range xs {
			i := first + j
			row := b.row(i)
			target := Vec{X: float32(row[startXSlot] + xs[j]), Y: float32(row[startYSlot] + ys[j])}
			// A new bullet appears on its curve; it does not sweep there from where it was fired.
			if int(b.records[i].born) == w.moves {
				b.x[i], b.y[i] = target.X, target.Y
			}
			b.driftX[i], b.driftY[i] = target.X-b.x[i], target.Y-b.y[i]
		}
	}
}

// runPair runs a formula with two results, and returns no bullets on a fault, such as a result out of range.
func (w *World) runPair(program *formula.Program, count int, secondLimit float64) (first, second []float64) {
	m, r := &w.work.machine, &w.work.reader
	if !w.spend(count*program.Work(), r.block.records[r.first].origin, program) {
		return nil, nil
	}
	m.Run(program, count, r)
	first, second = m.Result(0), m.Result(1)
	for i := range first {
		if !(math.Abs(first[i]) <= MaxMagnitude && math.Abs(second[i]) <= secondLimit) {
			w.failFormula(r.block.records[r.first+i].origin, program)
			return nil, nil
		}
	}
	return first, second
}

func (w *World) failFormula(origin Origin, program *formula.Program) {
	w.fail(origin, program, "the formula gave NaN, infinity, or a speed or distance beyond %.0f", MaxMagnitude)
}

func (w *World) setAngles(b *block, first int, angles []float64) {
	for j, angle := range angles {
		b.records[first+j].angle = angle - w.turnedBy(bullet{b, first + j})
	}
	detmath.DirectionColumn(angles, b.dirX[first:][:len(angles)], b.dirY[first:][:len(angles)])
}

// home turns bullets toward the player, and shots toward the nearest enemy that can be hurt.
func (w *World) home(s *swarm, b *block, first, count int) {
	limit, angles := b.pool.rule.Homing, w.work.launch.angle[:count]
	for j := range angles {
		position := b.position(first + j)
		angles[j] = w.angleOf(bullet{b, first + j})
		if target, ok := w.target(s, bullet{b, first + j}); ok {
			angles[j] += max(-limit, min(limit, shortestTurn(angles[j], position.AngleTo(target))))
		}
	}
	w.setAngles(b, first, angles)
}

func (w *World) target(s *swarm, b bullet) (target Vec, found bool) {
	if s.class == Bullets {
		return w.Player.Position, true
	}
	if len(w.work.targets) == 0 || !w.spend(len(w.work.targets), b.record().origin, nil) {
		return Vec{}, false
	}
	from, nearest := b.position(b.i), float32(math.MaxFloat32)
	for _, position := range w.work.targets {
		offset := position.Sub(from)
		if distance := offset.Dot(offset); distance < nearest {
			target, nearest, found = position, distance, true
		}
	}
	return target, found
}

// aim is the angle to the target, or straight up for a shot that has none.
func (w *World) aim(s *swarm, b bullet) float64 {
	if target, ok := w.target(s, b); ok {
		return b.position(b.i).AngleTo(target)
	}
	return 90
}
