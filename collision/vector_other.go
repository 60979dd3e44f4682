//go:build !amd64

package collision

const vectorized = false

func sift(a *area, x, y []float32, items []int32, first int32, into *batch) int {
	return siftPortable(a, x, y, items, first, into)
}

func fillKeys(x, y []float32, g *grid, keys []uint16) {
	fillKeysPortable(x, y, g, keys)
}
