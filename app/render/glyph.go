package render

import (
	"image"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	// phases is how many places within a pixel a glyph can start at.
	phases      = 4
	largestText = 400
	mostFaces   = 64
)

var fontFiles = [...][]byte{Regular: gomedium.TTF, Bold: gobold.TTF, Mono: gomono.TTF}

var typefaces = sync.OnceValue(func() (parsed [3]*opentype.Font) {
	for i, file := range fontFiles {
		parsed[i], _ = opentype.Parse(file) // The files are compiled in.
	}
	return parsed
})

type faceKey struct {
	font Font
	size float32
}

// face is a font at one size.
type face struct {
	faceKey
	outlines font.Face
	advances map[rune]float32
}

type glyphKey struct {
	faceKey
	char, phase int32
	// shaped is set for a glyph from the shaper.
	shaped shapedFace
}

type glyph struct {
	texels Texels
	// corner is from the pen to the tile's top left corner.
	corner image.Point
}

func (l *List) face(style Style) *face {
	key := faceKey{style.Font, round(2*clamp(style.Size, 1, largestText)) / 2}
	if l.faces[key] == nil {
		if l.faces == nil || len(l.faces) == mostFaces {
			l.faces = map[faceKey]*face{}
		}
		l.faces[key] = &face{key, key.sized(typefaces()[key.font]), map[rune]float32{}}
	}
	return l.faces[key]
}

func (f *face) has(r rune) bool {
	_, ok := f.outlines.GlyphAdvance(r)
	return ok
}

func (key faceKey) sized(typeface *opentype.Font) font.Face {
	outlines, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(key.size), DPI: 72})
	return outlines
}

func (f *face) advance(r rune) float32 {
	width, ok := f.advances[r]
	if !ok {
		exact, _ := f.outlines.GlyphAdvance(r)
		width = float32(exact) / 64
		f.advances[r] = width
	}
	return width
}

// glyph draws a character texel for pixel, so that it stays sharp.
func (l *List) glyph(f *face, key glyphKey, at Point, paint Paint) {
	x := float32(math.Floor(float64(at.X)))
	key.faceKey, key.phase = f.faceKey, int32((at.X-x)*phases)
	g, ok := l.atlas.glyphs[key]
	if !ok {
		g = l.atlas.paintGlyph(f, key)
		l.atlas.glyphs[key] = g
	}
	t, left, top := g.texels, x+float32(g.corner.X)+0.5, round(at.Y)+float32(g.corner.Y)+0.5
	l.block(left, top, left+float32(t.Right-t.Left), top+float32(t.Bottom-t.Top), t, paint)
}

func (a *atlas) paintGlyph(f *face, key glyphKey) glyph {
	var bounds image.Rectangle
	var mask image.Image
	var origin image.Point
	if key.shaped != (glyphKey{}).shaped {
		mask = shapedMask(key)
		bounds, origin = mask.Bounds(), mask.Bounds().Min
	} else {
		bounds, mask, origin, _, _ = f.outlines.Glyph(fixed.Point26_6{X: fixed.Int26_6(key.phase * 64 / phases)}, key.char)
	}
	into, texels := a.place(bounds.Dx()+2, bounds.Dy()+2)
	for y := range into.Rect.Dy() - 2 {
		for x := range into.Rect.Dx() - 2 {
			_, _, _, alpha := mask.At(origin.X+x, origin.Y+y).RGBA()
			// Light text on a dark ground looks thin unless its edges are lifted.
			cover := uint8(255*math.Pow(float64(alpha)/0xffff, 0.8) + 0.5)
			texel := into.Pix[(y+1)*into.Stride+4*(x+1):]
			texel[0], texel[3] = cover, cover
		}
	}
	return glyph{texels, bounds.Min.Sub(image.Pt(1, 1))}
}
