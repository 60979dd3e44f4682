//go:build cgo && window && linux

package main

import "testing"

func TestWindowChangesTheQuadtreeOverlay(t *testing.T) {
	d := newDesk(t)
	d.do("stagerun run p.lua --invincible --ticks 400 --record a.replay")
	d.open("watch a.replay --tick 300 --leaf-capacity 128")
	d.do("xdotool mousemove --window %s 5 5", d.window)
	d.awaitPicture("a.replay --tick 300 --overlay quadtree --leaf-capacity 128")
	d.do("xdotool key b c")
	d.awaitPicture("a.replay --tick 300 --overlay quadtree --leaf-capacity 1 --smallest-cell 16")
	d.do("xdotool key q")
	d.recordings(0, 0)
}
