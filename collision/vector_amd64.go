package collision

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

var vectorized = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

// setBits holds, for each byte, the positions of its set bits, one to a byte.
//
//nolint:unused // The assembly reads it.
var setBits = func() (table [256]uint64) {
	for mask := uint(1); mask < uint(len(table)); mask++ {
		table[mask] = table[mask&(mask-1)]<<8 | uint64(bits.TrailingZeros(mask))
	}
	return table
}()

// tailMasks, read from position 8-n, selects the first n of eight lanes.
//
//nolint:unused // The assembly reads it.
var tailMasks = [16]int32{-1, -1, -1, -1, -1, -1, -1, -1}

func sift(a *area, x, y []float32, items []int32, first int32, into *batch) int {
	if vectorized {
		return siftAVX2(a, x, &y[0], &items[0], first, into)
	}
	return siftPortable(a, x, y, items, first, into)
}

func fillKeys(x, y []float32, g *grid, keys []uint16) {
	whole := 0
	if vectorized {
		whole = len(x) &^ 7
		fillKeysAVX2(x[:whole], y[:whole], g, keys[:whole])
	}
	fillKeysPortable(x[whole:], y[whole:], g, keys[whole:])
}

//go:noescape
func siftAVX2(a *area, x []float32, y *float32, items *int32, first int32, into *batch) int

// fillKeysAVX2 takes a multiple of eight points.
//
//go:noescape
func fillKeysAVX2(x, y []float32, cells *grid, keys []uint16)
