package collision

import (
	"math"
	"slices"
)

// A Wall is a hull that a circle cannot enter, and the move that it last made.
type Wall struct {
	Hull     *Hull
	From, To Vec

	// crushing is true of a wall that the circle is in and has no way out of. That one alone lets it pass.
	crushing bool
}

// Walls keeps a circle out of some walls, and its center inside a field.
type Walls struct {
	All []Wall
	// Limit is how far from the origin the center may be, on each axis.
	Limit  Vec
	Radius float32
	Budget *Budget
}

// Walk is where the circle ends up on its way between two points, with the walls at rest where they last moved to.
func (ws *Walls) Walk(from, to Vec) Vec {
	// Sliding along each wall in turn is right unless they get in each other's way, as in a corner.
	at, met, last := to, 0, -1
	for i := range ws.All {
		if wall := &ws.All[i]; wall.Hull.sweptBy(from.Sub(wall.To), from.Sub(wall.To).Add(at.Sub(from)), ws.Radius, ws.Budget) {
			at, met, last = ws.slide(wall, from, at), met+1, i
		}
	}
	if met == 0 {
		return at
	}
	start := ws.start(from, 1)
	for i := range ws.All {
		// The straight line may cut the corner of the one wall that the circle slid round, but not the wall itself.
		wall, radius := &ws.All[i], ws.depthAllowed(at)
		if met == 1 && i == last && !ws.overlaps(wall, at, 1) {
			radius = 0
		}
		if !wall.crushing && wall.Hull.sweptBy(start.Sub(wall.To), at.Sub(wall.To), radius, ws.Budget) {
			return ws.advance(start, to.Sub(from), false)
		}
	}
	return at
}

// slide takes short strides, so that the circle cannot pass the middle of a thin wall and be pushed out beyond it.
func (ws *Walls) slide(wall *Wall, from, to Vec) Vec {
	way, at := to.Sub(from), from.Sub(wall.To)
	strides := int(float32(2*way.Length())/ws.Radius) + 1
	if !ws.Budget.Spend(3 * strides * wall.Hull.cost()) {
		return from
	}
	for range strides {
		at, _ = wall.Hull.PushOut(at.Add(way.Scale(1/float32(strides))), ws.Radius)
	}
	return at.Add(wall.To).Clamp(ws.Limit)
}

// Push is where the walls' last moves take a circle at rest. One that they only press on stays, for the next Walk
// to ease it out, unless it would stick out on the far side.
func (ws *Walls) Push(at Vec) Vec {
	for i := range ws.All {
		if wall := &ws.All[i]; wall.From != wall.To && wall.Hull.sweptBy(at.Sub(wall.From), at.Sub(wall.To), ws.Radius, ws.Budget) {
			pushed := ws.advance(ws.start(at, 0), Vec{}, true)
			if eased, _ := ws.freePlace(at, 1); eased.Sub(pushed).Length() > ws.Radius || eased.Sub(at).Length() > wall.Hull.thickness()+0.01 {
				return pushed
			}
			break
		}
	}
	return at
}

// start is the free place nearest a point. If there is none it is the point, and the walls that hold it are crushing.
func (ws *Walls) start(at Vec, time float64) Vec {
	for i := range ws.All {
		ws.All[i].crushing = false
	}
	if free, ok := ws.freePlace(at, time); ok {
		return free
	}
	if free, ok := ws.wayOut(at, time); ok {
		return free
	}
	for i := range ws.All {
		ws.All[i].crushing = ws.overlaps(&ws.All[i], at, time)
	}
	return at
}

// wayOut is a free place for a circle inside a wall at rest, whose nearest side leads nowhere. It looks in rings of growing size.
func (ws *Walls) wayOut(at Vec, time float64) (Vec, bool) {
	var reach float32
	for i := range ws.All {
		if wall := &ws.All[i]; wall.From == wall.To && ws.overlaps(wall, at, time) && wall.Hull.Distance(at.Sub(wall.To)) == 0 {
			reach = max(reach, 4*(wall.Hull.reach+ws.Radius))
		}
	}
	reach = min(reach, float32(3*ws.Limit.Manhattan()))
	for distance := float32(4 * ws.Radius); distance < reach && *ws.Budget >= 0; distance = float32(distance * 1.5) {
		for eighth := range 8 {
			probe := at.Add(Direction(float64(45 * eighth)).Scale(distance)).Clamp(ws.Limit)
			if !ws.exitsField(probe) {
				if free, ok := ws.freePlace(probe, time); ok {
					return free, true
				}
			}
		}
	}
	return at, false
}

