package render_test

import (
	"image"
	"math"
	"testing"

	"stagerun/app/render"
	"stagerun/app/render/rendertest"
	"stagerun/sim/scene"
)

func TestLayoutFitsAnySize(t *testing.T) {
	for _, s := range []scene.Settings{{Width: 384, Height: 448}, {Width: 5000, Height: 3000}, {Width: 16, Height: 9000}} {
		for _, size := range []image.Point{{300, 240}, {3840, 2160}, {400, 1900}} {
			l, frame := render.Design{Panel: true, Footer: 40}.Fit(&s, render.Whole(size)), render.Whole(size).Inset(-1)
			field := l.View(render.Camera{}).ToBox(s.Field())
			for inner, outer := range map[render.Box]render.Box{l.Panel: frame, l.Tools.Inset(0.01): frame, l.Footer: frame, field.Inset(0.01): l.Field} {
				if !outer.Contains(render.Pt(inner.X, inner.Y)) || !outer.Contains(render.Pt(inner.Right(), inner.Bottom())) {
					t.Errorf("%v x %v in %v: %v is not in %v", s.Width, s.Height, size, inner, outer)
				}
			}
			if l.Panel.X < l.Field.Right() && l.Panel.Y < l.Footer.Bottom() || l.Footer.Y < l.Field.Bottom() {
				t.Errorf("the parts overlap: %+v", l)
			}
		}
	}
}

func TestSize(t *testing.T) {
	settings := &rendertest.Empty().Scene(nil).Settings
	if size, err := (render.Design{}).Size(settings, 1); err != nil || size != natural {
		t.Errorf("got %v, %v", size, err)
	}
	for _, scale := range []float64{0, -1, 0.001, 100, math.NaN(), math.Inf(1)} {
		if size, err := (render.Design{}).Size(settings, scale); err == nil {
			t.Errorf("a scale of %v gave %v", scale, size)
		}
	}
}

func TestZoomKeepsThePlaceUnderTheMouse(t *testing.T) {
	layout, mouse := bare(rendertest.Empty()).Layout, render.Pt(92, 24)
	camera := render.Camera{}.Zoomed(layout, mouse, 2).Zoomed(layout, mouse, 2)
	if view := layout.View(camera); view.Scale != 4 || view.ToField(mouse) != (scene.Vec{X: -100, Y: 200}) {
		t.Errorf("the scale is %v, and the mouse is over %v", view.Scale, view.ToField(mouse))
	}
	dragged := layout.View(camera.Panned(layout, render.Pt(1e5, 1e5)))
	if corner := dragged.ToField(render.Pt(0, 0)); corner != (scene.Vec{X: -192, Y: 224}) {
		t.Errorf("dragging stopped with %v in the corner", corner)
	}
	if out := camera.Zoomed(layout, mouse, 0.01); out != (render.Camera{Zoom: 1}) {
		t.Errorf("zooming out gave %v", out)
	}
}

func TestAZoomedViewHasEveryBulletInIt(t *testing.T) {
	drawing := bare(rendertest.Crowd(2000))
	drawing.Camera = render.Camera{Center: scene.Vec{X: 90, Y: 60}, Zoom: 5}
	var list render.List
	frame, view := drawOn(&list, drawing, natural), drawing.Layout.View(drawing.Camera)
	inView, quads := 0, 0
	for _, b := range drawing.Scene.Bullets {
		if at := view.ToPixel(b.Position); drawing.Layout.Field.Contains(at) {
			if inView++; frame.RGBAAt(int(at.X), int(at.Y)).G < 40 {
				t.Errorf("nothing is drawn at %v", at)
			}
		}
	}
	for _, run := range list.Runs() {
		quads += len(run.Quads)
	}
	if inView < 20 || quads > 500 {
		t.Errorf("%d quads for %d bullets in view", quads, inView)
	}
}
