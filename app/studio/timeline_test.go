package studio

import (
	"slices"
	"strings"
	"testing"

	"stagerun/app/catalog"
	"stagerun/app/render"
	"stagerun/app/window"
	"stagerun/replay"
	"stagerun/stage"
)

// sniper hits a player who stands still about once a second.
const sniper = `return function()
  while true do
    bullet {}:fire(player.x, player.y + 40, 4, -90)
    wait(60)
  end
end`

func repeated(keys stage.Keys, ticks int) []stage.Keys {
	return slices.Repeat([]stage.Keys{keys}, ticks)
}

func TestARunIsMadeStepByStep(t *testing.T) {
	r := playing(t, Session{Stage: waves(t), Options: invincible})
	r.tap(".", ".")
	r.hold(window.Left)
	r.tap(".", ".", ".", ",", ",")
	r.expectTick(3)
	r.hold(window.Shift)
	r.tap(".")
	r.hold()
	r.tap(",", ",", ".", ".")
	r.expectTick(4)
	// All of this comes in one frame, and must take effect in order.
	r.frame(0, slices.Concat([]window.Event{{Kind: window.Press, Key: "z"}}, tapOf("."), tapOf("."), []window.Event{{Kind: window.Release, Key: "z"}}, tapOf(","))...)
	r.settle()
	r.tap("t", ".")
	r.pass(5)
	want := []stage.Keys{0, 0, stage.Left, stage.Focus, stage.Shoot, 0}
	if got := r.finish(1)[0].Inputs(); !slices.Equal(got, want) {
		t.Errorf("recorded %q, want %q", got, want)
	}
}

func TestGoingOnFromAnEarlierTick(t *testing.T) {
	r := playing(t, Session{Stage: waves(t), Options: invincible})
	r.hold(window.Left)
	r.pass(200)
	r.hold()
	atEnd := r.hash()
	b := newBar(r.drawing.Layout, r.viewer)
	r.click(render.Pt(b.x(100), b.Center().Y))
	from := r.tick()
	if r.pass(5); r.tick() != from || from < 90 || from > 110 {
		t.Fatalf("the click went to %d, and then on to %d", from, r.tick())
	}
	// With no key, the keys already given play on, and stop where they end.
	r.tap(window.Space)
	if r.pass(150); r.tick() != 200 || r.hash() != atEnd || !strings.Contains(r.Title(), "ready") {
		t.Fatalf("the title is %q", r.Title())
	}
	r.click(render.Pt(b.x(100), b.Center().Y))
	r.hold(window.Right)
	r.pass(10)
	got := r.finish(2)
	if !slices.Equal(got[0].Inputs(), repeated(stage.Left, 200)) || !slices.Equal(got[1].Inputs(), slices.Concat(repeated(stage.Left, from), repeated(stage.Right, 10))) {
		t.Errorf("recorded %v and %v", got[0].Inputs(), got[1].Inputs())
	}
}

func TestSlowMotion(t *testing.T) {
	r := playing(t, Session{Stage: waves(t)})
	r.tap("d", "d")
	r.hold(window.Up)
	r.pass(40)
	r.expectTick(10)
	r.tap("e", "e")
	r.pass(10)
	r.expectTick(20)
	r.finish(1)
}

func TestSavedStates(t *testing.T) {
	entry := waves(t)
	r := playing(t, Session{Stage: entry, Options: invincible})
	r.hold(window.Left)
	r.pass(30)
	r.tap(",")
	// The state is that after the step, though both come in one frame.
	r.frame(0, slices.Concat(tapOf("."), tapOf("s"))...)
	r.settle()
	first := r.hash()
	r.tap("2", "a", window.Space)
	r.pass(20)
	second := r.hash()
	r.tap("f5", "r", "1", "a")
	if r.expectTick(30); r.hash() != first {
		t.Error("the first state differs")
	}
	r.hold(window.Up)
	r.pass(40)
	r.tap("2", "f9")
	if r.expectTick(50); r.hash() != second {
		t.Error("the second state differs")
	}

	old := r.game.version
	write(t, strings.Replace(entry, "stage.toml", "rings.lua", 1), withCount("5"))
	r.until("reload", func() bool { return r.game.version != old })
	r.tap("1", "a")
	if _, hashes := encoded(t, entry, repeated(stage.Left, 30)); r.hash() != hashes[30] {
		t.Error("a state does not follow an edit")
	}
	r.finish(2)
}

func TestTakingTheKeysOnTheWayToAStateKeepsTheRunThatIsLeft(t *testing.T) {
	r := playing(t, Session{Stage: waves(t), Options: invincible})
	r.goTo(200)
	r.settle()
	r.tap("s", "r")
	r.hold(window.Left)
	r.pass(100)
	r.hold()
	r.frame(0, slices.Concat(tapOf("a"), tapOf("t"))...)
	r.settle()
	if got := r.finish(1)[0].Inputs(); !slices.Equal(got, repeated(stage.Left, 100)) {
		t.Errorf("recorded %v", got)
	}
}

func TestTheNextMarkIsFoundByPlayingOn(t *testing.T) {
	r := playing(t, Session{Stage: written(t, "stage.toml", `event = [{ name = "a", pattern = "p.lua" }, { name = "b", at = 500, pattern = "p.lua" }]`,
		"p.lua", "return function() wait(100) end")})
	r.tap("z")
	r.pass(3)
	r.tap("]")
	r.expectTick(500)
	if r.tap("]"); !r.game.over() {
		t.Errorf("the title is %q", r.Title())
	}
	if inputs := r.finish(1)[0].Inputs(); inputs[0] != stage.Shoot {
		t.Errorf("recorded %v", inputs)
	}
}

