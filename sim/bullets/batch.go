package bullets

import (
	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
)

// Poses is the poses of some bullets, in columns.
type Poses struct {
	IDs                [formula.Batch]scene.ID
	X, Y, Speed, Angle [formula.Batch]float64
}

// ReadPoses is Pose for the first few IDs, but for X and Y unless they are wanted. It marks the dead as missing,
// and reports whether all are alive.
func (s *Store) ReadPoses(p *Poses, count int, withPlaces bool, missing *[formula.Batch]bool) (all bool) {
	all = true
	places := s.locate(p.IDs[:count])
	for i := 0; i < count; {
		if places[i] == 0 {
			missing[i], all, i = true, false, i+1
			continue
		}
		b, end := s.at(places[i]).block, sameBlock(places, i)
		speeds, records, turn, now := b.speed, b.records[:len(b.speed)], b.pool.rule.Turn, s.ctx.Moves
		for k := i; k < end; k++ {
			j, k := places[k]%blockSize, uint(k)%formula.Batch
			p.Speed[k], p.Angle[k] = float64(speeds[j]), records[j].angle+records[j].turned(turn, now)
		}
		for k := i; k < end && b.own != nil; k++ {
			p.Angle[k] = s.angleOf(s.at(places[k]))
		}
		for k := i; k < end && withPlaces; k++ {
			p.X[k], p.Y[k] = float64(b.x[places[k]%blockSize]), float64(b.y[places[k]%blockSize])
		}
		i = end
	}
	return all
}

// locate finds at most a batch of bullets. The list lasts until the next call.
func (s *Store) locate(ids []scene.ID) []location {
	places, slots, last := s.located[:len(ids)], s.directory.slots, s.directory.last
	for i, id := range ids {
		if int(last-id) < len(slots) {
			places[i] = slots[int(id)&(len(slots)-1)]
		} else {
			places[i] = s.directory.find(id)
		}
	}
	return places
}

// sameBlock gives the end of the places, from the first on, that are in its block.
func sameBlock(places []location, first int) int {
	number := places[first] >> blockBits
	for i, at := range places[first:] {
		if at>>blockBits != number {
			return first + i
		}
	}
	return len(places)
}

// Courses is new courses for some live bullets, in columns, with the directions of the angles worked out already.
type Courses struct {
	// Speed is nil to leave the speeds alone.
	Speed, Angle []float64
	DirX, DirY   []float32
}

// SetCourses is SetCourse at once for each of at most a batch of different bullets, in order.
func (s *Store) SetCourses(ids []scene.ID, c *Courses) {
	places := s.locate(ids)
	for i := 0; i < len(ids); {
		b := s.at(places[i])
		if b.record().easing == 0 && !b.pool.mode.is(carried) && !b.pool.rule.laser {
			i = s.setPlainCourses(b.block, places, c, i)
			continue
		}
		course := base.Course{HasSpeed: c.Speed != nil, HasAngle: true, Angle: c.Angle[i]}
		if course.HasSpeed {
			course.Speed = c.Speed[i]
		}
		s.SetCourse(s.ref(ids[i]), course)
		if i++; s.at(s.directory.find(ids[i-1])) != b {
			// It has left its pool, which moves others.
			s.locate(ids)
		}
	}
}

// setPlainCourses goes on from the first place for as long as the bullets are in the block and do not ease.
func (s *Store) setPlainCourses(b *block, places []location, c *Courses, first int) (end int) {
	records, angles, turn, now := b.records, c.Angle[:len(places)], b.pool.rule.Turn, s.ctx.Moves
	for end = first; uint(end) < uint(len(places)); end++ {
		j := places[end] - locationOf(b, 0)
		if uint(j) >= uint(len(records)) || records[j].easing != 0 {
			break
		}
		records[j].angle = angles[end] - records[j].turned(turn, now)
	}
	places = places[first:end]
	for i := 0; i < len(places) && b.own != nil; i++ {
		own := s.at(places[i])
		own.record().angle = angles[first+i] - s.turnedBy(own)
	}
	if c.Speed != nil {
		speeds, to := b.speed, c.Speed[first:][:len(places)]
		for i, at := range places {
			speeds[at%blockSize] = float32(to[i])
		}
	}
	s.changes += b.setHeadings(places, c.DirX[first:], c.DirY[first:], c.Speed != nil)
	return end
}

// setHeadings gives the sum for the hash, which has each bullet after any new speed, and again after its new heading.
func (b *block) setHeadings(places []location, dirX, dirY []float32, newSpeeds bool) (changes uint64) {
	dirX, dirY = dirX[:len(places)], dirY[:len(places)]
	for i, at := range places {
		j := at % blockSize
		seed := digestSeed(0, b.records[j].id, b.speed[j], base.Pack(b.x[j], b.y[j]))
		x, y := &b.dirX[j], &b.dirY[j]
		if newSpeeds {
			changes += detmath.Mix(seed, base.Pack(*x, *y))
		}
		*x, *y = dirX[i], dirY[i]
		changes += detmath.Mix(seed, base.Pack(dirX[i], dirY[i]))
	}
	return changes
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
