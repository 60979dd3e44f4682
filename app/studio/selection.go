package studio

import (
	"math"
	"time"

	"stagerun/app/seek"
	"stagerun/collision"
	"stagerun/stage"
)

// pathTicks is how far a bullet's path is followed, back and ahead.
const pathTicks = 10 * stage.TicksPerSecond

// selection is a bullet or laser that was clicked.
type selection struct {
	// Detail, source and sources are as it was last seen alive.
	stage.Detail
	source  stage.Source
	alive   bool
	sources sourceLines
	// calls is its call stack, once hasCalls. It is looked for at seenAt, the first tick at which it was seen.
	calls    stage.Calls
	hasCalls bool
	seenAt   int
	// path is its place at each tick from first on.
	path  []stage.Vec
	first int
	// tracer is on its way from one tick until another, to find the path.
	tracer      *seek.Cursor
	from, until int
}

// pick finds, of the bullets and lasers within some reach of a place, the one whose center or head is nearest.
func pick(scene *stage.Scene, at stage.Vec, reach float32) (best *selection) {
	nearest := math.Inf(1)
	consider := func(detail stage.Detail, gap float64) {
		if away := distance(detail.Position, at); gap <= float64(reach) && away <= nearest {
			best, nearest = &selection{Detail: detail, alive: true, seenAt: scene.Tick, until: -1}, away
		}
	}
	for _, b := range scene.Bullets {
		consider(stage.Detail{Bullet: b}, distance(b.Position, at)-float64(b.Radius))
	}
	for _, l := range scene.Lasers {
		for i, point := range l.Points {
			consider(stage.Detail{Bullet: l.Bullet}, math.Sqrt(collision.SegmentDistanceSquared(at, l.Points[max(i-1, 0)], point))-float64(l.Radius))
		}
	}
	return best
}

func distance(a, b stage.Vec) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }

// forget is for another run, in which the bullet with this ID may go another way.
func (s *selection) forget() { s.until, s.hasCalls, s.seenAt = -1, false, -1 }

// follow reads the bullet at the tick shown, and works on its path and its call stack until a deadline.
func (s *selection) follow(t *track, deadline time.Time) {
	run := t.cursor.Run()
	var now stage.Detail
	if now, s.alive = run.Inspect(uint32(s.ID)); s.alive {
		s.Detail, s.source = now, run.Source(now.Origin)
		s.sources.use(t.Stage)
	}
	if s.seenAt < 0 && s.alive {
		s.seenAt = run.Tick()
	}
	if tick := run.Tick(); s.alive && (tick < s.from || tick > s.until || s.strays(tick)) {
		s.path, s.from, s.until = nil, max(tick-pathTicks, 0), tick+pathTicks
		s.tracer = t.history.Cursor()
		s.tracer.LooksAhead = t.open
		s.tracer.Target = max(tick-max(int(s.Age), 0), s.from)
	}
	for s.tracer != nil && time.Now().Before(deadline) && s.tracer.Move(deadline) {
		b, alive := s.tracer.Run().Inspect(uint32(s.ID))
		if alive {
			s.path = append(s.path, b.Position)
			s.first = s.tracer.Target + 1 - len(s.path)
		}
		if s.tracer.Target++; !alive && len(s.path) > 0 || s.tracer.Run().Done() || s.tracer.Target > min(s.until, t.lastTick()) {
			s.tracer = nil
		}
	}
	if !s.hasCalls && s.seenAt >= 0 {
		s.calls, s.hasCalls = t.callsOf(uint32(s.ID), s.seenAt, deadline)
	}
}

// strays reports whether the bullet has left its path, as one may when the player does something new.
func (s *selection) strays(tick int) bool {
	i := tick - s.first
	return i >= 0 && i < len(s.path) && s.path[i] != s.Position
}
