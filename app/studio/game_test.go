package studio

import (
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"stagerun/app/window"
	"stagerun/replay"
	"stagerun/stage"
)

var invincible = stage.Options{Invincible: true}

func TestPausingChangesNothing(t *testing.T) {
	r := playing(t, Session{Stage: waves(t), Options: invincible})
	random, all := rand.New(rand.NewPCG(9, 10)), keys(window.Left, window.Up, window.PadRight, window.Shift, "z", window.PadB)
	want := []stage.Keys{stage.Shoot}
	r.tap("z")
	r.pass(1)
	for range 50 {
		r.tap(window.Space)
		r.tap(all[random.IntN(len(all))])
		held := all[random.IntN(len(all))]
		r.hold(held)
		r.pass(3)
		r.tap(window.PadStart)
		r.pass(4)
		want = append(want, slices.Repeat([]stage.Keys{shipKeys[r.keys().At(held)]}, 4)...)
	}
	if got := r.finish(1)[0]; !slices.Equal(got.Inputs(), want) || got.Info().End.Outcome != replay.Stopped {
		t.Errorf("recorded %v, %v", got.Inputs(), got.Info().End)
	}
}

func TestNothingOutlivesARetry(t *testing.T) {
	name := waves(t)
	r := playing(t, Session{Stage: name, Options: invincible})
	r.pass(40)
	r.tap("x")
	if r.pass(5); r.drawing.Scene.Bomb.Left == 0 {
		t.Fatal("no bomb is burning")
	}
	r.tap("r")
	r.pass(100)
	if _, hashes := encoded(t, name, make([]stage.Keys, 100)); r.hash() != hashes[100] {
		t.Error("the second attempt is not a fresh run")
	}
	r.finish(2)
}

func TestNoTapIsLost(t *testing.T) {
	r := playing(t, Session{Stage: waves(t)})
	// Two taps of one key and one of another, all in a frame too short for a tick.
	r.frame(time.Millisecond, slices.Concat(tapOf("x"), tapOf(window.Left), tapOf("x"))...)
	r.pass(4)
	if got := r.finish(1)[0].Inputs(); !slices.Equal(got, []stage.Keys{stage.Bomb | stage.Left, 0, stage.Bomb, 0}) {
		t.Errorf("recorded %q", got)
	}
}

func TestPace(t *testing.T) {
	var p pace
	for frame := range 600 {
		if jitter := time.Duration(frame%2*2-1) * 5 * time.Millisecond; p.due(frameTime+jitter, 1) != 1 {
			t.Fatalf("frame %d stutters", frame)
		}
	}
	for _, period := range []time.Duration{time.Second / 144, time.Second / 45, time.Second / 7, time.Second / 2} {
		for range 3 {
			p.due(period, 1)
		}
		ticks := 0
		for range 10 * time.Second / period {
			ticks += p.due(period, 1)
		}
		if ticks < 599 || ticks > 601 {
			t.Errorf("frames of %v gave %d ticks in ten seconds", period, ticks)
		}
	}
	if ticks := p.due(time.Hour, 1); ticks > 61 {
		t.Errorf("%d ticks after a sleep", ticks)
	}
	p.due(frameTime, 1)
	if ticks := p.due(3*time.Second, 1) + p.due(frameTime, 1); ticks > 5 {
		t.Errorf("%d ticks after the window was dragged", ticks)
	}
}

func TestRewind(t *testing.T) {
	r := playing(t, Session{Stage: waves(t), Options: invincible})
	r.hold(window.Left)
	r.pass(250)
	r.hold()
	r.tap(window.Backspace)
	r.pass(10)
	r.expectTick(70)
	r.hold(window.Right)
	r.pass(10)
	r.tap(window.Backspace)
	r.expectTick(0)
	want := slices.Concat(slices.Repeat([]stage.Keys{stage.Left}, 70), slices.Repeat([]stage.Keys{stage.Right}, 10))
	if got := r.finish(2); len(got[0].Inputs()) != 250 || !slices.Equal(got[1].Inputs(), want) {
		t.Errorf("recorded %v and %v", got[0].Inputs(), got[1].Inputs())
	}
}

func TestInputsPlayUntilAKeyIsPressed(t *testing.T) {
	inputs := wandering(200)
	r := playing(t, Session{Stage: waves(t), Options: invincible, Inputs: inputs, Tick: 50})
	r.pass(5)
	r.expectTick(50)
	r.tap(window.Space)
	r.pass(10)
	r.tap("z")
	r.pass(2)
	if got := r.finish(1)[0].Inputs(); !slices.Equal(got, append(wandering(60), stage.Shoot, 0)) || !slices.Equal(inputs, wandering(200)) {
		t.Errorf("recorded %v", got)
	}
}

