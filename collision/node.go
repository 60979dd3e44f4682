package collision

// A node is a square of 2^height by 2^height cells of the grid. Nodes are not
// stored: the table of starts gives the run of any of them.
type node struct {
	corner cell
	key    int
	height int
}

func (t *Quadtree) root() node {
	return node{height: t.depth}
}

// child returns one of the four quarters, which are numbered in Z order.
func (n node) child(quarter int) node {
	height := (n.height - 1) & 15
	return node{
		corner: cell{n.corner.x + quarter&1<<height, n.corner.y + quarter>>1<<height},
		key:    n.key + quarter<<(2*height),
		height: height,
	}
}

// run returns the node's range of the sorted columns.
func (t *Quadtree) run(n node) (from, to int) {
	return int(t.starts[n.key]), int(t.starts[n.key+1<<(2*n.height&31)])
}

func (t *Quadtree) isLeaf(n node, items int) bool {
	return n.height == 0 || items <= t.settings.LeafCapacity
}

// boundsOf returns the node's share of the tree's bounds.
func (t *Quadtree) boundsOf(n node) Rect {
	size := t.bounds.Max.minus(t.bounds.Min)
	cells := float64(int(1) << t.depth)
	at := func(x, y int) Vec {
		return t.bounds.Min.wide().along(vec64{float64(size.x * float64(x)), float64(size.y * float64(y))}, 1/cells).narrow()
	}
	return Rect{at(n.corner.x, n.corner.y), at(n.corner.x+1<<n.height, n.corner.y+1<<n.height)}
}

// Counters describe a tree, and the queries made since its Reset.
type Counters struct {
	Depth      int // of the deepest leaf; the root is at 0
	Nodes      int // leaves and the cells above them
	Queries    int
	Candidates int // items tested, summed over the queries
}

// Counters walks the tree, so it is not free.
func (t *Quadtree) Counters() Counters {
	counters := Counters{Queries: t.queries, Candidates: t.candidates}
	leaves := 0
	t.Cells(func(_ Rect, depth, _ int) {
		counters.Depth = max(counters.Depth, depth)
		leaves++
	})
	// Each division adds four nodes and three leaves.
	counters.Nodes = 1 + (leaves-1)/3*4
	return counters
}

// Cells visits the leaves in Z order. They tile the bounds; count includes the
// points outside that belong to the leaf.
func (t *Quadtree) Cells(visit func(cell Rect, depth, count int)) {
	if t.depth == 0 {
		visit(t.bounds, 0, t.size)
		return
	}
	t.visitLeaves(t.root(), visit)
}

// Visited visits the leaves that the last query reached, whose counts add up to its candidates.
func (t *Quadtree) Visited(visit func(cell Rect, depth, count int)) {
	switch {
	case t.queries == 0 || t.search.area.box.empty():
	case t.depth == 0:
		t.Cells(visit)
	default:
		t.visitReached(t.root(), visit)
	}
}

func (t *Quadtree) visitReached(n node, visit func(cell Rect, depth, count int)) {
	s, side := &t.search, 1<<n.height
	if n.corner.x > s.high.x || n.corner.y > s.high.y || n.corner.x+side <= s.low.x || n.corner.y+side <= s.low.y || s.slanted && t.misses(n) {
		return
	}
	if from, to := t.run(n); t.isLeaf(n, to-from) {
		visit(t.boundsOf(n), t.depth-n.height, to-from)
		return
	}
	for quarter := range 4 {
		t.visitReached(n.child(quarter), visit)
	}
}

func (t *Quadtree) visitLeaves(n node, visit func(cell Rect, depth, count int)) {
	if from, to := t.run(n); t.isLeaf(n, to-from) {
		visit(t.boundsOf(n), t.depth-n.height, to-from)
		return
	}
	for quarter := range 4 {
		t.visitLeaves(n.child(quarter), visit)
	}
}
