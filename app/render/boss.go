package render

import (
	"fmt"

	"stagerun/sim/scene"
)

// mostPips is the most phases, lives or bombs that are shown one by one.
const mostPips = 7

func (p *painter) bossAura() {
	e := p.Scene.BossEnemy()
	if e == nil || e.Look.Shape == scene.Invisible {
		return
	}
	at, paint := p.ToPixel(e.Position), tinted(e.Look.Color)
	radius := (1.6*e.Look.Size.Radius() + 26) * p.Scale
	arrival := smooth(0, 40, float32(p.Scene.Tick-e.Born)) * (1 - e.Style.Fade)
	p.stamp(haze, at, up, 1.5*radius, paint.light(0.22*arrival))
	p.stamp(aura, at, toward(-cycle(p.Scene.Tick, 900)), radius, paint.light(0.5*arrival))
}

// bossAbove shows the boss through the bullets that pour out of it, without hiding them.
func (p *painter) bossAbove() {
	if e := p.Scene.BossEnemy(); e != nil && !p.isDrawnAsHull(e) {
		p.enemy(e, 0.75)
	}
}

// bossStatus grows faint as the ship comes up under it.
func (p *painter) bossStatus() {
	if e := p.Scene.BossEnemy(); e != nil {
		below := (p.ToPixel(p.Scene.Player.Position).Y - p.Layout.Field.Y) / p.unit
		p.Faded(lerp(0.4, 1, smooth(45, 95, below)), func() { p.bossBar(e) })
	}
}

// bossBar is the health bar along the top of the field, with the names and the timer under it.
func (p *painter) bossBar(e *scene.Enemy) {
	boss, u := &p.Scene.Boss, p.unit
	field := p.Layout.Field
	p.column(veil, Box{field.X, field.Y, field.W, 52 * u}, Night.Fade(0.66).paint())
	area := field.Inset(10 * u)
	phase, spent := &boss.Phase, p.runTick()-boss.Started
	bar := Box{area.X, area.Y, area.W, max(round(4*u), 2)}
	if phase.Ticks > 0 {
		bar.W -= 44 * u
		left := max(phase.Ticks-spent, 0)
		timer := Style{Size: 15 * u, Color: Bright, Font: Bold, Align: Right, Width: 41 * u}
		if left < 10*scene.TicksPerSecond {
			timer.Color = Red
		}
		text := fmt.Sprintf("%.1f", float64(left)/scene.TicksPerSecond)
		if left >= 100*scene.TicksPerSecond {
			text = fmt.Sprint(left / scene.TicksPerSecond)
		}
		p.caption(Pt(area.Right(), area.Y+10*u), text, p.Shrunk(text, timer))
	}
	switch {
	case phase.Health > 0:
		p.RoundRect(bar.Inset(-p.hairline), bar.H, Night.Fade(0.8))
		p.meter(bar, min(float32(e.Health/phase.Health), easeOut(min(float32(spent)/40, 1))), Red)
	case phase.Ticks > 0:
		p.RoundRect(bar.Inset(-p.hairline), bar.H, Night.Fade(0.8))
		p.meter(bar, 1-float32(spent)/float32(phase.Ticks), Violet)
	}

	baseline := bar.Bottom() + 13*u
	x := area.X + p.caption(Pt(area.X, baseline), boss.Title, Style{Size: 10.5 * u, Color: Bright, Font: Bold, Width: 0.3 * area.W}) + 4*u
	x = p.pips(Pt(x, baseline), phase.Left, scene.Star, 3*u, Gold)
	name := Style{Size: 10.5 * u, Color: Gold, Align: Right, Width: max(bar.Right()-x-8*u, 1)}
	if boss.Spoiled {
		name.Color = Dim
	}
	p.caption(Pt(bar.Right(), baseline), phase.Name, name)
}

// caption is text that stays legible over bullets.
func (p *painter) caption(at Point, text string, style Style) float32 {
	shadow := style
	shadow.Color = Night.Fade(0.75)
	for _, way := range [...]Point{up, down, normal(up), normal(down)} {
		p.letters(plus(at, times(way, p.hairline)), text, shadow)
	}
	return p.Text(at, text, style)
}

func (p *painter) meter(track Box, share float32, c Color) {
	p.RoundRect(track, track.H, Rule)
	track.W *= clamp(share, 0, 1)
	p.RoundRect(track, track.H, c)
}

// pips shows a count as a row of shapes that stand on a baseline, and returns where it ends.
func (p *painter) pips(at Point, count int, shape scene.Shape, radius float32, c Color) float32 {
	shown, forward := count, up
	if count > mostPips {
		shown = 1
	}
	if shape == scene.Heart {
		forward = down
	}
	for range shown {
		p.stamp(figure(shape), Pt(at.X+1.3*radius, at.Y-1.15*radius), forward, radius, c.paint())
		at.X += 3.1 * radius
	}
	if shown < count {
		at.X += p.Text(at, fmt.Sprint("× ", count), Style{Size: 3 * radius, Color: Bright})
	}
	return at.X
}
