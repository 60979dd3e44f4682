package studio

import (
	"bytes"
	"image"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"stagerun/app/render"
	"stagerun/app/window"
	"stagerun/replay/input"
	"stagerun/stage"
)

const frameTime = time.Second / stage.TicksPerSecond

// rig stands in for the window.
type rig struct {
	*Studio
	t      testing.TB
	in     window.Input
	folder string
	closed bool
}

func newRig(t testing.TB, s *Studio, err error) *rig {
	t.Helper()
	must(t, err)
	r := &rig{Studio: s, t: t, folder: t.TempDir(), in: window.Input{Size: image.Pt(600, 546), Held: map[window.Key]bool{}}}
	t.Setenv(folderVariable, r.folder)
	t.Cleanup(func() {
		if !r.closed {
			r.Close(false)
		}
	})
	return r
}

func watching(t testing.TB, replay *stage.Replay, tick int) *rig {
	s, err := Watch(replay, tick, io.Discard)
	return newRig(t, s, err)
}

func playing(t testing.TB, session Session) *rig {
	session.Log = io.Discard
	s, err := Play(session)
	r := newRig(t, s, err)
	r.settle()
	return r
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r *rig) frame(elapsed time.Duration, events ...window.Event) {
	r.in.Elapsed, r.in.Events = elapsed, events
	r.Frame(&r.in)
}

// pass lets some frames go by.
func (r *rig) pass(frames int) {
	for range frames {
		if r.frame(frameTime); r.game != nil {
			r.settle()
		}
	}
}

func tapOf(key window.Key) []window.Event {
	return []window.Event{{Kind: window.Press, Key: key}, {Kind: window.Release, Key: key}}
}

// tap presses keys with no time passing, and waits for what each starts.
func (r *rig) tap(keys ...window.Key) {
	for _, key := range keys {
		r.frame(0, tapOf(key)...)
		r.settle()
	}
}

func (r *rig) hold(keys ...window.Key) {
	clear(r.in.Held)
	for _, key := range keys {
		r.in.Held[key] = true
		r.frame(0, window.Event{Kind: window.Press, Key: key})
	}
}

func (r *rig) click(at render.Point) {
	r.frame(0, window.Event{Kind: window.Press, Key: window.MouseLeft, Mouse: at}, window.Event{Kind: window.Release, Key: window.MouseLeft, Mouse: at})
	r.settle()
}

// until gives frames in which no time passes.
func (r *rig) until(what string, done func() bool) {
	r.t.Helper()
	deadline := time.Now().Add(time.Minute)
	for r.frame(0); !done(); r.frame(0) {
		if time.Now().After(deadline) {
			r.t.Fatalf("no %s; the title is %q", what, r.Title())
		}
		if r.watcher != nil {
			time.Sleep(200 * time.Microsecond)
		}
	}
}

func (r *rig) settle() {
	r.t.Helper()
	r.until("rest", func() bool { return !r.isBusy() && (r.game != nil || r.viewer.done) })
}

func (r *rig) tick() int { return r.drawing.Scene.Tick }

// hash is that of the run that is shown.
func (r *rig) hash() stage.Hash { return r.viewer.cursor.Run().Result().Hash }

func (r *rig) expectTick(want int) {
	r.t.Helper()
	if r.tick() != want {
		r.t.Fatalf("at tick %d, want %d", r.tick(), want)
	}
}

// finish closes the studio, and checks that its folder holds just the recordings that it names, and that they verify.
func (r *rig) finish(count int) (replays []*stage.Replay) {
	r.t.Helper()
	ending := r.Close(false)
	r.closed = true
	must(r.t, ending.Err)
	files, _ := filepath.Glob(filepath.Join(r.folder, "*"))
	if len(files) != count || !slices.Equal(files, slices.Sorted(slices.Values(ending.Recordings))) {
		r.t.Fatalf("want %d recordings; it names %q and the folder has %q", count, ending.Recordings, files)
	}
	for _, path := range ending.Recordings {
		replays = append(replays, verified(r.t, path))
	}
	return replays
}

func verified(t testing.TB, path string) *stage.Replay {
	t.Helper()
	replay, err := stage.OpenReplay(path)
	must(t, err)
	_, err = replay.Verify(stage.Options{}, nil)
	must(t, err)
	return replay
}

// written makes files in a new folder from names and texts, and gives the path of the first.
func written(t testing.TB, files ...string) string {
	folder := t.TempDir()
	for pair := range slices.Chunk(files, 2) {
		write(t, filepath.Join(folder, pair[0]), pair[1])
	}
	return filepath.Join(folder, files[0])
}

