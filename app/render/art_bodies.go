package render

// plate is a piece of armor: dark within, with a lit edge.
func (p *pen) plate(outline float32, face, rim shade) {
	p.fill(outline-0.035, coal)
	p.fill(outline, rim)
	p.fill(outline+0.065, face)
}

// eye is a lamp set in a dark socket.
func (p *pen) eye(y, radius float32) {
	outline := p.circle(0, y, radius)
	p.fill(outline-0.3*radius, coal)
	p.glow(outline, radius)
	p.body(outline, 0.55*radius)
}

func drawDrone(p *pen) {
	wing := p.polygon(Pt(0, 0.1), Pt(0.72, 0.2), Pt(0.84, 0.98), Pt(1.2, 0.1), Pt(1.06, -0.62), Pt(0.62, -0.4), Pt(0, -0.4))
	fin := p.polygon(Pt(0, 0), Pt(0.52, -0.3), Pt(0.46, -1.08), Pt(0, -0.55))
	hull := p.polygon(Pt(0, 1), Pt(0.4, 0.6), Pt(0.64, 0), Pt(0.36, -0.62), Pt(0, -0.7))
	p.glow(min(wing, fin, hull), 0.48)
	p.plate(fin, dusk, tint)
	p.plate(wing, dusk.toward(tint, smooth(0.6, 1.2, abs(p.x))), tint.toward(snow, 0.3))
	p.plate(hull, dusk.toward(steel, smooth(-0.7, 0.9, p.y-0.5*p.x)), pale)
	p.eye(0.08, 0.29)
}

func drawMoth(p *pen) {
	// Enemies face down the screen, and a moth looks right with its head up.
	p.x, p.y = abs(p.x), -p.y
	fore := blend(p.taperedCapsule(Pt(0.1, 0.15), 0.12, Pt(0.95, 0.42), 0.44), p.taperedCapsule(Pt(0.5, 0.5), 0.14, Pt(1.52, 0.92), 0.06), 0.3)
	hind := blend(p.taperedCapsule(Pt(0.1, -0.05), 0.1, Pt(0.62, -0.48), 0.39), p.taperedCapsule(Pt(0.58, -0.7), 0.12, Pt(0.8, -1.32), 0.045), 0.22)
	trunk := blend(p.taperedCapsule(Pt(0, 0.2), 0.18, Pt(0, -0.72), 0.05), p.circle(0, 0.48, 0.13), 0.08)
	p.glow(min(fore, hind, trunk), 0.42)
	distance, vein := hypot(p.x, p.y), p.wedge(22, 0)
	for _, wing := range [...]float32{hind, fore} {
		p.fill(wing-0.025, coal)
		p.fill(wing, pale.toward(tint, smooth(0.15, 0.45, distance)).toward(dusk, smooth(0.3, 1.05, distance)))
		p.fill(max(wing+0.12, vein.x-0.011), coal.times(0.45))
		p.fill(max(wing, -wing-0.12), deep.toward(tint, 0.5))
		p.stroke(wing+0.018, 0.036, pale.toward(snow, 0.4))
	}
	for _, spot := range [...]float32{p.circle(0.96, 0.43, 0.17), p.circle(0.64, -0.5, 0.12)} {
		p.fill(spot-0.04, coal)
		p.body(spot, 0.11)
	}
	feeler := *p
	feeler.x -= 0.9 * (p.y - 0.55) * (p.y - 0.55)
	p.fill(feeler.taperedCapsule(Pt(0.06, 0.58), 0.016, Pt(0.14, 1.04), 0.036), pale)
	p.fill(trunk-0.03, coal)
	p.body(trunk, 0.07)
}

