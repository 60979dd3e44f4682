package render

import (
	"image"
	"math"
	"sync"

	"stagerun/internal/detmath"
	"stagerun/sim/scene"
)

// sceneries is the built-in backgrounds. They are dark, and have nothing bright or round of a bullet's size.
var sceneries = [...]struct {
	color scene.Color
	draw  func(*landscape)
}{
	scene.Stars:   {scene.Color{R: 120, G: 90, B: 255}, (*landscape).stars},
	scene.Clouds:  {scene.Color{R: 100, G: 150, B: 255}, (*landscape).clouds},
	scene.Forest:  {scene.Color{R: 50, G: 200, B: 180}, (*landscape).forest},
	scene.Grid:    {scene.Color{R: 200, G: 80, B: 255}, (*landscape).grid},
	scene.Mandala: {scene.Color{R: 230, G: 70, B: 170}, (*landscape).mandala},
}

// landscape is a built-in background at one tick.
type landscape struct {
	*painter
	color scene.Color
	field Box
	// k is the pixels of one unit, as if the field were of the usual height. speed is the pixels a tick by which it comes down.
	k, speed float32
}

// scenery draws its own sky only if it is the lowest layer.
func (p *painter) scenery(layer *scene.Layer, lowest bool) {
	chosen, field := sceneries[layer.Scenery], p.ToBox(p.Scene.Settings.Field())
	if chosen.draw == nil {
		p.plain()
		return
	}
	l := landscape{painter: p, color: chosen.color, field: field, k: max(field.H/fieldHeight, field.W/(widest*fieldHeight))}
	if l.speed = -layer.Velocity.Y * l.k; layer.Tinted {
		l.color = layer.Color
	}
	if lowest {
		p.sky(l.shade(0.035).rgb(), l.shade(0.11).rgb())
	}
	chosen.draw(&l)
}

// shade is the night with a share of the color added.
func (l *landscape) shade(share float32) Color {
	add := func(night, ink uint8) uint8 { return uint8(min(0.7*float32(night)+share*float32(ink), 255)) }
	return Color{add(Night.R, l.color.R), add(Night.G, l.color.G), add(Night.B, l.color.B), 255}
}

// travelled is the pixels by which something has come down that moves at a share of the speed.
func (l *landscape) travelled(share float32) float64 {
	return float64(share*l.speed) * float64(l.Scene.Tick)
}

// turn is the direction of something that has turned by some degrees for each unit travelled.
func (l *landscape) turn(degrees float32) Point {
	return toward(wrapped(l.travelled(degrees/l.k), 360) * fullTurn / 360)
}

func (l *landscape) mist(width, share, sideways float32, paint Paint) {
	l.wallpaper(mist(), width*l.k, Pt(sideways*l.speed, share*l.speed), paint)
}

// scatter visits some things that come down the field for ever, each at a new place on every pass.
// It gives their share of the way across, and a random share of their own.
func (l *landscape) scatter(seed uint64, count int, share, margin float32, visit func(across, y, random float32)) {
	period := l.field.H + 2*margin*l.k
	for i := range count {
		fallen := l.travelled(share) + float64(period)*float64(i)/float64(count)
		random := detmath.Mix(detmath.Mix(seed, uint64(i)), uint64(int64(math.Floor(fallen/float64(period)))))
		visit(float32(random&0xffff)/0x10000, l.field.Y-margin*l.k+wrapped(fallen, period), float32(random>>16&0xffff)/0x10000)
	}
}

func (l *landscape) stars() {
	other := scene.Color{R: l.color.B / 5, G: l.color.R, B: max(l.color.G, l.color.B)}
	l.mist(820, 0.1, 0.02, tinted(l.color).light(0.2))
	l.mist(560, 0.2, -0.03, tinted(other).light(0.13))
	for depth, count := range [...]int{110, 50, 18} {
		near := float32(depth)
		l.scatter(uint64(depth), count, 0.25+0.3*near*near, 8, func(across, y, random float32) {
			radius, strength := max((0.45+0.12*near)*l.k, 0.6), (0.2+0.08*near)*lerp(0.6, 1.3, random)
			l.stretch(disc, Pt(l.field.X+across*l.field.W, y), up, radius, radius*(1+near*near*0.6), ice.paint().light(strength))
		})
	}
}

func (l *landscape) clouds() {
	l.stamp(haze, Pt(l.field.X+0.78*l.field.W, l.field.Y), up, 380*l.k, tinted(l.color).light(0.16))
	l.mist(420, 0.35, 0.04, l.shade(0.2).paint())
	l.mist(610, 0.7, -0.05, l.shade(0.03).Fade(0.8).paint())
	l.mist(900, 1.3, 0.08, l.shade(0.33).Fade(0.75).paint())
}

func (l *landscape) forest() {
	l.mist(520, 0.3, 0.05, tinted(l.color).light(0.11))
	for depth, ink := range [...]float32{0.115, 0.17, 0.03} {
		near := float32(depth)
		l.scatter(uint64(depth), 26-7*depth, 0.45+0.35*near, 190, func(across, y, random float32) {
			// Fronds lean in from both sides, and leave the middle clear.
			side := float32(math.Copysign(1, float64(across)-0.5))
			sway := 0.05 * sin(cycle(l.Scene.Tick, 300)+9*random)
			way, radius := toward(-side*(lerp(0.7, 2.1, random)+sway)), (46+15*near)*lerp(0.8, 1.25, 2*abs(across-0.5))*l.k
			root := Pt(l.field.Center().X+side*(l.field.W/2+8*l.k), y)
			l.stamp(frond, plus(root, times(way, 0.85*radius)), way, radius, l.shade(ink).paint())
		})
	}
}