func TestAnIdleAuthorIsNotKilled(t *testing.T) {
	const start = 2000
	entry := written(t, "p.lua", sniper)
	r := playing(t, Session{Stage: entry, Tick: start})
	lives := r.drawing.Scene.Player.Lives
	if r.expectTick(start); r.drawing.Scene.Player.Hits < 20 {
		t.Fatal("nothing hits the player")
	}
	r.tap("z")
	if r.pass(100); r.drawing.Scene.Player.Lives != lives-1 {
		t.Errorf("a person at the keys has %d lives of %d", r.drawing.Scene.Player.Lives, lives)
	}
	b := newBar(r.drawing.Layout, r.viewer)
	r.click(render.Pt(b.Right(), b.Center().Y))
	r.expectTick(barGrowth)
	want := stage.Idle{}.From(0).Before(start).From(start + 100)
	if got := r.finish(1)[0].Options().Idle; !slices.Equal(got, want) || r.drawing.Scene.Player.Lives != lives-1 {
		t.Errorf("the idle stretches are %v, want %v", got, want)
	}
}

func TestAWaitWithNoHitLeavesNoTrace(t *testing.T) {
	r := playing(t, Session{Stage: written(t, "p.lua", sniper)})
	r.pass(3)
	r.tap("z")
	r.pass(3)
	if idle := r.finish(1)[0].Options().Idle; idle != nil {
		t.Errorf("the recording is idle in %v", idle)
	}
}

func TestAnIdlePlayerIsKilled(t *testing.T) {
	r := playing(t, Session{Stage: written(t, "p.lua", sniper), Player: true, Tick: 5000})
	if end := r.finish(1)[0].Info().End; end.Outcome != replay.GameOver {
		t.Errorf("it ends with %+v", end)
	}
}

func TestALoopStartsAtItsTick(t *testing.T) {
	r := playing(t, Session{Stage: waves(t), Loop: "second", Tick: 50})
	r.pass(5)
	r.expectTick(50)
	r.tap(window.Space)
	for last := 0; r.tick() >= last; r.pass(1) {
		if last = r.tick(); last > 215 {
			t.Fatal("it does not loop")
		}
	}
	if r.tick() > 51 || r.game.paused {
		t.Errorf("the second pass is %q at tick %d", r.Title(), r.tick())
	}
}

func TestAnErrorAtLaunchWaitsForASave(t *testing.T) {
	entry := written(t, "p.lua", withCount("= 1"))
	_, err := stage.Load(entry)
	r := playing(t, Session{Stage: entry, Tick: 30, Options: invincible, LoadErr: err})
	r.tap("z", ".", "r", "]", window.Backspace, "s", "a", "l", window.Space)
	if r.pass(5); !strings.HasSuffix(r.Title(), "error - stagerun") || len(r.game.excerpt) != 3 {
		t.Fatalf("the title is %q", r.Title())
	}
	write(t, entry, rings)
	r.until("load", func() bool { return strings.HasSuffix(r.Title(), "ready at tick 30 - stagerun") })
	if _, hashes := encoded(t, entry, make([]stage.Keys, 30)); r.hash() != hashes[30] {
		t.Error("it is not the stage that was saved")
	}
	r.finish(1)
}

func TestABulletIsInspectedInPlay(t *testing.T) {
	r := playing(t, Session{Stage: written(t, "p.lua", "return function()\n bullet { life = 100 }:fire(0, 100, 1, 0)\n wait(200)\nend")})
	r.hold("z")
	r.pass(40)
	r.click(r.drawing.Layout.View(r.drawing.Camera).ToPixel(r.drawing.Scene.Bullets[0].Position))
	p := r.viewer.selection
	r.until("path", func() bool { return p.tracer == nil && p.hasCalls })
	if r.pass(5); r.tick() != 40 || len(p.path) != 99 || p.source.String() != "p.lua:2" {
		t.Errorf("at tick %d the path of the bullet from %v has %d points", r.tick(), p.source, len(p.path))
	}
	r.finish(1)
}

// The wait before the first key was harmless as it was played, and stays so when an edit fills it with bullets.
func TestAnEditDoesNotKillInAnEarlierWait(t *testing.T) {
	const start = 2000
	entry := written(t, "p.lua", "return function() wait(9999) end")
	r := playing(t, Session{Stage: entry, Tick: start})
	lives, old := r.drawing.Scene.Player.Lives, r.game.version
	r.tap("z")
	r.pass(3)
	r.tap(window.Space)
	write(t, entry, sniper)
	r.until("reload", func() bool { return r.game.version != old && !r.isBusy() })
	if r.expectTick(start + 3); r.drawing.Scene.Player.Lives != lives || !strings.Contains(r.words(), "HITS") {
		t.Errorf("%d lives of %d are left, and the window has: %s", r.drawing.Scene.Player.Lives, lives, r.words())
	}
	r.tap(window.Space, "z")
	r.pass(3)
	if got := r.finish(2); got[0].Options().Idle != nil || !got[1].Info().Spared() {
		t.Errorf("the recordings are idle in %v and %v", got[0].Options().Idle, got[1].Options().Idle)
	}
}

func TestAnIdleClearIsNotListedAsAPlainOne(t *testing.T) {
	for pattern, want := range map[string]string{sniper: "0:05.00 · normal · invincible while idle", "return function() end": "0:05.00 · normal"} {
		r := playing(t, Session{Stage: written(t, "stage.toml", "duration = 300\n[[event]]\npattern = 'p.lua'", "p.lua", pattern), Tick: 300})
		recorded := r.finish(1)[0]
		if got := summarizeReplay(catalog.Replay{Open: func() (*stage.Replay, error) { return recorded, nil }}); got.outcome != "CLEARED" || got.details != want {
			t.Errorf("it is listed as %s %s, want %s", got.outcome, got.details, want)
		}
	}
}
