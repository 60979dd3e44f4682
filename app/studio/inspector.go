package studio

import (
	"fmt"
	"path"
	"slices"

	"stagerun/app/render"
	"stagerun/internal/diag"
	"stagerun/stage"
)

// inspector marks a bullet and its path on the field, and covers the panel with what is known of it.
func (c canvas) inspector(p *selection, view render.View, tick int) {
	u, color := c.Unit, render.Color{R: p.Look.Color.R, G: p.Look.Color.G, B: p.Look.Color.B, A: 255}
	c.Clip(c.Field)
	c.path(p, view, tick)
	if p.alive {
		at, radius := view.ToPixel(p.Position), p.Look.Size.Radius()*view.Scale+5*u
		c.Ring(at, radius, 4*u, render.Night.Fade(0.7))
		c.Ring(at, radius, 1.5*u, render.Bright)
	}
	c.Unclip()

	card := box(c.Panel.X-4*u, c.Panel.Y, c.Panel.W+8*u, c.Panel.H-60*u)
	c.card(card, render.Rule)
	inner := card.Inset(12 * u)
	y, noun := inner.Y+12*u, "Bullet "
	if p.IsLaser {
		noun = "Laser "
	}
	c.Disc(render.Pt(inner.X+5*u, y-5*u), 5*u, color)
	c.Text(render.Pt(inner.X+16*u, y), noun+render.Grouped(int(p.ID)), aligned(c.bold(14, render.Bright), render.Left, inner.W-16*u))
	if !p.alive {
		y += 16 * u
		c.Text(render.Pt(inner.X, y), "Not on the field at this tick", c.plain(9.5, render.Gold))
	}
	heading := func(text string) {
		if y += 28 * u; y+15*u < inner.Bottom() {
			c.Rect(box(inner.X, y-17*u, inner.W, c.hairline()), render.Rule)
			c.Text(render.Pt(inner.X, y), text, c.label(render.Violet))
		}
	}
	rows := func(rows [][2]string) {
		for _, row := range rows {
			if y += 15 * u; y < inner.Bottom() {
				used := c.Text(render.Pt(inner.X, y), row[0], c.plain(10, render.Dim))
				c.Text(render.Pt(inner.Right(), y), row[1], aligned(c.plain(10, render.Bright), render.Right, inner.W-used-8*u))
			}
		}
	}
	heading("FIRED BY")
	place := render.Style{Size: 10 * u, Color: render.Cyan, Font: render.Mono, Width: inner.W}
	for _, line := range c.Wrap(p.source.String(), place, 3) {
		y += 15 * u
		c.Text(render.Pt(inner.X, y), line, place)
	}
	for _, row := range callersOf(p) {
		y += 13 * u
		used := c.Text(render.Pt(inner.X, y), row[0], c.plain(8.5, render.Dim))
		c.Text(render.Pt(inner.Right(), y), row[1], render.Style{Size: 8.5 * u, Color: render.Cyan, Font: render.Mono, Align: render.Right, Width: inner.W - used - 6*u})
	}
	rows([][2]string{{"event", p.source.Event}})
	heading("MOTION")
	rows(motionOf(&p.Detail))
	heading("KIND")
	rows(kindOf(&p.Detail))
}

// path is a line where the bullet has been, and dots where it will be.
func (c canvas) path(p *selection, view render.View, tick int) {
	const dotTicks, leap = 5, 100
	var line []render.Point
	flush := func() {
		if len(line) > 1 {
			c.Polyline(line, 4*c.Unit, render.Night.Fade(0.6))
			c.Polyline(line, 1.5*c.Unit, render.Bright)
		}
		line = line[:0]
	}
	for i, place := range p.path {
		// A wrap or a teleport does not cross the space between.
		if i > 0 && distance(place, p.path[i-1]) > leap {
			flush()
		}
		if at := view.ToPixel(place); p.first+i <= tick {
			line = append(line, at)
		} else if (p.first+i)%dotTicks == 0 {
			c.Disc(at, 2.3*c.Unit, render.Night.Fade(0.6))
			c.Disc(at, 1.2*c.Unit, render.Bright)
		}
	}
	flush()
}

// callersOf lists the calls that led to the line that fired a bullet. The middle of a stack too deep for the card is left out.
func callersOf(p *selection) (rows [][2]string) {
	const most = 12
	if !p.hasCalls {
		return [][2]string{{"finding its callers…", ""}}
	}
	for _, call := range p.calls[min(len(p.calls), 1):] {
		how := "from"
		if call.StartedTask {
			how = "task at"
		}
		rows = append(rows, [2]string{how, diag.Plain(diag.Place(path.Base(call.File), call.Line))})
	}
	if rows = slices.Compact(rows); len(rows) > most {
		rows = slices.Replace(rows, most/2, len(rows)-most/2+1, [2]string{fmt.Sprint(len(rows)-most+1, " more"), ""})
	}
	return rows
}

func motionOf(b *stage.Detail) [][2]string {
	age := fmt.Sprint(b.Age, " ticks")
	if b.Age < 0 {
		age = fmt.Sprint("moves in ", -b.Age)
	}
	return [][2]string{
		{"position", fmt.Sprintf("%.1f, %.1f", b.Position.X, b.Position.Y)},
		{"last move", fmt.Sprintf("%.2f, %.2f", b.Velocity.X, b.Velocity.Y)},
		{"speed", fmt.Sprintf("%.3f", b.Speed)}, {"angle", fmt.Sprintf("%.1f°", b.Angle)},
		{"age", age}, {"grazed", yesOrNo(b.Grazed)},
	}
}

// kindOf lists the fields of a bullet's kind by their names in Lua, leaving out those at their defaults.
func kindOf(b *stage.Detail) [][2]string {
	color := b.Look.Color
	rows := [][2]string{{"shape", b.Look.Shape.String()}, {"color", fmt.Sprintf("#%02x%02x%02x", color.R, color.G, color.B)}}
	for _, field := range slices.Concat(b.Fields, b.Values) {
		rows = append(rows, [2]string{field.Name, field.Value})
	}
	return rows
}

func yesOrNo(flag bool) string {
	if flag {
		return "yes"
	}
	return "no"
}
