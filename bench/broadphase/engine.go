package main

import "stagerun/collision"

// index is the engine's broad phase, used as the simulation uses it.
type index struct{ *collision.Index }

func (ix index) build(x, y []float32, queries int) {
	ix.Reset(field)
	ix.Add(x, y)
	ix.Expect(queries)
}

func (ix index) inCircle(center collision.Vec, radius float32, out []int32) []int32 {
	return ix.InCircle(center, radius, out)
}

// tunedQuadtree is the engine's tree with other settings.
type tunedQuadtree struct{ *collision.Quadtree }

func (t tunedQuadtree) build(x, y []float32, _ int) {
	t.Reset(field)
	t.Add(x, y)
	t.Build()
}

func (t tunedQuadtree) inCircle(center collision.Vec, radius float32, out []int32) []int32 {
	return t.InCircle(center, radius, out)
}
