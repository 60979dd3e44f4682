package render_test

import (
	"bytes"
	"testing"
	"time"

	"stagerun/app/render"
	"stagerun/app/render/rendertest"
	"stagerun/replay/input"
)

func TestAHurriedPictureIsCloseAndThenExact(t *testing.T) {
	drawing := rendertest.Drawing(rendertest.Step(rendertest.Fight(), 345, input.Shoot|input.Focus), windowSize)
	drawing.Camera.Zoom = 2
	want := drawOn(&render.List{}, drawing, windowSize)
	hurried := render.List{Hurry: true}
	if mean, _ := rendertest.Difference(drawOn(&hurried, drawing, windowSize), want); mean == 0 || mean > 5 {
		t.Errorf("the first frame is off by %.2f", mean)
	}
	for deadline := time.Now().Add(time.Minute); !bytes.Equal(drawOn(&hurried, drawing, windowSize).Pix, want.Pix) || !hurried.Repeats(); {
		if time.Now().After(deadline) {
			t.Fatal("it never becomes exact and still")
		}
	}
	drawing.Camera.Center.X++
	if drawOn(&hurried, drawing, windowSize); hurried.Repeats() {
		t.Error("another view must not repeat")
	}
}
