package collision

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var field = Rect{Vec{-256, -288}, Vec{256, 288}}

// finder is what Quadtree and Index share.
type finder interface {
	InRect(r Rect, out []int32) []int32
	InCircle(center Vec, radius float32, out []int32) []int32
	InCapsule(c Capsule, out []int32) []int32
}

func seeded(seed int) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(seed), 1))
}

func between(random *rand.Rand, low, high float32) float32 {
	return low + (high-low)*random.Float32()
}

// awkwardCoordinate favors cell borders, their neighbors and the far outside.
func awkwardCoordinate(random *rand.Rand, low, high float32) float32 {
	border := low + (high-low)*float32(random.IntN(65))/64
	switch random.IntN(12) {
	case 0, 1, 2:
		return border
	case 3, 4:
		return math.Nextafter32(border, between(random, -1e9, 1e9))
	case 5:
		return between(random, -1, 1) * float32(math.Pow(10, 13*random.Float64()))
	case 6, 7:
		return between(random, -3, 3)
	}
	return between(random, low-40, high+40)
}

func awkwardPoint(random *rand.Rand, bounds Rect) Vec {
	return Vec{awkwardCoordinate(random, bounds.Min.X, bounds.Max.X), awkwardCoordinate(random, bounds.Min.Y, bounds.Max.Y)}
}

func awkwardPoints(random *rand.Rand, bounds Rect, n int) columns {
	points := columns{make([]float32, n), make([]float32, n)}
	for i := range n {
		point := awkwardPoint(random, bounds)
		points.x[i], points.y[i] = point.X, point.Y
	}
	return points
}

func evenPoints(random *rand.Rand, n int) columns {
	points := columns{make([]float32, n), make([]float32, n)}
	for i := range n {
		points.x[i], points.y[i] = between(random, field.Min.X, field.Max.X), between(random, field.Min.Y, field.Max.Y)
	}
	return points
}

func (c columns) at(i int32) Vec {
	return Vec{c.x[i], c.y[i]}
}

func bruteForce(points columns, inside func(Vec) bool) []int32 {
	var items []int32
	for i := range int32(len(points.x)) {
		if inside(points.at(i)) {
			items = append(items, i)
		}
	}
	return items
}

func touching(c Capsule) func(Vec) bool {
	return func(point Vec) bool { return c.Touches(Capsule{A: point, B: point}) }
}

// randomQuery makes one query, often with an item right on its edge, and answers it by brute force too.
func randomQuery(random *rand.Rand, f finder, bounds Rect, points columns) (got, want []int32) {
	pick := func() Vec {
		if len(points.x) > 0 && random.IntN(2) == 0 {
			return points.at(random.Int32N(int32(len(points.x))))
		}
		return awkwardPoint(random, bounds)
	}
	a, b := pick(), pick()
	radius := [...]float32{0, 8, between(random, 0, 60), float32(a.minus(pick()).length())}[random.IntN(4)]
	switch random.IntN(3) {
	case 0:
		return f.InRect(BoxOf(a, b), nil), bruteForce(points, BoxOf(a, b).contains)
	case 1:
		return f.InCircle(a, radius, nil), bruteForce(points, touching(Capsule{a, a, radius}))
	}
	return f.InCapsule(Capsule{a, b, radius}, nil), bruteForce(points, touching(Capsule{a, b, radius}))
}

// zOrder sorts items as a built tree gives them, interleaving the bits one by one.
func zOrder(tree *Quadtree, points columns, items []int32) {
	key := func(item int32) (key int) {
		c := tree.grid.cellOf(points.at(item))
		for bit := range tree.depth {
			key |= c.x>>bit&1<<(2*bit) | c.y>>bit&1<<(2*bit+1)
		}
		return key
	}
	slices.SortStableFunc(items, func(a, b int32) int { return cmp.Compare(key(a), key(b)) })
}

func built(settings Settings, points columns) *Quadtree {
	tree := NewQuadtree(settings)
	tree.Reset(field)
	tree.Add(points.x, points.y)
	tree.Build()
	return tree
}

