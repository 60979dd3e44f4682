package sim

import (
	"iter"
	"math"

	"stagerun/collision"
)

// Hazard is a copy of something that could hit a player in one step: a bullet, a laser or a piece of one, or an enemy.
type Hazard struct {
	// Box holds it for the whole step.
	Box    collision.Rect
	Origin Origin

	// from and to are where it, or a laser's head, began and ended the step.
	from, to Vec
	radius   float32
	// A laser or a piece of one reaches for a length along its way. A bullet's way is zero.
	length         float32
	wayBefore, way Vec
	hull           *collision.Hull
}

// AppendHazards appends, in no set order, the hazards whose boxes meet a rectangle. It is for the React moment,
// when all that the step tested against the player is still there.
func (w *World) AppendHazards(out []Hazard, within collision.Rect) []Hazard {
	for _, b := range w.bullets.blocks {
		if b != nil && b.pool.hurts() {
			out = w.appendBulletHazards(out, b, within)
		}
	}
	add := func(h Hazard) {
		if meets(h.Box, within) {
			out = append(out, h)
		}
	}
	for i := range w.lasers {
		l := &w.lasers[i]
		if b, ok := w.bullets.find(l.id); ok && l.active && !l.kind.Harmless {
			l.hazards(b.record().origin, add)
		}
	}
	for i := range w.Enemies {
		if e := &w.Enemies[i]; !e.dead && !e.Kind.Harmless && !e.Kind.Wall {
			add(Hazard{Box: e.box(), Origin: e.Origin, from: e.previous, to: e.Position, hull: &e.Kind.Hull})
		}
	}
	return out
}

func (w *World) appendBulletHazards(out []Hazard, b *block, within collision.Rect) []Hazard {
	radius := float32(b.pool.rule.Radius)
	// One test on the distance from the middle is far easier on the branch predictor than four on the sides.
	middle, half := scaled(plus(within.Min, within.Max), 0.5), scaled(minus(within.Max, within.Min), 0.5)
	reach := slack(radius+w.bullets.longestMove, middle)
	for i, x := range b.x[:b.count] {
		beyondX, beyondY := half.X+reach-abs(x-middle.X), half.Y+reach-abs(b.y[i]-middle.Y)
		if (math.Float32bits(beyondX)|math.Float32bits(beyondY))>>31 != 0 || int(b.records[i].born) >= w.moves {
			continue
		}
		from, to := b.path(i)
		if box := boxAround(from, to, radius); meets(box, within) {
			out = append(out, Hazard{Box: box, Origin: b.records[i].origin, from: from, to: to, radius: radius})
		}
	}
	return out
}

func (l *laser) hazards(origin Origin, add func(Hazard)) {
	if l.kind.Beam.Form != Curvy {
		tipBefore := plus(l.headBefore, scaled(l.wayBefore, l.length))
		sweep := max(manhattan(minus(l.head, l.headBefore)), manhattan(minus(l.tip(), tipBefore)))
		add(Hazard{
			Box: boxAround(l.head, l.tip(), l.radius+sweep), Origin: origin,
			from: l.headBefore, to: l.head, radius: l.radius, length: l.length, wayBefore: l.wayBefore, way: l.way,
		})
		return
	}
	l.anyPiece(func(piece collision.Capsule) bool {
		run := minus(piece.B, piece.A)
		h := Hazard{Box: boxAround(piece.A, piece.B, l.radius), Origin: origin, from: piece.A, to: piece.A, radius: l.radius, length: length(run)}
		if h.length > 0 {
			h.way = Vec{X: run.X / h.length, Y: run.Y / h.length}
			h.wayBefore = h.way
		}
		add(h)
		return false
	})
}

func (e *Enemy) box() collision.Rect { return boxAround(e.previous, e.Position, e.Kind.Hull.Reach()) }

func boxAround(a, b Vec, radius float32) collision.Rect {
	middle := scaled(plus(a, b), 0.5)
	half := Vec{X: float32(abs(a.X-b.X)*0.5) + radius, Y: float32(abs(a.Y-b.Y)*0.5) + radius}
	return collision.Rect{Min: minus(middle, half), Max: plus(middle, half)}
}

func meets(a, b collision.Rect) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// Gap is the space between the hazard and a circle that moves between two points in the same step: for a bullet
// at their closest, and for the rest at the end of the step. If they touch at any time, it is 0 or less.
func (h *Hazard) Gap(from, to Vec, radius float32) float32 {
	if h.hull != nil {
		return gapTo(*h.hull, minus(from, h.from), minus(to, h.to), radius)
	}
	if h.way == (Vec{}) {
		return float32(math.Sqrt(collision.SweptDistanceSquared(h.from, h.to, from, to))) - (h.radius + radius)
	}
	from, to = seenFrom(h.from, h.wayBefore, from), seenFrom(h.to, h.way, to)
	gap := length(Vec{X: to.X - max(0, min(h.length, to.X)), Y: to.Y}) - (h.radius + radius)
	if gap > 0 && gap <= manhattan(minus(to, from)) &&
		(collision.Capsule{B: Vec{X: h.length}, Radius: h.radius}).Touches(collision.Capsule{A: from, B: to, Radius: radius}) {
		return 0
	}
	return gap
}

func gapTo(hull collision.Hull, from, to Vec, radius float32) float32 {
	gap := float32(hull.Distance(to)) - radius
	if gap > 0 && gap <= manhattan(minus(to, from)) && hull.Touches(collision.Capsule{A: from, B: to, Radius: radius}) {
		return 0
	}
	return gap
}

// Walls is a copy of what blocks the player in one step.
type Walls struct{ world World }

// Copy takes the walls that meet a rectangle, from a world that is between steps.
func (ws *Walls) Copy(w *World, within collision.Rect) {
	ws.world.Settings, ws.world.Enemies = w.Settings, ws.world.Enemies[:0]
	for i := range w.Enemies {
		if e := &w.Enemies[i]; e.Kind.Wall && meets(e.box(), within) {
			ws.world.Enemies = append(ws.world.Enemies, *e)
		}
	}
}

// Len is the number of walls.
func (ws *Walls) Len() int { return len(ws.world.Enemies) }

// Boxes visits a rectangle around each wall.
func (ws *Walls) Boxes() iter.Seq[collision.Rect] {
	return func(yield func(collision.Rect) bool) {
		for i := range ws.world.Enemies {
			if !yield(ws.world.Enemies[i].box()) {
				return
			}
		}
	}
}

// Block is where a player ends up who walks from one point toward another.
func (ws *Walls) Block(from, to Vec) Vec {
	p := &ws.world.Player
	p.previous, p.Position = from, to
	ws.world.keepOutOfWalls()
	return p.Position
}

// Place puts the player somewhere, between steps. No replay can hold that: it is for asking what would happen there.
func (w *World) Place(at Vec) { w.Player.Position = w.Settings.confine(at) }
