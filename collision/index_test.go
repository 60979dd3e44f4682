package collision

import (
	"slices"
	"strings"
	"testing"
)

func indexed(mode Mode, points columns) *Index {
	ix := NewIndex(mode)
	ix.Reset(field)
	ix.Add(points.x, points.y)
	return ix
}

func TestEveryModeMatchesBruteForce(t *testing.T) {
	for _, mode := range []Mode{Auto, Tree, Scan} {
		ix := NewIndex(mode)
		for seed := range 30 {
			random := seeded(seed)
			points := awkwardPoints(random, field, random.IntN(5000))
			cut := random.IntN(len(points.x) + 1)
			ix.Reset(field)
			ix.Add(points.x[:cut], points.y[:cut])
			ix.Add(points.x[cut:], points.y[cut:])
			for query := range 50 {
				got, want := randomQuery(random, ix, field, points)
				zOrder(ix.tree, points, want)
				if !slices.Equal(got, want) {
					t.Fatalf("%v, seed %d, query %d: got %v, want %v", mode, seed, query, got, want)
				}
			}
		}
	}
}

func TestWhenEachModeBuilds(t *testing.T) {
	points := evenPoints(seeded(1), 5000)
	for _, c := range []struct {
		mode              Mode
		expected, queries int
		builds            bool
	}{
		{Tree, 0, 0, false},
		{Tree, 0, 1, true},
		{Scan, 1000, 1000, false},
		{Auto, 0, crossOver(), false},
		{Auto, 0, crossOver() + 1, true},
		{Auto, crossOver(), 1, false},
		{Auto, crossOver() + 1, 1, true},
		{Auto, 1000, 0, false},
	} {
		ix := indexed(c.mode, points)
		ix.Expect(1000)
		ix.Reset(field)
		ix.Add(points.x, points.y)
		if c.expected > 0 {
			ix.Expect(c.expected)
		}
		for range c.queries {
			ix.InCircle(Vec{}, 10, nil)
		}
		if counters := ix.Counters(); counters.Nodes > 1 != c.builds || counters.Queries != c.queries {
			t.Errorf("%+v: %+v", c, counters)
		}
	}
}

func TestCellsBuildsUnlessScanning(t *testing.T) {
	for mode, divided := range map[Mode]bool{Auto: true, Tree: true, Scan: false} {
		cells := 0
		indexed(mode, evenPoints(seeded(1), 5000)).Cells(func(Rect, int, int) { cells++ })
		if cells == 0 || cells > 1 != divided {
			t.Errorf("%v has %d cells", mode, cells)
		}
	}
}

func TestWarmIndexDoesNotAllocate(t *testing.T) {
	points := evenPoints(seeded(1), 5000)
	for _, mode := range []Mode{Tree, Scan} {
		ix := NewIndex(mode)
		var out []int32
		allocations := testing.AllocsPerRun(5, func() {
			ix.Reset(field)
			ix.Add(points.x, points.y)
			ix.Add(points.y, points.x)
			out = ix.InCircle(Vec{}, 50, out[:0])
			out = ix.InRect(field, out)
			out = ix.InCapsule(Capsule{field.Min, field.Max, 5}, out)
			ix.Counters()
		})
		if allocations != 0 {
			t.Errorf("%v allocates %v times a tick", mode, allocations)
		}
	}
}

func TestParseMode(t *testing.T) {
	for name, want := range map[string]Mode{"auto": Auto, "QuadTree": Tree, "SCAN": Scan} {
		if got, err := ParseMode(name); got != want || err != nil || got.String() != strings.ToLower(name) {
			t.Errorf("ParseMode(%q) = %v, %v", name, got, err)
		}
	}
	if _, err := ParseMode("grid"); err == nil || !strings.Contains(err.Error(), `"grid" (use auto, quadtree or scan)`) {
		t.Errorf("got %v", err)
	}
}
