//go:build !amd64

package collision

func siftBox(x, y []float32, a *area, into *batch) int {
	return siftBoxPortable(x, y, a, into)
}

func siftCircle(x, y []float32, a *area, into *batch) int {
	return siftCirclePortable(x, y, a, into)
}

func fillKeys(x, y []float32, g *grid, keys []uint16) {
	fillKeysPortable(x, y, g, keys)
}

const vectorized = false
