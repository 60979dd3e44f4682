package sim

import (
	"slices"

	"stagerun/collision"
)

// Form is how a laser's body hangs on its head, which is a bullet like any other.
type Form uint8

// The forms.
const (
	// Straight reaches out from its head, along the heading.
	Straight Form = iota
	// Loose is a segment that trails behind its head.
	Loose
	// Curvy is the path that its head has taken.
	Curvy
)

// FormNames is the name of each Form.
var FormNames = []string{"straight", "loose", "curvy"}

const ticksBetweenLaserGrazes = 6

// Beam is the body of a laser. Its half width is the kind's Radius.
type Beam struct {
	Form Form
	// Length is in units, for a straight or loose laser. Trail is in ticks, for a curvy one.
	Length float32
	Trail  int
	// A straight laser is harmless for Warning ticks, then widens over Grow ticks, and narrows over its last Grow.
	Warning, Grow int
}

type laser struct {
	id   ID
	kind *Kind
	// head and way are now, and headBefore and wayBefore a step ago. way points from the head along the body.
	head, way             Vec
	headBefore, wayBefore Vec
	length, radius        float32
	// trail is a curvy laser's points, oldest first from start. Dropping the oldest is only a change of start.
	trail []Vec
	start int
	// stride is the longest move in the trail so far, or more.
	stride    float32
	active    bool
	touched   bool
	nextGraze int
}

func (w *World) addLaser(b bullet, kind *Kind) {
	l := laser{id: b.record().id, kind: kind, head: b.position(b.i), way: Vec{X: b.dirX[b.i], Y: b.dirY[b.i]}}
	if kind.Beam.Form == Straight {
		l.length = kind.Beam.Length
	}
	b.record().flags |= jumped
	w.lasers = append(w.lasers, l)
}

func (w *World) moveLasers() {
	for i := range w.lasers {
		l := &w.lasers[i]
		if b, ok := w.bullets.find(l.id); ok {
			l.follow(b, w.ageOf(b))
		}
	}
}

func (l *laser) follow(b bullet, age int) {
	beam, r := l.kind.Beam, b.record()
	jump := r.flags&jumped != 0
	r.flags &^= jumped
	l.wayBefore = l.way
	l.headBefore, l.head = b.path(b.i)
	l.radius, l.active = float32(l.kind.Radius), age > beam.Warning
	switch move := minus(l.head, l.headBefore); beam.Form {
	case Straight:
		l.way = Vec{X: b.dirX[b.i], Y: b.dirY[b.i]}
		grown := age - beam.Warning
		if l.kind.Life > 0 {
			grown = min(grown, l.kind.Life-age+1)
		}
		if grown < beam.Grow {
			l.radius = float32(l.radius*float32(max(grown, 0))) / float32(beam.Grow)
		}
	case Loose:
		distance := length(move)
		if distance > 0 {
			l.way = Vec{X: -move.X / distance, Y: -move.Y / distance}
		}
		// After a bounce it grows anew, or its body would swing about the head.
		if dot(l.way, l.wayBefore) < 0.9 {
			l.length, jump = 0, true
		}
		l.length = min(l.length+distance, beam.Length)
	case Curvy:
		l.extendTrail(jump)
	}
	if jump {
		l.wayBefore = l.way
	}
}

func (l *laser) extendTrail(jump bool) {
	if last := len(l.trail) - 1; last < 0 || jump && manhattan(minus(l.trail[last], l.headBefore)) > 1 {
		l.trail, l.start = append(l.trail[:0], l.headBefore), 0
	}
	ticks := l.kind.Beam.Trail
	if l.start > ticks/2 {
		l.trail, l.start = slices.Delete(l.trail, 0, l.start), 0
	}
	l.stride = max(l.stride, manhattan(minus(l.head, l.trail[len(l.trail)-1])))
	l.trail = append(l.trail, l.head)
	l.start = max(len(l.trail)-ticks-1, 0)
}

func (l *laser) tip() Vec { return plus(l.head, scaled(l.way, l.length)) }

