package analyze

import (
	"cmp"
	"math"
	"slices"

	"stagerun/app/analyze/geometry"
	"stagerun/collision"
	"stagerun/stage"
)

const (
	arrows = stage.Left | stage.Right | stage.Up | stage.Down
	// steering is the keys that decide where the player goes.
	steering = arrows | stage.Focus

	longestStride = 6
)

// moves is every way to walk.
var moves = func() []stage.Keys {
	moves := []stage.Keys{0}
	for _, focus := range []stage.Keys{stage.Focus, 0} {
		for _, way := range []stage.Keys{
			stage.Left, stage.Right, stage.Down, stage.Up,
			stage.Left | stage.Down, stage.Right | stage.Down, stage.Left | stage.Up, stage.Right | stage.Up,
		} {
			moves = append(moves, way|focus)
		}
	}
	return moves
}()

// moveOf is the one of the moves that some keys make.
func moveOf(keys stage.Keys) stage.Keys {
	if keys&arrows == 0 {
		return 0
	}
	return keys & steering
}

// beam is many paths that grow together, a stride of a few ticks at a time, and have not been hit.
// Their ends are exact positions: the grid only decides which of them are too alike to keep.
type beam struct {
	// cost prices a path. With none, the first path to reach a square keeps it.
	cost *pathCost
	// unhurt lets paths through everything but walls.
	unhurt bool
	// bounds holds every point that a path has been tried at, since it was last set.
	bounds stage.Rect

	ends, grown []end
	// links is the strides of all the paths.
	links []link
	// places is where each of the links ends.
	places []stage.Vec
	cells  geometry.Cells
	order  []uint64
	kept   []bool
	work   int64
}

// end is where a path has got to.
type end struct {
	at   stage.Vec
	cost float32
	// gap is the least clearance so far.
	gap  float32
	last link
}

// link is a stride: a move held for some ticks, or that part of the guide.
type link struct {
	before int32
	move   stage.Keys
	ticks  uint8
	guided bool
}

// start leaves one path, of no length, at the player.
func (b *beam) start(player stage.Player) {
	b.links, b.places = b.links[:0], b.places[:0]
	b.ends = append(b.ends[:0], end{at: player.Position(), gap: safeGap, last: link{before: -1, move: moveOf(player.Keys), guided: true}})
}

// resetBounds shrinks the bounds to the ends.
func (b *beam) resetBounds() {
	b.bounds = stage.Rect{Min: b.ends[0].at, Max: b.ends[0].at}
	for i := range b.ends {
		b.include(b.ends[i].at)
	}
}

func (b *beam) include(at stage.Vec) {
	if box := &b.bounds; at.X < box.Min.X || at.X > box.Max.X || at.Y < box.Min.Y || at.Y > box.Max.Y {
		box.Min, box.Max = stage.Vec{X: min(box.Min.X, at.X), Y: min(box.Min.Y, at.Y)}, stage.Vec{X: max(box.Max.X, at.X), Y: max(box.Max.Y, at.Y)}
	}
}

// grow makes every path a stride longer with every move, and keeps the cheapest that ends in each square of some side.
// The path that has followed the guide from the start, if it lives, follows it further and is always kept:
// so a good plan is never lost. If every path is hit, grow is false and changes nothing.
func (b *beam) grow(frames []geometry.Frame, guide []stage.Keys, side float32) bool {
	b.cells.Reset(side, len(b.ends)*len(moves))
	b.grown = b.grown[:0]
	var held [longestStride]stage.Keys
	for i := range b.ends {
		from := &b.ends[i]
		before := int32(len(b.links))
		b.links, b.places = append(b.links, from.last), append(b.places, from.at)
		if from.last.guided && len(guide) == len(frames) {
			if e, ok := b.stride(from, guide, frames, false); ok {
				e.last.before, e.last.guided = before, true
				b.grown = append(b.grown, e)
			}
		}
		for _, move := range moves {
			for t := range frames {
				held[t] = move
			}
			if e, ok := b.stride(from, held[:len(frames)], frames, true); ok {
				e.last.before = before
				b.claim(e)
			}
		}
	}
	if len(b.grown) == 0 {
		return false
	}
	b.ends, b.grown = b.grown, b.ends
	return true
}