// exitsField reports whether a wall that holds a point would push it out of the field.
func (ws *Walls) exitsField(at Vec) bool {
	return slices.ContainsFunc(ws.All, func(wall Wall) bool {
		if !ws.overlaps(&wall, at, 1) || !ws.Budget.Spend(3*wall.Hull.cost()) {
			return false
		}
		out, _ := wall.Hull.PushOut(at.Sub(wall.To), ws.Radius)
		return out.Add(wall.To).Outside(ws.Limit)
	})
}

// advance moves the circle, and the walls if they move, in strides too short to pass anything. It stops where it is wedged.
func (ws *Walls) advance(at, move Vec, wallsMove bool) Vec {
	for done := 0.0; done < 1 && *ws.Budget >= 0; {
		now, next := 1.0, 1.0
		if wallsMove {
			now = done
		}
		for i := range ws.All {
			wall, speed := &ws.All[i], move.Length()
			if wallsMove {
				speed += wall.To.Sub(wall.From).Length()
			}
			if !wall.crushing && speed > 0 {
				next = min(next, done+max(ws.gap(wall, at, now), float64(ws.Radius*0.5))/float64(speed))
			}
		}
		if wallsMove {
			now = next
		}
		free, ok := ws.freePlace(at.Add(move.Scale(float32(next-done))).Clamp(ws.Limit), now)
		if !ok {
			break
		}
		at, done = free, next
	}
	return at
}

// freePlace pushes the circle out of each wall in turn until none holds it, and reports whether that came to pass.
func (ws *Walls) freePlace(from Vec, time float64) (at Vec, ok bool) {
	const rounds = 12
	p := pushes{at: from}
	for round := 0; round < rounds && !ok; round++ {
		ok = true
		for i := range ws.All {
			if wall := &ws.All[i]; !wall.crushing && ws.overlaps(wall, p.at, time) && ws.Budget.Spend(3*wall.Hull.cost()) {
				center := wall.From.Toward(wall.To, time)
				out, _ := wall.Hull.PushOut(p.at.Sub(center), ws.Radius)
				p.to(out.Add(center))
				p.to(p.at.Clamp(ws.Limit))
				p.at, ok = p.at.Clamp(ws.Limit), false
			}
		}
	}
	at = p.at
	// One wall must not push it through another.
	for i := 0; i < len(ws.All) && ok && at != from; i++ {
		wall := &ws.All[i]
		center := wall.From.Toward(wall.To, time)
		ok = wall.crushing || !wall.Hull.sweptBy(from.Sub(center), at.Sub(center), 0, ws.Budget) || ws.overlaps(wall, from, time)
	}
	return at, ok
}

// pushes is a point that surfaces push in turn.
type pushes struct {
	at Vec
	// normal is the direction of the last push, or zero.
	normal vec64
}

// to makes a push. If that undoes the last, the point slides to where the two surfaces meet:
// in a sharp corner they would otherwise hand it back and forth for ever.
func (p *pushes) to(out Vec) {
	const nearlyParallel = 0.01
	if out == p.at {
		return
	}
	push := out.minus(p.at)
	along := push.rightNormal()
	if undone, gain := -push.dot(p.normal), along.dot(p.normal); undone > 0 && math.Abs(gain) > nearlyParallel {
		out = out.wide().along(along, undone/gain).narrow()
	}
	p.at, p.normal = out, vec64{-along.y, along.x}
}

// depthAllowed is the radius less what rounding may leave inside a wall.
func (ws *Walls) depthAllowed(at Vec) float32 {
	return max(ws.Radius-0.01-float32((at.Manhattan()+ws.Radius)*0x1p-20), float32(ws.Radius*0.5))
}

func (ws *Walls) overlaps(wall *Wall, at Vec, time float64) bool {
	offset := at.Sub(wall.From.Toward(wall.To, time))
	return wall.Hull.sweptBy(offset, offset, ws.depthAllowed(at), ws.Budget)
}

// gap is the space between the circle and a wall, or less.
func (ws *Walls) gap(wall *Wall, at Vec, time float64) float64 {
	offset := at.Sub(wall.From.Toward(wall.To, time))
	if rough := offset.Length() - wall.Hull.reach - ws.Radius; ws.Budget.Spend(3*roughCost) && rough > ws.Radius {
		return float64(rough)
	}
	ws.Budget.Spend(wall.Hull.cost())
	return wall.Hull.Distance(offset) - float64(ws.Radius)
}

// Bounds is a box that holds the wall throughout its move.
func (w *Wall) Bounds() Rect { return BoxOf(w.From, w.To).Grown(w.Hull.reach) }
