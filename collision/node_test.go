package collision

import (
	"slices"
	"testing"
)

func TestCellsTileTheBoundsAndCountTheirItems(t *testing.T) {
	points := evenPoints(seeded(1), 3000)
	var area float32
	built(Settings{LeafCapacity: 50}, points).Cells(func(cell Rect, depth, count int) {
		width := cell.Max.X - cell.Min.X
		area += width * (cell.Max.Y - cell.Min.Y)
		if inside := len(bruteForce(points, cell.contains)); count != inside || count > 50 || int(width) != 512>>depth {
			t.Errorf("%v at depth %d counts %d items and holds %d", cell, depth, count, inside)
		}
	})
	if area != 512*576 {
		t.Errorf("the cells cover %v", area)
	}
}

func TestSettingsStopTheDivision(t *testing.T) {
	heap := columns{slices.Repeat([]float32{5}, 1000), slices.Repeat([]float32{5}, 1000)}
	for settings, depth := range map[Settings]int{
		{1000, 0}: 0,
		{999, 0}:  2,
		{1, 0}:    6,
		{1, 72}:   3,
		{1, 73}:   2,
		{1, 600}:  0,
	} {
		if got, want := built(settings, heap).Counters(), (Counters{Depth: depth, Nodes: 1 + 4*depth}); got != want {
			t.Errorf("%+v: got %+v, want %+v", settings, got, want)
		}
	}
}

func TestQueriesTestFewCandidates(t *testing.T) {
	const n = 50_000
	tree := built(DefaultSettings, evenPoints(seeded(1), n))
	found := len(tree.InCircle(Vec{}, 16, nil))
	if got := tree.Counters(); got.Queries != 1 || got.Candidates < found || got.Candidates > n/100 {
		t.Errorf("a circle with %d items: %+v", found, got)
	}
	tree.InCapsule(Capsule{field.Min, field.Max, 2}, nil)
	if got := tree.Counters(); got.Queries != 2 || got.Candidates > n/8 {
		t.Errorf("a ray across the field: %+v", got)
	}
	tree.Reset(field)
	if got := tree.Counters(); got != (Counters{Nodes: 1}) {
		t.Errorf("after Reset: %+v", got)
	}
}

func TestVisitedCellsHoldTheCandidatesOfTheLastQuery(t *testing.T) {
	points := evenPoints(seeded(2), 3000)
	for _, capacity := range []int{1, 20, 5000} {
		tree := built(Settings{LeafCapacity: capacity}, points)
		for i := range 200 {
			from, to := Vec{points.x[i], points.y[i]}.Scale(1.2), Vec{points.x[i+i%2], points.y[i+i%2]}.Scale(1.2)
			before, held := tree.candidates, 0
			tree.InCapsule(Capsule{from, to, float32(i%40 - 1)}, nil)
			tree.Visited(func(_ Rect, _, count int) { held += count })
			if held != tree.candidates-before {
				t.Fatalf("capacity %d, query %d: the cells hold %d items, and %d were tested", capacity, i, held, tree.candidates-before)
			}
		}
	}
}
