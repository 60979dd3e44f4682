package render

import (
	"bytes"
	"image"
	"image/png"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"stagerun/internal/diag"
)

// MaxSpriteSide is the most pixels that a sprite may have across or down.
const MaxSpriteSide = 1024

// pixelArtSide is the largest sprite that is enlarged in blocks.
const pixelArtSide = 64

// Sprite is an author's picture, pointing up. A look's radius is half its width.
type Sprite struct {
	// The file is kept, not its pixels, which could be thousands of times larger.
	file []byte
	size image.Point
}

// LoadSprite checks a PNG file. Its error is a *diag.Error about the path.
func LoadSprite(path string, file []byte) (*Sprite, error) {
	config, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, diag.Errorf(path, 0, "the sprite is not a PNG image (%v)", err)
	}
	if max(config.Width, config.Height) > MaxSpriteSide {
		return nil, diag.Errorf(path, 0, "the sprite is %d x %d pixels: the limit is %d on each side", config.Width, config.Height, MaxSpriteSide)
	}
	if _, err := png.Decode(bytes.NewReader(file)); err != nil {
		return nil, diag.Errorf(path, 0, "the sprite is damaged (%v)", err)
	}
	return &Sprite{file: file, size: image.Pt(config.Width, config.Height)}, nil
}

func (s *Sprite) art() art {
	width := float32(s.size.X)
	return art{reach: Pt(1, float32(s.size.Y)/width), render: func(into *image.RGBA, radius float32) {
		picture, _ := png.Decode(bytes.NewReader(s.file)) // It has decoded once already.
		scale := float64(2 * radius / width)
		var resampler draw.Transformer = draw.CatmullRom
		if scale >= 2 && max(s.size.X, s.size.Y) <= pixelArtSide {
			resampler = draw.NearestNeighbor
		}
		twiceCenter := into.Rect.Min.Add(into.Rect.Max)
		placing := f64.Aff3{
			scale, 0, (float64(twiceCenter.X) - scale*float64(s.size.X)) / 2,
			0, scale, (float64(twiceCenter.Y) - scale*float64(s.size.Y)) / 2,
		}
		resampler.Transform(into.SubImage(into.Rect.Inset(1)).(*image.RGBA), placing, picture, picture.Bounds(), draw.Src, nil)
	}}
}
