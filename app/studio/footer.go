package studio

import (
	"fmt"

	"stagerun/app/render"
	"stagerun/internal/diag"
)

// badge is a word of the status line.
type badge struct {
	word  string
	color render.Color
}

// footer draws the bar, and under it the time, the state, the section and some keys. What has no room is left out, last first.
func (s *Studio) footer(c canvas) {
	u, v := c.Unit, s.viewer
	b := newBar(c.Layout, v)
	if c.bar(b, v.target); s.game != nil {
		c.stateFlags(b, &s.game.states)
	}

	at := render.Pt(c.Footer.X, c.Footer.Bottom()-14*u)
	c.transport(render.Pt(at.X+5*u, at.Y-3.6*u), v, s.game != nil && s.game.current.live && v.target == v.reached() && !v.done)
	at.X += 18 * u
	at.X += c.Text(at, diag.Clock(v.target), c.bold(11, render.Bright))
	if !v.open || v.done {
		at.X += c.Text(at, " / "+diag.Clock(v.length()), c.plain(11, render.Dim))
	}
	at.X += 8 * u
	at.X += c.Text(at, fmt.Sprint("tick ", v.target), c.plain(9.5, render.Dim)) + 10*u

	badges, hints := s.status()
	end := c.Footer.Right()
	for _, b := range badges {
		if at.X+c.tagWidth(b.word) <= end {
			at.X += c.tag(at, b.word, b.color)
		}
	}
	const leastForSection = 70
	for len(hints) > 0 && at.X+c.hintsWidth(hints...)+leastForSection*u*float32(min(len(hints)-1, 1)) > end {
		hints = hints[1:]
	}
	if len(hints) > 0 {
		end -= c.hints(render.Pt(end, at.Y), render.Right, hints...) + 12*u
	}
	if end-at.X > 30*u {
		c.Text(at, v.section(v.target), aligned(c.plain(11, render.Violet), render.Left, end-at.X))
	}
}

// status gives the badges, the most important first, and the hints, the most important last.
func (s *Studio) status() (badges []badge, hints []hint) {
	v, g := s.viewer, s.game
	add := func(holds bool, word string, color render.Color) {
		if holds {
			badges = append(badges, badge{word, color})
		}
	}
	add(v.speed != 0, speedName(v.speed), render.Cyan)
	add(v.desync > 0, fmt.Sprint("DESYNC AT ", v.desync), render.Red)
	add(g != nil && v.failure != nil, fmt.Sprint("ERROR AT ", v.reached()), render.Red)
	add(g == nil && v.ending() != nil, "ENDS EARLY", render.Gold)
	add(g != nil && g.loop.name != "", "LOOP", render.Gold)
	add(v.options.Idle.Has(v.target) && (g == nil || !g.unloaded), "IDLE: NO HARM", render.Green)
	switch {
	case g != nil:
		add(s.watched != nil, "BRANCH FROM "+diag.Clock(g.opening.tick), render.Cyan)
		return badges, s.keys().hints("retry", "retry", "back", s.escapeWord(), "help", "help")
	case s.pair != nil:
		return append(badges, s.pair.badges(v)...), s.keys().hints("take_over", "take over", "ghost", s.pair.otherView(), "help", "help")
	}
	return badges, s.keys().hints("take_over", "take over", "help", "help")
}

// stateFlags numbers the saved states along the top of the bar.
func (c canvas) stateFlags(b bar, states *savedStates) {
	u := c.Unit
	for slot, p := range states.plans {
		if p == nil {
			continue
		}
		color := render.Dim
		if slot == states.slot {
			color = render.Green
		}
		x := b.x(p.tick)
		flag := box(min(x, b.Right()-10*u), b.Y+2*u, 10*u, 11*u)
		c.Rect(box(x, flag.Y, c.hairline(), b.Bottom()-flag.Y), color)
		c.RoundRect(flag, 2*u, color)
		c.Text(render.Pt(flag.Center().X, flag.Bottom()-2.5*u), fmt.Sprint(slot+1), aligned(c.bold(8, render.Night), render.Center, 0))
	}
}

// transport shows which way the run is going, or that it is being played and recorded.
func (c canvas) transport(at render.Point, v *viewer, recording bool) {
	u, way := c.Unit, c.Unit
	if v.paused || v.open && v.done && v.target == v.reached() {
		for _, x := range []float32{-4, 1} {
			c.RoundRect(box(at.X+x*u, at.Y-5*u, 3*u, 10*u), u, render.Bright)
		}
		return
	}
	if recording {
		c.Disc(at, 4*u, render.Red)
		return
	}
	if v.reverse {
		way = -u
	}
	// Thick sides fill a small triangle, and round its corners.
	corners := []render.Point{{X: at.X - 2*way, Y: at.Y - 3*u}, {X: at.X + 3*way, Y: at.Y}, {X: at.X - 2*way, Y: at.Y + 3*u}}
	for i, corner := range corners {
		c.Line(corner, corners[(i+1)%len(corners)], 4*u, render.Cyan)
	}
}

func speedName(speed int) string {
	if speed < 0 {
		return fmt.Sprintf("1/%d×", 1<<-speed)
	}
	return fmt.Sprintf("%d×", 1<<speed)
}
