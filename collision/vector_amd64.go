package collision

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

var vectorized = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

// setBits holds, for each byte, the positions of its set bits, one to a byte.
var setBits = func() (table [256]uint64) {
	for mask := uint(1); mask < uint(len(table)); mask++ {
		table[mask] = table[mask&(mask-1)]<<8 | uint64(bits.TrailingZeros(mask))
	}
	return table
}()

// tailMasks, read from position 8-n, selects the first n of eight lanes.
var tailMasks = [16]int32{-1, -1, -1, -1, -1, -1, -1, -1}

func siftBox(x, y []float32, a *area, into *batch) int {
	if vectorized {
		return siftBoxAVX2(x, y[:len(x)], a, into)
	}
	return siftBoxPortable(x, y, a, into)
}

func siftCircle(x, y []float32, a *area, into *batch) int {
	if vectorized {
		return siftCircleAVX2(x, y[:len(x)], a, into)
	}
	return siftCirclePortable(x, y, a, into)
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
func siftBoxAVX2(x, y []float32, a *area, into *batch) int

//go:noescape
func siftCircleAVX2(x, y []float32, a *area, into *batch) int

// fillKeysAVX2 takes a multiple of eight points.
//
//go:noescape
func fillKeysAVX2(x, y []float32, cells *grid, keys []uint16)