func (b *beam) claim(e end) {
	if owner := b.cells.At(e.at); *owner < 0 {
		*owner = int32(len(b.grown))
		b.grown = append(b.grown, e)
	} else if e.cost < b.grown[*owner].cost {
		b.grown[*owner] = e
	}
}

// stride walks on from an end. It is false for a hit, and for a stride that competes for a square and cannot win it.
func (b *beam) stride(from *end, keys []stage.Keys, frames []geometry.Frame, competes bool) (end, bool) {
	const workPerMove, workPerWall = 4, 10
	var path [longestStride]collision.Leg
	e := end{at: from.at, cost: from.cost, gap: from.gap, last: link{move: from.last.move, ticks: uint8(len(keys))}}
	for t, move := range keys {
		path[t], e.at = frames[t].Path(e.at, move)
		if b.include(e.at); frames[t].MovesPlayer() {
			b.include(path[t].From)
			b.include(path[t].To)
		}
		b.work += int64(workPerMove + workPerWall*frames[t].Walls())
		if b.cost != nil {
			e.cost += b.cost.ofMove(e.last.move, move)
		}
		e.last.move = move
	}
	limit := float32(leastGap)
	if b.cost != nil {
		limit, e.cost = safeGap, e.cost+float32(b.cost.ofPlace(e.at)*float32(len(keys)))
	}
	rival := float32(math.MaxFloat32)
	if competes {
		if owner := *b.cells.At(e.at); owner >= 0 {
			rival = b.grown[owner].cost
		}
	}
	for t := len(keys) - 1; t >= 0 && e.cost < rival && !b.unhurt; t-- {
		gap, work := frames[t].Gap(path[t].From, path[t].To, limit)
		if b.work += int64(work + 2*workPerMove); gap < leastGap {
			return e, false
		}
		if gap < limit {
			e.cost, e.gap = e.cost+ofGap(gap), min(e.gap, gap)
		}
	}
	return e, e.cost < rival
}

// thin keeps, cheapest first, a number of ends from squares of each of some sides. The small squares refine the
// best path, and the large ones keep other ways open.
func (b *beam) thin(count int, sides []float32) {
	b.order = b.order[:0]
	for i := range b.ends {
		b.order = append(b.order, uint64(math.Float32bits(b.ends[i].cost))<<32|uint64(i))
	}
	slices.Sort(b.order)
	b.kept = slices.Grow(b.kept[:0], len(b.ends))[:len(b.ends)]
	clear(b.kept)
	for _, side := range sides {
		b.cells.Reset(side, count)
		left := count
		for _, entry := range b.order {
			i := uint32(entry)
			if taken := b.cells.At(b.ends[i].at); *taken < 0 {
				*taken, b.kept[i] = 0, true
				if left--; left == 0 {
					break
				}
			}
		}
	}
	b.grown = b.grown[:0]
	for _, entry := range b.order {
		if i := uint32(entry); b.kept[i] || b.ends[i].last.guided {
			b.grown = append(b.grown, b.ends[i])
		}
	}
	b.work += int64(20 * len(b.ends))
	b.ends, b.grown = b.grown, b.ends
}

// trace gives the move of each tick on the path to an end, which is some ticks long.
func (b *beam) trace(e end, ticks int, guide []stage.Keys) []stage.Keys {
	path := make([]stage.Keys, ticks)
	l := e.last
	for ; !l.guided; l = b.links[l.before] {
		for range l.ticks {
			ticks--
			path[ticks] = l.move
		}
	}
	copy(path[:ticks], guide)
	return path
}

// waypoint is where a path is when some of its ticks are still to come.
type waypoint struct {
	ticksLeft int
	at        stage.Vec
}

// waypoints gives the ends of the strides on the path to an end, from the last to the first.
func (b *beam) waypoints(e end) []waypoint {
	points := []waypoint{{at: e.at}}
	for l, left := e.last, 0; l.before >= 0; l = b.links[l.before] {
		left += int(l.ticks)
		points = append(points, waypoint{left, b.places[l.before]})
	}
	return points
}

// speedScale is the most by which scripts multiply the player's speed in some steps, or 1 if the player cannot walk at all.
func speedScale(frames []geometry.Frame) (scale float32) {
	for i := range frames {
		scale = max(scale, geometry.Abs(1-frames[i].Control.Slowed))
	}
	return cmp.Or(scale, 1)
}
