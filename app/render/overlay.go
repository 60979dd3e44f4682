package render

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"stagerun/collision"
	"stagerun/internal/diag"
	"stagerun/sim/scene"
)

// Overlays is a set of things drawn over the field.
type Overlays uint8

// The overlays.
const (
	// Hitboxes is the true hit and graze shapes.
	Hitboxes Overlays = 1 << iota
	// Quadtree is the cells of the broad phase, colored by depth.
	Quadtree
	// Counters is how much work a tick is.
	Counters
)

var overlayNames = []string{"hitboxes", "quadtree", "counters"}

// overlayTree is the memory of the quadtree that the overlays show.
type overlayTree struct {
	index *collision.Index
	mode  collision.Mode
	x, y  []float32
}

// ParseOverlays reads names of overlays, in any letter case.
func ParseOverlays(names []string) (Overlays, error) {
	var set Overlays
	for _, name := range names {
		name = strings.ToLower(strings.TrimSpace(name))
		i := slices.Index(overlayNames, name)
		if i < 0 {
			return 0, fmt.Errorf("unknown overlay %q%s: choose from %s", name, diag.Suggest(name, overlayNames), strings.Join(overlayNames, ", "))
		}
		set |= 1 << i
	}
	return set, nil
}

func (p *painter) overlays() {
	if p.Overlays&Hitboxes != 0 {
		p.Rect(p.shown, Night.Fade(0.55))
		p.hitShapes()
	}
	if p.Overlays&Quadtree != 0 {
		p.cells(p.cell)
	}
}

// cells visits the leaves of a broad phase like the engine's, over the scene's bullets and the heads of its lasers.
func (p *painter) cells(visit func(cell collision.Rect, depth, count int)) {
	if s, t := p.Scene, &p.tree; !p.hasTree {
		t.x, t.y, p.hasTree = t.x[:0], t.y[:0], true
		add := func(at scene.Vec) { t.x, t.y = append(t.x, at.X), append(t.y, at.Y) }
		for i := range s.Bullets {
			add(s.Bullets[i].Position)
		}
		for i := range s.Lasers {
			add(s.Lasers[i].Position)
		}
		if t.index == nil || t.mode != s.Settings.Broadphase {
			t.index, t.mode = collision.NewIndex(s.Settings.Broadphase), s.Settings.Broadphase
		}
		limit := s.Settings.OuterLimit()
		t.index.Reset(collision.Rect{Min: limit.Scale(-1), Max: limit})
		t.index.Add(t.x, t.y)
	}
	p.tree.index.Cells(visit)
}

func (p *painter) cell(cell collision.Rect, depth, count int) {
	box, color := p.ToBox(cell).snapped(), Heat(0.1+float32(depth)/6)
	if !p.sees(box.Center(), max(box.W, box.H)) {
		return
	}
	p.Rect(box, color.Fade(0.07))
	p.Frame(box, p.unit/2, color.Fade(0.6))
	if seen := box.pixels().Intersect(p.shown.pixels()); count > 0 && float32(min(seen.Dx(), seen.Dy())) > 26*p.unit {
		p.caption(Pt(float32(seen.Min.X)+4*p.unit, float32(seen.Min.Y)+11*p.unit), Grouped(count), Style{Size: 8.5 * p.unit, Color: Bright})
	}
}

func (p *painter) hitShapes() {
	s := p.Scene
	for i := range s.Enemies {
		p.outline(s.Enemies[i].Hull, s.Enemies[i].Position, p.hairline*0.6)
		p.fillPath(Gold.Fade(0.2).paint())
		p.ribbon(disc, true, Gold.paint())
	}
	for _, laser := range s.Lasers {
		if laser.Harmful {
			radius := laser.Width * p.Scale
			p.trace(laser.Points, max(radius, 0.5))
			p.ribbon(disc, false, Red.paint())
			p.trace(laser.Points, max(radius-1.4, 0))
			p.ribbon(disc, false, Night.Fade(0.65).paint())
		}
	}
	for b := range p.inView(s.Bullets) {
		if b.Hostile && b.Age > 0 {
			p.hitShape(b, b.Radius+1.2/p.Scale, Night)
			p.hitShape(b, b.Radius, Red)
		}
	}
	for b := range p.inView(s.Shots) {
		p.hitShape(b, b.Radius, Cyan)
	}
	at := p.ToPixel(s.Player.Position)
	p.Ring(at, s.Settings.GrazeRadius*p.Scale, 1.2*p.hairline, Green)
	p.Disc(at, s.Settings.HitRadius*p.Scale+p.hairline, Night)
	p.Disc(at, s.Settings.HitRadius*p.Scale, Green)
}

func (p *painter) hitShape(b *scene.Bullet, radius float32, c Color) {
	switch at, radius := p.ToPixel(b.Position), max(radius*p.Scale, smallest); {
	case b.Length > 0:
		p.lengthen(hoop, at, onScreen(b.Facing()), radius, b.Length/2*p.Scale, c.paint())
	case p.sees(at, radius):
		p.stamp(hoop, at, up, radius, c.paint())
	}
}

func (p *painter) counters() {
	census, work, depth, u := p.Scene.Census, p.Scene.Counters, 0, p.unit
	p.cells(func(_ collision.Rect, d, _ int) { depth = max(depth, d) })
	var rows [][2]string
	if p.FrameRate > 0 {
		rows = append(rows, [2]string{"frames/s", fmt.Sprintf("%.0f", p.FrameRate)})
	}
	rows = append(rows,
		[2]string{"objects", Grouped(census.Pooled + census.Enemies + census.Items)},
		[2]string{"tree depth", Grouped(depth)},
		[2]string{"queries", Grouped(work.Queries)},
		[2]string{"candidates/query", fmt.Sprintf("%.1f", float64(work.Candidates)/float64(max(work.Queries, 1)))})
	if t := p.Timing; t.Scripts+t.Motion+t.Collision > 0 {
		milliseconds := func(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }
		rows = append(rows, [2]string{"update time", milliseconds(t.Scripts + t.Motion)}, [2]string{"query time", milliseconds(t.Collision)})
	}
	height := (float32(len(rows))*13 + 10) * u
	card := Box{p.Layout.Field.X + 6*u, p.Layout.Field.Bottom() - 6*u - height, 144 * u, height}
	p.RoundRect(card, 5*u, Night.Fade(0.86))
	for i, row := range rows {
		y := card.Y + (15+13*float32(i))*u
		p.Text(Pt(card.X+8*u, y), row[0], Style{Size: 9.5 * u, Color: Dim})
		p.Text(Pt(card.Right()-8*u, y), row[1], Style{Size: 9.5 * u, Color: Bright, Align: Right})
	}
}
