package collision

import (
	"fmt"
	"slices"
	"strings"
)

// A Mode says how an Index answers queries. All modes find the same items.
type Mode int

// The modes.
const (
	Auto Mode = iota // scan until there are enough queries to repay building the tree
	Tree             // build the tree at the first query
	Scan             // test every item for every query
)

var modeNames = []string{Auto: "auto", Tree: "quadtree", Scan: "scan"}

// ParseMode reads "auto", "quadtree" or "scan", in any letter case.
func ParseMode(name string) (Mode, error) {
	mode := slices.Index(modeNames, strings.ToLower(name))
	if mode < 0 {
		return Auto, fmt.Errorf("unknown broad phase %q (use auto, quadtree or scan)", name)
	}
	return Mode(mode), nil
}

// String returns the name that ParseMode reads.
func (m Mode) String() string {
	return modeNames[m]
}

// crossOver is the number of scans that cost as much as building the tree,
// from `go run ./broadphase -tune` in bench. Both grow with the number of items.
func crossOver() int {
	if vectorized {
		return 8
	}
	return 4
}

// An Index finds points by area, with a quadtree that it builds only when needed.
// The order of the items found depends on whether it has, so callers sort
// whatever they keep. Its methods are those of Quadtree.
type Index struct {
	mode     Mode
	tree     *Quadtree
	expected int // queries since Reset, including those to come
}

// NewIndex returns an empty index.
func NewIndex(mode Mode) *Index { return NewIndexWith(mode, DefaultSettings) }

// NewIndexWith is NewIndex with other settings for the tree. A setting of 0 is the default.
func NewIndexWith(mode Mode, settings Settings) *Index {
	return &Index{mode: mode, tree: NewQuadtree(settings.Or(DefaultSettings))}
}

// Reset empties the index, zeroes its counters and sets the area that it divides.
func (ix *Index) Reset(bounds Rect) {
	ix.tree.Reset(bounds)
	ix.expected = 0
}

// Add adds the points (x[i], y[i]), numbering them on from those already added.
// The columns must stay unchanged until the next Reset.
func (ix *Index) Add(x, y []float32) {
	ix.tree.Add(x, y)
}

// Expect says that this many queries are about to be made, so that Auto can
// build at once instead of after its first scans.
func (ix *Index) Expect(queries int) {
	ix.expected = ix.tree.queries + queries
}

// InRect appends to out the items inside r or on its edge.
func (ix *Index) InRect(r Rect, out []int32) []int32 {
	return ix.prepared().InRect(r, out)
}

// InCircle appends to out the items within radius of center.
func (ix *Index) InCircle(center Vec, radius float32, out []int32) []int32 {
	return ix.prepared().InCircle(center, radius, out)
}

// InCapsule appends to out the items that c touches.
func (ix *Index) InCapsule(c Capsule, out []int32) []int32 {
	return ix.prepared().InCapsule(c, out)
}

// Counters describes the tree as it stands: one node unless it has been built.
func (ix *Index) Counters() Counters {
	return ix.tree.Counters()
}

// Candidates is the counter of that name, which unlike the others costs no walk of the tree.
func (ix *Index) Candidates() int { return ix.tree.candidates }

// Cells visits the leaves of the tree, building it unless the mode is Scan.
func (ix *Index) Cells(visit func(cell Rect, depth, count int)) {
	if ix.mode != Scan {
		ix.tree.Build()
	}
	ix.tree.Cells(visit)
}

func (ix *Index) prepared() *Quadtree {
	if ix.mode == Tree || ix.mode == Auto && max(ix.expected, ix.tree.queries+1) > crossOver() {
		ix.tree.Build()
	}
	return ix.tree
}
