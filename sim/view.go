package sim

import (
	"iter"
	"slices"

	"stagerun/collision"
	"stagerun/internal/detmath"
)

// Bullet is a copy of one bullet or shot, or of the head of a laser.
type Bullet struct {
	ID       ID
	Position Vec
	// Velocity is its last move, and Heading a unit vector.
	Velocity, Heading Vec
	Speed, Radius     float32
	Look              Look
	// Hostile is false for a harmless bullet, an emitter, a shot and the head of a laser.
	Hostile bool
	// Age is the number of moves made. During the kind's delay it is negative.
	Age    int32
	Origin Origin
}

// Laser is a copy of one laser.
type Laser struct {
	Bullet
	Form Form
	// Points is its middle line, from tail to head, or for a straight laser from its source outward.
	// It lasts until the next laser is visited.
	Points []Vec
	// Width is its half width now, which grows to the Radius.
	Width float32
	// Harmful is false during its warning, and for a harmless kind.
	Harmful bool
}

func (w *World) view(b bullet) Bullet {
	r := b.record()
	return Bullet{
		ID: r.id, Position: b.position(b.i), Velocity: b.velocity(b.i), Heading: Vec{X: b.dirX[b.i], Y: b.dirY[b.i]},
		Speed: b.speed[b.i], Radius: float32(b.pool.rule.Radius), Look: r.look, Hostile: b.pool.rule.hostile(),
		Age: int32(w.moves) - r.born, Origin: r.origin,
	}
}

// AppendBullets appends the Bullets or the Shots in spawn order, without lasers.
func (w *World) AppendBullets(out []Bullet, class Class) []Bullet {
	s := w.swarm(class)
	out = slices.Grow(out, s.count)
	for _, p := range s.directory.all() {
		if b := s.at(p); !b.pool.rule.laser {
			out = append(out, w.view(b))
		}
	}
	return out
}

// AppendBulletsIn is AppendBullets for the Bullets that touch a rectangle, found through the broad phase.
func (w *World) AppendBulletsIn(out []Bullet, rect collision.Rect) []Bullet {
	s := &w.bullets
	// Looking is not part of the step's work.
	queries, candidates := s.area.queries, s.area.candidates
	for _, id := range w.touching(Region{Rect: rect, IsRect: true}) {
		if b, _ := s.find(id); !b.pool.rule.laser {
			out = append(out, w.view(b))
		}
	}
	s.area.queries, s.area.candidates = queries, candidates
	return out
}

// Lasers visits the lasers in spawn order.
func (w *World) Lasers() iter.Seq[Laser] {
	return func(yield func(Laser) bool) {
		ends := make([]Vec, 0, 2)
		for i := range w.lasers {
			if b, _ := w.bullets.find(w.lasers[i].id); !yield(w.viewLaser(&w.lasers[i], b, ends)) {
				return
			}
		}
	}
}

// viewLaser appends to ends the points of a laser that has no trail.
func (w *World) viewLaser(l *laser, head bullet, ends []Vec) Laser {
	points := l.trail[l.start:]
	if l.kind.Beam.Form == Straight {
		points = append(ends, l.head, l.tip())
	} else if len(points) == 0 {
		points = append(ends, l.tip(), l.head)
	}
	return Laser{Bullet: w.view(head), Form: l.kind.Beam.Form, Points: points, Width: l.radius, Harmful: l.active && !l.kind.Harmless}
}

// Detail is all that is known of one bullet, shot or laser.
type Detail struct {
	Bullet
	// Angle is the heading in degrees, from 0 up to 360.
	Angle   float64
	Rule    *Rule
	IsLaser bool
	Grazed  bool
}

// Inspect is false for a dead bullet.
func (w *World) Inspect(class Class, id ID) (Detail, bool) {
	b, ok := w.swarm(class).find(id)
	if !ok {
		return Detail{}, false
	}
	rule := b.pool.rule
	return Detail{Bullet: w.view(b), Angle: detmath.WrapDeg(w.angleOf(b)), Rule: rule, IsLaser: rule.laser, Grazed: b.record().flags&grazed != 0}, true
}

// Census is how much the world holds.
type Census struct {
	// Bullets and Spawned count hostile bullets: alive now, and ever.
	Bullets int
	Spawned int64
	// Pooled counts everything in the pools, hostile or not.
	Pooled, Lasers, Enemies, Shots, Items int
}

// Census counts the world.
func (w *World) Census() Census {
	return Census{
		Bullets: w.bullets.hostile, Spawned: w.bullets.spawned, Pooled: w.bullets.count + w.shots.count,
		Lasers: len(w.lasers), Enemies: len(w.Enemies), Shots: w.shots.count, Items: len(w.Items),
	}
}
