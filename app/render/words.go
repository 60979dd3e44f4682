package render

import (
	"strings"

	"stagerun/sim/scene"
)

const (
	announcementTicks, noticeTicks = 130, 110
	// In units.
	announcementHeight, noticeHeight                  = 46, 44
	speechRow, speakerHeight, speechPadding, faceSize = 16, 15, 16, 52
	mostSpeechRows                                    = 12
)

// presence rises from 0 to 1 as something comes, and falls as its ticks run out.
func presence(age, ticks int, ramp float32) float32 {
	ramp = min(ramp, float32(ticks)/4)
	if age < 0 || age >= ticks {
		return 0
	}
	return min(smooth(0, ramp, float32(age+1)), smooth(0, ramp, float32(ticks-age)))
}

func (p *painter) announcementPresence() float32 {
	if !p.Scene.Show.Announced {
		return 0
	}
	return presence(p.Scene.Tick-p.Scene.Boss.Started, announcementTicks, 18)
}

func (p *painter) noticePresence() float32 {
	if p.Scene.Show.Phase.Name == "" {
		return 0
	}
	return presence(p.Scene.Tick-p.Scene.Show.Phase.Ended, noticeTicks, 12)
}

func (p *painter) linePresence() float32 {
	line := &p.Scene.Show.Line
	if line.Text == "" {
		return 0
	}
	return presence(p.Scene.Tick-line.Started, line.Ticks, 8)
}

// portrait draws a sprite as large as fits in a box.
func (p *painter) portrait(shape scene.Shape, box Box, opacity float32) {
	if sprite := p.atlas.sprite(shape); sprite != nil {
		p.sprite(shape, box.Center(), min(box.W, box.H/sprite.height())/2, opacity)
	}
}

// band is a dark strip across the field, between two lines of a color that fade toward their ends.
func (p *painter) band(middle, height float32, c Color) {
	field := p.Layout.Field
	p.Rect(Box{field.X, middle - height/2, field.W, height}, Night.Fade(0.6))
	for _, y := range [...]float32{middle - height/2, middle + height/2} {
		p.stretch(haze, Pt(field.Center().X, y), up, 0.75*field.W, 1.3*p.unit, c.paint().light(0.8))
	}
}

// announcement slides the name of a phase across the field as it begins.
func (p *painter) announcement() {
	boss, show, u, field := &p.Scene.Boss, &p.Scene.Show, p.unit, p.Layout.Field
	age := p.Scene.Tick - boss.Started
	p.Faded(p.announcementPresence(), func() {
		slide := (70*(1-easeOut(min(float32(age)/30, 1))) - 0.08*float32(age)) * u
		y, right := p.places.announcement.Center().Y, field.Right()-22*u+slide
		p.portrait(show.Portrait, Box{field.X + 4*u - slide, field.Y + 0.18*field.H, 0.56 * field.W, 0.62 * field.H}, 0.6)
		p.band(y, announcementHeight*u, Gold)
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
	phase, u, field := &p.Scene.Show.Phase, p.unit, p.Layout.Field
	p.Faded(p.noticePresence(), func() {
		heading, detail, color := "CAPTURED", phase.Name, Gold
		if !phase.Captured {
			heading, color = "NOT CAPTURED", Dim
		} else if phase.Bonus > 0 {
			detail = "+" + Grouped(phase.Bonus)
		}
		at := p.places.notice.Center()
		p.band(at.Y, noticeHeight*u, color)
		p.Text(Pt(at.X, at.Y-2*u), heading, Style{Size: 15 * u, Color: color, Font: Bold, Align: Center, Spacing: 2.5 * u, Width: field.W})
		p.Text(Pt(at.X, at.Y+14*u), detail, Style{Size: 11 * u, Color: Bright, Align: Center, Width: field.W - 24*u})
	})
}

// speech is the scene's line, broken into rows. Its lengths are in pixels.
type speech struct {
	rows            []string
	style           Style
	indent, heading float32
}

// setSpeech breaks the line into as many rows as fit a box of some size, and gives the height that they need.
func (p *painter) setSpeech(width, room float32) (s speech, height float32) {
	line, u := &p.Scene.Show.Line, p.unit
	if s.indent = 12 * u; line.Portrait != 0 {
		s.indent, height = (faceSize+18)*u, (faceSize+speechPadding)*u
	}
	if line.Speaker != "" {
		s.heading = speakerHeight * u
	}
	s.style = Style{Size: 12 * u, Color: Bright, Width: max(width-s.indent-12*u, 1)}
	most := int(clamp((room-s.heading-speechPadding*u)/(speechRow*u), 1, mostSpeechRows))
	for paragraph := range strings.Lines(line.Text) {
		if len(s.rows) < most {
			s.rows = append(s.rows, p.Wrap(strings.TrimSpace(paragraph), s.style, most-len(s.rows))...)
		}
	}
	return s, max(s.heading+(speechRow*float32(len(s.rows))+speechPadding)*u, height)
}

// line is a box of speech.
func (p *painter) line() {
	line, u, box, s := &p.Scene.Show.Line, p.unit, p.places.line, p.places.speech
	p.Faded(p.linePresence(), func() {
		p.RoundRect(box, 6*u, Rule.Fade(0.7))
		p.RoundRect(box.Inset(p.hairline), 6*u-p.hairline, Night.Fade(0.8))
		p.portrait(line.Portrait, Box{box.X + 8*u, box.Y + 8*u, faceSize * u, faceSize * u}, 1)
		x, style := box.X+s.indent, s.style
		if runsLeftward(line.Text) {
			x, style.Align = x+style.Width, Right
		}
		p.Text(Pt(x, box.Y+18*u), line.Speaker, Style{Size: 10 * u, Color: Gold, Font: Bold, Align: style.Align, Width: style.Width})
		for i, text := range s.rows {
			p.Text(Pt(x, box.Y+s.heading+(20+speechRow*float32(i))*u), text, style)
		}
	})
}
