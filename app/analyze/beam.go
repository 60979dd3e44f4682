package analyze

import (
	"math"
	"slices"

	"stagerun/collision"
	"stagerun/sim"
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
	settings *sim.Settings
	limit    sim.Vec
	paces    [steering + 1]sim.Vec
	// taste prices a path. With none, the first path to reach a square keeps it.
	taste *taste

	ends, grown []end
	// links is the strides of all the paths.
	links []link
	cells cells
	order []uint64
	kept  []bool
	work  int64
}

// end is where a path has got to.
type end struct {
	at   sim.Vec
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
func (b *beam) start(w *sim.World) {
	b.settings, b.limit = &w.Settings, w.Settings.Field().Max
	open := w.Settings
	open.Width, open.Height = math.MaxFloat32, math.MaxFloat32
	for _, move := range moves {
		b.paces[move] = open.Walk(sim.Vec{}, move)
	}
	b.links = b.links[:0]
	b.ends = append(b.ends[:0], end{at: w.Player.Position, gap: comfort, last: link{before: -1, move: moveOf(w.Player.Keys), guided: true}})
}

// reach holds every place that a path can get to in some ticks.
func (b *beam) reach(ticks int) collision.Rect {
	box := around(b.ends[0].at, 0)
	for _, e := range b.ends {
		box.Min.X, box.Max.X = min(box.Min.X, e.at.X), max(box.Max.X, e.at.X)
		box.Min.Y, box.Max.Y = min(box.Min.Y, e.at.Y), max(box.Max.Y, e.at.Y)
	}
	return grown(box, float32(topSpeed(b.settings)*float32(ticks)))
}

// grow makes every path a stride longer with every move, and keeps the cheapest that ends in each square of some side.
// The path that has followed the guide from the start, if it lives, follows it further and is always kept:
// so a good plan is never lost. If every path is hit, grow is false and changes nothing.
func (b *beam) grow(frames []frame, guide []stage.Keys, side float32) bool {
	b.cells.reset(side, len(b.ends)*len(moves))
	b.grown = b.grown[:0]
	var held [longestStride]stage.Keys
	for i := range b.ends {
		from := &b.ends[i]
		before := int32(len(b.links))
		b.links = append(b.links, from.last)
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
	if owner := b.cells.at(e.at); *owner < 0 {
		*owner = int32(len(b.grown))
		b.grown = append(b.grown, e)
	} else if e.cost < b.grown[*owner].cost {
		b.grown[*owner] = e
	}
}

// stride walks on from an end. It is false for a hit, and for a stride that competes for a square and cannot win it.
func (b *beam) stride(from *end, keys []stage.Keys, frames []frame, competes bool) (end, bool) {
	const workPerTick, workPerWall = 4, 10
	var path [longestStride + 1]sim.Vec
	e := end{at: from.at, cost: from.cost, gap: from.gap, last: link{move: from.last.move, ticks: uint8(len(keys))}}
	path[0] = e.at
	for t, move := range keys {
		pace := b.paces[move]
		e.at = sim.Vec{X: clamp(e.at.X+pace.X, -b.limit.X, b.limit.X), Y: clamp(e.at.Y+pace.Y, -b.limit.Y, b.limit.Y)}
		if walls := &frames[t].walls; walls.count() > 0 {
			e.at = walls.block(path[t], e.at)
			b.work += int64(workPerWall * walls.count())
		}
		if b.taste != nil {
			e.cost += b.taste.ofMove(e.last.move, move)
		}
		path[t+1], e.last.move = e.at, move
	}
	b.work += int64(workPerTick * len(keys))
	limit := float32(hair)
	if b.taste != nil {
		limit, e.cost = comfort, e.cost+float32(b.taste.ofPlace(e.at)*float32(len(keys)))
	}
	rival := float32(math.MaxFloat32)
	if competes {
		if owner := *b.cells.at(e.at); owner >= 0 {
			rival = b.grown[owner].cost
		}
	}
	for t := len(keys) - 1; t >= 0 && e.cost < rival; t-- {
		gap, work := frames[t].gap(path[t], path[t+1], limit)
		if b.work += int64(work + 2*workPerTick); gap < hair {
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
		b.cells.reset(side, count)
		left := count
		for _, entry := range b.order {
			i := uint32(entry)
			if taken := b.cells.at(b.ends[i].at); *taken < 0 {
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
