package studio

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"stagerun/app/render"
	"stagerun/internal/diag"
	"stagerun/stage"
)

// markSelection rings a bullet, and draws its path on the field.
func (c canvas) markSelection(p *selection, view render.View, tick int) {
	u := c.Unit
	c.Clip(c.Field)
	c.path(p, view, tick)
	if p.alive {
		at, radius := view.ToPixel(p.Position), p.Look.Size.Radius()*view.Scale+5*u
		c.Ring(at, radius, 4*u, render.Night.Fade(0.7))
		c.Ring(at, radius, 1.5*u, render.Bright)
	}
	c.Unclip()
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

// inspector is the sections about a bullet at a tick.
func (p *page) inspector(b *selection, tick int) {
	p.section()
	p.bulletTitle(b, tick)
	p.motion(&b.Detail)
	p.heading("FIRED BY")
	p.callStack(b)
	if len(b.Values)+len(b.Start) > 0 {
		p.heading("ITS VALUES")
		for _, field := range slices.Concat(b.Values, b.Start) {
			p.value(0, field.Name, field.Value)
		}
	}
	p.heading("ITS KIND")
	p.value(0, "shape", b.Look.Shape.String())
	p.value(0, "color", b.Look.Color.Text())
	for _, field := range b.Fields {
		p.value(0, field.Name, field.Value)
	}
}

func (p *page) bulletTitle(b *selection, tick int) {
	u, color, noun := p.Unit, b.Look.Color, "Bullet "
	if b.IsLaser {
		noun = "Laser "
	}
	row, _ := p.row(19)
	at := render.Pt(row.X+14*u, row.Y+12*u)
	p.Disc(render.Pt(row.X+4.5*u, at.Y-4.5*u), 4.5*u, render.Color{R: color.R, G: color.G, B: color.B, A: 255})
	p.Text(at, noun+render.Grouped(int(b.ID)), aligned(p.bold(13, render.Bright), render.Left, row.Right()-at.X))
	if !b.alive {
		p.line("Not on the field at this tick", p.plain(9.5, render.Gold))
	}
	p.value(0, "tick", render.Grouped(tick))
}

// motion is how the bullet really moves, and then its own speed and angle if those are something else.
func (p *page) motion(b *stage.Detail) {
	speedText := func(speed float32) string { return fmt.Sprintf("%.2f", speed) }
	angleText := func(angle float64) string { return fmt.Sprintf("%.1f°", math.Mod(math.Round(angle*10), 3600)/10) }
	speed, angle := b.Motion()
	p.value(0, "position", fmt.Sprintf("%.1f, %.1f", b.Position.X, b.Position.Y))
	p.value(0, "velocity", strings.ReplaceAll(fmt.Sprintf("%.2f, %.2f", b.Velocity.X, b.Velocity.Y), "-0.00", "0.00"))
	p.value(0, "speed", speedText(speed))
	p.value(0, "angle", angleText(angle))
	if math.Abs(float64(speed-b.Speed)) > 0.005 || math.Abs(math.Remainder(angle-b.Angle, 360)) > 0.05 {
		p.value(0, "b:motion()", speedText(b.Speed)+", "+angleText(b.Angle))
	}
	if b.Age < 0 {
		p.value(0, "moves in", diag.Count(int(-b.Age), "tick"))
	} else {
		p.value(0, "age", diag.Count(int(b.Age), "tick"))
	}
	p.value(0, "grazed", yesOrNo(b.Grazed))
}

// callStack is the line that fired a bullet and those that led to it, each with its text. A line that calls itself is there once.
func (p *page) callStack(b *selection) {
	calls := b.calls
	if !b.hasCalls || len(calls) == 0 {
		calls = stage.Calls{{File: b.source.File, Line: b.source.Line}}
	}
	for i := 0; i < len(calls) && b.source.File != ""; {
		call, how, times := calls[i], "called from", 1
		if call.StartedTask {
			how = "task from"
		} else if i == 0 {
			how = "fired at"
		}
		for i++; i < len(calls) && calls[i] == call && how != "fired at"; i++ {
			times++
		}
		if times > 1 {
			how = fmt.Sprint(times, " times from")
		}
		p.place(how, call)
		p.code(b.sources.text(call.File, call.Line), 4)
	}
	if !b.hasCalls && b.seenAt >= 0 {
		p.line("Finding its callers…", p.plain(9.5, render.Dim))
	}
	if b.source.Event != "" {
		p.value(0, "in event", diag.Plain(b.source.Event))
	}
}

// place is a row with a file and a line. A path that is too long loses its start, as the end says more.
func (p *page) place(how string, call stage.Call) {
	row, inSight := p.row(sheetRowHeight)
	if !inSight {
		return
	}
	at, style := p.baseline(row), aligned(p.plain(9.5, render.Cyan), render.Right, 0)
	room := row.W - p.Text(at, how, p.plain(9.5, render.Dim)) - 6*p.Unit
	whole := diag.Plain(diag.Place(call.File, call.Line))
	text := whole
	for i := range whole {
		if p.Measure(text, style) <= room {
			break
		}
		text = "…" + whole[i:]
	}
	p.Text(render.Pt(row.Right(), at.Y), text, style)
}

// sourceLines keeps the lines of a stage that have been looked up, as each takes a search of its file.
type sourceLines struct {
	stage *stage.Stage
	known map[stage.Source]string
}

func (l *sourceLines) use(s *stage.Stage) {
	if l.stage != s {
		*l = sourceLines{s, map[stage.Source]string{}}
	}
}

func (l *sourceLines) text(file string, line int) string {
	if l.stage == nil {
		return ""
	}
	at := stage.Source{File: file, Line: line}
	if _, known := l.known[at]; !known {
		l.known[at] = l.stage.SourceText(file, line)
	}
	return l.known[at]
}

func yesOrNo(flag bool) string {
	if flag {
		return "yes"
	}
	return "no"
}
