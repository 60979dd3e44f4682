package render

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"stagerun/collision"
	"stagerun/internal/diag"
	"stagerun/sim"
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
		p.World.Cells(p.cell)
	}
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
	w := p.World
	for i := range w.Enemies {
		p.outline(w.Enemies[i].Kind.Hull, w.Enemies[i].Position, p.hairline*0.6)
		p.fillPath(Gold.Fade(0.2).paint())
		p.ribbon(disc, true, Gold.paint())
	}
	for laser := range w.Lasers() {
		if laser.Harmful {
			radius := laser.Width * p.Scale
			p.trace(laser.Points, max(radius, 0.5))
			p.ribbon(disc, false, Red.paint())
			p.trace(laser.Points, max(radius-1.4, 0))
			p.ribbon(disc, false, Night.Fade(0.65).paint())
		}
	}
	for i := range p.bullets {
		if b := &p.bullets[i]; b.Hostile && b.Age > 0 {
			p.circle(b.Position, b.Radius+1.2/p.Scale, Night)
			p.circle(b.Position, b.Radius, Red)
		}
	}
	p.bullets = w.AppendBullets(p.bullets[:0], sim.Shots)
	for i := range p.bullets {
		p.circle(p.bullets[i].Position, p.bullets[i].Radius, Cyan)
	}
	at := p.ToPixel(w.Player.Position)
	p.Ring(at, w.Settings.GrazeRadius*p.Scale, 1.2*p.hairline, Green)
	p.Disc(at, w.Settings.HitRadius*p.Scale+p.hairline, Night)
	p.Disc(at, w.Settings.HitRadius*p.Scale, Green)
}

func (p *painter) circle(place sim.Vec, radius float32, c Color) {
	if at, radius := p.ToPixel(place), max(radius*p.Scale, smallest); p.sees(at, radius) {
		p.stamp(hoop, at, up, radius, c.paint())
	}
}

func (p *painter) counters() {
	census, work, depth, u := p.World.Census(), p.World.Counters(), 0, p.unit
	p.World.Cells(func(_ collision.Rect, d, _ int) { depth = max(depth, d) })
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
