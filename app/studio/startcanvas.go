package studio

import (
	"math"
	"strings"
	"time"

	"stagerun/app/render"
)

// The design of a menu, in units.
const (
	menuWidth, menuHeight, menuMargin = 310, 448, 20
	// A preview has at least this much room beside the menu, or above it.
	leastPreviewWidth, leastPreviewHeight = 170, 170
)

var logoColors = [...]render.Color{render.Cyan, render.Violet, render.Red, render.Gold}

// menuCanvas draws a menu in a column, with a preview beside it or, in a tall frame, above it.
type menuCanvas struct {
	canvas
	column, scenery render.Box
	tall            bool
	input           *menuInput
	// opening is true while a studio is on its way.
	opening bool
}

func newMenuCanvas(list *render.List, input *menuInput, opening bool) menuCanvas {
	input.targets = input.targets[:0]
	c, frame := menuCanvas{canvas: canvas{List: list}, input: input, opening: opening}, render.Whole(list.Size())
	beside := min(frame.W/(menuWidth+leastPreviewWidth+3*menuMargin), frame.H/(menuHeight+2*menuMargin))
	above := min(frame.W/(menuWidth+2*menuMargin), frame.H/(menuHeight+leastPreviewHeight+menuMargin))
	u := max(beside, above)
	c.Unit, c.tall = u, above > beside
	width, height, margin := menuWidth*u, menuHeight*u, menuMargin*u
	if c.tall {
		c.column = box((frame.W-width)/2, frame.H-height-margin*0.7, width, height)
		c.scenery = box(0, 0, frame.W, c.column.Y)
		return c
	}
	field := min(frame.W-width-3*margin, 384*u)
	gap := min((frame.W-width-field)/3, 2.5*margin)
	c.column = box((frame.W-width-gap-field)/2, (frame.H-height)/2, width, height)
	c.scenery = box(c.column.Right()+gap, c.column.Y, field, height)
	return c
}

func (c menuCanvas) target(t menuTarget) { c.input.targets = append(c.input.targets, t) }

// across is a box as wide as the column, from some units below its top.
func (c menuCanvas) across(top, height float32) render.Box {
	return box(c.column.X, c.column.Y+top*c.Unit, c.column.W, height*c.Unit)
}

// baseline is where small text stands in the middle of a box.
func (c menuCanvas) baseline(b render.Box, x, size float32) render.Point {
	return render.Pt(x, b.Center().Y+0.36*size*c.Unit)
}

// preview draws the run, or an empty field, and a problem over it. It comes first, as the menu may lie over its lower part.
func (c menuCanvas) preview(p *menuPreview, heading string, problem error) {
	u, field := c.Unit, c.scenery
	if d := &p.drawing; d.Scene != nil {
		if settings := &d.Scene.Settings; c.tall {
			field.H = min(max(field.W*settings.Height/settings.Width, field.H), float32(c.Size().Y))
		}
		d.Layout = render.Design{}.Fit(&d.Scene.Settings, field)
		field = d.Layout.Field
		c.Draw(d)
		c.Rect(field, render.Night.Fade(max(1-float32(p.age)/float32(previewFade), 0)))
	} else {
		c.emblem(p.age)
	}
	if c.tall {
		const strips = 36
		strip, bottom := max(float32(int(2*u)), 1), float32(int(c.column.Y))
		for i := range strips {
			c.Rect(box(0, bottom-float32(strips-i)*strip, c.scenery.W, strip), render.Night.Fade(float32(i+1)/strips))
		}
		c.Rect(box(0, bottom, c.scenery.W, float32(c.Size().Y)-bottom), render.Night)
	} else {
		c.Frame(field.Inset(-c.hairline()), c.hairline(), render.Rule)
	}
	if problem != nil {
		c.fault(heading, problem)
	}
}

// emblem is a slow flower of dots for an empty field. It comes in late, so that it does not flash between two previews.
func (c menuCanvas) emblem(age time.Duration) {
	const dots, goldenAngle = 260, 2.39996
	middle, reach := c.scenery.Center(), 0.46*min(c.scenery.W, c.scenery.H)
	opacity := min(max(float32(age.Seconds())-0.5, 0), 1)
	for i := 1; i <= dots && opacity > 0; i++ {
		y, x := math.Sincos(float64(i)*goldenAngle + age.Seconds()*0.08)
		out := float32(math.Sqrt(float64(i) / dots))
		at := render.Pt(middle.X+out*reach*float32(x), middle.Y+out*reach*float32(y))
		c.Disc(at, reach/60, logoColors[i%2].Fade(opacity*(0.6-0.5*out)))
	}
}

