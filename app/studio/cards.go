package studio

import (
	"fmt"
	"path/filepath"
	"strings"

	"stagerun/app/render"
	"stagerun/stage"
)

// gameCards draws a game's error, and its result or its pause. Leave is what Esc would do.
func (c canvas) gameCards(g *game, k keyNames, shown *stage.Scene, player render.Point, leave string) {
	err := g.reloadErr
	if err == nil && g.over() {
		err = g.failure
	}
	if err != nil {
		advice := ""
		switch {
		case !g.onDisk:
		case g.unloaded:
			advice = "The stage starts as soon as you save a fix."
		case g.sliders.blamed():
			advice = "Move the slider back, or save a fix."
		case g.failure == nil:
			advice = "The last good version stays until you save again."
		default:
			advice = "Save a fix to come back to this tick."
		}
		c.problem("ERROR", err, g.excerpt, advice)
	}
	choices := k.hints("retry", "retry", "rewind", "rewind 3 seconds", "back", leave)
	switch {
	case g.next != nil, g.unloaded, g.over() && (err != nil || g.loop.name != "" || g.selection != nil):
	case g.over():
		c.result(shown, g.current.file, choices)
	case g.pausedFor(menuShown):
		c.pauseCard(player, k.hints("pause", "resume", "retry", "retry", "back", leave)...)
	}
}

// pauseCard is a strip low over the field, so that the bullets ahead and any error stay in sight.
func (c canvas) pauseCard(player render.Point, choices ...hint) {
	const height = 28
	u, title := c.Unit, c.bold(12, render.Bright)
	widthOf := func() float32 { return c.Measure("Paused", title) + c.hintsWidth(choices...) + 42*u }
	for len(choices) > 1 && widthOf() > c.Field.W-12*u {
		choices = choices[:len(choices)-1]
	}
	card := c.centered(c.clearOf(player, height), widthOf()/u, height)
	c.card(card, render.Rule)
	at := render.Pt(card.X+13*u, card.Center().Y+4*u)
	c.Text(at, "Paused", title)
	c.hints(render.Pt(card.Right()-13*u, at.Y-0.5*u), render.Right, choices...)
}

// ending says why a track ends early, while its last tick is shown.
func (c canvas) ending(heading string, t *track) {
	if err := t.ending(); err != nil && t.done && t.cursor.Run().Tick() == t.lastTick() {
		c.problem(heading, err, nil, "")
	}
}

// menu is a card with a title and choices. It gives the room, of a height in units, that it leaves between them.
func (c canvas) menu(title string, color render.Color, width, room float32, choices []hint) render.Box {
	const row = 21
	u := c.Unit
	height := 66 + room + row*float32(len(choices))
	// A touch screen has no keys to name.
	if len(choices) == 0 {
		height = 52 + room
	}
	card := c.centered(c.Field.Center(), min(width, c.Field.W/u-8), height)
	c.Rect(c.Field, render.Night.Fade(0.35))
	c.card(card, render.Rule)
	inner := card.Inset(18 * u)
	c.Text(render.Pt(inner.Center().X, card.Y+32*u), title, aligned(c.bold(20, color), render.Center, 0))
	if len(choices) > 0 {
		c.Rect(box(inner.X, card.Y+(45+room)*u, inner.W, c.hairline()), render.Rule)
	}
	for i, choice := range choices {
		y := card.Y + (67+room+row*float32(i))*u
		c.caps(render.Pt(inner.X, y), choice.caps, true)
		c.Text(render.Pt(inner.Right(), y), choice.word, aligned(c.plain(10.5, render.Dim), render.Right, 0))
	}
	return box(inner.X, card.Y+45*u, inner.W, room*u)
}

// result comes in once the end has played out. The file is the run's recording, if it was kept.
func (c canvas) result(s *stage.Scene, file string, choices []hint) {
	c.Faded(render.CardOpacity(s), func() {
		title, color := render.Verdict(s)
		height := render.SummaryHeight(s)
		if file != "" {
			height += 18
		}
		room := c.menu(title, color, render.CardWidth, height, choices)
		if c.Summary(s, room, c.Unit); file != "" {
			c.Text(render.Pt(room.Center().X, room.Bottom()-12*c.Unit), filepath.Base(file), aligned(c.plain(8, render.Dim), render.Center, room.W+20*c.Unit))
		}
	})
}

// problem is a card at the top of the frame with an error, the lines around it, and some advice.
func (c canvas) problem(heading string, err error, excerpt []sourceLine, advice string) {
	const row, mostLines = 14, 7
	u := c.Unit
	card := box(c.Field.X+6*u, c.Field.Y+6*u, c.Field.W-12*u, 0)
	inner := card.Inset(13 * u)
	first, rest, _ := strings.Cut(err.Error(), "\n")
	message, note := aligned(c.plain(11, render.Bright), render.Left, inner.W), aligned(c.plain(9.5, render.Dim), render.Left, inner.W)
	lines := c.Wrap(first, message, mostLines)
	var notes []string
	for line := range strings.Lines(rest) {
		if room := mostLines - 1 - len(notes); room > 0 {
			notes = append(notes, c.Wrap(strings.TrimSpace(line), note, min(room, 2))...)
		}
	}
	card.H = (38 + row*float32(len(lines)+len(notes))) * u
	if len(excerpt) > 0 {
		card.H += (row*float32(len(excerpt)) + 16) * u
	}
	if advice != "" {
		card.H += 20 * u
	}
	c.card(card, render.Red)
	y := card.Y + 20*u
	c.Text(render.Pt(inner.X, y), heading, c.label(render.Red))
	y += 4 * u
	write := func(lines []string, style render.Style) {
		for _, line := range lines {
			y += row * u
			c.Text(render.Pt(inner.X, y), strings.TrimSpace(line), style)
		}
	}
	write(lines, message)
	if len(excerpt) > 0 {
		c.RoundRect(box(inner.X, y+9*u, inner.W, (row*float32(len(excerpt))+6)*u), 4*u, render.Night)
		y += 8 * u
		for _, line := range excerpt {
			y += row * u
			code := render.Style{Size: 9 * u, Color: render.Dim, Font: render.Mono, Width: inner.W - 8*u}
			if line.blamed {
				code.Color = render.Bright
				c.Rect(box(inner.X, y-10*u, inner.W, row*u), render.Red.Fade(0.2))
			}
			c.Text(render.Pt(inner.X+4*u, y), fmt.Sprintf("%4d  %s", line.number, line.text), code)
		}
		y += 8 * u
	}
	write(notes, note)
	c.Text(render.Pt(inner.X, y+20*u), advice, aligned(c.plain(9.5, render.Gold), render.Left, inner.W))
}
