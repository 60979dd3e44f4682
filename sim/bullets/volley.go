package bullets

import (
	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// Formation arranges a volley. Its layers multiply: every bullet of the ring is a fan, every bullet of the fan
// a line, then a stack, then a spray. A count of 0 fires nothing.
type Formation struct {
	// Ring is evenly round a circle, the first at the volley's angle.
	Ring int
	// Fan is over Spread degrees, both ends included.
	Fan    int
	Spread float64
	// Line is side by side over Length units, from left to right as seen along the heading.
	Line   int
	Length float64
	// Stack is one behind another, each Gap faster than the last.
	Stack int
	Gap   float64
	// Spray is at random, within Scatter degrees and SpeedScatter of speed, each centered.
	Spray                 int
	Scatter, SpeedScatter float64
	// Offset starts each bullet that far along its heading.
	Offset float64
}

// Single is the formation of one bullet.
var Single = Formation{Ring: 1, Fan: 1, Line: 1, Stack: 1, Spray: 1}

// Count is the number of bullets, or MaxBullets+1 if there are more than MaxBullets.
func (f *Formation) Count() int {
	count := min(f.Ring, base.MaxBullets+1)
	if f.isRing() {
		return count
	}
	for _, layer := range [...]int{f.Fan, f.Line, f.Stack, f.Spray} {
		count = min(count*layer, base.MaxBullets+1)
	}
	return count
}

func (f *Formation) isRing() bool { return f.Fan == 1 && f.Line == 1 && f.Stack == 1 && f.Spray == 1 }

// Volley is an order to fire.
type Volley struct {
	Kind         *Kind
	Position     Vec
	Speed, Angle float64
	Formation    *Formation
	Values       []float64
	// Random feeds the spray, and seeds the stream of each bullet with steps or formulas.
	Random detmath.Stream
	Origin scene.Origin
	Scope  base.Scope
}

// Firing is a volley that was fired.
type Firing struct {
	Ref    base.Ref
	Kind   *Kind
	Origin scene.Origin
}

// batch works out the bullets of a volley, a batch at a time.
type batch struct {
	layerPlaces
	random   detmath.Stream
	angle    [batchSize]float64
	sideways [batchSize]float32
}

// layerPlaces is the next bullet's place in each layer.
type layerPlaces struct{ ring, fan, line, stack, spray int }

const batchSize = 256

// What it costs to fire a bullet and to remove it, and to start and end its steps.
const fireWork, runnerWork = 12, 40

// Fire fires a volley of the store's class. Past a limit it fires nothing, and sets a fault.
func (s *Store) Fire(v *Volley) base.Ref {
	kind, count := v.Kind, v.Formation.Count()
	ref := base.Ref{First: s.directory.last + 1, Class: s.class}
	if count == 0 || !s.canFire(v, count) {
		return ref
	}
	ref.Count, s.idleUntil = uint32(count), 0
	rule := &kind.Rule
	if len(kind.Formulas) > 0 {
		rule = new(rule.asOwn())
	}
	s.trim()
	s.directory.reserve(s.count + count)
	s.rowNumbers += count * rule.extraNumbers()
	s.area.largestRadius = max(s.area.largestRadius, float32(kind.Radius+kind.Length))

	mode := flying
	if kind.Delay > 0 {
		mode = waiting
		s.releases.Add(s.ctx.Moves+kind.Delay, ref)
	}
	if kind.Life > 0 {
		s.expiries.Add(s.ctx.Moves+kind.Delay+kind.Life, ref)
	}
	p, l := s.pool(rule, mode), &s.batch
	l.layerPlaces, l.random = layerPlaces{}, v.Random
	for done := 0; done < count; {
		b := s.room(p, count-done)
		n := min(count-done, len(b.x)-b.count, batchSize)
		s.spawn(b, v, done, n)
		done += n
	}
	if kind.Sound != scene.NoSound && !kind.laser {
		s.ctx.Cue(kind.Sound)
	}
	if s.OnFire != nil {
		s.OnFire(Firing{ref, kind, v.Origin})
	}
	s.count += count
	if kind.hostile() {
		s.hostile += count
		s.spawned += int64(count)
	}
	return ref
}

func (s *Store) canFire(v *Volley, count int) bool {
	switch {
	case s.count+count > base.MaxBullets:
		s.ctx.Fail(v.Origin, nil, "too many bullets: the limit is %d alive at once (is a loop missing its wait?)", base.MaxBullets)
	case int64(s.directory.last)+int64(count) > maxFired:
		s.ctx.Fail(v.Origin, nil, "too many bullets: the limit is %d in one run", int64(maxFired))
	case v.Kind.laser && len(s.lasers)+count > base.MaxLasers:
		s.ctx.Fail(v.Origin, nil, "too many lasers: the limit is %d alive at once", base.MaxLasers)
	case v.Kind.Steps != nil && s.runners.live()+count > maxRunners:
		s.failRunners(v.Origin)
	case len(s.blocks)-len(s.freeNumbers) > maxBlocks:
		s.ctx.Fail(v.Origin, nil, "too many kinds in flight: the limit is %d; give one kind values instead", maxBlocks)
	case v.Kind.Steps != nil:
		return s.holds(count*(v.Kind.stride+len(v.Kind.Values)+ownNumbers*min(len(v.Kind.Formulas), 1)), v.Origin) && s.ctx.Spend(count*(fireWork+runnerWork+2*v.Kind.stride), v.Origin, nil)
	default:
		return s.holds(count*(v.Kind.stride+ownNumbers*min(len(v.Kind.Formulas), 1)), v.Origin) && s.ctx.Spend(count*(fireWork+v.Kind.stride), v.Origin, nil)
	}
	return false
}

// fill works out the next bullets, one for each of the speeds.
func (l *batch) fill(v *Volley, speeds []float32) {
	f, angles, sideways := v.Formation, l.angle[:len(speeds)], l.sideways[:len(speeds)]
	// Most volleys are only a ring, which has a loop to itself.
	if f.isRing() && f.Scatter == 0 && f.SpeedScatter == 0 {
		angle, speed, spoke, spokes := v.Angle, float32(v.Speed), l.ring, float64(f.Ring)
		for i := range angles {
			angles[i], speeds[i] = spokeAngle(angle, spoke+i, spokes), speed
		}
		l.ring += len(angles)
		return
	}
	for i := range angles {
		angle, speed := spokeAngle(v.Angle, l.ring, float64(f.Ring)), v.Speed
		if f.Fan > 1 {
			angle += centered(l.fan, f.Fan, f.Spread)
		}
		if l.stack > 0 {
			speed += float64(float64(l.stack) * f.Gap)
		}
		if f.Scatter != 0 {
			angle += float64((l.random.Float64() - 0.5) * f.Scatter)
		}
		if f.SpeedScatter != 0 {
			speed += float64((l.random.Float64() - 0.5) * f.SpeedScatter)
		}
		if angles[i], speeds[i] = angle, float32(speed); f.Line > 1 {
			sideways[i] = float32(centered(l.line, f.Line, f.Length))
		}
		_ = next(&l.spray, f.Spray) || next(&l.stack, f.Stack) || next(&l.line, f.Line) || next(&l.fan, f.Fan) || next(&l.ring, f.Ring)
	}
}

func spokeAngle(first float64, spoke int, spokes float64) float64 {
	if spoke == 0 {
		return first
	}
	return first + float64(spoke*360)/spokes
}

// spread moves the new bullets of a block from the volley's position to their own.
func (l *batch) spread(b *block, first int, f *Formation) {
	for i := first; i < b.count; i++ {
		offset, sideways := float32(f.Offset), float32(0)
		if f.Line > 1 {
			sideways = l.sideways[i-first]
		}
		if ahead := b.heading(i); offset != 0 || sideways != 0 {
			position := b.position(i).Add(ahead.Scale(offset).Add(Vec{X: ahead.Y, Y: -ahead.X}.Scale(sideways)))
			b.x[i], b.y[i] = position.X, position.Y
		}
	}
}

// start writes the records and positions of new bullets, whose IDs count up from that of the first record.
func (b *block) start(first int, fresh *record, angles []float64, at Vec) {
	records, xs, ys := b.records[first:][:len(angles)], b.x[first:][:len(angles)], b.y[first:][:len(angles)]
	for j, angle := range angles {
		r := &records[j]
		*r = *fresh
		r.angle, r.id, xs[j], ys[j] = angle, fresh.id+scene.ID(j), at.X, at.Y
	}
}

// next advances the place in one layer, and is false when that starts over.
func next(place *int, size int) bool {
	if *place++; *place < size {
		return true
	}
	*place = 0
	return false
}

func centered(index, count int, span float64) float64 {
	return float64(span*float64(2*index-(count-1))) / float64(2*(count-1))
}

// spawn writes every field of n new bullets, so that a recycled place remembers nothing.
func (s *Store) spawn(b *block, v *Volley, firstIndex, n int) {
	kind, l, first := v.Kind, &s.batch, b.count
	b.count += n
	// A literal would be built aside and copied, which stalls the CPU.
	var fresh record
	fresh.id, fresh.born, fresh.origin, fresh.look = s.directory.issue(locationOf(b, first), n), int32(s.ctx.Moves+kind.Delay), v.Origin, kind.Look.Pack()
	l.fill(v, b.speed[first:b.count])
	detmath.DirectionColumn(l.angle[:n], b.dirX[first:b.count], b.dirY[first:b.count])
	b.start(first, &fresh, l.angle[:n], v.Position)
	if f := v.Formation; f.Offset != 0 || f.Line > 1 {
		l.spread(b, first, f)
	}
	s.changes += b.digestOf(first, b.count, kind.digest)
	if b.driftX != nil {
		clear(b.driftX[first:b.count])
		clear(b.driftY[first:b.count])
	}
	if b.moves != nil {
		clear(b.moves[first:b.count])
	}
	if b.own != nil {
		start := newOwn(&kind.Numbers)
		if kind.laser {
			start.Length = float64(kind.Beam.Length)
		}
		for j := range n {
			b.own[first+j] = start
		}
	}
	if kind.stride > 0 {
		for j := range n {
			s.fillRow(bullet{b, first + j}, v, firstIndex+j)
		}
	}
	if kind.laser {
		for j := range n {
			s.addLaser(bullet{b, first + j}, kind)
		}
	}
}

// fillRow fills the row of a bullet with steps or formulas.
func (s *Store) fillRow(b bullet, v *Volley, index int) {
	row := b.row(b.i)
	row[startXSlot], row[startYSlot] = float64(b.x[b.i]), float64(b.y[b.i])
	row[startAngleSlot], row[indexSlot], row[runnerSlot] = b.record().angle, float64(index), 0
	setStream(row, detmath.StreamAt(detmath.Mix(v.Random.State(), uint64(index))))
	values := row[firstValueSlot:]
	clear(values[copy(values, v.Values):])
	if v.Kind.Steps != nil {
		s.runners.start(b.record().id, row, v.Kind.Steps, values, v.Scope, s.ctx.Moves+v.Kind.Delay)
	}
}