func (l *landscape) grid() {
	const rows, columns = 26, 30
	horizon, middle := l.field.Y+0.2*l.field.H, l.field.Center().X
	depth, line := l.field.Bottom()-horizon, l.shade(0.34)
	for i := -columns; i <= columns; i++ {
		spread := float32(i) * 64 * l.k
		l.Line(Pt(middle+spread*0.05, horizon+depth*0.05), Pt(middle+spread*1.1, horizon+depth*1.1), l.k, line.Fade(0.55))
	}
	passed := wrapped(l.travelled(1/(60*l.k)), 1)
	for i := range rows {
		near := 1 / (1 + (float32(i)-passed)*0.3)
		y := horizon + depth*near
		l.Line(Pt(l.shown.X, y), Pt(l.shown.Right(), y), l.k, line.Fade(0.8*smooth(0.11, 0.45, near)))
	}
	l.column(veil, Box{l.shown.X, horizon, l.shown.W, 0.5 * depth}, l.shade(0.05).paint())
	l.stretch(haze, Pt(middle, horizon), up, 1.1*l.field.W, 90*l.k, tinted(l.color).light(0.2))
	l.stretch(haze, Pt(middle, horizon), up, 0.9*l.field.W, 5*l.k, tinted(l.color).light(0.22))
}

func (l *landscape) mandala() {
	center, paint := Pt(l.field.Center().X, l.field.Y+0.36*l.field.H), tinted(l.color)
	l.mist(700, -0.3, 0, paint.light(0.09))
	l.stamp(rosette, center, l.turn(0.04), 345*l.k, paint.light(0.13))
	l.stamp(rosette, center, l.turn(-0.09), 148*l.k, paint.light(0.13))
}

// drawFrond is a stem with leaflets that shorten toward its tip.
func drawFrond(p *pen) {
	const pairs = 13
	p.mirror()
	outline := p.taperedCapsule(Pt(0, -0.98), 0.014, Pt(0, 0.9), 0.004)
	for i := range pairs {
		t := float32(i) / (pairs - 1)
		reach, way := 0.21*sin(lerp(0.9, 2.85, t)), toward(lerp(1.2, 0.45, t))
		way.Y = -way.Y
		offset := minus(Pt(p.x, p.y), plus(Pt(0, lerp(-0.72, 0.85, t*(1.25-0.25*t))), times(way, reach)))
		if length(offset) < reach+0.1 {
			outline = min(outline, pen{x: dot(offset, normal(way)), y: dot(offset, way)}.lens(0.23*reach, reach))
		}
	}
	p.fill(outline, tint)
}

// drawRosette is rings of petals about an empty middle.
func drawRosette(p *pen) {
	distance := hypot(p.x, p.y)
	if distance > 1 || distance < 0.42 {
		return
	}
	for _, radius := range [...]float32{0.45, 0.47, 0.8, 0.83, 0.985} {
		p.stroke(distance-radius, 0.005, tint)
	}
	for _, phase := range [...]float64{0, 0.5} {
		petal := p.wedge(12, phase)
		petal.y -= 0.635
		outline := petal.lens(0.075-0.035*float32(2*phase), 0.165)
		p.fill(outline, tint.times(0.22))
		p.stroke(outline, 0.005, tint)
	}
	gem := p.wedge(36, 0).polygon(Pt(0, 0.97), Pt(0.035, 0.905), Pt(0, 0.845))
	p.fill(gem, tint.times(0.3))
	p.stroke(gem, 0.004, tint)
}

// mist is clouds that join up with themselves, in the first ink.
var mist = sync.OnceValue(func() *Sprite {
	const side, octaves = 256, 5
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		sum := float32(0)
		for octave := range octaves {
			cells := 4 << octave
			sum += noise(float32(i%side*cells)/side, float32(i/side*cells)/side, cells) / float32(int(1)<<octave)
		}
		cover := uint8(255 * smooth(-0.2, 0.6, sum))
		picture.Pix[4*i], picture.Pix[4*i+3] = cover, cover
	}
	return &Sprite{&sheet{kept: picture, bounds: picture.Rect}, picture.Rect, 1, 1}
})

// noise varies smoothly about 0, and repeats after some whole cells.
func noise(x, y float32, cells int) float32 {
	column, row := int(x), int(y)
	corner := func(i, j int) float32 {
		random := detmath.Mix(detmath.Mix(uint64(cells), uint64(i%cells)), uint64(j%cells))
		return dot(Pt(float32(int8(random))/128, float32(int8(random>>8))/128), Pt(x-float32(i), y-float32(j)))
	}
	across, along := smooth(0, 1, x-float32(column)), smooth(0, 1, y-float32(row))
	return lerp(lerp(corner(column, row), corner(column+1, row), across), lerp(corner(column, row+1), corner(column+1, row+1), across), along)
}
