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
	for size, covers := range map[image.Point]bool{asked: false, {1280, 800}: false, {480, 400}: true, {520, 1000}: false, {1170, 2532}: false} {
		l, without := withTools.Fit(&settings, render.Whole(size)), plain.Fit(&settings, render.Whole(size))
		if l.Unit != without.Unit || l.ToolsCover != covers || (l.Tools == l.Panel) != covers || l.Tools.Right() > float32(size.X) || l.Field.X < 0 {
			t.Errorf("%v: got %+v, and without tools %+v", size, l, without)
		}
	}
}

func TestThePanelGoesWhereItLeavesTheLargerField(t *testing.T) {
	settings, design := rendertest.Empty().Settings(), render.Design{Panel: true, Footer: 40}
	phone := design.Fit(&settings, render.Box{W: 1170, H: 2532})
	if !phone.Stacked || phone.Field.W < 0.95*1170 || phone.Footer.W != phone.Field.W || phone.Panel.Y < phone.Footer.Bottom() {
		t.Errorf("on a phone: %+v", phone)
	}
	last := float32(0)
	for height := float32(200); height < 2000; height += 7 {
		unit := design.Fit(&settings, render.Box{W: 700, H: height}).Unit
		if unit < last {
			t.Errorf("the field shrinks as the frame grows to a height of %v", height)
		}
		last = unit
	}
	for _, width := range []float32{16, 384, 800, 9000} {
		settings.Width, design.Footer = width, 0
		if size, _ := design.Size(&settings, 1); design.Fit(&settings, render.Whole(size)).Stacked {
			t.Errorf("the picture of a field %v wide has its panel below", width)
		}
	}
}