func drawWisp(p *pen) {
	face := *p
	face.mirror()
	p.x += 0.13 * sin(3.6*p.y) * smooth(0.1, -1.2, p.y)
	outline := p.taperedCapsule(Pt(0, 0.12), 0.88, Pt(0, -1.7), 0.02)
	outline = blend(outline, p.taperedCapsule(Pt(0.45, -0.1), 0.42, Pt(0.8, -1.08), 0.02), 0.08)
	outline = blend(outline, p.taperedCapsule(Pt(-0.45, -0.1), 0.42, Pt(-0.7, -1.28), 0.02), 0.08)
	p.glow(outline, 0.5)
	p.fill(outline, deep.toward(tint, smooth(0, -0.25, outline)).times(lerp(1, 0.6, smooth(-0.5, -1.7, p.y))))
	p.stroke(outline+0.02, 0.04, pale.times(0.7))
	p.composite(snow.times(0.95 * smooth(0.14, -0.16, p.taperedCapsule(Pt(0, 0.24), 0.6, Pt(0, -0.85), 0.02))))
	p.fill(face.taperedCapsule(Pt(0.23, 0.32), 0.085, Pt(0.29, 0.12), 0.11), dusk)
}

func drawSigil(p *pen) {
	rim, long, short := p.circle(0, 0, 0.86), p.wedge(6, 0), p.wedge(6, 0.5)
	spikes := min(long.polygon(Pt(0, 1.24), Pt(0.15, 0.88), Pt(0, 0.66)), short.circle(0, 0.86, 0.085))
	p.glow(min(rim, spikes), 0.36)
	p.fill(rim, dusk.toward(coal, smooth(0.2, 0.8, hypot(p.x, p.y))))
	p.stroke(rim, 0.09, tint)
	p.stroke(rim, 0.03, pale)
	p.stroke(rim+0.13, 0.02, tint)
	for _, phase := range [...]float64{0, 0.5} {
		side := p.wedge(3, phase)
		p.stroke(side.y-0.365, 0.04, tint.toward(snow, 0.35))
	}
	p.fill(spikes-0.03, coal)
	p.body(spikes, 0.09)
	p.eye(0, 0.24)
}

func drawShip(p *pen) {
	wing := p.polygon(Pt(0, 0.5), Pt(0.36, 0.05), Pt(0.82, -0.3), Pt(0.9, 0.12), Pt(1.02, -0.86), Pt(0.42, -0.58), Pt(0, -0.62))
	hull := p.polygon(Pt(0, 1.3), Pt(0.2, 0.66), Pt(0.33, -0.2), Pt(0.24, -0.84), Pt(0, -0.7))
	p.glow(min(wing, hull), 0.38)
	p.plate(wing, deep.toward(tint, smooth(0.3, 0.9, abs(p.x))), pale.toward(snow, 0.4))
	p.plate(hull, snow.toward(pale, smooth(-0.02, 0.02, p.x)*0.6), snow)
	p.fill(p.taperedCapsule(Pt(0, 0), 0.15, Pt(0, 0.52), 0.06), dusk.toward(deep, smooth(0, 0.6, p.y)))
}

// itemPlate is the plaque of an item: dark and upright, so that it is not taken for a bullet.
func (p *pen) itemPlate(plaque, emblem float32) {
	p.glow(plaque+0.1, 0.6)
	p.fill(plaque, pale)
	p.fill(plaque+0.15, dusk.toward(deep, smooth(-1.2, 0.8, p.y)))
	p.fill(emblem, snow)
}

func drawPowerItem(p *pen) {
	bowl := max(abs(p.box(-0.2, 0.18, 0.58, 0.3, 0.3))-0.11, -0.3-p.x)
	p.itemPlate(p.box(0, 0, 1, 1, 0.3), min(bowl, p.box(-0.28, 0, 0.13, 0.59, 0)))
}

func drawScoreItem(p *pen) { p.itemPlate(p.box(0, 0, 1, 1, 0.3), p.star(4, 0.68, 0.28)) }

func drawBombItem(p *pen) { p.itemPlate(p.box(0, 0, 1, 1, 0.55), p.star(5, 0.66, 0.3)) }

func drawLifeItem(p *pen) {
	upright := *p
	upright.y = -p.y
	p.itemPlate(p.box(0, 0, 1, 1, 0.55), upright.heart(0.54))
}
