package studio

import (
	"image"
	"io"
	"slices"
	"strings"
	"testing"

	"stagerun/app/picture"
	"stagerun/app/window"
	"stagerun/stage"
)

const twoShots = `local function shoot(speed)
  bullet {}:fire(0, 100, speed, 0)
end
return function()
  task(function()
    shoot(0.2)
  end)
  wait(100)
  shoot(0.5)
  wait(100)
  wait(1000)
end`

// against watches 300 ticks of twoShots beside an edit of it, and gives the hashes of both.
func against(t *testing.T, old, edited string, tick int) (r *rig, hashes [2][]stage.Hash) {
	var file []byte
	inputs := slices.Concat(wandering(100), make([]stage.Keys, 200))
	file, hashes[0] = encoded(t, written(t, "p.lua", twoShots), inputs)
	name := written(t, "p.lua", strings.Replace(twoShots, old, edited, 1))
	_, hashes[1] = encoded(t, name, inputs)
	today, err := stage.Load(name)
	must(t, err)
	replay := decoded(t, file)
	comparison, err := replay.Against(today)
	must(t, err)
	runs, err := picture.Against(replay, today)
	must(t, err)
	s, err := WatchPair(runs, comparison.Difference, tick, false, io.Discard)
	r = newRig(t, s, err)
	r.until("both runs", func() bool { return !r.isBusy() && r.viewer.tracks[0].done && r.viewer.tracks[1].done })
	return r, hashes
}

func TestAPairMovesInStep(t *testing.T) {
	r, hashes := against(t, "0.5", "0.7", 41)
	for i, step := range []struct {
		key          window.Key
		frames, want int
	}{
		{"", 5, 41}, {"]", 0, 101}, {",", 0, 100}, {window.Tab, 0, 100}, {window.Space, 20, 120}, {"r", 5, 115},
		{window.Space, 5, 115}, {window.Tab, 0, 115}, {window.End, 0, 300}, {"5", 0, 150},
	} {
		r.tap(step.key)
		for range step.frames {
			r.pass(1)
			r.settle()
		}
		for side, track := range r.viewer.tracks {
			if tick := r.pair.Drawings[side].Scene.Tick; tick != step.want || track.cursor.Run().Result().Hash != hashes[side][tick] {
				t.Fatalf("step %d, %q: side %d is at tick %d, and should be as its own run at %d", i, step.key, side, tick, step.want)
			}
		}
		if r.pair.Ghost != (i >= 3 && i < 7) {
			t.Fatalf("step %d: ghost is %t", i, r.pair.Ghost)
		}
	}
	if ending := r.Close(false); ending.Err != nil || slices.Max(ending.Desyncs) != 0 {
		t.Errorf("a difference is no fault: %+v", ending)
	}
}

func TestATallWindowHasOneRunAboveTheOther(t *testing.T) {
	r, _ := against(t, "0.5", "0.7", 41)
	for size, isTall := range map[image.Point]bool{{480, 400}: false, {1280, 800}: false, {520, 1000}: true} {
		r.resize(size)
		r.expectWords("before", "now")
		first, second := r.pair.Drawings[0].Layout, r.pair.Drawings[1].Layout
		if first.Field.Bottom() < second.Field.Y != isTall || second.Panel.Bottom() > r.drawing.Layout.Footer.Y {
			t.Errorf("at %v the fields are %v and %v", size, first.Field, second.Field)
		}
	}
}

func TestOneOfAPairEndsFirst(t *testing.T) {
	r, _ := against(t, "wait(1000)", "error('oh no')", 0)
	r.tap(window.End)
	if !strings.Contains(r.Title(), "paused at tick 300") || r.tick() > 201 || r.pair.Labels != [2]string{"before", "now (ended)"} {
		t.Errorf("%s, with %q at tick %d", r.Title(), r.pair.Labels, r.tick())
	}
	r.tap("5")
	r.expectTick(150)
	if err := r.Close(false).Err; err == nil || !strings.Contains(err.Error(), "p.lua:11: oh no") {
		t.Errorf("it says %v", err)
	}
}

func TestEitherOfAPairIsInspectedAndTakenOver(t *testing.T) {
	r, hashes := against(t, "shoot(0.5)", "\n  shoot(0.7)", 180)
	for _, c := range []struct {
		side, bullet int
		want         string
	}{
		{0, 1, "called from p.lua:9"},
		{1, 1, "called from p.lua:10"},
		{1, 0, "task from p.lua:5"},
	} {
		d := &r.pair.Drawings[c.side]
		r.click(d.Layout.View(d.Camera).ToPixel(d.Scene.Bullets[c.bullet].Position))
		r.until("calls", func() bool { return r.viewer.selection.hasCalls })
		if got := r.words(); !strings.Contains(got, c.want) {
			t.Errorf("bullet %d of side %d: got %q", c.bullet, c.side, got)
		}
	}
	if r.tap("t"); r.hash() != hashes[1][180] {
		t.Error("the branch is not from the second run")
	}
	r.hold(window.Up)
	r.pass(10)
	r.tap(window.Escape, window.Escape)
	if a, b := r.pair.Drawings[0].Scene.Tick, r.pair.Drawings[1].Scene.Tick; a != 180 || b != 180 {
		t.Errorf("back at ticks %d and %d", a, b)
	}
	r.finish(1)
}