// bound is a circle that holds the whole body, for a test before that of every piece of a trail.
func (l *laser) bound() collision.Capsule {
	points := l.trail[l.start:]
	if len(points) == 0 {
		return collision.Capsule{A: l.head, B: l.head, Radius: slack(l.length+l.radius, l.head)}
	}
	middle := points[len(points)/2]
	return collision.Capsule{A: middle, B: middle, Radius: slack(float32(l.stride*float32(len(points)/2))+l.radius, middle)}
}

// anyPiece reports whether a test holds for any of the capsules that make up the body.
func (l *laser) anyPiece(test func(collision.Capsule) bool) bool {
	points := l.trail[l.start:]
	if len(points) == 0 {
		return test(collision.Capsule{A: l.head, B: l.tip(), Radius: l.radius})
	}
	for i := 1; i < len(points); i++ {
		if test(collision.Capsule{A: points[i-1], B: points[i], Radius: l.radius}) {
			return true
		}
	}
	return false
}

// touches reports whether the player, moving between two points, came within a radius of the body.
func (l *laser) touches(from, to Vec, radius float32) bool {
	if l.kind.Beam.Form != Curvy {
		// Seen from the laser, its own sweep is part of the player's motion, so neither can tunnel.
		from, to = seenFrom(l.headBefore, l.wayBefore, from), seenFrom(l.head, l.way, to)
		if reach := l.radius + radius + 1; min(from.Y, to.Y) > reach || max(from.Y, to.Y) < -reach {
			return false
		}
		return collision.Capsule{B: Vec{X: l.length}, Radius: l.radius}.Touches(collision.Capsule{A: from, B: to, Radius: radius})
	}
	path := collision.Capsule{A: from, B: to, Radius: radius}
	reach := slack(l.radius+radius+manhattan(minus(to, from)), to)
	if whole := l.bound(); outside(minus(to, whole.A), Vec{X: whole.Radius + reach, Y: whole.Radius + reach}) {
		return false
	}
	box := collision.Rect{Min: minus(to, Vec{X: reach, Y: reach}), Max: plus(to, Vec{X: reach, Y: reach})}
	points := l.trail[l.start:]
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		if a.Y > box.Max.Y && b.Y > box.Max.Y || a.X < box.Min.X && b.X < box.Min.X ||
			a.X > box.Max.X && b.X > box.Max.X || a.Y < box.Min.Y && b.Y < box.Min.Y {
			continue
		}
		if path.Touches(collision.Capsule{A: a, B: b, Radius: l.radius}) {
			return true
		}
	}
	return false
}

func seenFrom(origin, way, point Vec) Vec {
	offset := minus(point, origin)
	return Vec{X: dot(offset, way), Y: dot(offset, Vec{X: -way.Y, Y: way.X})}
}

func (w *World) collideLasers() {
	p, settings := &w.Player, &w.Settings
	for i := range w.lasers {
		l := &w.lasers[i]
		if !l.active || l.kind.Harmless || !l.touches(p.previous, p.Position, max(settings.HitRadius, settings.GrazeRadius)) {
			l.touched = false
			continue
		}
		b, ok := w.bullets.find(l.id)
		if !ok {
			continue
		}
		if w.strikes(l.touches(p.previous, p.Position, settings.HitRadius), &l.touched) {
			w.hitPlayer(w.bullets.ref(l.id), b.record().origin)
		} else if !l.touched && w.Tick >= l.nextGraze && l.touches(p.previous, p.Position, settings.GrazeRadius) {
			l.nextGraze = w.Tick + ticksBetweenLaserGrazes
			w.graze(b.record())
		}
	}
}

// cullLasers removes those that are wholly beyond the margin.
func (w *World) cullLasers() {
	if len(w.lasers) == 0 {
		return
	}
	limit := w.Settings.outerLimit()
	inside := collision.Rect{Min: scaled(limit, -1), Max: limit}
	for i := range w.lasers {
		l := &w.lasers[i]
		if !outside(l.head, limit) || l.kind.Edge == Keep || l.anyPiece(inside.Touches) {
			continue
		}
		if b, ok := w.bullets.find(l.id); ok && b.pool.mode == flying && w.ageOf(b) > 0 {
			w.remove(&w.bullets, b)
		}
	}
}