func write(t testing.TB, path, text string) {
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(text), 0o666))
}

// wandering is a player who changes keys now and then, and seldom bombs.
func wandering(ticks int) (inputs []stage.Keys) {
	random := rand.New(rand.NewPCG(1, 2))
	for len(inputs) < ticks {
		keys := stage.Keys(random.IntN(int(input.All))) &^ stage.Bomb
		if len(inputs) > 100 && random.IntN(40) == 0 {
			keys |= stage.Bomb
		}
		inputs = append(inputs, slices.Repeat([]stage.Keys{keys}, 1+random.IntN(20))...)
	}
	return inputs[:ticks]
}

// encoded is a recording of an invincible player, and the hash at each of its ticks.
func encoded(t testing.TB, name string, inputs []stage.Keys) (file []byte, hashes []stage.Hash) {
	s, err := stage.Load(name)
	must(t, err)
	run, err := s.Start(stage.Options{Invincible: true})
	must(t, err)
	var out bytes.Buffer
	must(t, run.Record(&out))
	hashes = []stage.Hash{run.Result().Hash}
	for _, keys := range inputs {
		if run.Done() || run.Step(keys) != nil {
			break
		}
		hashes = append(hashes, run.Result().Hash)
	}
	must(t, run.EndRecording(false))
	return out.Bytes(), hashes
}

func decoded(t testing.TB, file []byte) *stage.Replay {
	replay, err := stage.ReadReplay(bytes.NewReader(file), "test.replay")
	must(t, err)
	return replay
}

func recorded(t testing.TB, name string, ticks int) (*stage.Replay, []stage.Hash) {
	file, hashes := encoded(t, name, wandering(ticks))
	return decoded(t, file), hashes
}

const rings = `local dot = bullet { radius = 3, turn = 0.1 }
return function()
  while true do
    dot:ring(0, 100, 2, random(0, 360), 12)
    wait(5)
  end
end
`

// waves is three events of two seconds, one after another.
func waves(t testing.TB) string {
	return written(t, "stage.toml", `title = "Three Waves!"
[[event]]
name = "first"
pattern = "rings.lua"
duration = "2s"
[[event]]
name = "second"
after = "first"
pattern = "rings.lua"
duration = "2s"
[[event]]
name = "third"
after = "second"
pattern = "rings.lua"
duration = "2s"
`, "rings.lua", rings)
}

func TestTheManualListsEveryControl(t *testing.T) {
	manual, err := os.ReadFile("../../docs/window.md")
	must(t, err)
	tools, err := os.ReadFile("../../docs/tools.md")
	must(t, err)
	manual = append(manual, tools...)
	for _, c := range slices.Concat(shipControls, timeControls, viewControls) {
		caps := c.caps(new(bindings).in(c.when & -c.when))
		if row := "| `" + strings.ReplaceAll(caps, " ", "` `") + "`"; !strings.Contains(string(manual), row) {
			t.Errorf("no row starts %s", row)
		}
	}
}

// Any input in any state, at any size, must leave recordings that verify and a replay that shows its own states.
func TestRandomUse(t *testing.T) {
	replay, hashes := recorded(t, waves(t), 500)
	random := rand.New(rand.NewPCG(3, 4))
	all := []window.Key{window.MouseLeft, window.MouseLeft, window.MouseRight, "z", "x", window.Shift}
	for _, c := range slices.Concat(shipControls, timeControls, viewControls) {
		for _, a := range c.actions {
			all = append(all, a.keys...)
		}
	}
	r := watching(t, replay, 0)
	for range 1500 {
		if random.IntN(100) == 0 {
			r.in.Size = image.Pt(1+random.IntN(700), 1+random.IntN(600))
		}
		r.in.Mouse = render.Pt(random.Float32()*float32(r.in.Size.X), random.Float32()*float32(r.in.Size.Y))
		kind := window.EventKind(max(random.IntN(12)-5, 0))
		r.frame(time.Duration(random.IntN(5))*frameTime, window.Event{Kind: kind, Key: all[random.IntN(len(all))], Notches: 1, Mouse: r.in.Mouse})
		if r.game == nil && !r.isBusy() && r.hash() != hashes[r.tick()] {
			t.Fatalf("tick %d is not the recorded one", r.tick())
		}
	}
	if r.game != nil {
		r.leaveBranch()
	}
	r.finish(len(r.savedReplays.paths))
}
