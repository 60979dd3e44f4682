package geometry

import (
	"slices"

	"stagerun/stage"
)

// Frame is the hazards and walls of one step, sorted by place.
type Frame struct {
	stage.Hazards
	// There is a layer for each class of size, so that one long laser does not widen the search for every bullet.
	layers [3]layer
}

// layer is a grid of hazards, each in the cell of its middle.
type layer struct {
	unsorted, items []item
	// starts is where in items each cell begins, row by row.
	starts        []int32
	corner        Vec
	perUnit       float32
	columns, rows int
	// reach is half the size of the largest box.
	reach float32
}

type item struct {
	middle, half Vec
	hazard, cell int32
}

// Index makes the frame ready for Gap, once a step has filled it.
func (f *Frame) Index() {
	const small, medium = 10, 48
	for i := range f.layers {
		f.layers[i].unsorted, f.layers[i].reach = f.layers[i].unsorted[:0], 0
	}
	for i := range f.All {
		box := &f.All[i].Box
		half := box.Max.Sub(box.Min).Scale(0.5)
		l, size := &f.layers[0], max(half.X, half.Y)
		if size > medium {
			l = &f.layers[2]
		} else if size > small {
			l = &f.layers[1]
		}
		if size > l.reach {
			l.reach = size
		}
		l.unsorted = append(l.unsorted, item{middle: box.Min.Add(half), half: half, hazard: int32(i)})
	}
	for i := range f.layers {
		f.layers[i].sort(f.Within)
	}
}

func (l *layer) sort(within stage.Rect) {
	if l.items = slices.Grow(l.items[:0], len(l.unsorted))[:len(l.unsorted)]; len(l.unsorted) == 0 {
		return
	}
	width, height := within.Max.X-within.Min.X, within.Max.Y-within.Min.Y
	side := max(root(float32(width*height)/float32(len(l.unsorted))), l.reach, 12)
	l.corner, l.perUnit = within.Min, 1/side
	l.columns, l.rows = int(width/side)+1, int(height/side)+1
	l.starts = slices.Grow(l.starts[:0], l.columns*l.rows+1)[:l.columns*l.rows+1]
	clear(l.starts)
	for i := range l.unsorted {
		it := &l.unsorted[i]
		it.cell = int32(l.row(it.middle.Y)*l.columns + l.column(it.middle.X))
		l.starts[it.cell]++
	}
	for cell := 1; cell < len(l.starts); cell++ {
		l.starts[cell] += l.starts[cell-1]
	}
	for _, it := range l.unsorted {
		l.starts[it.cell]--
		l.items[l.starts[it.cell]] = it
	}
}

func (l *layer) column(x float32) int {
	return int(Clamp(float32((x-l.corner.X)*l.perUnit), 0, float32(l.columns-1)))
}

func (l *layer) row(y float32) int {
	return int(Clamp(float32((y-l.corner.Y)*l.perUnit), 0, float32(l.rows-1)))
}

// Gap is the least space between a hazard and a player who moves between two points, if that is under a limit.
// It is 0 for a hit. The work is how many hazards it looked at.
func (f *Frame) Gap(from, to Vec, limit float32) (gap float32, work int) {
	if len(f.All) == 0 {
		return limit, 0
	}
	middle, radius := from.Add(to).Scale(0.5), f.Settings.HitRadius
	half := Vec{X: Abs(to.X-middle.X) + radius, Y: Abs(to.Y-middle.Y) + radius}
	gap = limit
	for i := range f.layers {
		l := &f.layers[i]
		if len(l.items) == 0 {
			continue
		}
		reachX, reachY := half.X+l.reach+gap, half.Y+l.reach+gap
		left, right := l.column(middle.X-reachX), l.column(middle.X+reachX)
		for row, top := l.row(middle.Y-reachY), l.row(middle.Y+reachY); row <= top; row++ {
			items := l.items[l.starts[row*l.columns+left]:l.starts[row*l.columns+right+1]]
			work += len(items)
			for j := range items {
				it := &items[j]
				if eitherNegative(it.half.X+half.X+gap-Abs(it.middle.X-middle.X), it.half.Y+half.Y+gap-Abs(it.middle.Y-middle.Y)) {
					continue
				}
				if g := f.All[it.hazard].Gap(from, to, radius); g <= 0 {
					return 0, work
				} else if g < gap {
					gap = g
				}
			}
		}
	}
	return gap, work
}
