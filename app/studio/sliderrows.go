package studio

import (
	"cmp"
	"math"
	"slices"

	"stagerun/app/render"
	"stagerun/app/tuning"
	"stagerun/app/window"
	"stagerun/stage"
)

// The sizes of a slider, in units.
const (
	trackRowHeight, stepButtonWidth = 15, 13
	knobRadius                      = 4.5
	// fineRate is how far a slider moves for the same move of the mouse, with the key for small steps.
	fineRate = 0.1
)

// sliderDrag is a slider that is held. Its scale stays until it is let go.
type sliderDrag struct {
	name  stage.NumberName
	scale tuning.Scale
	// place is where on the scale the knob is, and x where the mouse last was.
	place float64
	x     float32
}

// sliderParts gives the numbers of each event and phase that has some: of those that are on, and of the others.
func (g *game) sliderParts(pointedAt bool) (on, others [][]tuning.Value) {
	s := &g.sliders
	if s.count() == 0 {
		return nil, nil
	}
	// Rows must not move from under the mouse.
	if s.drag == nil && (g.paused || !pointedAt || s.first == nil) {
		s.first = g.partsOn()
	}
	for others = s.byPart(); len(others) > 0 && slices.Contains(s.first, others[0][0].Part); others = others[1:] {
		on = append(on, others[0])
	}
	return on, others
}

// sliders draws a section for each part. The first may have the heading.
func (p *page) sliders(g *game, parts [][]tuning.Value, headed bool) {
	for i, values := range parts {
		s := &g.sliders
		if p.section(); i == 0 && headed {
			p.sliderButtons(g)
		}
		color := render.Dim
		if slices.Contains(s.first, values[0].Part) {
			color = render.Bright
		}
		p.line(cmp.Or(values[0].Part, "[player]"), p.bold(10, color))
		for j := range values {
			if set := values[j].SetBy(g.options.Set); set != "" {
				p.value(0, values[j].Key, "--set "+set)
			} else {
				p.sliderLabel(s, &values[j])
				p.sliderTrack(g, &values[j])
			}
		}
	}
}

// partsOn names the events and phases that are on at the tick shown, the newest first, and then the player's pattern.
// When none is on, the last that was stays.
func (g *game) partsOn() (names []string) {
	for _, m := range g.history.Marks() {
		if m.Tick <= g.target {
			names = onAfter(names, m)
		}
	}
	slices.Reverse(names)
	return append(names, g.section(g.target), "")
}

// byPart splits the values by their event or phase. Those that are not among the first are in the file's order.
func (s *sliders) byPart() (parts [][]tuning.Value) {
	for rest := s.Values; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(v tuning.Value) bool { return v.Part != rest[0].Part })
		if end < 0 {
			end = len(rest)
		}
		parts, rest = append(parts, rest[:end]), rest[end:]
	}
	rank := func(values []tuning.Value) uint { return uint(slices.Index(s.first, values[0].Part)) } // -1 comes last.
	slices.SortStableFunc(parts, func(a, b []tuning.Value) int { return cmp.Compare(rank(a), rank(b)) })
	return parts
}

// sliderButtons is the heading. Its row is always there, so that the first move of a slider shifts nothing.
func (p *page) sliderButtons(g *game) {
	var write, putBack render.Box
	b, inSight := p.widget(sheetRowHeight+5, func(e window.Event, _ render.Box) {
		switch {
		case e.Kind != window.Press:
		case write.Contains(e.Mouse):
			g.writeValues()
		case putBack.Contains(e.Mouse):
			g.sliders.putBack()
		}
	})
	if !inSight {
		return
	}
	b.H = sheetRowHeight * p.Unit
	p.Text(p.baseline(b), "ARGS", p.label(render.Violet))
	if len(g.sliders.Unwritten()) > 0 {
		write = p.button(b, b.Right(), "Write", render.Gold)
		putBack = p.button(b, write.X-4*p.Unit, "Put back", render.Dim)
	}
}

// button draws a word on a ground that ends at some x of a row.
func (p *page) button(row render.Box, right float32, word string, color render.Color) render.Box {
	u, style := p.Unit, aligned(p.plain(9, color), render.Center, row.W/3)
	width := min(p.Measure(word, style), style.Width) + 10*u
	b := box(right-width, row.Y+u, width, row.H-u)
	p.RoundRect(b, 3.5*u, color.Fade(0.16))
	p.Text(render.Pt(b.Center().X, p.baseline(row).Y), word, style)
	return b
}

