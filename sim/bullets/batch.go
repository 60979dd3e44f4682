package bullets

import (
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

// Point is SetCourse for one live bullet, at once, with an angle whose direction has been worked out already.
func (s *Store) Point(id scene.ID, hasSpeed bool, speed, angle float64, direction Vec) {
	b := s.at(s.directory.find(id))
	r := b.record()
	if r.easing != 0 || b.pool.mode.is(carried) || b.pool.rule.laser {
		s.SetCourse(s.ref(id), base.Course{HasSpeed: hasSpeed, Speed: speed, HasAngle: true, Angle: angle})
		return
	}
	if hasSpeed {
		b.speed[b.i] = float32(speed)
		s.noteChange(b)
	}
	r.angle, b.dirX[b.i], b.dirY[b.i] = angle-s.turnedBy(b), direction.X, direction.Y
	s.noteChange(b)
}
