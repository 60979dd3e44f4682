package geometry

import (
	"math/bits"

	"stagerun/stage"
)

// SafeGrid is the points of a grid at which a player would not have been hit so far.
type SafeGrid struct {
	Grid
	// words holds a bit for each point, with stride words to a row.
	words  []uint64
	stride int
	// Left counts the safe points.
	Left int
}

// NewSafeGrid has every point safe.
func NewSafeGrid(grid Grid) *SafeGrid {
	g := &SafeGrid{Grid: grid, stride: (grid.Columns + 63) / 64, Left: grid.Size()}
	g.words = make([]uint64, g.stride*grid.Rows)
	for i := range g.words {
		g.words[i] = between(0, grid.Columns-i%g.stride*64)
	}
	return g
}

// between is a word with the bits set from low up to high.
func between(low, high int) uint64 { return ^uint64(0) << max(low, 0) &^ (^uint64(0) << max(high, 0)) }

// IsSafe looks up a point by its number.
func (g *SafeGrid) IsSafe(i int) bool {
	column, row := i%g.Columns, i/g.Columns
	return g.words[row*g.stride+column/64]>>(column%64)&1 != 0
}

// MarkHit takes out the points within a radius of a box for which a test holds.
func (g *SafeGrid) MarkHit(box stage.Rect, radius float32, hit func(Vec) bool) {
	s := g.cover(box, radius)
	for first := s.left &^ 63; first < s.right; first += 64 {
		mask := between(s.left-first, s.right-first)
		for row := s.bottom; row < s.top; row++ {
			word := &g.words[row*g.stride+first/64]
			for safe := *word & mask; safe != 0; safe &= safe - 1 {
				if bit := bits.TrailingZeros64(safe); hit(g.Point(first+bit, row)) {
					*word &^= 1 << bit
					g.Left--
				}
			}
		}
	}
}
