//go:build cgo && window && linux

package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"stagerun/app/render"
	"stagerun/app/render/rendertest"
)

// knob finds the only slider, as the rightmost place that has its color.
func (d *desk) knob(c render.Color) (at image.Point) {
	d.Helper()
	d.await("a slider", func() bool {
		picture, err := png.Decode(bytes.NewReader(rendertest.OutputOf(d, "import -silent -window "+d.window+" png:-")))
		d.must(err)
		size, want := picture.Bounds().Max, color.RGBA{c.R, c.G, c.B, 255}
		has := func(x, y int) bool { return color.RGBAModel.Convert(picture.At(x, y)) == want }
		for x := size.X - 1; x > size.X*3/4; x-- {
			for y := range size.Y {
				// No letter is this thick.
				if at = image.Pt(x, y); has(x, y) && has(x-3, y) && has(x+3, y) && has(x, y-3) && has(x, y+3) && has(x+3, y+3) && has(x-3, y-3) {
					return true
				}
			}
		}
		return false
	})
	return at
}

func (d *desk) dragBy(from image.Point, right int) {
	d.do("xdotool mousemove --window %s %d %d mousedown 1", d.window, from.X, from.Y)
	for step := range 5 {
		d.do("xdotool mousemove --window %s %d %d sleep 0.05", d.window, from.X+right*(step+1)/5, from.Y)
	}
	d.do("xdotool mouseup 1")
}

func TestWindowSlidesAndWrites(t *testing.T) {
	const before, after = "[[event]]\r\npattern = 'p.lua'\r\nargs.count = ", " # of 12\r\n"
	d := newDesk(t)
	d.save("p.lua", strings.NewReplacer("function()", "function(args)", "12)", "args.count)").Replace(windowPattern))
	d.save("stage.toml", before+"12"+after)
	d.open("play . --invincible --tick 90")
	d.awaitTitle("ready at tick 90")
	d.dragBy(d.knob(render.Cyan), 60)
	d.knob(render.Gold)
	d.do("xdotool key w")
	middle := d.knob(render.Cyan)
	written, err := os.ReadFile("stage.toml")
	d.must(err)
	if count := strings.TrimSuffix(strings.TrimPrefix(string(written), before), after); len(count) != 2 || count <= "12" {
		t.Fatalf("it wrote %q", written)
	}
	d.awaitTitle("ready at tick 90")

	d.dragBy(middle, -60)
	d.knob(render.Gold)
	d.awaitTitle("ready at tick 90")
	d.do("xdotool keydown Left sleep 0.5 keyup Left key q")
	played, err := d.recordings(0, 1)[0].Stage()
	d.must(err)
	count := played.Numbers()[0].Text
	if now, _ := os.ReadFile("stage.toml"); !bytes.Equal(now, written) || !strings.Contains(d.stderr.String(), "not written: count = "+count+` in "p.lua"`) {
		t.Errorf("it played %s, left %q and said %q", count, now, &d.stderr)
	}
}