// sliderLabel is the key and the value. An unwritten value is gold, beside a button that puts the file's value back.
func (p *page) sliderLabel(s *sliders, v *tuning.Value) {
	if !v.Unwritten() {
		p.value(0, v.Key, v.Text)
		return
	}
	var putBack render.Box
	name := v.NumberName
	b, inSight := p.widget(sheetRowHeight, func(e window.Event, _ render.Box) {
		if v := s.Find(name); v != nil && e.Kind == window.Press && putBack.Contains(e.Mouse) {
			s.set(v, v.Value)
		}
	})
	if !inSight {
		return
	}
	u, at := p.Unit, p.baseline(b)
	width := p.Text(render.Pt(b.Right(), at.Y), v.Format(v.Now), aligned(p.bold(10, render.Gold), render.Right, b.W/3))
	putBack = p.button(b, b.Right()-max(width, 22*u)-5*u, "was "+v.Text, render.Dim)
	p.Text(at, v.Key, aligned(p.plain(10, render.Gold), render.Left, putBack.X-b.X-3*u))
}

// sliderTrack is the slider itself, between buttons for a small step down and up.
func (p *page) sliderTrack(g *game, v *tuning.Value) {
	s, u, name := &g.sliders, p.Unit, v.NumberName
	b, inSight := p.widget(trackRowHeight, func(e window.Event, row render.Box) { g.slide(name, e, trackIn(row, u), u) })
	if !inSight {
		return
	}
	track, scale, color := trackIn(b, u), v.Scale(), render.Cyan
	held := s.drag != nil && s.drag.name == name
	if held {
		scale = s.drag.scale
	}
	if v.Unwritten() {
		color = render.Gold
	}
	middle, knob := track.Center(), knobOn(track, scale.Place(v.Now))
	p.RoundRect(track, track.H/2, render.Rule)
	p.Rect(box(min(middle.X, knob.X), track.Y, max(middle.X-knob.X, knob.X-middle.X), track.H), color.Fade(0.55))
	p.Rect(box(middle.X-p.hairline()/2, middle.Y-4*u, p.hairline(), 8*u), render.Dim)
	if held {
		p.Disc(knob, (knobRadius+2.5)*u, color.Fade(0.25))
	}
	p.Disc(knob, knobRadius*u, color)
	// The card that shows a rerun's progress would hide the picture for most of a drag.
	if held && g.next != nil {
		p.Rect(box(track.X, b.Bottom()-2*u, track.W*g.next.progress(), p.hairline()), render.Cyan)
	}
	minus, plus, sign := render.Pt(b.X, middle.Y+3.5*u), render.Pt(b.Right(), middle.Y+3.5*u), p.plain(12, render.Dim)
	p.Text(minus, "−", sign)
	p.Text(plus, "+", aligned(sign, render.Right, 0))
}

func trackIn(row render.Box, unit float32) render.Box {
	end := (stepButtonWidth + knobRadius) * unit
	return box(row.X+end, row.Y+4.5*unit, row.W-2*end, 3*unit)
}

func knobOn(track render.Box, place float64) render.Point {
	return render.Pt(track.Center().X+float32(min(max(place, -1), 1))*track.W/2, track.Center().Y)
}

// slide handles the mouse from a press on a slider's row until its release.
func (g *game) slide(name stage.NumberName, e window.Event, track render.Box, unit float32) {
	s := &g.sliders
	// A save may have come since the press.
	v, x := s.Find(name), e.Mouse.X
	switch d := s.drag; {
	case v == nil, e.Kind == window.Release:
		g.endDrag()
	case e.Kind == window.Press && (x < track.X-knobRadius*unit || x > track.Right()+knobRadius*unit):
		scale := v.Scale().Finer()
		if s.fine {
			scale = scale.Finer()
		}
		s.set(v, scale.Next(v.Now, cmp.Compare(x, track.X)))
	case e.Kind == window.Press:
		d = &sliderDrag{name: name, scale: v.Scale(), x: x}
		s.drag, d.place = d, d.scale.Place(v.Now)
		// The knob is picked up where it is. Elsewhere, it jumps to the mouse.
		if !s.fine && math.Abs(float64(x-knobOn(track, d.place).X)) > float64((knobRadius+1)*unit) {
			d.place = float64((x - track.Center().X) / (track.W / 2))
			s.set(v, d.scale.At(d.place))
		}
	case d != nil && x != d.x:
		scale, moved := d.scale, float64((x-d.x)/(track.W/2))
		if s.fine {
			scale, moved = scale.Finer(), moved*fineRate
		}
		d.place, d.x = d.place+moved, x
		s.set(v, scale.At(d.place))
	}
}

// endDrag logs the error that the drag has ended on. Those that it passed through were only shown.
func (g *game) endDrag() {
	s := &g.sliders
	if s.drag != nil && g.problem() != nil {
		s.changed = true
	}
	s.drag = nil
}