// fault is a card over the preview, with as much of an error as fits.
func (c menuCanvas) fault(heading string, err error) {
	const row = 14
	u, card := c.Unit, c.scenery.Inset(10*c.Unit)
	style, most := aligned(c.plain(10.5, render.Bright), render.Left, card.W-26*u), max(int((card.H/u-42)/row), 1)
	var lines []string
	for line := range strings.Lines(err.Error()) {
		if len(lines) == most {
			lines[most-1] += " …"
			break
		}
		lines = append(lines, c.Wrap(strings.TrimSpace(line), style, most-len(lines))...)
	}
	card.H = (42 + row*float32(len(lines))) * u
	card.Y = c.scenery.Center().Y - card.H/2
	c.card(card, render.Red)
	c.Text(render.Pt(card.X+13*u, card.Y+21*u), heading, aligned(c.label(render.Red), render.Left, style.Width))
	for i, line := range lines {
		c.Text(render.Pt(card.X+13*u, card.Y+(40+row*float32(i))*u), line, style)
	}
}

// logo is the program's name, beside a ring of bullets that turns.
func (c menuCanvas) logo(age time.Duration) {
	u, b := c.Unit, c.across(0, 26)
	for i := range 8 {
		y, x := math.Sincos(age.Seconds()*0.6 + float64(i)*math.Pi/4)
		c.Disc(render.Pt(b.X+(12+9.5*float32(x))*u, b.Center().Y+9.5*float32(y)*u), 2.3*u, logoColors[i%len(logoColors)])
	}
	c.Disc(render.Pt(b.X+12*u, b.Center().Y), 2.8*u, render.Bright)
	style := c.bold(11, render.Dim)
	style.Spacing = 4 * u
	c.Text(c.baseline(b, b.X+34*u, 11), "STAGERUN", style)
}

// heading tops a list, with a count and a button that goes back.
func (c menuCanvas) heading(title, count, leave string, back func()) {
	u, b := c.Unit, c.across(0, 30)
	x := b.X + c.Text(c.baseline(b, b.X, 22), title, c.bold(22, render.Bright)) + 10*u
	button := box(b.Right()-58*u, b.Y+2*u, 58*u, 26*u)
	c.Text(c.baseline(b, x, 22), count, aligned(c.plain(10.5, render.Dim), render.Left, max(button.X-x-8*u, 1)))
	c.button(button, leave, false)
	c.target(menuTarget{box: button, click: back})
}

// highlight marks the row that the keys act on.
func (c menuCanvas) highlight(b render.Box) {
	c.RoundRect(b, 6*c.Unit, render.Cyan.Fade(0.8))
	c.RoundRect(b.Inset(c.hairline()), 6*c.Unit-c.hairline(), render.Surface)
	c.RoundRect(b, 6*c.Unit, render.Cyan.Fade(0.08))
}

func (c menuCanvas) button(b render.Box, word string, focused bool) {
	color := render.Dim
	if c.RoundRect(b, 6*c.Unit, render.Surface); focused {
		c.highlight(b)
		color = render.Bright
	}
	c.Text(c.baseline(b, b.Center().X, 11), word, aligned(c.bold(11, color), render.Center, b.W))
}

// pair writes a text at each end of a line. The second has at most a share of it, and the first is cut to the rest.
func (c menuCanvas) pair(line render.Box, y float32, left string, leftStyle render.Style, right string, rightStyle render.Style) {
	const share = 0.45
	taken := c.Text(render.Pt(line.Right(), y), right, aligned(rightStyle, render.Right, line.W*share))
	c.Text(render.Pt(line.X, y), left, aligned(leftStyle, render.Left, max(line.W-taken-10*c.Unit, 1)))
}

// paragraph writes at most some lines down from a baseline, and gives the baseline that would follow.
func (c menuCanvas) paragraph(y float32, text string, style render.Style, most int) float32 {
	style.Width = c.column.W
	for _, line := range c.Wrap(text, style, most) {
		c.Text(render.Pt(c.column.X, y), line, style)
		y += 1.4 * style.Size
	}
	return y
}

// footer names the keys, or the buttons if a gamepad is in use. Words that are empty are left out.
func (c menuCanvas) footer(arrows, move, accept, back string) {
	hints := c.input.bindings.in(inMenus).hints(arrows, move, "menu_accept", accept, "menu_back", back)
	c.hints(render.Pt(c.column.X, c.column.Bottom()-5*c.Unit), render.Left, hints...)
}
