package studio

import "stagerun/app/render"

// menuList is the place in a list that may be longer than its box.
type menuList struct {
	count, chosen int
	// top is the first row shown, and page how many fitted in the last picture.
	top, page int
	// scrolled is true if the mouse has moved the list, which then need not show the chosen row.
	scrolled bool
}

func (l *menuList) choose(i int) { l.chosen, l.scrolled = max(min(i, l.count-1), 0), false }

func (l *menuList) act(action menuAction) {
	switch action {
	case menuUp:
		l.choose((l.chosen + l.count - 1) % max(l.count, 1))
	case menuDown:
		l.choose((l.chosen + 1) % max(l.count, 1))
	case menuLeft, menuPageUp:
		l.choose(l.chosen - l.page)
	case menuRight, menuPageDown:
		l.choose(l.chosen + l.page)
	case menuFirst:
		l.choose(0)
	case menuLast:
		l.choose(l.count)
	}
}

// shown is the range of the rows in sight.
func (l *menuList) shown() (first, end int) { return min(l.top, l.count), min(l.top+l.page, l.count) }

// list draws the rows in sight, each about so many units high. A click chooses a row and accepts it.
func (c menuCanvas) list(l *menuList, room render.Box, height float32, row func(i int, inside render.Box), accept func()) {
	u := c.Unit
	l.page = max(int(room.H/(height*u)), 1)
	if !l.scrolled {
		l.top = max(min(l.top, l.chosen), l.chosen-l.page+1)
	}
	l.top = max(min(l.top, l.count-l.page), 0)
	pitch := room.H / float32(l.page)
	scroll := func(rows int) { l.top, l.scrolled = max(l.top+rows, 0), true }
	c.target(menuTarget{box: render.Whole(c.Size()), scroll: scroll, pitch: pitch})
	if l.count > l.page {
		room.W -= 10 * u
		track := box(room.Right()+6*u, room.Y, 4*u, room.H)
		thumb := track
		thumb.H = max(track.H*float32(l.page)/float32(l.count), 20*u)
		travel := (track.H - thumb.H) / float32(l.count-l.page)
		thumb.Y += travel * float32(l.top)
		c.RoundRect(track, 2*u, render.Surface)
		c.RoundRect(thumb, 2*u, render.Dim.Fade(0.7))
		c.target(menuTarget{box: track.Inset(-6 * u), scroll: scroll, pitch: -travel})
	}
	first, end := l.shown()
	for i := first; i < end; i++ {
		b := box(room.X, room.Y+pitch*float32(i-first), room.W, pitch-2*u)
		if i == l.chosen {
			c.highlight(b)
		}
		row(i, box(b.X+12*u, b.Y, b.W-22*u, b.H))
		c.target(menuTarget{box: b, hover: func() { l.choose(i) }, click: func() { l.choose(i); accept() }})
	}
}