func TestQuadtreeMatchesBruteForceInOrder(t *testing.T) {
	allBounds := []Rect{
		field, field, field,
		{Vec{-100.1, 3.7}, Vec{977.3, 41.9}},
		{Vec{1e6, 1e6}, Vec{1e6 + 3, 1e6 + 3}},
		{Vec{-1e12, -1e12}, Vec{1e12, 1e12}},
		{Vec{0, -5}, Vec{0, 5}},
		{Vec{5, 5}, Vec{-5, -5}},
	}
	found, deepest := 0, 0
	for seed := range 60 {
		random := seeded(seed)
		tree := NewQuadtree(Settings{[]int{0, 4, 32, 128}[seed%4], []float32{0, 1, 16}[seed%3]})
		for range 4 {
			bounds := allBounds[random.IntN(len(allBounds))]
			points := awkwardPoints(random, bounds, random.IntN(1<<random.IntN(15)))
			tree.Reset(bounds)
			for from := 0; from < len(points.x); {
				to := from + random.IntN(len(points.x)-from+1)
				tree.Add(points.x[from:to], points.y[from:to])
				if random.IntN(4) == 0 {
					tree.Build()
				}
				from = to
			}
			tree.Build()
			deepest = max(deepest, tree.depth)
			for query := range 40 {
				got, want := randomQuery(random, tree, bounds, points)
				zOrder(tree, points, want)
				if !slices.Equal(got, want) {
					t.Fatalf("seed %d, query %d of %+v: got %d items, want %d, or their order differs",
						seed, query, tree.search.area, len(got), len(want))
				}
				found += len(got)
			}
		}
	}
	if found == 0 || deepest != maxDepth {
		t.Errorf("the cases found %d items and reached depth %d", found, deepest)
	}
}

func TestHeapOnOnePoint(t *testing.T) {
	const n = 100_000
	tree := built(DefaultSettings, columns{slices.Repeat([]float32{64}, n), make([]float32, n)})
	if got := tree.InCircle(Vec{61, 4}, 5, nil); len(got) != n || !slices.IsSorted(got) {
		t.Errorf("a touching circle found %d items", len(got))
	}
	if got := tree.InCircle(Vec{61, 4}, 4.999, nil); len(got) != 0 {
		t.Errorf("a smaller circle found %d items", len(got))
	}
}

func TestTwoMillionItems(t *testing.T) {
	points := evenPoints(seeded(1), 2<<20)
	tree := built(DefaultSettings, points)
	if got := tree.InRect(field, nil); len(got) != len(points.x) {
		t.Errorf("the whole field holds %d items", len(got))
	}
	ray := Capsule{Vec{-300, -200}, Vec{250, 190}, 3}
	got := tree.InCapsule(ray, nil)
	if slices.Sort(got); len(got) == 0 || !slices.Equal(got, bruteForce(points, touching(ray))) {
		t.Errorf("the ray found the wrong %d items", len(got))
	}
}

func TestUnboundedAndEmptyQueries(t *testing.T) {
	points := awkwardPoints(seeded(1), field, 3000)
	inf, nan := float32(math.Inf(1)), float32(math.NaN())
	for _, f := range []finder{indexed(Tree, points), indexed(Scan, points)} {
		all := f.InRect(Rect{Vec{-inf, -inf}, Vec{inf, inf}}, []int32{-1})
		all = f.InCircle(Vec{}, inf, all)
		all = f.InCapsule(Capsule{field.Min, field.Max, inf}, all)
		if len(all) != 1+3*len(points.x) || all[0] != -1 {
			t.Errorf("three unbounded queries left %d items", len(all))
		}
		none := f.InRect(Rect{field.Max, field.Min}, nil)
		none = f.InCircle(Vec{}, -50, none)
		none = f.InCircle(Vec{}, nan, none)
		none = f.InCapsule(Capsule{field.Min, Vec{nan, 0}, 50}, none)
		if len(none) != 0 {
			t.Errorf("empty queries found %d items", len(none))
		}
	}
}

// The exact test loses the point's offset against so distant a center, and accepts it.
func TestBoxAllowsForTheExactTestsRounding(t *testing.T) {
	points := columns{[]float32{-1e-9}, []float32{0}}
	c := Capsule{Vec{1e13, 0}, Vec{1e13, 0}, 1e13}
	if got, want := indexed(Scan, points).InCapsule(c, nil), bruteForce(points, touching(c)); len(want) != 1 || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
