package studio

import (
	"slices"
	"testing"

	"stagerun/app/render"
	"stagerun/collision"
)

func TestKeysAndTheMouseWorkTheQuadtreeOverlay(t *testing.T) {
	r := playing(t, Session{Stage: "spiral", Tick: 200})
	want := func(text string) {
		t.Helper()
		if r.frame(0); !slices.ContainsFunc(r.list.Labels(), func(l render.Label) bool { return l.Text == text }) {
			t.Errorf("%q is not shown", text)
		}
	}
	r.ShowTree(collision.Settings{SmallestCell: 20})
	want("Shown: leaf 8, cell 20")
	r.tap("g", "b", "b", "c")
	want("Shown: leaf 32, cell 32")
	want("The run: auto, leaf 128, cell 8")
	r.in.Mouse = r.drawing.Layout.Field.Center()
	want("at the mouse")
}
