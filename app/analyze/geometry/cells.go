package geometry

import (
	"math/bits"
)

// Cells keeps a number for each square of a grid that has been asked for. Its size does not depend on the field's.
type Cells struct {
	slots   []cell
	shift   int
	round   uint32
	perUnit float32
}

type cell struct {
	key   uint64
	round uint32
	value int32
}

// Reset empties the grid, gives its squares a side, and makes room for a count of them.
func (c *Cells) Reset(side float32, count int) {
	size := bits.Len(uint(2 * count))
	if len(c.slots) < 1<<size {
		c.slots = make([]cell, 1<<size)
	}
	c.shift, c.perUnit = 64-size, 1/side
	c.round++
}

// At is the number of the square that holds a point of the field. It starts as -1.
func (c *Cells) At(point Vec) *int32 {
	// The offset makes the conversion round down on both sides of 0, and puts the origin in mid-square.
	const offset, golden = 1<<30 + 0.5, 0x9e3779b97f4a7c15
	key := uint64(int64(float64(float32(point.X*c.perUnit))+offset))<<32 | uint64(int64(float64(float32(point.Y*c.perUnit))+offset))
	for i, mask := key*golden>>c.shift, ^uint64(0)>>c.shift; ; i = (i + 1) & mask {
		slot := &c.slots[i]
		if slot.round != c.round {
			*slot = cell{key: key, round: c.round, value: -1}
		}
		if slot.key == key {
			return &slot.value
		}
	}
}
