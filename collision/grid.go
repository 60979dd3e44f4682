package collision

// maxDepth keeps a Morton key within 16 bits.
const maxDepth = 8

// A grid divides the bounds into the cells of the tree's deepest level. Its
// outer cells run on to infinity. The assembly reads its fields.
type grid struct {
	origin Vec
	scale  Vec     // cells per unit
	last   float32 // the highest column and row
}

func newGrid(bounds Rect, depth int) grid {
	cells := float32(int(1) << depth)
	return grid{
		origin: bounds.Min,
		scale:  Vec{cells / (bounds.Max.X - bounds.Min.X), cells / (bounds.Max.Y - bounds.Min.Y)},
		last:   cells - 1,
	}
}

// A cell is a column and a row of the grid.
type cell struct{ x, y int }

// cellOf never decreases along an axis, however it rounds. So the cells of a
// box's corners enclose the cell of every point in the box.
func (g *grid) cellOf(point Vec) cell {
	return cell{g.step(point.X-g.origin.X, g.scale.X), g.step(point.Y-g.origin.Y, g.scale.Y)}
}

func (g *grid) step(offset, scale float32) int {
	position := float32(offset * scale)
	if !(position > 0) {
		return 0
	}
	if position > g.last {
		position = g.last
	}
	return int(position)
}

// spread holds each byte with a zero bit put above each of its bits.
var spread = func() (table [256]uint16) {
	for i := 1; i < len(table); i++ {
		table[i] = table[i/2]<<2 | uint16(i&1)
	}
	return table
}()

// key is the cell's place in Z order.
func (c cell) key() uint16 {
	return spread[uint8(c.x)] | spread[uint8(c.y)]<<1
}

func fillKeysPortable(x, y []float32, g *grid, keys []uint16) {
	y, keys = y[:len(x)], keys[:len(x)]
	for i := range x {
		keys[i] = g.cellOf(Vec{x[i], y[i]}).key()
	}
}
