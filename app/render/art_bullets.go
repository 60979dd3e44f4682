package render

func drawBall(p *pen) {
	outline := p.circle(0, 0, 1)
	p.glow(outline, 0.9)
	p.body(outline, 0.46)
}

func drawPellet(p *pen) {
	outline := p.circle(0, 0, 0.95)
	p.glow(outline, 0.75)
	p.fill(outline, pale.toward(snow, 0.5))
	p.fill(outline+0.2, deep.toward(tint, smooth(0.8, 0.1, hypot(p.x, p.y))))
}

func drawRing(p *pen) {
	middle := p.circle(0, 0, 0.76)
	outline := abs(middle) - 0.27
	p.fill(middle, dusk.times(0.6))
	p.glow(outline, 0.66)
	p.body(outline, 0.23)
}

func drawBubble(p *pen) {
	outline, distance := p.circle(0, 0, 1), hypot(p.x, p.y)
	p.glow(abs(outline), 0.4)
	film := shade{deep: 0.2, cover: 0.3}.toward(tint.times(0.9), smooth(0.45, 1, distance))
	p.fill(outline, film.toward(snow, 0.85*smooth(0.84, 0.97, distance)))
	p.fill(max(p.circle(0, 0, 0.76), -p.circle(0.13, -0.13, 0.84)), snow.times(0.8))
	p.fill(max(p.circle(0, 0, 0.74), -p.circle(-0.09, 0.09, 0.83)), pale.times(0.5))
}

func drawRice(p *pen) {
	outline := p.lens(0.42, 1.15) - 0.3
	p.glow(outline, 0.75)
	p.body(outline, 0.42)
}

func drawNeedle(p *pen) {
	outline := p.lens(0.44, 2.55) - 0.06
	p.glow(outline, 0.68)
	p.body(outline, 0.32)
}

func drawKunai(p *pen) {
	blade := p.polygon(Pt(0, 1.75), Pt(0.7, -0.05), Pt(0, -0.8)) - 0.05
	grip := min(p.box(0, -0.85, 0.16, 0.3, 0), abs(p.circle(0, -1.42, 0.28))-0.12)
	p.glow(min(blade, grip), 0.66)
	p.fill(grip, tint.toward(snow, 0.2))
	p.body(blade, 0.36)
}

func drawArrow(p *pen) {
	outline := p.polygon(Pt(0, 1.4), Pt(0.98, -1.05), Pt(0, -0.5)) - 0.12
	p.glow(outline, 0.68)
	p.body(outline, 0.4)
}

func drawCrystal(p *pen) {
	outline := p.polygon(Pt(0, 1.7), Pt(0.75, 0.55), Pt(0.6, -0.75), Pt(0, -1.55))
	p.glow(outline, 0.7)
	p.fill(outline, deep)
	p.fill(max(outline, p.x), tint)
	p.fill(max(outline, 0.85-0.4*abs(p.x)-p.y), pale.times(0.6))
	table := p.polygon(Pt(0, 1.05), Pt(0.36, 0.4), Pt(0.28, -0.5), Pt(0, -0.95))
	p.fill(table, pale.toward(snow, smooth(-0.8, 0.3, p.y)))
	p.stroke(outline+0.04, 0.08, pale.times(0.8))
}

func drawCard(p *pen) {
	outline := p.box(0, 0, 0.84, 1.18, 0.16)
	p.glow(outline, 0.68)
	p.fill(outline, deep.toward(tint, smooth(0, -0.2, outline)))
	p.fill(outline+0.26, snow)
	p.fill(p.polygon(Pt(0, 0.6), Pt(0.36, 0), Pt(0, -0.6)), tint)
}

func drawStar(p *pen) {
	outline := p.star(5, 1.2, 0.58) - 0.13
	p.glow(outline, 0.66)
	p.body(outline, 0.42)
}

func drawHeart(p *pen) {
	outline := p.heart(1.05)
	p.glow(outline, 0.7)
	p.fill(outline, deep.toward(tint, smooth(0, -0.2, outline)))
	p.composite(snow.times(smooth(0.12, -0.1, p.heart(0.58))))
}

func drawPetal(p *pen) {
	leaf := *p
	leaf.y -= 0.12
	leaf.x *= 1 + 0.16*p.y
	outline := max(leaf.lens(0.74, 1.3)-0.06, -p.polygon(Pt(0, -0.72), Pt(0.9, -2), Pt(0, -2)))
	p.glow(outline, 0.66)
	p.fill(outline, deep.toward(tint, smooth(0, -0.2, outline)).toward(snow, smooth(-0.08, -0.5, outline)*smooth(-0.9, 0.3, p.y)))
}

func drawFlame(p *pen) {
	p.x += 0.16 * sin(2.6*p.y) * smooth(0, -1.6, p.y)
	outline := p.taperedCapsule(Pt(0, 0), 1, Pt(0, -2.35), 0.03)
	side := *p
	side.mirror()
	outline = blend(outline, side.taperedCapsule(Pt(0.45, -0.2), 0.48, Pt(0.78, -1.45), 0.02), 0.08)
	p.glow(outline, lerp(0.8, 0.5, smooth(0, -2, p.y)))
	p.fill(outline, deep.toward(tint, smooth(0, -0.35, outline)).times(lerp(1, 0.55, smooth(-0.7, -2.3, p.y))))
	p.composite(snow.times(smooth(0.22, -0.14, p.taperedCapsule(Pt(0, 0.08), 0.54, Pt(0, -1.1), 0.02))))
}

func drawButterfly(p *pen) {
	p.mirror()
	fore := blend(p.taperedCapsule(Pt(0.12, 0.05), 0.12, Pt(0.9, 0.62), 0.5), p.circle(1.25, 0.98, 0.16), 0.4)
	hind := p.taperedCapsule(Pt(0.1, -0.1), 0.1, Pt(0.68, -0.72), 0.44)
	trunk := p.taperedCapsule(Pt(0, 0.42), 0.19, Pt(0, -0.62), 0.09)
	p.glow(min(fore, hind, trunk), 0.62)
	inner := smooth(1.25, 0.3, hypot(p.x, p.y))
	for _, wing := range [...]float32{hind, fore} {
		p.fill(wing, deep.toward(tint, smooth(0, -0.16, wing)).toward(snow, inner*smooth(-0.03, -0.22, wing)))
	}
	p.fill(p.circle(1.05, 0.75, 0.15), pale)
	p.fill(min(trunk, p.taperedCapsule(Pt(0.04, 0.5), 0.04, Pt(0.26, 1.05), 0.04)), snow)
}
