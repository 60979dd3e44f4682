package collision

import (
	"cmp"
	"slices"
)

// Settings decide how far a quadtree divides.
type Settings struct {
	// LeafCapacity is the most items that a cell holds without being divided.
	LeafCapacity int
	// SmallestCell is the least that the longer side of a cell may measure.
	SmallestCell float32
}

// DefaultSettings come from the comparison in bench/broadphase. Leaves are large
// because testing eight more points costs far less than visiting one more cell.
var DefaultSettings = Settings{LeafCapacity: 128, SmallestCell: 8}

// Or has the values of other where s has 0.
func (s Settings) Or(other Settings) Settings {
	return Settings{cmp.Or(s.LeafCapacity, other.LeafCapacity), cmp.Or(s.SmallestCell, other.SmallestCell)}
}

// A Quadtree finds points by area. It is flat: Build sorts the points by the
// Morton key of their cell at the deepest level, which makes each cell of every
// level one run of the sorted columns. Once warm it does not allocate.
//
// A cell may exceed LeafCapacity where SmallestCell stops its division, or at the
// deepest level, which is one below what evenly spread points would need.
// Points outside the bounds belong to the nearest cell.
//
// Queries give items in the Z order of their deepest cells, and by number within
// one cell. Until Build they test every item, and give them by number.
type Quadtree struct {
	settings Settings
	bounds   Rect
	added    []columns
	size     int

	depth  int // 0 while the points are unsorted
	grid   grid
	keys   []uint16 // by item
	starts []int32  // by key: where the cell's run begins in sorted
	sorted columns
	items  []int32 // by position in sorted

	queries, candidates int
	search              search
}

type columns struct{ x, y []float32 }

// NewQuadtree returns an empty tree.
func NewQuadtree(settings Settings) *Quadtree {
	settings.LeafCapacity = max(1, settings.LeafCapacity)
	return &Quadtree{settings: settings}
}

// Reset empties the tree, zeroes its counters and sets the area that it divides.
func (t *Quadtree) Reset(bounds Rect) {
	clear(t.added)
	t.bounds, t.added = bounds, t.added[:0]
	t.size, t.depth, t.queries, t.candidates = 0, 0, 0, 0
}

// Add adds the points (x[i], y[i]), numbering them on from those already added.
// The columns must stay unchanged until the next Reset.
func (t *Quadtree) Add(x, y []float32) {
	if len(x) > 0 {
		t.added = append(t.added, columns{x, y[:len(x)]})
		t.size += len(x)
		t.depth = 0
	}
}

// Build sorts the points added so far, unless that is already done.
func (t *Quadtree) Build() {
	if t.depth > 0 {
		return
	}
	if t.depth = t.chooseDepth(); t.depth == 0 {
		return
	}
	t.grid = newGrid(t.bounds, t.depth)
	t.keys, t.items = resized(t.keys, t.size), resized(t.items, t.size)
	t.sorted = columns{resized(t.sorted.x, t.size), resized(t.sorted.y, t.size)}

	first := 0
	for _, points := range t.added {
		fillKeys(points.x, points.y, &t.grid, t.keys[first:])
		first += len(points.x)
	}

	// Each cursor runs from its cell's start to the next one's, so after the
	// sort the table, read one place earlier, is the table of starts.
	t.starts = resized(t.starts, 1<<(2*t.depth)+1)
	clear(t.starts)
	cursors := t.starts[1:]
	for _, key := range t.keys {
		cursors[key]++
	}
	var total int32
	for key, n := range cursors {
		cursors[key] = total
		total += n
	}
	first = 0
	for _, points := range t.added {
		t.place(points, first, cursors)
		first += len(points.x)
	}
}

func (t *Quadtree) place(points columns, first int, cursors []int32) {
	keys, y := t.keys[first:][:len(points.x)], points.y[:len(points.x)]
	items := t.items
	sortedX, sortedY := t.sorted.x[:len(items)], t.sorted.y[:len(items)]
	for i, x := range points.x {
		cursor := &cursors[keys[i]]
		at := *cursor
		*cursor = at + 1
		items[at], sortedX[at], sortedY[at] = int32(first+i), x, y[i]
	}
}

func (t *Quadtree) chooseDepth() int {
	width, height := t.bounds.Max.X-t.bounds.Min.X, t.bounds.Max.Y-t.bounds.Min.Y
	// Outside this range the grid's scale would overflow or vanish.
	if t.size <= t.settings.LeafCapacity || !(min(width, height) > 1e-30 && max(width, height) < 1e30) {
		return 0
	}
	depth := 0
	for depth < maxDepth && t.size*4>>(2*depth) > t.settings.LeafCapacity &&
		max(width, height)/float32(int(2)<<depth) >= t.settings.SmallestCell {
		depth++
	}
	return depth
}

// resized returns s with length n and any contents.
func resized[T any](s []T, n int) []T {
	return slices.Grow(s[:0], n)[:n]
}
