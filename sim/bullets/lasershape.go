package bullets

import (
	"stagerun/collision"
	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/formula"
)

// Span hangs a new straight laser between two ends, which are a length apart now. It ends when either does.
func (s *Store) Span(ref base.Ref, ends [2]base.End, length float32) {
	s.each(ref, func(b bullet) {
		b = s.makeOwn(b)
		s.changeMode(b, b.pool.mode|carried)
		l := s.laser(ref.First)
		l.ends, l.length = &ends, length
	})
}

func (s *Store) anchorOf(end base.End) (base.Anchor, bool) {
	switch {
	case end.IsPlayer:
		return base.Anchor{From: s.ctx.PlayerPath.From, To: s.ctx.PlayerPath.To}, true
	case end.Thing.Count > 0:
		return s.around.Anchor(end.Thing)
	}
	return base.Anchor{From: end.At, To: end.At}, true
}

// spanEnds lays a laser between its ends, which have just moved.
func (s *Store) spanEnds(l *laser, b bullet) {
	head, headAlive := s.anchorOf(l.ends[0])
	tip, tipAlive := s.anchorOf(l.ends[1])
	if !headAlive || !tipAlive {
		s.cancel(b)
		return
	}
	before, now := head.From.AngleTo(tip.From), head.To.AngleTo(tip.To)
	l.headBefore, l.head, l.lengthBefore, l.length = head.From, head.To, tip.From.Sub(head.From).Length(), tip.To.Sub(head.To).Length()
	l.wayBefore, l.way, l.angle, l.turn = collision.Direction(before), collision.Direction(now), now, detmath.ShortestTurn(before, now)
	s.keepLeavingIDs()
	b.x[b.i], b.y[b.i], b.own[b.i].Length = head.To.X, head.To.Y, float64(min(l.length, base.MaxMagnitude))
	if b.moves != nil {
		b.moves[b.i] = head.To.Sub(head.From)
	}
	s.setAngle(b, now)
	s.noteChange(b)
}

// layPath works out the points of a path laser from its formula.
func (s *Store) layPath(l *laser, b bullet) {
	const pointWork = 12
	beam := l.kind.Beam
	s.ctx.Spend(pointWork*beam.Segments, l.origin, beam.Path)
	l.trailBefore, l.trail, l.longestPiece, l.way = append(l.trailBefore[:0], l.trail...), l.trail[:0], 0, b.heading(b.i)
	left := Vec{X: -l.way.Y, Y: l.way.X}
	for first := 0; first <= beam.Segments; first += formula.Batch {
		s.reader = reader{s: s, block: b.block, first: b.i, pieces: beam.Segments, firstPoint: first}
		ahead, across := s.runPair(beam.Path, min(formula.Batch, beam.Segments+1-first), base.MaxMagnitude)
		for i := range ahead {
			point := l.head.Add(l.way.Scale(float32(ahead[i]))).Add(left.Scale(float32(across[i])))
			if last := len(l.trail) - 1; last >= 0 {
				l.longestPiece = max(l.longestPiece, point.Sub(l.trail[last]).Manhattan())
			}
			l.trail = append(l.trail, point)
			s.changes += detmath.Mix(base.Pair(int(l.id), first+i), base.Pack(point.X, point.Y))
		}
	}
	if l.jumped || l.pointed || len(l.trailBefore) != len(l.trail) {
		l.trailBefore = append(l.trailBefore[:0], l.trail...)
	}
}

// layNewPaths gives a body to the path lasers that were fired while time is stopped, so that their warning shows.
func (s *Store) layNewPaths() {
	for _, l := range s.lasers {
		if l.kind.Beam.Path != nil && len(l.trail) == 0 {
			if b, ok := s.find(l.id); ok {
				s.layPath(l, b)
			}
		}
	}
}

// anySegment is anyBody for a path laser, each of whose points went straight to where it is now.
func (s *Store) anySegment(l *laser, within collision.Rect, test func(collision.Body) bool) bool {
	box := within.Grown(l.radius)
	s.ctx.Budget.Spend(4 * len(l.trail))
	for i := 1; i < len(l.trailBefore); i++ {
		from, fromTip, to, toTip := l.trailBefore[i-1], l.trailBefore[i], l.trail[i-1], l.trail[i]
		if !box.Overlaps(collision.BoxOf(to, toTip).Grown(to.Sub(from).Manhattan() + toTip.Sub(fromTip).Manhattan())) {
			continue
		}
		before, now := from.AngleTo(fromTip), to.AngleTo(toTip)
		if test(collision.Body{
			Leg: collision.Move(from, to), Form: collision.Beam, Radius: l.radius, Turn: detmath.ShortestTurn(before, now),
			WayBefore: collision.Direction(before), Way: collision.Direction(now), LengthBefore: fromTip.Sub(from).Length(), Length: toTip.Sub(to).Length(),
		}) {
			return true
		}
	}
	return false
}
