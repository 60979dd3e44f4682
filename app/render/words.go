package render

import (
	"strings"

	"github.com/go-text/typesetting/di"

	"stagerun/sim/scene"
)

const announcementTicks, noticeTicks = 130, 110

// presence rises from 0 to 1 as something comes, and falls as its ticks run out.
func presence(age, ticks int, ramp float32) float32 {
	ramp = min(ramp, float32(ticks)/4)
	if age < 0 || age >= ticks {
		return 0
	}
	return min(smooth(0, ramp, float32(age+1)), smooth(0, ramp, float32(ticks-age)))
}

// portrait draws a sprite as large as fits in a box.
func (p *painter) portrait(shape scene.Shape, box Box, opacity float32) {
	if sprite := p.atlas.sprite(shape); sprite != nil {
		p.sprite(shape, box.Center(), min(box.W, box.H/sprite.height())/2, opacity)
	}
}

// band is a dark strip across the field, between two lines of a color that fade toward their ends.
func (p *painter) band(middle, height float32, c Color) {
	field := p.shown
	p.Rect(Box{field.X, middle - height/2, field.W, height}, Night.Fade(0.6))
	for _, y := range [...]float32{middle - height/2, middle + height/2} {
		p.stretch(haze, Pt(field.Center().X, y), up, 0.75*field.W, 1.3*p.unit, c.paint().light(0.8))
	}
}

// announcement slides the name of a phase across the field as it begins.
func (p *painter) announcement() {
	boss, show, u, field := &p.Scene.Boss, &p.Scene.Show, p.unit, p.shown
	if !show.Announced {
		return
	}
	age := p.Scene.Tick - boss.Started
	p.Faded(presence(age, announcementTicks, 18), func() {
		slide := (70*(1-easeOut(min(float32(age)/30, 1))) - 0.08*float32(age)) * u
		y, right := field.Y+0.56*field.H, field.Right()-22*u+slide
		p.portrait(show.Portrait, Box{field.X + 4*u - slide, field.Y + 0.18*field.H, 0.56 * field.W, 0.62 * field.H}, 0.6)
		p.band(y, 46*u, Gold)
		over := boss.Title
		if boss.Phase.Bonus > 0 {
			over = strings.TrimPrefix(over+"  ·  Bonus "+Grouped(boss.Phase.Bonus), "  ·  ")
		}
		if over == "" {
			y -= 6 * u
		}
		p.Text(Pt(right, y-8*u), over, Style{Size: 9.5 * u, Color: Gold, Align: Right, Width: field.W - 44*u})
		p.Text(Pt(right, y+13*u), boss.Phase.Name, Style{Size: 19 * u, Color: Bright, Font: Bold, Align: Right, Width: field.W - 44*u})
	})
}

// notice says whether the phase that has just ended was captured.
func (p *painter) notice() {
	phase, u, field := &p.Scene.Show.Phase, p.unit, p.shown
	if phase.Name == "" {
		return
	}
	p.Faded(presence(p.Scene.Tick-phase.Ended, noticeTicks, 12), func() {
		heading, detail, color := "CAPTURED", phase.Name, Gold
		if !phase.Captured {
			heading, color = "NOT CAPTURED", Dim
		} else if phase.Bonus > 0 {
			detail = "+" + Grouped(phase.Bonus)
		}
		at := Pt(field.Center().X, field.Y+0.42*field.H)
		p.band(at.Y, 44*u, color)
		p.Text(Pt(at.X, at.Y-2*u), heading, Style{Size: 15 * u, Color: color, Font: Bold, Align: Center, Spacing: 2.5 * u, Width: field.W})
		p.Text(Pt(at.X, at.Y+14*u), detail, Style{Size: 11 * u, Color: Bright, Align: Center, Width: field.W - 24*u})
	})
}

// line is a box of speech, which ends above the place where the ship usually is.
func (p *painter) line() {
	const row, mostRows, face = 16, 12, 52
	line, u, field := &p.Scene.Show.Line, p.unit, p.shown
	if line.Text == "" {
		return
	}
	p.Faded(presence(p.Scene.Tick-line.Started, line.Ticks, 8), func() {
		box, indent, heading, least := Box{X: field.X + 16*u, W: field.W - 32*u}, 12*u, float32(0), float32(0)
		if line.Portrait != 0 {
			indent, least = (face+18)*u, (face+16)*u
		}
		if line.Speaker != "" {
			heading = 15 * u
		}
		style := Style{Size: 12 * u, Color: Bright, Width: max(box.W-indent-12*u, 1)}
		var rows []string
		for paragraph := range strings.Lines(line.Text) {
			if len(rows) < mostRows {
				rows = append(rows, p.Wrap(strings.TrimSpace(paragraph), style, mostRows-len(rows))...)
			}
		}
		box.H = max(heading+(row*float32(len(rows))+16)*u, least)
		box.Y = field.Y + 0.83*field.H - box.H
		p.RoundRect(box, 6*u, Rule.Fade(0.7))
		p.RoundRect(box.Inset(p.hairline), 6*u-p.hairline, Night.Fade(0.8))
		p.portrait(line.Portrait, Box{box.X + 8*u, box.Y + 8*u, face * u, face * u}, 1)
		x := box.X + indent
		if directionOf([]rune(line.Text)) == di.DirectionRTL {
			x, style.Align = x+style.Width, Right
		}
		p.Text(Pt(x, box.Y+18*u), line.Speaker, Style{Size: 10 * u, Color: Gold, Font: Bold, Align: style.Align, Width: style.Width})
		for i, text := range rows {
			p.Text(Pt(x, box.Y+heading+(20+row*float32(i))*u), text, style)
		}
	})
}
