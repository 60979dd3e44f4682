package render

import (
	"image"
	"math"
	"slices"
	"time"

	"stagerun/sim/scene"
)

const (
	// With a power of two, all the rows of a tile would compete for the same few lines of the cache.
	atlasWidth     = 2048 + 16
	atlasMaxHeight = 8192
	// largestReach is the most texels from the center of a tile to its edge.
	largestReach = 320
	// crowdedRadius is the most detail that a new tile gets once the atlas is nearly full.
	crowdedRadius = 12

	// A figure is painted anew for every quarter of a doubling of its radius, from half a pixel up.
	levelShift = 21
	firstLevel = (127 - 1) << (23 - levelShift)
	levels     = 40
)

// atlas packs tiles into rows as they are first needed.
type atlas struct {
	picture    image.RGBA
	revision   int
	changed    image.Rectangle
	rows       []atlasRow
	used       int
	figures    []*[levels]tile
	wallpapers map[wallpaperKey]Texels
	glyphs     map[glyphKey]glyph
	sprites    []*Sprite
	// firstFrames is the figure of each sprite's first frame.
	firstFrames []figure
	// needed is the rows that the first frame after a reset took, or -1 during that frame.
	needed int
	// hurried has large tiles painted in the background, one at a time.
	hurried bool
	job     *tileJob
	// began is when this frame first needed a new tile.
	began time.Time
}

type atlasRow struct{ top, height, filled int }

// tile is a figure at one size. It has a middle texel, and a border of empty ones.
type tile struct {
	Texels
	// reach is from its middle to its edge, in radii of the figure.
	reach Point
}

func (t Texels) middle() (x, y uint16) { return (t.Left + t.Right) / 2, (t.Top + t.Bottom) / 2 }

// resetIfCrowded starts afresh when zooming or resizing has left too many old tiles. No quad may be using them.
func (a *atlas) resetIfCrowded() {
	if a.needed < 0 {
		a.needed = a.used
	}
	// A scene with many large pictures must not paint them anew in every frame.
	if a.glyphs == nil || a.used > min(max(atlasMaxHeight*7/16, a.needed+atlasMaxHeight/8), atlasMaxHeight*7/8) {
		*a = atlas{
			revision: a.revision + 1, glyphs: map[glyphKey]glyph{}, wallpapers: map[wallpaperKey]Texels{}, needed: -1,
			sprites: a.sprites, firstFrames: a.firstFrames, figures: make([]*[levels]tile, max(len(a.figures), int(figureCount))),
		}
		a.grow(256)
	}
}

func (a *atlas) grow(height int) {
	grown := image.NewRGBA(image.Rect(0, 0, atlasWidth, height))
	copy(grown.Pix, a.picture.Pix)
	a.picture, a.changed = *grown, grown.Rect
}

// place finds room for a tile, or none if the atlas is full. The last row and column stay empty, for the sampler to read,
// and so does the first texel, which is on a border.
func (a *atlas) place(width, height int) (*image.RGBA, Texels) {
	i := slices.IndexFunc(a.rows, func(s atlasRow) bool {
		return s.height >= height && s.height <= height+height/4+4 && s.filled+width < atlasWidth
	})
	if i < 0 {
		if a.used+height >= atlasMaxHeight {
			return &image.RGBA{}, Texels{}
		}
		i, a.rows = len(a.rows), append(a.rows, atlasRow{top: a.used, height: height})
		for a.used += height; a.used >= a.picture.Rect.Dy(); {
			a.grow(2 * a.picture.Rect.Dy())
		}
	}
	s := &a.rows[i]
	r := image.Rect(s.filled, s.top, s.filled+width, s.top+height)
	s.filled += width
	a.revision++
	a.changed = a.changed.Union(image.Rect(0, r.Min.Y, atlasWidth, r.Max.Y))
	return a.picture.SubImage(r).(*image.RGBA), Texels{uint16(r.Min.X), uint16(r.Min.Y), uint16(r.Max.X - 1), uint16(r.Max.Y - 1)}
}

func levelOf(radius float32) int {
	return min(max(int((math.Float32bits(abs(radius))+1<<levelShift-1)>>levelShift)-firstLevel, 0), levels-1)
}

// tile is a figure with at least the detail for a radius in pixels, unless that is being painted in the background.
func (a *atlas) tile(f figure, radius float32) *tile {
	level := levelOf(radius)
	if a.figures[f] == nil {
		a.figures[f] = new([levels]tile)
	}
	if t := &a.figures[f][level]; t.reach.X != 0 {
		return t
	}
	return a.paint(f, level)
}

func (a *atlas) paint(f figure, level int) *tile {
	art, t := a.artOf(f), &a.figures[f][level]
	finest := largestReach / max(art.reach.X, art.reach.Y)
	if art.soft {
		finest /= 8
	}
	if a.used > atlasMaxHeight*7/8 {
		finest = crowdedRadius
	}
	radius := math.Float32frombits(uint32(level+firstLevel) << levelShift)
	if radius > 2*finest {
		coarser := a.tile(f, finest)
		if coarser == &a.figures[f][levelOf(finest)] {
			*t = *coarser
		}
		return coarser
	}
	radius = min(radius, finest)
	across, along := int(art.reach.X*radius+1.5), int(art.reach.Y*radius+1.5)
	size, reach := image.Pt(2*across+1, 2*along+1), Pt(float32(across)/radius, float32(along)/radius)
	if substitute := a.substitute(f, level, size); substitute != nil {
		a.paintAsync(t, art, size, radius, reach)
		return substitute
	}
	into, texels := a.place(size.X, size.Y)
	art.render(into, radius)
	*t = tile{texels, reach}
	return t
}

func (a *atlas) artOf(f figure) art {
	if f >= figureCount {
		i, _ := slices.BinarySearch(a.firstFrames, f+1)
		return a.sprites[i-1].art(int(f - a.firstFrames[i-1]))
	}
	if known := arts[f]; known.render != nil {
		return known
	}
	return arts[ball]
}

// sprite is nil for a built-in shape.
func (a *atlas) sprite(shape scene.Shape) *Sprite {
	if i := int(shape) - int(scene.FirstSprite); i >= 0 && i < len(a.sprites) {
		return a.sprites[i]
	}
	return nil
}

// figureOf is a shape at an age in ticks.
func (a *atlas) figureOf(shape scene.Shape, age int) figure {
	if shape < scene.FirstSprite {
		return figure(shape)
	}
	if s := a.sprite(shape); s != nil {
		return a.firstFrames[shape-scene.FirstSprite] + figure(s.frameAt(age))
	}
	return ball
}

func (a *atlas) useSprites(sprites []*Sprite) {
	if slices.Equal(sprites, a.sprites) {
		return
	}
	a.sprites, a.firstFrames = slices.Clone(sprites), make([]figure, len(sprites))
	next := figureCount
	for i, s := range sprites {
		if a.firstFrames[i] = next; s != nil {
			next += figure(s.frames)
		}
	}
	a.figures = append(a.figures[:figureCount], make([]*[levels]tile, next-figureCount)...)
	clear(a.wallpapers)
}
