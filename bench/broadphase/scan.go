package main

import "stagerun/collision"

// linearScan is the plain loop, and the brute force that the others are checked against.
type linearScan struct{ x, y []float32 }

func (s *linearScan) build(x, y []float32, _ int) {
	s.x, s.y = x, y
}

func (s *linearScan) inCircle(center collision.Vec, radius float32, out []int32) []int32 {
	c, y := newCircle(center, radius), s.y[:len(s.x)]
	for i, x := range s.x {
		if c.holds(collision.Vec{X: x, Y: y[i]}) {
			out = append(out, int32(i))
		}
	}
	return out
}