func TestOnlyLoopPassesThatWerePlayedAreKept(t *testing.T) {
	r := playing(t, Session{Stage: waves(t), Options: invincible})
	r.pass(130)
	r.tap("l")
	for pass := range 4 {
		if r.expectTick(0); pass == 1 {
			r.tap("z")
		}
		for r.pass(1); r.tick() > 0; {
			if r.pass(1); r.tick() > 215 {
				t.Fatal("it does not loop")
			}
		}
	}
	r.tap("l")
	r.pass(230)
	r.expectTick(230)
	if from := r.finish(1)[0].Options().From; from != "second" {
		t.Errorf("it looped %q", from)
	}
}

func TestALoopKeepsThePresentPower(t *testing.T) {
	r := playing(t, Session{Stage: written(t, "stage.toml", `event = [
		{ name = "gift", pattern = "gift.lua" }, { name = "later", at = 60, pattern = "rings.lua" }]`,
		"gift.lua", `return function()
			enemy { health = 1, harmless = true, drops = { power = 3 } }:spawn(player.x, player.y + 20)
			bullet { damage = 1 }:fire(player.x, player.y, 4, 90)
		end`, "rings.lua", rings), Options: invincible})
	r.pass(130)
	power := r.drawing.Scene.Player.Power
	r.tap("l")
	if r.expectTick(0); power == 0 || r.drawing.Scene.Player.Power != power {
		t.Errorf("the power went from %d to %d", power, r.drawing.Scene.Player.Power)
	}
	r.tap("z")
	r.pass(5)
	r.finish(1)
}

func TestLeavingTheWindowPausesOnlyAPlayer(t *testing.T) {
	r := playing(t, Session{Stage: waves(t)})
	r.frame(frameTime, window.Event{Kind: window.Blur})
	r.frame(frameTime, tapOf("z")...)
	r.frame(frameTime, window.Event{Kind: window.Blur})
	r.expectTick(2)
}

func TestAScriptsErrorLeavesAWholeReplayAndAnEarlierFile(t *testing.T) {
	earlier := written(t, "last.replay", "precious")
	r := playing(t, Session{Stage: written(t, "p.lua", "return function()\n wait(20)\n error('oh no')\nend"), Record: earlier})
	r.pass(30)
	ending := r.Close(false)
	if kept, _ := os.ReadFile(earlier); !ending.Broken || len(ending.Recordings) != 2 || string(kept) != "precious" {
		t.Fatalf("got %+v, and the earlier file is %q", ending, kept)
	}
	for _, path := range ending.Recordings {
		if file := verified(t, path); len(file.Inputs()) != 20 || !strings.HasPrefix(file.Info().End.Error, "p.lua:3: oh no") {
			t.Errorf("%s ends with %+v", path, file.Info().End)
		}
	}
}

func TestRecordGetsTheLastAttempt(t *testing.T) {
	path := written(t, "last.replay", "old")
	r := playing(t, Session{Stage: waves(t), Record: path})
	r.hold("z")
	r.pass(30)
	r.tap("r")
	r.pass(7)
	if ending := r.Close(false); len(ending.Recordings) != 3 || len(verified(t, path).Inputs()) != 7 {
		t.Errorf("got %+v", ending)
	}
}

func TestARecordingStreams(t *testing.T) {
	r := playing(t, Session{Stage: waves(t), Options: invincible})
	r.hold("z")
	r.pass(200)
	files, _ := filepath.Glob(filepath.Join(r.folder, "three-waves-*.replay"))
	if sofar, err := stage.OpenReplay(files[0]); err != nil || len(sofar.Inputs()) != 180 {
		t.Errorf("got %v", err)
	}
}

func TestAFolderThatCannotBeWrittenStopsPlay(t *testing.T) {
	var log strings.Builder
	s, err := Play(Session{Stage: "spiral", Log: &log})
	r := newRig(t, s, err)
	t.Setenv(folderVariable, written(t, "a file", ""))
	r.hold("z")
	r.pass(5)
	if r.expectTick(0); !r.Close(false).Broken || !strings.Contains(log.String(), "set STAGERUN_REPLAYS") {
		t.Errorf("it says %q", log.String())
	}
	if _, err := Play(Session{Stage: "spiral", Record: filepath.Join(t.TempDir(), "no", "such.replay"), Log: io.Discard}); err == nil {
		t.Error("a file that cannot be written must be refused before anything is played")
	}
}

func TestWhereReplaysGo(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("these are the places on Linux")
	}
	t.Setenv("HOME", "/home/a")
	for _, c := range [][3]string{
		{"", "", "/home/a/.local/share/stagerun/replays"}, {"", "relative", "/home/a/.local/share/stagerun/replays"},
		{"", "/data", "/data/stagerun/replays"}, {"mine", "/data", "mine"},
	} {
		t.Setenv(folderVariable, c[0])
		t.Setenv("XDG_DATA_HOME", c[1])
		if got, err := RecordingsFolder(); got != c[2] || err != nil {
			t.Errorf("%q: got %s, %v", c, got, err)
		}
	}
	for title, want := range map[string]string{"../../Étoile: 2": "étoile-2", "\x1b//": "run", strings.Repeat("é", 300): strings.Repeat("é", 40)} {
		if got := slug(title); got != want {
			t.Errorf("%q: got %q", title, got)
		}
	}
}
