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
	switch {
	case player.Dying > 0:
		paint = Red.paint()
	case player.Invulnerable > 0:
		p.stamp(shock, at, up, 1.7*radius, paint.light(min(float32(player.Invulnerable)/60, 0.5)))
		paint = paint.faded(0.68 + 0.32*sin(cycle(player.Invulnerable, blinkTicks)))
	}
	across := radius
	if sideways := player.Keys & (input.Left | input.Right); sideways == input.Left || sideways == input.Right {
		across *= 0.86
	}
	thrust := radius * (0.62 + 0.08*sin(cycle(tick, 6)))
	p.stretch(streak, plus(at, times(down, 0.55*radius+0.7*thrust)), up, 0.3*radius, thrust, paint.light(1))
	p.stretch(ship, at, up, across, radius, paint)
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
