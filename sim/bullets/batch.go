package bullets

import (
	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// Poses is the poses of some bullets, in columns.
type Poses struct {
	X, Y, Speed, Angle []float64
}

// ReadPoses is Pose for many. It marks the dead as missing, and leaves their places in the columns alone.
func (s *Store) ReadPoses(ids []scene.ID, into *Poses, missing []bool) {
	x, y, speed, angle := into.X[:len(ids)], into.Y[:len(ids)], into.Speed[:len(ids)], into.Angle[:len(ids)]
	for i, id := range ids {
		at := s.directory.find(id)
		if at == 0 {
			missing[i] = true
			continue
		}
		b := s.at(at)
		x[i], y[i], speed[i], angle[i] = float64(b.x[b.i]), float64(b.y[b.i]), float64(b.speed[b.i]), s.angleOf(b)
	}
}

// Courses is new courses for some live bullets, in columns, with the directions of the angles worked out already.
type Courses struct {
	// Speed is nil to leave the speeds alone.
	Speed, Angle []float64
	DirX, DirY   []float32
}

// SetCourses is SetCourse at once for each of some bullets, in order.
func (s *Store) SetCourses(ids []scene.ID, c *Courses) {
	angles, dirX, dirY := c.Angle[:len(ids)], c.DirX[:len(ids)], c.DirY[:len(ids)]
	var changes uint64
	for i, id := range ids {
		b := s.at(s.directory.find(id))
		r := b.record()
		if r.easing != 0 || b.pool.mode.is(carried) || b.pool.rule.laser {
			course := base.Course{HasSpeed: c.Speed != nil, HasAngle: true, Angle: angles[i]}
			if course.HasSpeed {
				course.Speed = c.Speed[i]
			}
			s.SetCourse(s.ref(id), course)
			continue
		}
		if c.Speed != nil {
			b.speed[b.i] = float32(c.Speed[i])
		}
		// The hash has the bullet after each of the two changes.
		seed := digestSeed(0, id, b.speed[b.i], base.Pack(b.x[b.i], b.y[b.i]))
		if c.Speed != nil {
			changes += detmath.Mix(seed, base.Pack(b.dirX[b.i], b.dirY[b.i]))
		}
		changes += detmath.Mix(seed, base.Pack(dirX[i], dirY[i]))
		r.angle, b.dirX[b.i], b.dirY[b.i] = angles[i]-s.turnedBy(b), dirX[i], dirY[i]
	}
	s.changes += changes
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
