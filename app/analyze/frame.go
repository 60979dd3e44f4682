package analyze

import (
	"slices"

	"stagerun/collision"
	"stagerun/sim"
)

// frame is the hazards and walls of one step, within a rectangle.
type frame struct {
	hazards []sim.Hazard
	walls   stepWalls
	// Hazards are shelved by size, so that one long laser does not widen the search for every bullet.
	shelves [3]shelf
	radius  float32
}

// shelf is a grid of hazards, each in the cell of its middle.
type shelf struct {
	loose, items []item
	// starts is where in items each cell begins, row by row.
	starts        []int32
	corner        sim.Vec
	perUnit       float32
	columns, rows int
	// reach is half the size of the largest box.
	reach float32
}

type item struct {
	middle, half sim.Vec
	hazard, cell int32
}

// index makes the frame ready for gap, for a player of some radius.
func (f *frame) index(within collision.Rect, radius float32) {
	const small, medium = 10, 48
	f.radius = radius
	for i := range f.shelves {
		f.shelves[i].loose, f.shelves[i].reach = f.shelves[i].loose[:0], 0
	}
	for i := range f.hazards {
		box := &f.hazards[i].Box
		half := sim.Vec{X: float32((box.Max.X - box.Min.X) * 0.5), Y: float32((box.Max.Y - box.Min.Y) * 0.5)}
		s, size := &f.shelves[0], max(half.X, half.Y)
		if size > medium {
			s = &f.shelves[2]
		} else if size > small {
			s = &f.shelves[1]
		}
		if size > s.reach {
			s.reach = size
		}
		s.loose = append(s.loose, item{middle: sim.Vec{X: box.Min.X + half.X, Y: box.Min.Y + half.Y}, half: half, hazard: int32(i)})
	}
	for i := range f.shelves {
		f.shelves[i].sort(within)
	}
}

func (s *shelf) sort(within collision.Rect) {
	if s.items = slices.Grow(s.items[:0], len(s.loose))[:len(s.loose)]; len(s.loose) == 0 {
		return
	}
	width, height := within.Max.X-within.Min.X, within.Max.Y-within.Min.Y
	side := max(root(float32(width*height)/float32(len(s.loose))), s.reach, 12)
	s.corner, s.perUnit = within.Min, 1/side
	s.columns, s.rows = int(width/side)+1, int(height/side)+1
	s.starts = slices.Grow(s.starts[:0], s.columns*s.rows+1)[:s.columns*s.rows+1]
	clear(s.starts)
	for i := range s.loose {
		it := &s.loose[i]
		it.cell = int32(s.row(it.middle.Y)*s.columns + s.column(it.middle.X))
		s.starts[it.cell]++
	}
	for cell := 1; cell < len(s.starts); cell++ {
		s.starts[cell] += s.starts[cell-1]
	}
	for _, it := range s.loose {
		s.starts[it.cell]--
		s.items[s.starts[it.cell]] = it
	}
}

func (s *shelf) column(x float32) int {
	return int(clamp(float32((x-s.corner.X)*s.perUnit), 0, float32(s.columns-1)))
}

func (s *shelf) row(y float32) int {
	return int(clamp(float32((y-s.corner.Y)*s.perUnit), 0, float32(s.rows-1)))
}

// gap is the least space between a hazard and a player who moves between two points, if that is under a limit.
// It is 0 for a hit. The work is how many hazards it looked at.
func (f *frame) gap(from, to sim.Vec, limit float32) (gap float32, work int) {
	if len(f.hazards) == 0 {
		return limit, 0
	}
	middle := sim.Vec{X: float32((from.X + to.X) * 0.5), Y: float32((from.Y + to.Y) * 0.5)}
	half := sim.Vec{X: abs(to.X-middle.X) + f.radius, Y: abs(to.Y-middle.Y) + f.radius}
	gap = limit
	for i := range f.shelves {
		s := &f.shelves[i]
		if len(s.items) == 0 {
			continue
		}
		reachX, reachY := half.X+s.reach+gap, half.Y+s.reach+gap
		left, right := s.column(middle.X-reachX), s.column(middle.X+reachX)
		for row, top := s.row(middle.Y-reachY), s.row(middle.Y+reachY); row <= top; row++ {
			items := s.items[s.starts[row*s.columns+left]:s.starts[row*s.columns+right+1]]
			work += len(items)
			for j := range items {
				it := &items[j]
				if eitherNegative(it.half.X+half.X+gap-abs(it.middle.X-middle.X), it.half.Y+half.Y+gap-abs(it.middle.Y-middle.Y)) {
					continue
				}
				if g := f.hazards[it.hazard].Gap(from, to, f.radius); g <= 0 {
					return 0, work
				} else if g < gap {
					gap = g
				}
			}
		}
	}
	return gap, work
}
