package render_test

import (
	"image"
	"testing"

	"stagerun/app/render"
	"stagerun/app/render/rendertest"
)

func TestToolsNeverCostTheFieldAnything(t *testing.T) {
	settings := rendertest.Empty().Settings()
	plain, withTools := render.Design{Panel: true, Footer: 40}, render.Design{Panel: true, Tools: true, Footer: 40}
	asked, _ := withTools.Size(&settings, 1.5)
	for size, covers := range map[image.Point]bool{asked: false, {1280, 800}: false, {480, 400}: true} {
		l, without := withTools.Fit(&settings, render.Whole(size)), plain.Fit(&settings, render.Whole(size))
		if l.Unit != without.Unit || l.ToolsCover != covers || (l.Tools == l.Panel) != covers || l.Tools.Right() > float32(size.X) || l.Field.X < 0 {
			t.Errorf("%v: got %+v, and without tools %+v", size, l, without)
		}
	}
}
