//go:build cgo && window && linux

package main

import (
	"bytes"
	"testing"

	"stagerun/app/render/rendertest"
)

func TestWindowShowsValuesAndInspects(t *testing.T) {
	d := newDesk(t)
	d.save("p.lua", `return function()
  bullet { radius = 60, place = function(b) return 0, b.age / 9 end }:fire(0, 0, 0, 0)
  for i = 0, 999 do show("i", i) print("line", i) wait() end
end`)
	d.open("play p.lua --tick 90")
	d.awaitTitle("ready at tick 90")
	d.do("xdotool windowsize --sync %s 1280 800", d.window)
	sheet := func() []byte {
		return rendertest.OutputOf(d, "import -silent -window "+d.window+" -crop 280x600+925+40 -depth 8 rgb:-")
	}
	// Text is drawn at another size until its own has been painted, so a picture counts only once it stays.
	settled := func(what string, wanted func([]byte) bool) (last []byte) {
		d.await(what, func() bool {
			before := last
			d.do("xdotool sleep 0.3")
			last = sheet()
			return bytes.Equal(before, last) && wanted(last)
		})
		return last
	}
	values := settled("the sheet", func([]byte) bool { return true })
	for _, step := range []struct{ what, do, undo string }{
		{"a step", "key comma", "key period"},
		{"the wheel", "mousemove --window " + d.window + " 1050 300 click 5", "click 4"},
		{"a drag", "mousedown 1 mousemove_relative -- 0 -90 mouseup 1", "mousedown 1 mousemove_relative 0 200 mouseup 1"},
		{"the inspector", "mousemove --window " + d.window + " 333 340 click 1", "key Escape"},
		{"hiding", "key o", "key o"},
	} {
		d.do("xdotool %s", step.do)
		settled(step.what, func(now []byte) bool { return !bytes.Equal(now, values) })
		d.do("xdotool %s", step.undo)
		d.await("the undoing of "+step.what, func() bool { return bytes.Equal(sheet(), values) })
	}
	d.do("xdotool key q")
	d.recordings(0, 1)
}
