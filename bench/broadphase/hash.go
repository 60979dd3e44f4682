package main

import "stagerun/collision"

const (
	hashCell = 16
	hashBits = 12
)

// spatialHash is a grid with no bounds, whose cells share a table of buckets.
type spatialHash struct {
	buckets
	query   int
	visited [1 << hashBits]int // the last query to read each bucket
}

// hashStep truncates, which is cheaper than flooring and only widens the cells at zero.
func hashStep(coordinate float32) int {
	return int(coordinate * (1.0 / hashCell))
}

func bucketOf(column, row int) int {
	return int((uint32(column)*0x9e3779b1 + uint32(row)*0x85ebca6b) >> (32 - hashBits))
}

func (h *spatialHash) build(x, y []float32, _ int) {
	keys := resized(h.keys, len(x))
	for i := range keys {
		keys[i] = int32(bucketOf(hashStep(x[i]), hashStep(y[i])))
	}
	h.keys = keys
	h.sort(x, y, len(h.visited))
}

func (h *spatialHash) inCircle(center collision.Vec, radius float32, out []int32) []int32 {
	c := newCircle(center, radius)
	h.query++
	for row := hashStep(c.box.Min.Y); row <= hashStep(c.box.Max.Y); row++ {
		for column := hashStep(c.box.Min.X); column <= hashStep(c.box.Max.X); column++ {
			if bucket := bucketOf(column, row); h.visited[bucket] != h.query {
				h.visited[bucket] = h.query
				out = c.collect(h.span(bucket, bucket), out)
			}
		}
	}
	return out
}
