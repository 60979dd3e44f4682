package render

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"stagerun/sim/scene"
)

func TestLongListIsDrawnInPiecesToTheSamePicture(t *testing.T) {
	const count = 300_000
	draw := func(list *List) []byte {
		list.Reset(image.Pt(64, 64))
		list.Clip(Box{4, 4, 50, 50})
		for i := range count {
			list.stamp(ball, Pt(float32(i)*64/count, float32(i%61)), up, 1, Color{uint8(i), 90, 200, 255}.paint())
		}
		return list.Rasterize(nil).Pix
	}
	pieces := &List{Offscreen: true}
	if !bytes.Equal(draw(pieces), draw(&List{})) {
		t.Error("the pictures differ")
	}
	if len(pieces.quads) > count/2 {
		t.Errorf("the list holds %d quads", len(pieces.quads))
	}
}

func TestOnlyTheWindowThinsBullets(t *testing.T) {
	for offscreen, want := range map[bool]int{true: 500_000, false: 250_000} {
		p := painter{List: &List{Offscreen: offscreen}, Drawing: &Drawing{}}
		bullets := make([]scene.Bullet, 500_000)
		if got := slices.Collect(p.inView(bullets)); len(got) != want || !slices.Contains(got, &bullets[499_998]) {
			t.Errorf("offscreen %v: %d bullets, want %d from the whole list", offscreen, len(got), want)
		}
	}
}
