package bullets

import (
	"slices"
	"sort"

	"stagerun/collision"
	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
)

// Beam is the body of a laser. Its half width is the kind's Radius.
type Beam struct {
	Form scene.Form
	// Length is in units, for a straight or loose laser. Trail is in ticks, for a curvy one.
	Length float32
	Trail  int
	// A straight laser is harmless for Warning ticks, then widens over Grow ticks, and narrows over its last Grow.
	Warning, Grow int
	// Path gives the ends of a path laser's Segments, along and across its heading. It has a warning and grows too.
	Path     *formula.Program
	Segments int
}

type laser struct {
	id     scene.ID
	origin scene.Origin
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
	// trailBefore is a path laser's points a step ago.
	trailBefore []Vec
	// ends is what a laser hangs between, or nil. It never changes.
	ends *[2]base.End
	// life is the age at which it ends, or 0, and it narrows over its last fade ticks.
	life, fade int
	// longestPiece is the longest move in the trail so far, or more.
	longestPiece float32
	// jumped and pointed say that its place, or its angle, was set at once since the last move.
	jumped, pointed bool
	// turnedBack is true if the last move bounced or wrapped.
	turnedBack bool
	active     bool
	touched    bool
	nextGraze  int
}

func (s *Store) addLaser(b bullet, kind *Kind) {
	var l *laser
	if last := len(s.spareLasers) - 1; last >= 0 {
		l, s.spareLasers = s.spareLasers[last], s.spareLasers[:last]
	} else {
		l = new(laser)
	}
	r := b.record()
	l.id, l.origin, l.angle, l.head, l.way, l.jumped, l.pointed = r.id, r.origin, r.angle, b.position(b.i), b.heading(b.i), true, true
	l.kind, l.life, l.fade = kind, kind.Life, kind.Beam.Grow
	if kind.Beam.Form == scene.Straight {
		l.length = kind.Beam.Length
	}
	s.lasers = append(s.lasers, l)
}

// laser is the body of a live laser's head. A group asks for one after another, so the next is tried first.
func (s *Store) laser(id scene.ID) *laser {
	i := s.nextLaser
	if i >= len(s.lasers) || s.lasers[i].id != id {
		i = sort.Search(len(s.lasers), func(i int) bool { return s.lasers[i].id >= id })
	}
	s.nextLaser = i + 1
	return s.lasers[i]
}

func (s *Store) isHarmful(l *laser) bool {
	if !l.active {
		return false
	}
	b, ok := s.find(l.id)
	return ok && !b.pool.rule.Harmless
}

// DropDead closes the gaps that dead lasers leave.
func (s *Store) DropDead() {
	if s.hasDeadLasers {
		s.dropDeadLasers()
	}
}

func (s *Store) dropDeadLasers() {
	kept := s.lasers[:0]
	for _, l := range s.lasers {
		if s.directory.find(l.id) != 0 {
			kept = append(kept, l)
		} else {
			*l, s.spareLasers = laser{}, append(s.spareLasers, l)
		}
	}
	s.lasers, s.hasDeadLasers = kept, false
}

// MoveLasers has each body follow its head, once the move is counted.
func (s *Store) MoveLasers() {
	if len(s.lasers) > 0 {
		s.moveLasers()
	}
}

func (s *Store) moveLasers() {
	for _, l := range s.lasers {
		if b, ok := s.find(l.id); ok {
			s.follow(l, b)
		}
	}
}

func (s *Store) follow(l *laser, b bullet) {
	head, age, beam := b.position(b.i), s.ageOf(b), l.kind.Beam
	l.headBefore, l.head = head.Sub(b.velocity(b.i)), head
	var legs []leg
	if b.pool.turnsBack() {
		legs = s.legs(b)
	}
	l.wayBefore, l.lengthBefore, l.turn, l.turnedBack = l.way, l.length, 0, len(legs) > 1
	l.radius, l.active = float32(b.numbers().Radius), age > beam.Warning
	if age == beam.Warning+1 {
		s.ctx.Cue(l.kind.Sound)
	}
	length := beam.Length
	if b.own != nil {
		length = float32(b.own[b.i].Length)
	}
	switch form := beam.Form; {
	case l.ends != nil:
		s.spanEnds(l, b)
	case form == scene.Straight:
		l.swing(b, s.angleOf(b), age)
		l.length = length
	case form == scene.Loose:
		l.trailHead(length)
	case form == scene.Curvy:
		l.extendTrail(legs, b.pool.rule.Edge)
	default:
		s.layPath(l, b)
	}
	l.widen(age)
	l.jumped, l.pointed = false, false
}

