package render

import (
	"fmt"

	"stagerun/collision"
	"stagerun/sim/scene"
)

// OverlayTree has smaller leaves than a run's tree, which does not divide at all for a hundred bullets.
var OverlayTree = collision.Settings{LeafCapacity: 8, SmallestCell: 8}

// NextLeafCapacity shows the quadtree overlay with twice the capacity, or after 128 with 1.
func (d *Drawing) NextLeafCapacity() {
	d.Overlays |= Quadtree
	d.Tree.LeafCapacity = nextPowerOfTwo(d.Tree.Or(OverlayTree).LeafCapacity, 1, 128)
}

// NextSmallestCell shows the quadtree overlay with twice the smallest cell, or after 128 with 2.
func (d *Drawing) NextSmallestCell() {
	d.Overlays |= Quadtree
	d.Tree.SmallestCell = nextPowerOfTwo(d.Tree.Or(OverlayTree).SmallestCell, 2, 128)
}

func nextPowerOfTwo[N int | float32](after, least, most N) N {
	for n := least; n <= most; n *= 2 {
		if n > after {
			return n
		}
	}
	return least
}

// overlayTree is the overlay's own quadtree of a scene's bullets and the heads of its lasers. No run ever uses it.
type overlayTree struct {
	// scan has the same points, and is never built.
	tree, scan *collision.Quadtree
	settings   collision.Settings
	bounds     collision.Rect
	x, y       []float32
	// radius is that of a query for all that may graze.
	radius  float32
	queries []treeQuery
	found   []int32
}

type treeQuery struct {
	name   string
	color  Color
	center scene.Vec
}

func (t *overlayTree) read(s *scene.Scene, settings collision.Settings) {
	if t.tree == nil || t.settings != settings {
		t.tree, t.scan, t.settings = collision.NewQuadtree(settings), collision.NewQuadtree(settings), settings
	}
	t.x, t.y, t.radius = t.x[:0], t.y[:0], 0
	for i := range s.Bullets {
		b := &s.Bullets[i]
		t.x, t.y = append(t.x, b.Position.X), append(t.y, b.Position.Y)
		if reach := b.Radius + b.Length/2; reach > t.radius {
			t.radius = reach
		}
	}
	for i := range s.Lasers {
		t.x, t.y = append(t.x, s.Lasers[i].Position.X), append(t.y, s.Lasers[i].Position.Y)
	}
	limit := s.Settings.OuterLimit()
	t.bounds, t.radius = collision.Rect{Min: limit.Scale(-1), Max: limit}, t.radius+max(s.Settings.GrazeRadius, s.Settings.HitRadius)
	t.scan.Reset(t.bounds)
	t.scan.Add(t.x, t.y)
	t.build()
}

func (t *overlayTree) build() {
	t.tree.Reset(t.bounds)
	t.tree.Add(t.x, t.y)
	t.tree.Build()
}

func (t *overlayTree) ask(tree *collision.Quadtree, q treeQuery) {
	t.found = tree.InCircle(q.center, t.radius, t.found[:0])
}

// queryTree builds the overlay's tree for this scene, and gives the rows of its card.
func (p *painter) queryTree() []cardRow {
	t, s := &p.tree, p.Scene
	t.read(s, p.Tree.Or(OverlayTree))
	t.queries = append(t.queries[:0], treeQuery{"at the player", Green, s.Player.Position})
	if p.Mouse != nil && p.shown.Contains(*p.Mouse) {
		t.queries = append(t.queries, treeQuery{"at the mouse", Cyan, p.ToField(*p.Mouse)})
	}
	// A picture has no times, so that one command always gives the same one.
	withTime := func(figure int, values ...string) []string {
		if p.Offscreen {
			return values
		}
		return append(values, p.treeTimes.text(figure))
	}
	columns := []string{"cells", "tested"}
	if !p.Offscreen {
		p.treeTimes.update(t, s.Tick)
		columns = append(columns, "µs")
	}

	describe := func(s collision.Settings) string {
		return fmt.Sprintf("leaf %d, cell %g", s.LeafCapacity, s.SmallestCell)
	}
	rows := []cardRow{{"Shown: " + describe(t.settings), Gold, nil}, {"", Dim, columns}}
	for i, q := range t.queries {
		cells, tested := 0, 0
		t.ask(t.tree, q)
		t.tree.Visited(func(_ collision.Rect, _, count int) { cells, tested = cells+1, tested+count })
		rows = append(rows, cardRow{q.name, q.color, withTime(queryTime+i, Grouped(cells), Grouped(tested))})
	}
	leaves, use := 0, "It built no tree in this tick."
	t.tree.Cells(func(collision.Rect, int, int) { leaves++ })
	if s.Counters.Depth > 0 {
		use = fmt.Sprintf("It built a tree %d deep in this tick.", s.Counters.Depth)
	}
	return append(rows,
		cardRow{"plain scan", Dim, withTime(scanTime, Grouped(len(t.x)))},
		cardRow{"building", Dim, withTime(buildTime, Grouped(leaves), "")},
		cardRow{fmt.Sprintf("The run: %v, %s", s.Settings.Broadphase, describe(s.Settings.Tree.Or(collision.DefaultSettings))), Gold, nil},
		cardRow{use, Dim, nil})
}

// cells draws the leaves of the tree, and marks those that each query visits.
func (p *painter) cells() {
	t := &p.tree
	t.tree.Cells(func(cell collision.Rect, depth, _ int) {
		if box, color := p.ToBox(cell).snapped(), Heat(0.1+float32(depth)/7); box.overlaps(p.shown) {
			p.makeRoom()
			p.Rect(box, color.Fade(0.07))
			p.Frame(box, p.unit/2, color.Fade(0.5))
		}
	})
	for _, q := range t.queries {
		t.ask(t.tree, q)
		t.tree.Visited(func(cell collision.Rect, _, _ int) {
			p.Rect(p.ToBox(cell), q.color.Fade(0.12))
			p.Frame(p.ToBox(cell), p.hairline, q.color.Fade(0.8))
		})
		p.Ring(p.ToPixel(q.center), t.radius*p.Scale, 1.2*p.hairline, q.color)
	}
	p.Faded(p.beforeCard(), func() { t.tree.Cells(p.cellCount) })
}

// cellCount writes a count in the corner of its cell, if it has room there.
func (p *painter) cellCount(cell collision.Rect, _, count int) {
	u, seen := p.unit, p.ToBox(cell).pixels().Intersect(p.shown.pixels())
	if count == 0 || float32(min(seen.Dx(), seen.Dy())) < 26*u {
		return
	}
	text, style := Grouped(count), Style{Size: 8.5 * u, Color: Bright}
	box := Box{float32(seen.Min.X), float32(seen.Min.Y), p.Measure(text, style) + 6*u, 14 * u}
	if box.W <= float32(seen.Dx()) && p.places.isFree(box) {
		p.caption(Pt(box.X+4*u, box.Y+11*u), text, style)
	}
}
