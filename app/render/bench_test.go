package render_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/faiface/pixel"

	"stagerun/app/render"
	"stagerun/app/render/rendertest"
	"stagerun/sim/scene"
)

var windowSize = image.Pt(900, 720)

// BenchmarkFrame times a run becoming the vertex data that OpenGL is handed. Ours is the whole scene with its panel.
// pixel's is the bullets alone, and stops before its conversion to float32, which needs a display.
func BenchmarkFrame(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		run := rendertest.Crowd(count)
		drawing := rendertest.Drawing(run, windowSize)
		b.Run(fmt.Sprintf("bullets=%d/with=stagerun", count), func(b *testing.B) {
			var list render.List
			timeWarm(b, func() {
				run.Scene(drawing.Scene)
				list.Reset(windowSize)
				list.Draw(drawing)
				list.Runs()
			})
		})
		b.Run(fmt.Sprintf("bullets=%d/with=pixel", count), func(b *testing.B) {
			sheet := pixel.MakePictureData(pixel.R(0, 0, 32, 32))
			sprite, batch := pixel.NewSprite(sheet, sheet.Bounds()), pixel.NewBatch(&pixel.TrianglesData{}, sheet)
			bullets := drawing.Scene.Bullets
			timeWarm(b, func() {
				batch.Clear()
				run.Scene(drawing.Scene)
				for i := range bullets {
					bullet := &bullets[i]
					size, c := float64(bullet.Look.Size.Radius())/16, bullet.Look.Color
					x, y := size*float64(bullet.Heading.X), size*float64(bullet.Heading.Y)
					placing := pixel.Matrix{x, y, -y, x, float64(bullet.Position.X), float64(bullet.Position.Y)}
					sprite.DrawColorMask(batch, placing, pixel.RGB(float64(c.R), float64(c.G), float64(c.B)).Scaled(1.0/math.MaxUint8))
				}
			})
		})
	}
}

func BenchmarkRasterize(b *testing.B) {
	var list render.List
	frame := drawOn(&list, rendertest.Drawing(rendertest.Crowd(2000), windowSize), windowSize)
	timeWarm(b, func() { list.Rasterize(frame) })
}

func timeWarm(b *testing.B, work func()) {
	work()
	b.ReportAllocs()
	for b.Loop() {
		work()
	}
}

// BenchmarkBackground times a window's frame with no bullets, drawn with no GPU.
func BenchmarkBackground(b *testing.B) {
	for i, name := range scene.SceneryNames {
		b.Run(name, func(b *testing.B) {
			var list render.List
			drawing := rendertest.Drawing(rendertest.Empty(), windowSize)
			drawing.Scene.Show.Background = []scene.Layer{{Scenery: scene.Scenery(i), Alpha: 1}}
			frame := drawOn(&list, drawing, windowSize)
			timeWarm(b, func() {
				list.Reset(windowSize)
				list.Draw(drawing)
				list.Rasterize(frame)
			})
		})
	}
}

// BenchmarkTreeOverlay times a moving frame with and without the overlay, which includes its own measuring.
func BenchmarkTreeOverlay(b *testing.B) {
	for name, overlays := range map[string]render.Overlays{"off": 0, "on": render.Quadtree} {
		b.Run(name, func(b *testing.B) {
			var list render.List
			drawing := rendertest.Drawing(rendertest.Crowd(2000), windowSize)
			drawing.Overlays = overlays
			timeWarm(b, func() {
				drawing.Scene.Tick++
				list.Reset(windowSize)
				list.Draw(drawing)
			})
		})
	}
}
