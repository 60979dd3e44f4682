package sim

import (
	"slices"
	"sort"

	"stagerun/collision"
	"stagerun/internal/detmath"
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
	id     ID
	origin Origin
	kind   *Kind
	// head, way and length are now, and the others a step ago. way points from the head along the body.
	head, way             Vec
	headBefore, wayBefore Vec
	length, lengthBefore  float32
	radius                float32
	// angle is the heading from which the next move turns, and turn is the degrees that the body swung in the last.
	angle, turn float64
	// trail is a curvy laser's points, oldest first from start. Dropping the oldest is only a change of start.
	trail []Vec
	start int
	// stride is the longest move in the trail so far, or more.
	stride float32
	// jumped and pointed say that its place, or its angle, was set at once since the last move.
	jumped, pointed bool
	// turnedBack is true if the last move bounced or wrapped.
	turnedBack bool
	active     bool
	touched    bool
	nextGraze  int
}

func (w *World) addLaser(b bullet, kind *Kind) {
	l := laser{id: b.record().id, origin: b.record().origin, kind: kind, head: b.position(b.i), way: b.heading(b.i), angle: b.record().angle, jumped: true, pointed: true}
	if kind.Beam.Form == Straight {
		l.length = kind.Beam.Length
	}
	w.lasers = append(w.lasers, l)
}

// laser is the body of a live laser's head. A group asks for one after another, so the next is tried first.
func (w *World) laser(id ID) *laser {
	i := w.work.nextLaser
	if i >= len(w.lasers) || w.lasers[i].id != id {
		i = sort.Search(len(w.lasers), func(i int) bool { return w.lasers[i].id >= id })
	}
	w.work.nextLaser = i + 1
	return &w.lasers[i]
}

func (w *World) isHarmful(l *laser) bool {
	return l.active && !l.kind.Harmless && w.bullets.directory.find(l.id) != 0
}

func (w *World) moveLasers() {
	for i := range w.lasers {
		l := &w.lasers[i]
		if b, ok := w.bullets.find(l.id); ok {
			w.follow(l, b)
		}
	}
}

func (w *World) follow(l *laser, b bullet) {
	age, legs := w.ageOf(b), w.legs(b, &w.work.legs)
	l.wayBefore, l.lengthBefore, l.turn, l.turnedBack = l.way, l.length, 0, len(legs) > 1
	l.headBefore, l.head = b.path(b.i)
	l.radius, l.active = float32(l.kind.Radius), age > l.kind.Beam.Warning
	switch l.kind.Beam.Form {
	case Straight:
		l.swing(b, w.angleOf(b), age)
		l.widen(age)
	case Loose:
		l.trailHead()
	case Curvy:
		l.extendTrail(legs)
	}
	l.jumped, l.pointed = false, false
}

// swing turns a straight laser to its head's angle. What was set at once is no part of the turn.
func (l *laser) swing(b bullet, angle float64, age int) {
	rule := b.pool.rule
	switch {
	case age == 0:
	case rule.Steer == nil:
		l.turn = angle - l.angle
	case l.pointed:
		l.turn = rule.Turn
	default:
		// A formula's angle may wrap, as aim does, so it turns the short way.
		l.turn = rule.Turn + shortestTurn(detmath.WrapDeg(l.angle), detmath.WrapDeg(angle-rule.Turn))
	}
	if l.angle, l.way = angle, b.heading(b.i); l.pointed || age == 0 {
		l.wayBefore = l.way
		if l.turn != 0 {
			l.wayBefore = collision.Direction(angle - l.turn)
		}
	}
}

func (l *laser) widen(age int) {
	beam := l.kind.Beam
	grown := age - beam.Warning
	if l.kind.Life > 0 {
		grown = min(grown, l.kind.Life-age+1)
	}
	if grown < beam.Grow {
		l.radius = float32(l.radius*float32(max(grown, 0))) / float32(max(beam.Grow, 1))
	}
}

// trailHead lays a loose laser behind its head's last move.
func (l *laser) trailHead() {
	move := l.head.Sub(l.headBefore)
	distance := move.Length()
	if distance > 0 {
		l.way = Vec{X: -move.X / distance, Y: -move.Y / distance}
	}
	// After a bounce it grows anew, or its body would swing about the head.
	if l.way.Dot(l.wayBefore) < 0.9 {
		l.length, l.lengthBefore, l.wayBefore = 0, 0, l.way
	}
	if l.jumped || l.pointed {
		l.wayBefore = l.way
	} else if l.way != l.wayBefore {
		l.turn = shortestTurn(Vec{}.AngleTo(l.wayBefore), Vec{}.AngleTo(l.way))
	}
	l.length = min(l.length+distance, l.kind.Beam.Length)
}

// extendTrail adds a move to a curvy laser. One that bounces ends at the last edge, and the next move adds the rest.
func (l *laser) extendTrail(legs []leg) {
	if last := len(l.trail) - 1; last < 0 || l.jumped && l.trail[last].Sub(l.headBefore).Manhattan() > 1 {
		l.trail, l.start = append(l.trail[:0], l.headBefore), 0
	}
	ticks := l.kind.Beam.Trail
	if l.start > ticks/2 {
		l.trail, l.start = slices.Delete(l.trail, 0, l.start), 0
	}
	if l.kind.Edge == Wrap {
		legs = legs[:1]
	}
	legs = legs[:max(len(legs)-1, 1)]
	for _, leg := range legs[max(len(legs)-ticks-1, 0):] {
		l.stride = max(l.stride, leg.To.Sub(l.trail[len(l.trail)-1]).Manhattan())
		l.trail = append(l.trail, leg.To)
	}
	l.start = max(len(l.trail)-ticks-1, 0)
}

// cullLasers removes those that are wholly beyond the margin.
func (w *World) cullLasers() {
	if len(w.lasers) == 0 {
		return
	}
	limit := w.Settings.outerLimit()
	inside := Region{Rect: collision.Rect{Min: limit.Scale(-1), Max: limit}, IsRect: true}
	for i := range w.lasers {
		l := &w.lasers[i]
		if !l.head.Outside(limit) || l.kind.Edge == Keep || w.lies(l, &inside) {
			continue
		}
		if b, ok := w.bullets.find(l.id); ok && b.pool.mode == flying && w.ageOf(b) > 0 && !(l.turnedBack && !b.position(b.i).Outside(limit)) {
			w.remove(&w.bullets, b)
		}
	}
}
