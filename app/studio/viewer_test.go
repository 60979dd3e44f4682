package studio

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"stagerun/app/render"
	"stagerun/app/window"
	"stagerun/replay"
	"stagerun/stage"
)

func TestDrawingChangesNothing(t *testing.T) {
	replay, hashes := recorded(t, "showcase", 960)
	for _, c := range []struct {
		name    string
		keys    []window.Key
		elapsed time.Duration
		ticks   int
	}{
		{"at 1x", nil, frameTime, 1},
		{"at 8x", keys(window.Up, window.Up, window.Up), frameTime, 8},
		{"every tenth tick", nil, 10 * frameTime, 10},
		{"zoomed with every overlay", keys("h", "g", "i", "=", "="), 4 * frameTime, 4},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := watching(t, replay, 0)
			r.settle()
			r.tap(c.keys...)
			for want := c.ticks; want < len(hashes); want += c.ticks {
				r.frame(c.elapsed)
				r.settle()
				if r.expectTick(want); r.hash() != hashes[want] {
					t.Fatalf("tick %d differs", want)
				}
			}
			if !strings.Contains(r.Title(), "paused at tick 960") {
				t.Errorf("at the end: %s", r.Title())
			}
		})
	}
}

func TestTransport(t *testing.T) {
	replay, _ := recorded(t, written(t, "rings.lua", rings), 1000)
	r := watching(t, replay, 400)
	r.settle()
	for i, step := range []struct {
		key          window.Key
		frames, want int
	}{
		{"", 5, 400}, {".", 5, 401}, {",", 0, 400}, {window.Right, 0, 700}, {window.Left, 0, 400}, {"2", 0, 200},
		{window.Space, 10, 210}, {"r", 30, 180}, {window.Down, 10, 175}, {window.Down, 0, 175}, {window.Down, 0, 175}, {window.Down, 17, 173},
		{window.Home, 20, 0}, {",", 0, 0}, {window.End, 0, 1000}, {".", 0, 1000},
	} {
		r.tap(step.key)
		for range step.frames {
			r.pass(1)
			r.settle()
		}
		if r.tick() != step.want {
			t.Fatalf("step %d, %q: at tick %d, want %d", i, step.key, r.tick(), step.want)
		}
	}
}

func TestMarks(t *testing.T) {
	inputs := make([]stage.Keys, 400)
	inputs[29] = stage.Bomb
	file, _ := encoded(t, waves(t), inputs)
	r := watching(t, decoded(t, file), 1)
	r.settle()
	var labels []string
	for len(labels) < len(r.viewer.marks)-1 {
		r.tap("]")
		labels = append(labels, r.news)
	}
	if !slices.Equal(slices.DeleteFunc(slices.Clone(labels), func(l string) bool { return strings.HasPrefix(l, "hit from rings.lua:4 in event") }), []string{"bomb", "second", "third"}) || len(labels) == 3 {
		t.Errorf("went through %q", labels)
	}
	r.tap(window.Home, "]", "]", "[")
	r.expectTick(30)

	b := newBar(r.drawing.Layout, r.viewer)
	r.click(render.Pt(b.x(333), b.Center().Y))
	r.expectTick(333)
	r.click(render.Pt(b.x(30)+2, b.lane()))
	r.expectTick(30)
}

func TestADesyncIsMarkedAndPlayGoesOn(t *testing.T) {
	whole, _ := encoded(t, waves(t), wandering(300))
	file, err := replay.Read(bytes.NewReader(whole))
	must(t, err)
	file.Inputs[99] ^= stage.Left
	var changed bytes.Buffer
	must(t, file.Write(&changed))
	r := watching(t, decoded(t, changed.Bytes()), 0)
	r.settle()
	r.tap(window.End)
	r.expectTick(300)
	if ending := r.Close(false); ending.Desyncs[0] != 100 || !slices.Contains(r.viewer.marks, mark{100, desyncMark, "desync"}) {
		t.Errorf("got %+v and %v", ending, r.viewer.marks)
	}
}

func TestABrokenReplayIsWatchedAsFarAsItHolds(t *testing.T) {
	whole, hashes := encoded(t, waves(t), wandering(400))
	damaged := slices.Clone(whole)
	damaged[len(damaged)-600] ^= 1
	failed, failedHashes := encoded(t, written(t, "p.lua", "return function()\n wait(130)\n error('oh no')\nend"), wandering(400))
	for says, c := range map[string]struct {
		file   []byte
		hashes []stage.Hash
		fault  bool
	}{"cut short": {whole[:len(whole)-600], hashes, true}, "damaged": {damaged, hashes, true}, "p.lua:3: oh no": {failed, failedHashes, false}} {
		r := watching(t, decoded(t, c.file), 1000)
		r.settle()
		if r.tick() < 120 || r.tick() >= 400 || r.hash() != c.hashes[r.tick()] {
			t.Errorf("%s: it ends at tick %d", says, r.tick())
		}
		if err := r.viewer.ending(); err == nil || !strings.Contains(err.Error(), says) || (r.Close(false).Err != nil) != c.fault {
			t.Errorf("%s: it says %v", says, err)
		}
	}
}

func TestInspector(t *testing.T) {
	file, _ := encoded(t, written(t, "p.lua", `return function()
  wait(10)
  bullet { life = 100, accel = 0.001 }:fire(0, 100, 1, 0)
  bullet {}:fire(0, 90, 1, 0)
end`), make([]stage.Keys, 200))
	r := watching(t, decoded(t, file), 50)
	r.tap("=", "=")
	at := r.drawing.Scene.Bullets[0].Position
	r.click(r.drawing.Layout.View(r.drawing.Camera).ToPixel(at))
	p := r.viewer.selection
	r.until("path", func() bool { return p.tracer == nil })
	if source := p.source; p.ID != 1 || p.Age != 40 || source.String() != "p.lua:3" {
		t.Errorf("got %+v from %v", p.Detail, source)
	}
	if p.first != 11 || len(p.path) != 99 || p.path[50-p.first] != at {
		t.Errorf("the path has %d points from tick %d", len(p.path), p.first)
	}
	if got := r.words(); !strings.Contains(got, "accel 0.001") {
		t.Errorf("it says %s", got)
	}
	if r.tap(window.End); p.alive {
		t.Error("it outlived its life")
	}
	if r.tap(window.Escape); r.viewer.selection != nil || r.quit {
		t.Error("Esc must close the inspector first")
	}
}

func TestTakeOver(t *testing.T) {
	replay, hashes := recorded(t, waves(t), 400)
	r := watching(t, replay, 150)
	r.tap("t", window.Escape, window.Escape, "t")
	r.pass(10)
	if r.expectTick(150); r.hash() != hashes[150] {
		t.Error("the branch starts from another state")
	}
	r.hold(window.Up)
	r.pass(20)
	r.tap("r")
	r.expectTick(150)
	r.hold(window.Down)
	r.pass(5)
	r.tap(window.Escape, window.Escape)
	if r.expectTick(150); r.game != nil || r.quit {
		t.Error("Esc must lead back to the replay")
	}
	for i, branch := range r.finish(2) {
		rest := slices.Repeat([]stage.Keys{stage.Up}, 20)
		if i == 1 {
			rest = slices.Repeat([]stage.Keys{stage.Down}, 5)
		}
		if !slices.Equal(branch.Inputs(), slices.Concat(replay.Inputs()[:150], rest)) || !branch.Options().Invincible {
			t.Errorf("branch %d has the inputs %v", i, branch.Inputs())
		}
	}
}
