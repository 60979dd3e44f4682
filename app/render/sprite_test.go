package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"stagerun/app/render"
	"stagerun/sim/scene"
	"stagerun/stage"
)

var nose, tail = color.RGBA{200, 100, 50, 255}, color.RGBA{20, 120, 220, 255}

func spriteFile(width, height int, top color.RGBA) []byte {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(tail), image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(0, 0, width, height/2), image.NewUniform(top), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.Bytes()
}

func loadSprite(path string, file []byte) (*render.Sprite, error) {
	sprites, err := render.LoadSprites([]stage.Sprite{{Path: path, PNG: file}})
	return sprites[0], err
}

func TestSpritesTurnAndTint(t *testing.T) {
	var list render.List
	for _, c := range []struct {
		side      int
		top       color.RGBA
		tint      scene.Color
		wantAhead color.RGBA
	}{
		{8, nose, scene.Color{R: 255, G: 255, B: 255}, nose},
		{200, tail, scene.Color{R: 255, G: 255, B: 255}, tail},
		{200, nose, red, color.RGBA{200, 0, 0, 255}},
	} {
		sprite, err := loadSprite("a.png", spriteFile(c.side, 2*c.side, c.top))
		if err != nil {
			t.Fatal(err)
		}
		drawing := fired("bullet", "", 0, 0)
		drawing.Scene.Bullets[0].Look = scene.Look{Shape: scene.FirstSprite + 1, Color: c.tint, Size: scene.SizeOf(16)}
		drawing.Sprites = []*render.Sprite{nil, sprite}
		frame := drawOn(&list, drawing, natural)
		if ahead, behind := frame.RGBAAt(192+28, 224+12), frame.RGBAAt(192-28, 224); ahead != c.wantAhead || behind.R != tail.R {
			t.Errorf("%+v: it is %v ahead and %v behind", c, ahead, behind)
		}
	}
}

func TestBadSprites(t *testing.T) {
	whole := spriteFile(32, 32, nose)
	for want, file := range map[string][]byte{
		"art/a.png: the picture is not a PNG":                          []byte("GIF89a, but renamed"),
		"art/a.png: the picture is damaged":                            whole[:len(whole)-20],
		"art/a.png: the picture is 4097 x 2 pixels: the limit is 4096": spriteFile(render.MaxPictureSide+1, 2, nose)[:40],
	} {
		if _, err := loadSprite("art/a.png", file); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSpriteIsAsWideAsTwiceItsSize(t *testing.T) {
	var list render.List
	for file, want := range map[image.Point]image.Point{{120, 30}: {40, 10}, {30, 120}: {40, 160}, {8, 8}: {40, 40}} {
		sprite, err := loadSprite("a.png", spriteFile(file.X, file.Y, tail))
		if err != nil {
			t.Fatal(err)
		}
		drawing := fired("bullet", "", 0, 0)
		drawing.Scene.Bullets[0].Look = scene.Look{Shape: scene.FirstSprite, Color: scene.Color{R: 255, G: 255, B: 255}, Size: scene.SizeOf(20)}
		drawing.Sprites = []*render.Sprite{sprite}
		frame := drawOn(&list, drawing, natural)
		// The bullet heads right, so its width runs down the frame.
		var got image.Point
		for i := -100; i < 100; i++ {
			if frame.RGBAAt(192, 224+i).B > 200 {
				got.X++
			}
			if frame.RGBAAt(192+i, 224).B > 200 {
				got.Y++
			}
		}
		if off := got.Sub(want); max(off.X, -off.X, off.Y, -off.Y) > 2 {
			t.Errorf("a sprite of %v is drawn as %v, want %v", file, got, want)
		}
	}
}
