package render

import (
	"stagerun/replay/input"
	"stagerun/sim/scene"
)

const (
	shipRadius = 12
	// Blinking is slow and partial, to spare the eyes.
	blinkTicks = 20
)

func (p *painter) player() {
	player, tick := &p.Scene.Player, p.Scene.Tick
	if player.Lives <= 0 {
		return
	}
	at, radius, paint := p.ToPixel(player.Position), max(shipRadius*p.Scale, 5*p.unit), Cyan.paint()
	if end := p.Scene.Show.Ending; end != nil {
		// The ship of a cleared stage flies on out of the field.
		gone := max(float32(tick-end.Tick)-40, 0)
		at.Y -= gone * gone / 5000 * p.Scene.Settings.Height * p.Scale
	}
	switch {
	case player.Dying > 0:
		paint = Red.paint()
	case player.Invulnerable > 0:
		p.stamp(shock, at, up, 1.7*radius, paint.light(min(float32(player.Invulnerable)/60, 0.5)))
		paint = paint.faded(0.68 + 0.32*sin(cycle(player.Invulnerable, blinkTicks)))
	}
	if held := max(player.Frozen, p.Scene.TimeStopped); held > 0 {
		defer p.frost(at, radius, min(float32(held)/thawTicks, 1))
	}
	if show := &p.Scene.Show; show.Ship != 0 {
		own := filtered(white)
		if player.Dying > 0 {
			own = filtered(Red.rgb())
		}
		p.stamp(p.atlas.figureOf(show.Ship, tick), at, up, show.ShipSize*p.Scale, own.faded(float32(paint.Opacity)/255))
		return
	}
	across := radius
	if sideways := player.Keys & (input.Left | input.Right); sideways == input.Left || sideways == input.Right {
		across *= 0.86
	}
	thrust := radius * (0.62 + 0.08*sin(cycle(tick, 6)))
	p.stretch(streak, plus(at, times(down, 0.55*radius+0.7*thrust)), up, 0.3*radius, thrust, paint.light(1))
	p.stretch(ship, at, up, across, radius, paint)
}

// thawTicks is how long before the player can move again the signs of being held begin to fade.
const thawTicks = 20

var ice = Color{190, 225, 255, 255}

// frost is a ring of crystals about a ship that cannot move.
func (p *painter) frost(at Point, radius, strength float32) {
	p.Ring(at, 1.55*radius, 0.07*radius, ice.Fade(0.55*strength))
	for i := range 6 {
		way := toward(cycle(2*i+1, 12))
		p.stretch(figure(scene.Crystal), plus(at, times(way, 1.55*radius)), way, 0.16*radius, 0.24*radius, ice.paint().light(0.75*strength))
	}
}

// stoppedTime pales the background and shows a clock's face on it. Both lie under all that can hit.
func (p *painter) stoppedTime() {
	left := p.Scene.TimeStopped
	if left == 0 {
		return
	}
	strength, center, radius := min(float32(left)/thawTicks, 1), p.shown.Center(), 0.42*min(p.shown.W, p.shown.H)
	line := ice.Fade(0.13 * strength)
	p.Rect(p.shown, Color{58, 72, 100, 255}.Fade(0.3*strength))
	p.Ring(center, radius, 1.5*p.unit, line)
	for i := range 60 {
		way, inner := toward(cycle(i, 60)), float32(0.95)
		if i%5 == 0 {
			inner = 0.88
		}
		p.Line(plus(center, times(way, inner*radius)), plus(center, times(way, 0.975*radius)), 1.5*p.unit, line)
	}
	// The hand comes up to twelve as time starts again.
	p.Line(center, plus(center, times(toward(-cycle(left, 360)), 0.8*radius)), 2.5*p.unit, line)
}

// hitbox goes over the bullets.
func (p *painter) hitbox() {
	player, settings := &p.Scene.Player, &p.Scene.Settings
	if player.Keys&input.Focus == 0 || player.Lives <= 0 {
		return
	}
	at, radius := p.ToPixel(player.Position), max(settings.HitRadius*p.Scale, 1)
	p.stamp(reticle, at, toward(cycle(p.Scene.Tick, 240)), max(settings.GrazeRadius, shipRadius*1.5)*p.Scale, Cyan.paint().faded(0.6))
	p.Disc(at, radius+2*p.Scale, Night.Fade(0.8))
	p.Disc(at, radius+1.2*p.Scale, Red)
	p.Disc(at, radius, Bright)
}

func (p *painter) bomb() {
	b := &p.Scene.Bomb
	if b.Left == 0 {
		return
	}
	at, radius := p.ToPixel(b.Center), b.Radius*p.Scale
	strength := min(3*float32(b.Left)/scene.BombTicks, 1)
	p.stamp(shock, at, up, radius*0.97, Cyan.paint().light(0.45*strength))
	p.stamp(shock, at, up, radius*0.6, Violet.paint().light(0.3*strength))
	p.arc(at, radius, 1, 2.2*p.Scale)
	p.ribbon(beam, true, Cyan.paint().light(strength))
}
