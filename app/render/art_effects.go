package render

func drawHoop(p *pen) {
	outline := p.circle(0, 0, 1)
	p.fill(outline, dusk.times(0.75))
	p.stroke(outline+0.7*p.pixel, 1.4*p.pixel, tint)
}

// drawRamp is the first ink at the front and the third at the back.
func drawRamp(p *pen) {
	p.composite(shade{deep: 1, cover: 1}.toward(tint, clamp(p.y/2+0.5, 0, 1)))
}

func drawHaze(p *pen) {
	t := clamp(1-hypot(p.x, p.y), 0, 1)
	p.composite(deep.toward(tint, t).toward(snow, smooth(0.55, 1, t)).times(t * t * (3 - 2*t) * (0.3 + 0.7*t)))
}

func drawTwinkle(p *pen) {
	t := clamp(1.2-sqrt(abs(p.x))-sqrt(abs(p.y)), 0, 1) * smooth(1, 0.6, hypot(p.x, p.y))
	p.glow(hypot(p.x, p.y), 0.8)
	p.composite(tint.toward(snow, smooth(0.15, 0.6, t)).times(smooth(0, 0.45, t)))
}

// drawShock is a wave that is sharp in front and fades behind.
func drawShock(p *pen) {
	distance := hypot(p.x, p.y)
	t := smooth(0.5, 1, distance)
	p.composite(deep.toward(pale, t*t*t*t).times(t * t * t * smooth(1.07, 0.97, distance)))
}

func drawStreak(p *pen) {
	t := clamp(1-hypot(p.x, p.y), 0, 1)
	p.composite(tint.toward(snow, smooth(0.3, 0.8, t)).times(smooth(0, 0.6, t) * smooth(-1.2, 0.3, p.y)))
}

const beamReach, spindleReach = 2.4, 7

// drawBeam is the end of a laser. Its middle row is the laser's cross section.
func drawBeam(p *pen) {
	outline := p.circle(0, 0, 1)
	p.glow(outline, beamReach-1)
	p.composite(deep.toward(tint, smooth(0, -0.3, outline)).toward(snow, smooth(-0.3, -0.72, outline)).times(smooth(0.14, -0.14, outline)))
}

// drawSpindle has a row for each cross section of a laser as it narrows to nothing.
func drawSpindle(p *pen) {
	if girth := 1 - p.y/spindleReach; girth > 0 && p.y > -1 {
		p.x, p.y = p.x/min(girth, 1), 0
		drawBeam(p)
	}
}

func drawAura(p *pen) {
	distance := hypot(p.x, p.y)
	if distance > 1.05 {
		return
	}
	p.fill(max(distance-1, 0.88-distance), deep.times(0.16))
	p.stroke(distance-1, 0.014, tint)
	p.stroke(distance-0.88, 0.008, tint)
	p.stroke(distance-0.62, 0.006, tint.times(0.7))
	tick, gem := p.wedge(48, 0.5), p.wedge(8, 0)
	p.fill(max(tick.box(0, 0.94, 0.005, 0.024, 0), 0.07-gem.x), tint)
	p.fill(gem.polygon(Pt(0, 0.99), Pt(0.035, 0.94), Pt(0, 0.89)), pale)
	for _, phase := range [...]float64{0, 0.5} {
		p.stroke(p.wedge(4, phase).y-0.622, 0.008, tint.times(0.8))
	}
}

func drawReticle(p *pen) {
	quarter := p.wedge(4, 0)
	p.fill(max(abs(p.circle(0, 0, 1))-0.03, 0.3-quarter.x), pale)
	p.fill(quarter.polygon(Pt(0, 1.08), Pt(0.1, 1.08), Pt(0, 0.86)), snow)
}
