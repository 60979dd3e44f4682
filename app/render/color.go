package render

import "stagerun/sim/scene"

// Color is an sRGB color with an opacity, not premultiplied.
type Color struct{ R, G, B, A uint8 }

// The palette.
var (
	// Night is the background, Surface a card on it, and Rule a line or an empty track.
	Night   = Color{7, 8, 16, 255}
	Surface = Color{19, 21, 38, 255}
	Rule    = Color{44, 48, 78, 255}
	// Bright and Dim are for text.
	Bright = Color{238, 241, 255, 255}
	Dim    = Color{133, 141, 178, 255}

	Cyan   = Color{92, 214, 255, 255}
	Green  = Color{104, 235, 160, 255}
	Gold   = Color{255, 204, 92, 255}
	Red    = Color{255, 88, 120, 255}
	Violet = Color{176, 132, 255, 255}
)

// Fade multiplies the opacity by a share from 0 to 1.
func (c Color) Fade(share float32) Color {
	c.A = uint8(float32(c.A)*clamp(share, 0, 1) + 0.5)
	return c
}

var heatStops = [...]Color{{40, 48, 140, 255}, {124, 58, 200, 255}, {232, 64, 136, 255}, {255, 146, 64, 255}, {255, 240, 150, 255}}

// Heat is a color that grows steadily lighter from blue at 0, through magenta, to yellow at 1.
func Heat(level float32) Color {
	place := clamp(level, 0, 1) * float32(len(heatStops)-1)
	i := min(int(place), len(heatStops)-2)
	from, to := heatStops[i], heatStops[i+1]
	mix := func(a, b uint8) uint8 { return uint8(lerp(float32(a), float32(b), place-float32(i)) + 0.5) }
	return Color{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}

func opaque(c scene.Color) Color { return Color{c.R, c.G, c.B, 255} }

func (c Color) rgb() scene.Color { return scene.Color{R: c.R, G: c.G, B: c.B} }

func (c Color) paint() Paint { return tinted(c.rgb()).faded(float32(c.A) / 255) }

var white = scene.Color{R: 255, G: 255, B: 255}

// tinted is the paint for a figure of our own: its inks are the color, white, and a deeper shade of the color.
func tinted(c scene.Color) Paint {
	inverse := (1<<16 + 255) / (uint32(max(c.R, c.G, c.B)) + 1)
	deepen := func(v uint8) uint8 { return uint8(uint32(v) * uint32(v) * inverse >> 16) }
	return Paint{Inks: [3]scene.Color{c, white, {R: deepen(c.R), G: deepen(c.G), B: deepen(c.B)}}, Opacity: 255}
}

// filtered is the paint for a sprite: white leaves it as it is.
func filtered(c scene.Color) Paint {
	return Paint{Inks: [3]scene.Color{{R: c.R}, {G: c.G}, {B: c.B}}, Opacity: 255}
}

func (p Paint) faded(share float32) Paint {
	k := uint32(clamp(share, 0, 1) * 256)
	fade := func(v uint8) uint8 { return uint8((uint32(v)*k + 128) >> 8) }
	for i, ink := range p.Inks {
		p.Inks[i] = scene.Color{R: fade(ink.R), G: fade(ink.G), B: fade(ink.B)}
	}
	p.Opacity = fade(p.Opacity)
	return p
}

// light is the paint at a strength, added to the picture below. Its white takes on the color, as faint white looks gray.
func (p Paint) light(strength float32) Paint {
	pastel := func(v uint8) uint8 { return 255 - uint8(float32(255-v)*clamp(1.3-strength, 0, 1)) }
	c := p.Inks[0]
	p.Inks[1], p.Opacity = scene.Color{R: pastel(c.R), G: pastel(c.G), B: pastel(c.B)}, 0
	return p.faded(strength)
}
