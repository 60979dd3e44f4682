package main

import "stagerun/collision"

// buckets holds entries grouped by a counting sort.
type buckets struct {
	keys    []int32
	starts  []int32
	entries []entry
}

// sort groups the points by b.keys, which are below n.
func (b *buckets) sort(x, y []float32, n int) {
	starts, entries := resized(b.starts, n+1), resized(b.entries, len(x))
	clear(starts)
	cursors := starts[1:]
	for _, key := range b.keys {
		cursors[key]++
	}
	var total int32
	for key, size := range cursors {
		cursors[key], total = total, total+size
	}
	for i, key := range b.keys {
		at := cursors[key]
		cursors[key] = at + 1
		entries[at] = entry{collision.Vec{X: x[i], Y: y[i]}, int32(i)}
	}
	b.starts, b.entries = starts, entries
}

func (b *buckets) span(first, last int) []entry {
	return b.entries[b.starts[first]:b.starts[last+1]]
}

// grid is a uniform grid stored by rows, so a query reads one run for each row.
type grid struct {
	buckets
	scale         float32
	columns, rows int
}

func newGrid(cellSize float32) *grid {
	return &grid{
		scale:   1 / cellSize,
		columns: int((field.Max.X-field.Min.X)/cellSize) + 1,
		rows:    int((field.Max.Y-field.Min.Y)/cellSize) + 1,
	}
}

func (g *grid) cellOf(point collision.Vec) (column, row int) {
	return min(max(int((point.X-field.Min.X)*g.scale), 0), g.columns-1),
		min(max(int((point.Y-field.Min.Y)*g.scale), 0), g.rows-1)
}

func (g *grid) build(x, y []float32, _ int) {
	// Bullets are inside the field, so only queries need cellOf's clamps.
	keys, y := resized(g.keys, len(x)), y[:len(x)]
	origin, scale, columns := field.Min, g.scale, int32(g.columns)
	for i := range x {
		keys[i] = int32((y[i]-origin.Y)*scale)*columns + int32((x[i]-origin.X)*scale)
	}
	g.keys = keys
	g.sort(x, y, g.columns*g.rows)
}

func (g *grid) inCircle(center collision.Vec, radius float32, out []int32) []int32 {
	c := newCircle(center, radius)
	left, bottom := g.cellOf(c.box.Min)
	right, top := g.cellOf(c.box.Max)
	for row := bottom; row <= top; row++ {
		out = c.collect(g.span(row*g.columns+left, row*g.columns+right), out)
	}
	return out
}
