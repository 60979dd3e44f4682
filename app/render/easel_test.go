package render_test

import (
	"bytes"
	"testing"
	"time"

	"stagerun/replay/input"
	"stagerun/app/render"
	"stagerun/app/render/rendertest"
)

func TestAHurriedPictureIsCloseAndThenExact(t *testing.T) {
	scene := rendertest.Scene(rendertest.Run(rendertest.Empty(), 345, input.Shoot|input.Focus, rendertest.Fight()), windowSize)
	scene.Camera.Zoom = 2
	want := drawOn(&render.List{}, scene, windowSize)
	hurried := render.List{Hurry: true}
	if mean, _ := rendertest.Difference(drawOn(&hurried, scene, windowSize), want); mean == 0 || mean > 5 {
		t.Errorf("the first frame is off by %.2f", mean)
	}
	for deadline := time.Now().Add(time.Minute); !bytes.Equal(drawOn(&hurried, scene, windowSize).Pix, want.Pix) || !hurried.Repeats(); {
		if time.Now().After(deadline) {
			t.Fatal("it never becomes exact and still")
		}
	}
	scene.Camera.Center.X++
	if drawOn(&hurried, scene, windowSize); hurried.Repeats() {
		t.Error("another view must not repeat")
	}
}
