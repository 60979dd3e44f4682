package render

import (
	"fmt"
	"slices"
	"strings"

	"stagerun/internal/diag"
	"stagerun/sim/scene"
)

// Overlays is a set of things drawn over the field.
type Overlays uint8

// The overlays.
const (
	// Hitboxes is the true hit and graze shapes.
	Hitboxes Overlays = 1 << iota
	// Quadtree is a tree of the bullets, colored by depth, and what a query of it costs.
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
		p.cells()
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

// counters is the rows of the card about the work of the run's last tick.
func (p *painter) counters() (rows []cardRow) {
	census, work := p.Scene.Census, p.Scene.Counters
	add := func(name, value string) { rows = append(rows, cardRow{name, Dim, []string{value}}) }
	if p.FrameRate > 0 {
		add("frames/s", fmt.Sprintf("%.0f", p.FrameRate))
	}
	add("objects", Grouped(census.Pooled+census.Enemies+census.Items))
	add("tree depth", Grouped(work.Depth))
	add("queries", Grouped(work.Queries))
	add("candidates/query", fmt.Sprintf("%.1f", float64(work.Candidates)/float64(max(work.Queries, 1))))
	if t := p.Timing; t.Total() > 0 {
		add("update time", microseconds(float64(t.Scripts+t.Motion))+" µs")
		add("query time", microseconds(float64(t.Collision))+" µs")
	}
	return rows
}

// microseconds has at least two significant digits, down to 10 ns.
func microseconds(nanoseconds float64) string {
	switch value := nanoseconds / 1000; {
	case value < 0.1:
		return fmt.Sprintf("%.3f", value)
	case value < 1:
		return fmt.Sprintf("%.2f", value)
	case value < 100:
		return fmt.Sprintf("%.1f", value)
	default:
		return Grouped(int(value + 0.5))
	}
}
