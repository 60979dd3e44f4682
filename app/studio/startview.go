package studio

import (
	"slices"

	"stagerun/app/render"
	"stagerun/timeline"
)

var difficultyColors = [...]render.Color{timeline.Easy: render.Green, timeline.Normal: render.Cyan, timeline.Hard: render.Gold, timeline.Lunatic: render.Red}

func (s *startScreen) draw(c menuCanvas) {
	heading, problem := s.problem()
	if c.preview(&s.preview, heading, problem); s.picker != nil {
		s.drawPicker(c)
		return
	}
	// The rows stand on the footer, and the title has the room that they leave.
	const rowPitch, playPitch, buttonPitch = 38, 52, 38
	items, top := s.items(), float32(menuHeight-24)
	if buttons := items[slices.Index(items, playItem)+1:]; len(buttons) > 0 {
		top -= buttonPitch
		s.drawButtons(c, buttons, c.across(top, 30))
	}
	top -= playPitch
	s.drawPlay(c, c.across(top+2, 42))
	top -= 6
	for _, item := range slices.Backward(items[:slices.Index(items, playItem)]) {
		top -= rowPitch
		s.drawRow(c, item, c.across(top, rowPitch-4))
	}
	c.logo(s.age)
	s.drawTitle(c, c.across(34, top-44))

	accept, back := "choose", ""
	if s.focus == playItem {
		accept = "play"
	}
	if s.menu.CanQuit {
		back = "quit"
	}
	c.footer("menu_up menu_down menu_left menu_right", "change", accept, back)
}

// drawTitle sets the stage's title as large as fits, with its summary, in the middle of some room.
func (s *startScreen) drawTitle(c menuCanvas, room render.Box) {
	u, chosen := c.Unit, &s.stages[s.chosen]
	title, note := c.bold(36, render.Bright), aligned(c.plain(11, render.Dim), render.Left, room.W)
	if c.Measure(chosen.Title, title) > room.W {
		title.Size = 23 * u
	}
	title.Width = room.W
	height := 1.4*title.Size*float32(len(c.Wrap(chosen.Title, title, 2))) + 14*u
	notes := min(max(int((room.H-height)/(1.4*note.Size)), 1), 3)
	if chosen.Summary != "" {
		height += 1.4 * note.Size * float32(len(c.Wrap(chosen.Summary, note, notes)))
	}
	y := room.Center().Y - height/2 + 10*u
	origin := chosen.File
	if origin == chosen.Title {
		origin = chosen.Place
	}
	c.Text(render.Pt(room.X, y), origin, aligned(c.bold(10, render.Violet), render.Left, room.W))
	y = c.paragraph(y+4*u+title.Size, chosen.Title, title, 2)
	c.paragraph(y-1.15*title.Size+14*u, chosen.Summary, note, notes)
}

func (s *startScreen) drawRow(c menuCanvas, item startItem, b render.Box) {
	u, choice, label := c.Unit, s.choice(item), render.Dim
	if c.RoundRect(b, 6*u, render.Surface); item == s.focus {
		c.highlight(b)
		label = render.Cyan
	}
	c.Text(c.baseline(b, b.X+12*u, 8.5), choice.label, c.label(label))
	c.target(menuTarget{box: b, hover: func() { s.focus = item }, click: func() { s.accept(item) }, scroll: func(by int) { s.step(item, by) }})
	values := box(b.X+86*u, b.Y, b.W-91*u, b.H)
	if choice.heading == "" {
		s.drawAllValues(c, item, choice, values)
		return
	}
	name, _ := choice.value(choice.chosen)
	const arrowWidth = 28
	style := aligned(c.bold(12, render.Bright), render.Center, values.W-2*arrowWidth*u)
	if choice.count == 1 {
		style.Color = render.Dim
	}
	c.Text(c.baseline(b, values.Center().X, 12), name, style)
	for by := -1; by <= 1 && choice.count > 1; by += 2 {
		side := float32(by) * u
		at := render.Pt(values.Center().X+float32(by)*(values.W-arrowWidth*u)/2, values.Center().Y)
		c.Polyline([]render.Point{render.Pt(at.X-2*side, at.Y-4*u), render.Pt(at.X+2*side, at.Y), render.Pt(at.X-2*side, at.Y+4*u)}, 1.7*u, label)
		c.target(menuTarget{box: c.centered(at, arrowWidth, b.H/u), click: func() { s.step(item, by) }})
	}
}

