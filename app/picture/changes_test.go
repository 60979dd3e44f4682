package picture

import (
	"testing"
	"testing/fstest"

	"stagerun/stage"
)

// runsOf plays two bodies of a pattern with no keys held.
func runsOf(t *testing.T, before, after string) *playback {
	t.Helper()
	var runs Runs
	for side, body := range []string{before, after} {
		s, err := stage.LoadFS(fstest.MapFS{"p.lua": {Data: []byte("return function() " + body + " wait(999) end")}}, "p.lua")
		if err != nil {
			t.Fatal(err)
		}
		runs.Subjects[side] = &Subject{Stage: s, Inputs: make([]stage.Keys, 400)}
	}
	p, err := runs.start()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestOnlyWhatDiffersIsHighlighted(t *testing.T) {
	const ring = "bullet {}:ring(0, 100, 1, 0, 12)"
	for _, c := range []struct {
		before, after string
		want          [2]int
	}{
		{ring, ring, [2]int{0, 0}},
		{ring, "bullet {}:fire(50, 50, 0, 0) " + ring, [2]int{0, 1}},
		{ring + ring, ring, [2]int{12, 0}},
		{ring + "laser {}:fire(0, 0, 0, 10)", ring + "laser {}:fire(0, 0, 0, 11)", [2]int{1, 1}},
		{"enemy { health = 5 }:spawn(0, 0)", "enemy { health = 6 }:spawn(0, 0)", [2]int{1, 1}},
	} {
		p := runsOf(t, c.before, c.after)
		p.seek(10)
		p.changes.find([2]*stage.Scene{p.Drawings[0].Scene, p.Drawings[1].Scene})
		if got := [2]int{len(p.changes.things[0]), len(p.changes.things[1])}; got != c.want {
			t.Errorf("%s, then %s: %v", c.before, c.after, got)
		}
	}
}

func TestSmallDifferenceIsShownOnceItHasGrownAndCloseUp(t *testing.T) {
	p := runsOf(t, "bullet {}:fire(100, 200, 1, 270)", "bullet {}:fire(100, 200, 1.125, 270)")
	if tick := p.seekPlain(1); tick != 112 {
		t.Errorf("14 units apart at tick %d", tick)
	}
	if camera := p.changes.camera(&p.Drawings[1].Scene.Settings); camera.Zoom < 5 || camera.Center != (stage.Vec{X: 100, Y: 81}) {
		t.Errorf("%+v", camera)
	}
}
