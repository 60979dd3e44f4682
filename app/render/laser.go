package render

import "stagerun/sim/scene"

// beamSwell is how much wider than its hit shape a laser is drawn, so that a touch of its edge is forgiven.
const beamSwell = 1.25

func (p *painter) lasers() {
	lasers := inLayers(p.Scene.Lasers, new([]scene.Laser), func(l *scene.Laser) float32 { return l.Style.Layer })
	for i := range lasers {
		p.laser(&lasers[i])
	}
}

func (p *painter) laser(laser *scene.Laser) {
	if laser.Look.Shape == scene.Invisible {
		return
	}
	paint, full := tinted(laser.Look.Color), max(laser.Radius*beamSwell*p.Scale, smallest)
	radius := max(laser.Width*beamSwell*p.Scale, smallest)
	alpha := 1 - laser.Style.Fade
	body := paint.faded(alpha)
	if laser.Look.Glow {
		body.Opacity = 0
	}
	source := p.ToPixel(laser.Position)
	if laser.Form == scene.Path && len(laser.Points) > 0 {
		source = p.ToPixel(laser.Points[0])
	}
	switch {
	case laser.Form == scene.Loose || laser.Form == scene.Curvy:
		if !laser.Harmful {
			body = body.faded(harmlessOpacity)
		}
		p.taper(laser.Points, radius)
		p.ribbon(spindle, false, body)
	case laser.Width == 0 || !laser.Harmful:
		pulse := 0.5 + 0.5*sin(cycle(int(laser.Age), 20))
		p.trace(laser.Points, full)
		p.ribbon(disc, false, paint.light(0.09).faded(alpha))
		p.trace(laser.Points, max(0.6*p.Scale, 0.8))
		p.ribbon(disc, false, paint.faded(alpha*lerp(0.7, 1, pulse)))
		p.stamp(twinkle, source, up, full*lerp(1.6, 2.2, pulse), paint.light(0.9).faded(alpha))
	default:
		p.trace(laser.Points, radius)
		p.ribbon(beam, false, body)
		p.stamp(haze, source, up, radius*(3.6+0.3*sin(cycle(int(laser.Age), 10))), paint.light(1).faded(alpha))
	}
}

// trace makes the path a line through places in the field.
func (p *painter) trace(places []scene.Vec, radius float32) {
	p.path = p.path[:0]
	for _, place := range places {
		p.extend(p.ToPixel(place), radius)
	}
}

// taper makes the path a smooth curve through places in the field, drawn to a point at each end.
func (p *painter) taper(places []scene.Vec, radius float32) {
	p.path = p.path[:0]
	pixel := func(i int) Point { return p.ToPixel(places[min(max(i, 0), len(places)-1)]) }
	for i := range places {
		from, to := pixel(i), pixel(i+1)
		span := minus(to, from)
		leaving, arriving := times(minus(to, pixel(i-1)), 0.5), times(minus(pixel(i+2), from), 0.5)
		steps := int(clamp(length(span)/max(radius/2, 3), 1, 48))
		for step := range steps {
			// A cubic Hermite curve.
			t := float32(step) / float32(steps)
			bend := minus(times(leaving, t*(1-t)*(1-t)), times(arriving, t*t*(1-t)))
			p.extend(plus(plus(from, times(span, t*t*(3-2*t))), bend), radius)
		}
	}
	last := len(p.path) - 1
	if last == 0 {
		return
	}
	// The hit shape has round ends, which the points must cover.
	overshoot := func(end, inner int) Point {
		return plus(p.path[end].at, times(unit(minus(p.path[end].at, p.path[inner].at)), radius))
	}
	p.path[0].at, p.path[last].at = overshoot(0, 1), overshoot(last, last-1)
	// Each row holds the distance from the tail until the whole length is known.
	total := float32(0)
	for i := range last {
		total += length(minus(p.path[i+1].at, p.path[i].at))
		p.path[i+1].row = total
	}
	tail, head := min(0.55*total, 12*radius), min(0.45*total, 5*radius)
	for i := range p.path {
		k := &p.path[i]
		t := 1 - min(k.row/tail, (total-k.row)/head, 1)
		k.row = t * t * (0.6 + 0.4*t)
	}
}
