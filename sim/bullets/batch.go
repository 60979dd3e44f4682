package bullets

import (
	"math"

	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
)

// Poses is the poses of some bullets, in columns.
type Poses struct {
	IDs                [formula.Batch]scene.ID
	X, Y, Speed, Angle [formula.Batch]float64
	// places is where each bullet was last seen.
	places [formula.Batch]location
}

// ReadPoses is Pose for the first few IDs, but for X and Y unless they are wanted. It marks the dead as missing,
// and reports whether all are alive.
func (s *Store) ReadPoses(p *Poses, count int, withPlaces bool, missing *[formula.Batch]bool) (all bool) {
	all = true
	for i, id := range p.IDs[:count] {
		p.places[i] = s.directory.find(id)
	}
	for i := 0; i < count; {
		if p.places[i] == 0 {
			missing[i], all, i = true, false, i+1
			continue
		}
		b := s.at(p.places[i]).block
		end := p.readCourses(b, i, count)
		for k := i; k < end && b.turns(); k++ {
			p.Angle[k] = s.angleOf(bullet{b, int(p.places[k] % blockSize)})
		}
		for k := i; k < end && withPlaces; k++ {
			p.X[k], p.Y[k] = float64(b.x[p.places[k]%blockSize]), float64(b.y[p.places[k]%blockSize])
		}
		i = end
	}
	return all
}

// turns is false if the angle in each record is the whole of it.
func (b *block) turns() bool { return b.own != nil || math.Float64bits(b.pool.rule.Turn) != 0 }

// readCourses goes on for as long as the bullets are in a block.
func (p *Poses) readCourses(b *block, first, last int) (end int) {
	speeds, records, start := b.speed[:b.count], b.records[:b.count], locationOf(b, 0)
	for i, last := uint(first), min(uint(last), formula.Batch); i < last; i++ {
		j := uint(p.places[i] - start)
		if j >= uint(len(speeds)) {
			return int(i)
		}
		p.Speed[i], p.Angle[i] = float64(speeds[j]), records[j].heading(0, 0)
	}
	return last
}

// Turned is the part of a bullet's angle that its turn has added. It is NaN for one whose course is not only its own to set.
func (s *Store) Turned(id scene.ID) float64 {
	b, alive := s.find(id)
	if !alive || b.pool.mode.is(carried) || b.pool.rule.laser {
		return math.NaN()
	}
	return s.turnedBy(b)
}

// Courses is new courses for the bullets of some Poses, with the directions of the angles worked out already.
type Courses struct {
	// Speed is nil to leave the speeds alone.
	Speed, Angle []float64
	Directions   *Directions
}

// Directions is a column of unit vectors.
type Directions struct{ X, Y [formula.Batch]float32 }

// SetCourses is SetCourse at once for each bullet of some Poses from first up to last. They must be alive and different.
func (s *Store) SetCourses(p *Poses, c *Courses, first, last int) {
	for i := first; i < last; {
		p.places[i] = s.directory.find(p.IDs[i])
		b := s.at(p.places[i])
		if b.record().easing != 0 || b.pool.mode.is(carried) || b.pool.rule.laser {
			course := base.Course{HasSpeed: c.Speed != nil, HasAngle: true, Angle: c.Angle[i]}
			if course.HasSpeed {
				course.Speed = c.Speed[i]
			}
			s.SetCourse(s.ref(p.IDs[i]), course)
			i++
			continue
		}
		end := p.setAngles(b.block, c.Angle[:last], i)
		for k := i; k < end && b.turns(); k++ {
			turning := bullet{b.block, int(p.places[k] % blockSize)}
			turning.record().angle -= s.turnedBy(turning)
		}
		s.changes += p.setMotions(b.block, c, &s.sums, i, end)
		i = end
	}
}

// setAngles goes on for as long as the bullets are still where they were in a block, and do not ease.
func (p *Poses) setAngles(b *block, angles []float64, first int) (end int) {
	records, start := b.records[:b.count], locationOf(b, 0)
	angles = angles[:min(len(angles), formula.Batch)]
	for i := uint(first); i < uint(len(angles)); i++ {
		j := uint(p.places[i%formula.Batch] - start)
		if j >= uint(len(records)) || records[j].id != p.IDs[i%formula.Batch] || records[j].easing != 0 {
			return int(i)
		}
		records[j].angle = angles[i]
	}
	return len(angles)
}

// courseSums is what the hash takes of new courses: each bullet after any new speed, and again after its new heading.
type courseSums struct{ identity, position, before, after [formula.Batch]uint64 }

func (p *Poses) setMotions(b *block, c *Courses, sums *courseSums, first, end int) (changes uint64) {
	speeds, from, to := b.speed, uint(first), min(uint(end), formula.Batch)
	if c.Speed != nil {
		for i, speed := range c.Speed[from:to] {
			speeds[p.places[(from+uint(i))%formula.Batch]%blockSize] = float32(speed)
		}
	}
	x, y := b.x[:len(speeds)], b.y[:len(speeds)]
	for i := from; i < to; i++ {
		j := p.places[i] % blockSize
		sums.identity[i], sums.position[i] = identity(p.IDs[i], speeds[j]), base.Pack(x[j], y[j])
	}
	x, y, d := b.dirX[:len(speeds)], b.dirY[:len(speeds)], c.Directions
	for i := from; i < to; i++ {
		j, newX, newY := p.places[i]%blockSize, d.X[i], d.Y[i]
		sums.before[i], sums.after[i] = base.Pack(x[j], y[j]), base.Pack(newX, newY)
		x[j], y[j] = newX, newY
	}
	seeds := sums.identity[from:to]
	detmath.MixColumn(seeds, sums.position[from:to], seeds)
	if c.Speed != nil {
		changes = detmath.MixColumn(seeds, sums.before[from:to], sums.before[from:to])
	}
	return changes + detmath.MixColumn(seeds, sums.after[from:to], sums.after[from:to])
}

// FewBullets is the most that HasRoom answers for.
const FewBullets = 1000

// HasRoom reports whether the store is so far from every limit that firing or changing FewBullets of any kinds cannot be a fault.
func (s *Store) HasRoom() bool {
	const mostForOne = 4 * (fireWork + runnerWork + base.MaxValues + ownNumbers)
	c := s.ctx
	return c.Fault == nil && s.count+FewBullets <= base.MaxBullets && int64(s.directory.last)+FewBullets <= maxFired &&
		len(s.lasers)+FewBullets <= base.MaxLasers && s.runners.live()+FewBullets <= maxRunners && len(s.blocks)+2*FewBullets <= maxBlocks &&
		c.HasRoom(FewBullets*mostForOne, s.numbers()-c.Numbers[s.class]+FewBullets*mostForOne)
}
