package render

import (
	"image"
	"math"
	"slices"

	"golang.org/x/image/draw"

	"stagerun/sim/scene"
)

const (
	// changeTicks is how long one background takes to fade into another.
	changeTicks = 40
	// largestWallpaper is the most texels on a side of a background's picture. Two fit across the atlas.
	largestWallpaper = 1024
)

func (p *painter) background() {
	show := &p.Scene.Show
	share := smooth(0, changeTicks, float32(p.Scene.Tick-show.Changed))
	if show.Changed == 0 || share == 1 || slices.Equal(show.Previous, show.Background) {
		p.layers(show.Background)
		return
	}
	p.layers(show.Previous)
	p.Faded(share, func() { p.layers(show.Background) })
}

func (p *painter) layers(layers []scene.Layer) {
	if len(layers) == 0 {
		p.plain()
	} else if layers[0].Sprite != 0 || layers[0].Alpha < 1 {
		// This hides the background that is fading out.
		p.Rect(p.shown, Night)
	}
	for i := range layers {
		layer := &layers[i]
		if sprite := p.atlas.sprite(layer.Sprite); sprite != nil {
			p.pictureLayer(layer, sprite)
		} else {
			p.Faded(layer.Alpha, func() { p.scenery(layer, i == 0) })
		}
	}
}

func (p *painter) sky(top, bottom scene.Color) {
	p.column(ramp, p.shown, Paint{Inks: [3]scene.Color{0: top, 2: bottom}, Opacity: 255})
}

func (p *painter) pictureLayer(layer *scene.Layer, sprite *Sprite) {
	paint, width := filtered(white), layer.Width
	if layer.Tinted {
		paint = filtered(layer.Color)
	}
	if layer.Glow {
		paint.Opacity = 0
	}
	if width == 0 {
		width = p.Scene.Settings.Width
	}
	p.wallpaper(sprite, width*p.Scale, times(onScreen(layer.Velocity), p.Scale), paint.faded(layer.Alpha))
}

// wallpaper repeats a picture over the field, from its top left corner at tick 0. The width and the velocity are in pixels.
func (p *painter) wallpaper(sprite *Sprite, width float32, velocity Point, paint Paint) {
	// However small the copies or slim the picture, their count stays bounded.
	const mostCopies = 128
	size := Pt(max(width, p.shown.W/mostCopies), max(width*sprite.height(), p.shown.H/mostCopies))
	texels := p.atlas.wallpaper(sprite, sprite.frameAt(p.Scene.Tick), size)
	field := p.ToBox(p.Scene.Settings.Field())
	first := func(corner, edge, speed, step float32) float32 {
		return edge - step + wrapped(float64(corner-edge)+float64(speed)*float64(p.Scene.Tick), step)
	}
	left, top := first(field.X, p.shown.X, velocity.X, size.X), first(field.Y, p.shown.Y, velocity.Y, size.Y)
	for y := top; y < p.shown.Bottom(); y += size.Y {
		for x := left; x < p.shown.Right(); x += size.X {
			p.block(x, y, x+size.X, y+size.Y, texels, paint)
		}
	}
}

// wrapped is x less a whole number of periods, from 0 up to one.
func wrapped(x float64, period float32) float32 {
	return float32(x - float64(period)*math.Floor(x/float64(period)))
}

type wallpaperKey struct {
	sprite *Sprite
	frame  int
	size   image.Point
}

// wallpaper is a frame with about the detail for a size in pixels. Its last row and column repeat its first, so that copies join.
func (a *atlas) wallpaper(sprite *Sprite, frame int, shown Point) Texels {
	side := func(own int, shown float32) int {
		for own > 1 && float32(own) > 2*shown {
			own /= 2
		}
		return min(own, largestWallpaper)
	}
	key := wallpaperKey{sprite, frame, image.Pt(side(sprite.first.Dx(), shown.X), side(sprite.first.Dy(), shown.Y))}
	if texels, ok := a.wallpapers[key]; ok {
		return texels
	}
	into, texels := a.place(key.size.X+1, key.size.Y+1)
	one := image.Rectangle{Max: key.size}.Add(into.Rect.Min)
	if from := sprite.frame(frame); from.Size() == key.size {
		draw.Draw(into, one, sprite.pixels(), from.Min, draw.Src)
	} else {
		draw.BiLinear.Scale(into, one, sprite.pixels(), from, draw.Src, nil)
	}
	draw.Draw(into, one.Add(image.Pt(key.size.X, 0)), into, one.Min, draw.Src)
	draw.Draw(into, into.Rect.Add(image.Pt(0, key.size.Y)), into, one.Min, draw.Src)
	a.wallpapers[key] = texels
	return texels
}