// swing turns a straight laser to its head's angle. What was set at once is no part of the turn.
func (l *laser) swing(b bullet, angle float64, age int) {
	rule, turn := b.pool.rule, b.numbers().Turn
	switch {
	case age == 0:
	case rule.Steer == nil:
		l.turn = angle - l.angle
	case l.pointed && !rule.Steer.Reads(formula.Angle) && (age > 1 || !rule.Steer.Reads(formula.StartAngle)):
		// A formula that ignores the angle that was set takes over from it at once.
		l.turn = turn
	default:
		// A formula's angle may wrap, as aim does, so it turns the short way.
		l.turn = turn + detmath.ShortestTurn(detmath.WrapDeg(l.angle), detmath.WrapDeg(angle-turn))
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
	grown, over := age-beam.Warning, beam.Grow
	// The narrower of its growth and its fade holds.
	if left := l.life - age + 1; l.life > 0 && left < l.fade && (grown >= over || left*over < grown*l.fade) {
		grown, over = left, l.fade
	}
	if grown < over {
		l.radius = float32(l.radius*float32(max(grown, 0))) / float32(max(over, 1))
	}
}

// setLife has a laser of some age end after some more moves, or with 0 never. It fades over as many of them as it took to grow.
func (l *laser) setLife(age, moves int) {
	if l.life, l.fade = 0, min(l.kind.Beam.Grow, moves); moves > 0 {
		l.life = age + moves
	}
}

// trailHead lays a loose laser behind its head's last move.
func (l *laser) trailHead(fullLength float32) {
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
		l.turn = detmath.ShortestTurn(Vec{}.AngleTo(l.wayBefore), Vec{}.AngleTo(l.way))
	}
	l.length = min(l.length+distance, fullLength)
}

// extendTrail adds a move to a curvy laser, given its legs if it may have turned back.
// One that bounces ends at the last edge, and the next move adds the rest.
func (l *laser) extendTrail(legs []leg, edge Edge) {
	const firstRoom = 128
	ticks := l.kind.Beam.Trail
	if last := len(l.trail) - 1; last < 0 || l.jumped && l.trail[last].Sub(l.headBefore).Manhattan() > 1 {
		l.trail, l.start = append(slices.Grow(l.trail[:0], min(ticks+ticks/2+3, firstRoom)), l.headBefore), 0
	}
	if l.start > ticks/2 {
		l.trail, l.start = slices.Delete(l.trail, 0, l.start), 0
	}
	switch {
	case legs == nil:
		l.addPoint(l.head)
	case edge == Wrap || len(legs) == 1:
		l.addPoint(legs[0].To)
	default:
		for i := max(len(legs)-ticks-2, 0); i < len(legs)-1; i++ {
			l.addPoint(legs[i].To)
		}
	}
	l.start = max(len(l.trail)-ticks-1, 0)
}

func (l *laser) addPoint(point Vec) {
	if piece := point.Sub(l.trail[len(l.trail)-1]).Manhattan(); piece > l.longestPiece {
		l.longestPiece = piece
	}
	l.trail = append(l.trail, point)
}

// cullLasers removes those that are wholly beyond the margin.
func (s *Store) cullLasers() {
	if len(s.lasers) == 0 {
		return
	}
	limit := s.ctx.Settings.OuterLimit()
	inside := Region{Rect: collision.Rect{Min: limit.Scale(-1), Max: limit}, IsRect: true}
	for _, l := range s.lasers {
		if !l.head.Outside(limit) || s.touchesRegion(l, &inside) {
			continue
		}
		if b, ok := s.find(l.id); ok && b.pool.mode == flying && b.pool.rule.Edge != Keep && s.ageOf(b) > 0 && (!l.turnedBack || b.position(b.i).Outside(limit)) {
			s.remove(b)
		}
	}
}