func (s *startScreen) drawAllValues(c menuCanvas, item startItem, choice startChoice, room render.Box) {
	u, width := c.Unit, room.W/float32(choice.count)
	for i := range choice.count {
		cell, color := box(room.X+width*float32(i), room.Y, width, room.H), render.Dim
		if i == choice.chosen {
			if color = render.Violet; item == difficultyItem {
				color = difficultyColors[i]
			}
			c.RoundRect(box(cell.X, cell.Y+5*u, cell.W, cell.H-10*u), 4*u, color.Fade(0.2))
		}
		name, _ := choice.value(i)
		c.Text(c.baseline(cell, cell.Center().X, 10.5), name, aligned(c.bold(10.5, color), render.Center, cell.W-4*u))
		c.target(menuTarget{box: cell, click: func() { s.set(item, i) }})
	}
}

func (s *startScreen) drawPlay(c menuCanvas, b render.Box) {
	word, ground, style := "PLAY", render.Cyan, aligned(c.bold(16, render.Night), render.Center, 0)
	if c.opening {
		word = "LOADING"
	} else if s.from != "" {
		word = "PRACTICE"
	}
	if s.loadErr != nil {
		ground = render.Dim
	}
	if style.Spacing = 3 * c.Unit; s.focus == playItem {
		c.RoundRect(b.Inset(-3*c.Unit), 9*c.Unit, ground.Fade(0.22))
	} else {
		ground, style.Color = ground.Fade(0.16), ground
	}
	c.RoundRect(b, 6*c.Unit, ground)
	c.Text(c.baseline(b, b.Center().X, 16), word, style)
	c.target(menuTarget{box: b, hover: func() { s.focus = playItem }, click: func() { s.accept(playItem) }})
}

func (s *startScreen) drawButtons(c menuCanvas, items []startItem, room render.Box) {
	gap := 6 * c.Unit
	pitch := (room.W + gap) / float32(len(items))
	for i, item := range items {
		b, word := box(room.X+pitch*float32(i), room.Y, pitch-gap, room.H), "Replays"
		if item == quitItem {
			word = "Quit"
		}
		c.button(b, word, item == s.focus)
		c.target(menuTarget{box: b, hover: func() { s.focus = item }, click: func() { s.accept(item) }})
	}
}

func (s *startScreen) drawPicker(c menuCanvas) {
	u, choice, picker := c.Unit, s.choice(s.focus), s.picker
	c.heading(choice.heading, render.Grouped(picker.chosen+1)+" of "+render.Grouped(choice.count), "Back", func() { s.closePicker(false) })
	c.list(picker, c.across(42, menuHeight-70), 29, func(i int, inside render.Box) {
		name, note := choice.value(i)
		style := c.bold(12, render.Bright)
		if s.focus == stageItem && i > picker.top && note == s.stages[i-1].Place {
			note = ""
		}
		if s.focus == stageItem && name != s.stages[i].File {
			y := c.baseline(inside, 0, 12).Y
			taken := min(c.Measure(name, style), inside.W) + 8*u
			room := inside.W - taken - c.Measure(note, c.plain(9.5, render.Violet)) - 10*u
			c.Text(render.Pt(inside.X+taken, y), s.stages[i].File, aligned(c.plain(9.5, render.Dim), render.Left, max(room, 1)))
		}
		if s.focus == sectionItem && i > 0 && s.sections[i-1].IsPhase {
			c.Disc(render.Pt(inside.X+5*u, inside.Center().Y), 2.2*u, render.Gold)
			inside.X, inside.W, note = inside.X+16*u, inside.W-16*u, ""
		}
		c.pair(inside, c.baseline(inside, 0, 12).Y, name, style, note, c.plain(9.5, render.Violet))
	}, func() { s.closePicker(true) })
	c.footer("menu_up menu_down", "move", "choose", "back")
}
