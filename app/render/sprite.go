package render

import (
	"bytes"
	"errors"
	"image"
	_ "image/jpeg" // Backgrounds are often photographs.
	_ "image/png"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"stagerun/internal/browser"
	"stagerun/internal/diag"
	"stagerun/stage"
)

const (
	// MaxPictureSide is the most pixels that a file may have across or down, and maxPixels the most in all the files of a stage.
	MaxPictureSide = 4096
	maxPixels      = 256 << 20
	// keptPixels is how many stay decoded. Any further file is decoded whenever a tile is painted from it.
	keptPixels = 64 << 20
	// pixelArtSide is the largest sprite that is enlarged in blocks.
	pixelArtSide = 64
)

// sheet is a file that one or more sprites are cut from.
type sheet struct {
	file   []byte
	bounds image.Rectangle
	kept   image.Image
}

func (s *sheet) pixels() image.Image {
	if s.kept != nil {
		return s.kept
	}
	picture, _, _ := image.Decode(bytes.NewReader(s.file)) // It has decoded once already.
	return picture
}

// Sprite is an author's picture, pointing up. A look's radius is half its width.
type Sprite struct {
	*sheet
	// first is the first frame. The others follow it to the right.
	first         image.Rectangle
	frames, every int
}

// LoadSprites checks and decodes a stage's pictures, each file once. Its error lists every problem.
func LoadSprites(listed []stage.Sprite) (sprites []*Sprite, problems error) {
	sheets, pixels := map[string]*sheet{}, 0
	var errs []error
	sprites = make([]*Sprite, len(listed))
	for i, sprite := range listed {
		from, seen := sheets[sprite.Path]
		var err error
		if !seen && pixels <= maxPixels {
			from, err = loadSheet(sprite.Path, sprite.PNG, &pixels)
			sheets[sprite.Path] = from
		}
		if from != nil {
			sprites[i], err = from.cut(&sprite)
		}
		errs = append(errs, err)
	}
	return sprites, errors.Join(errs...)
}

// loadSheet adds the file's pixels to a total.
func loadSheet(path string, file []byte, total *int) (*sheet, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(file))
	switch {
	case errors.Is(err, image.ErrFormat) || err == nil && format != "png" && format != "jpeg":
		return nil, diag.Errorf(path, 0, "the picture is not a PNG or JPEG image")
	case err != nil:
		return nil, diag.Errorf(path, 0, "the picture is damaged (%v)", err)
	case max(config.Width, config.Height) > MaxPictureSide || min(config.Width, config.Height) < 1:
		return nil, diag.Errorf(path, 0, "the picture is %d x %d pixels: the limit is %d on each side", config.Width, config.Height, MaxPictureSide)
	}
	if *total += config.Width * config.Height; *total > maxPixels {
		return nil, diag.Errorf(path, 0, "with this picture, those of the stage pass the limit of %d million pixels", maxPixels/1_000_000)
	}
	picture, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, diag.Errorf(path, 0, "the picture is damaged (%v)", err)
	}
	s := &sheet{file: file, bounds: picture.Bounds()}
	if *total <= keptPixels {
		s.kept = picture
	}
	return s, nil
}

func (s *sheet) cut(sprite *stage.Sprite) (*Sprite, error) {
	area, frames, at := sprite.Rect, max(sprite.Frames, 1), sprite.Source
	if area.Empty() {
		area = s.bounds
	}
	if !area.In(s.bounds) {
		return nil, diag.Errorf(at.File, at.Line, "the rect of the sprite %q reaches to %d, %d, but its picture is %d x %d pixels",
			sprite.Name, area.Max.X, area.Max.Y, s.bounds.Dx(), s.bounds.Dy())
	}
	if area.Dx()%frames != 0 {
		return nil, diag.Errorf(at.File, at.Line, "the sprite %q is %d pixels wide, which does not divide into %d frames", sprite.Name, area.Dx(), frames)
	}
	area.Max.X = area.Min.X + area.Dx()/frames
	return &Sprite{s, area, frames, max(sprite.Every, 1)}, nil
}

func (s *Sprite) frameAt(age int) int { return max(age, 0) / s.every % s.frames }

func (s *Sprite) frame(i int) image.Rectangle { return s.first.Add(image.Pt(i*s.first.Dx(), 0)) }

// height is in widths.
func (s *Sprite) height() float32 { return float32(s.first.Dy()) / float32(s.first.Dx()) }

func (s *Sprite) art(frame int) art {
	return art{reach: Pt(1, s.height()), render: func(into *image.RGBA, radius float32) {
		from, scale := s.frame(frame), float64(2*radius/float32(s.first.Dx()))
		var resampler draw.Transformer = draw.CatmullRom
		if scale >= 2 && max(from.Dx(), from.Dy()) <= pixelArtSide {
			resampler = draw.NearestNeighbor
		}
		// Counting from the tile's own corner keeps the rounding the same wherever it is in the atlas.
		into = &image.RGBA{Pix: into.Pix, Stride: into.Stride, Rect: image.Rectangle{Max: into.Rect.Size()}}
		twiceCenter, twiceFrom := into.Rect.Max, from.Min.Add(from.Max)
		placing := f64.Aff3{
			scale, 0, (float64(twiceCenter.X) - scale*float64(twiceFrom.X)) / 2,
			0, scale, (float64(twiceCenter.Y) - scale*float64(twiceFrom.Y)) / 2,
		}
		const bandHeight = 16
		pixels, inner := s.pixels(), into.Rect.Inset(1)
		for top := inner.Min.Y; top < inner.Max.Y; top += bandHeight {
			browser.Yield()
			band := inner.Intersect(image.Rect(0, top, inner.Max.X, top+bandHeight))
			resampler.Transform(into.SubImage(band).(*image.RGBA), placing, pixels, from, draw.Src, nil)
		}
	}}
}
