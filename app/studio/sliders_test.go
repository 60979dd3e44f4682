package studio

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stagerun/app/render"
	"stagerun/app/render/rendertest"
	"stagerun/app/window"
	"stagerun/stage"
)

const (
	slidersStage = `[[event]]
name = "early"
pattern = "ring.lua"
args = { arms = 3, pace = 1.0 }
duration = 20
[[event]]
name = "wave"
at = 30
pattern = "ring.lua"
args = { count = 30, speed = 1.5 } # count = 30
`
	slidersPattern = `return function(args)
  assert((args.count or 0) < 50, "too many")
  while true do bullet {}:ring(0, 100, args.speed or args.pace, 0, args.count or args.arms) wait(10) end
end`
)

// slidersRig stands at tick 60 of slidersStage.
type slidersRig struct {
	*rig
	path string
	log  *strings.Builder
}

func sliding(t *testing.T, options stage.Options) slidersRig {
	path, log := written(t, "stage.toml", slidersStage, "ring.lua", slidersPattern), &strings.Builder{}
	options.Invincible = true
	s, err := Play(Session{Stage: path, Options: options, Tick: 60, Log: log})
	r := slidersRig{newRig(t, s, err), path, log}
	r.settle()
	r.resize(image.Pt(1280, 800))
	return r
}

// word is the middle of the first text on the sheet that starts with some words.
func (r *rig) word(start string) render.Point {
	r.t.Helper()
	for _, label := range r.list.Labels() {
		ink := rendertest.Ink(label)
		if at := render.Pt(float32(ink.Min.X+ink.Max.X)/2, float32(ink.Min.Y+ink.Max.Y)/2); strings.HasPrefix(label.Text, start) && r.tools.box.Contains(at) {
			return at
		}
	}
	r.t.Fatalf("no %q in: %s", start, r.words())
	return render.Point{}
}

// along gives the points of a key's slider, from -1 to 1 and beyond.
func (r *rig) along(key string) func(place float32) render.Point {
	below := r.word(key)
	below.Y += sheetRowHeight * r.tools.unit
	i := slices.IndexFunc(r.tools.widgets, func(w widget) bool { return w.box.Contains(below) })
	track := trackIn(r.tools.widgets[i].box, r.tools.unit)
	return func(place float32) render.Point { return render.Pt(track.Center().X+place*track.W/2, track.Y) }
}

func (r *rig) mouse(kind window.EventKind, at render.Point) {
	r.frame(0, mouseAt(kind, at.X, at.Y))
	r.settle()
}

func (r *rig) drag(key string, places ...float32) {
	at := r.along(key)
	r.mouse(window.Press, at(places[0]))
	for _, place := range places[1:] {
		r.mouse(window.Move, at(place))
	}
	r.mouse(window.Release, at(places[len(places)-1]))
}

func editedStage(replacements ...string) string {
	return strings.NewReplacer(replacements...).Replace(slidersStage)
}

// expectStage holds the run that is shown to a new one of a stage file.
func (r slidersRig) expectStage(text string) {
	r.t.Helper()
	if got := string(r.viewer.Sources()["stage.toml"]); got != text {
		r.t.Fatalf("it plays\n%s\nwant\n%s", got, text)
	}
	if _, hashes := encoded(r.t, written(r.t, "stage.toml", text, "ring.lua", slidersPattern), make([]stage.Keys, 60)); r.tick() != 60 || r.hash() != hashes[60] {
		r.t.Fatalf("at tick %d it has the hash %v, want %v", r.tick(), r.hash(), hashes[60])
	}
}

func (r slidersRig) expectFile(want string) {
	r.t.Helper()
	if got, err := os.ReadFile(r.path); err != nil || string(got) != want {
		r.t.Fatalf("the file is %q, %v", got, err)
	}
}

// expectLog checks what has been logged since the last call.
func (r slidersRig) expectLog(want string) {
	r.t.Helper()
	if got := strings.ReplaceAll(r.log.String(), filepath.ToSlash(filepath.Dir(r.path))+"/", ""); got != want {
		r.t.Errorf("the log has %q, want %q", got, want)
	}
	r.log.Reset()
}

func (r slidersRig) save(text string) {
	files := r.game.sliders.files
	write(r.t, r.path, text)
	r.until("reload", func() bool { return r.game.sliders.files != files && !r.isBusy() })
}

func TestADragRerunsToTheSameTickAndWritesOnlyItsNumber(t *testing.T) {
	r := sliding(t, stage.Options{})
	r.drag("speed", 0, 0.5, -0.7, -0.1)
	want := editedStage("1.5", "1.35")
	r.expectStage(want)
	r.expectWords("was 1.5", "1.35", "Write", "!Reloaded")
	r.expectFile(slidersStage)

	files := r.game.sliders.files
	r.tap("w")
	r.expectFile(want)
	r.until("reload", func() bool { return r.game.sliders.files != files && !r.isBusy() })
	r.expectWords("Wrote 1 value", "!was ", "!Write")
	if got := r.finish(1)[0]; len(got.Inputs()) != 60 {
		t.Errorf("recorded %d ticks", len(got.Inputs()))
	}
	r.expectLog("wrote to stage.toml: speed = 1.35 in \"wave\"\n")
}

func TestWaysToMoveASlider(t *testing.T) {
	r := sliding(t, stage.Options{})
	r.click(r.along("count")(0.02))
	r.expectStage(slidersStage)
	r.click(r.along("count")(0.5))
	r.click(r.along("count")(1.2))
	r.expectStage(editedStage("{ count = 30", "{ count = 46"))
	r.click(r.word("was 30"))
	r.drag("speed", 0, -3)
	r.expectStage(editedStage("1.5", "-3.0"))
	r.click(r.word("Put back"))
	r.expectStage(slidersStage)

	r.hold(window.Control)
	r.drag("speed", 0.3, 0.5)
	r.click(r.along("speed")(-1.2))
	r.expectStage(editedStage("1.5", "1.529"))
	r.finish(1)
	r.expectLog("not written: speed = 1.529 in \"wave\"\n")
}

func TestADragHoldsTheClockAndLetsARerunFinish(t *testing.T) {
	r := sliding(t, stage.Options{})
	r.tap(window.Space)
	at := r.along("speed")
	r.mouse(window.Press, at(0))
	r.pass(5)
	g := r.game
	g.slide(g.sliders.drag.name, mouseAt(window.Move, at(0.2).X, 0), box(0, 0, at(1).X-at(-1).X, 1), 1)
	g.followSliders()
	under := g.next
	r.frame(0, mouseAt(window.Move, at(0.4).X, 0))
	if g.current != under && g.next != under {
		t.Error("a move replaced the rerun that was under way")
	}
	r.mouse(window.Release, at(0.4))
	r.expectStage(editedStage("1.5", "2.1"))
	r.pass(5)
	r.expectTick(65)
}

func TestAValueThatFailsShowsItsErrorUntilItIsMovedBack(t *testing.T) {
	r := sliding(t, stage.Options{})
	r.drag("count", 0, 0.8, 0.9, 1)
	r.expectWords("too many", "Move the slider back")
	r.expectStage(slidersStage)
	if count := strings.Count(r.log.String(), "too many"); count != 1 {
		t.Errorf("the error was logged %d times", count)
	}
	r.drag("count", 1, 0)
	r.expectWords("!too many", "!was ")
	r.expectStage(slidersStage)
}

func TestSavesAndUnwrittenValues(t *testing.T) {
	r := sliding(t, stage.Options{})
	r.drag("count", 0, 0.2)
	r.drag("speed", 0, 0.2)
	r.save("# new\n" + editedStage("1.5", "2.5"))
	r.expectStage("# new\n" + editedStage("1.5", "2.5", "{ count = 30", "{ count = 36"))
	r.expectLog("dropped, as the saved file has another number or none: speed = 1.8 in \"wave\"\nreloaded at tick 60\n")

	write(t, r.path, "[[ev")
	r.until("error", func() bool { return r.game.problem() != nil })
	r.drag("count", 0.2, 0.4)
	r.tap("w")
	r.expectWords("ERROR", "Not written: the stage file has an error", "was 30")
	r.expectFile("[[ev")
	r.save(slidersStage)
	r.expectStage(editedStage("{ count = 30", "{ count = 42"))
	r.expectWords("!ERROR")
}

func TestTheSlidersOfWhatIsOnComeFirst(t *testing.T) {
	r := sliding(t, stage.Options{Set: []string{"count=7"}})
	for _, size := range []image.Point{{520, 1000}, {480, 400}, {1280, 800}} {
		r.tools.wish = wantsSheet
		r.resize(size)
		r.expectWords("wave count --set count=7 speed 1.5")
	}
	if r.word("wave").Y > r.word("early").Y {
		t.Error("at tick 60 the wave is not first")
	}
	r.goTo(10)
	if r.settle(); r.word("wave").Y < r.word("early").Y {
		t.Error("at tick 10 the wave is first")
	}
}

func TestABundledStageIsTunedButNotWritten(t *testing.T) {
	r := playing(t, Session{Stage: "showcase", Tick: 200})
	r.resize(image.Pt(1280, 800))
	r.tap("o", "w")
	r.expectWords("No slider has been moved")
	before := r.hash()
	r.drag("sides[1]", 0, 0.4)
	r.tap("w")
	if r.expectWords("A bundled stage cannot be written", "was -1"); r.hash() == before {
		t.Error("the run is the same")
	}
	r.finish(1)
}

func TestAReplayThatIsTakenOverIsTunedButNotWritten(t *testing.T) {
	first := sliding(t, stage.Options{})
	r := slidersRig{rig: watching(t, first.finish(1)[0], 60), path: first.path}
	r.resize(image.Pt(1280, 800))
	r.tap("o")
	r.expectWords("!ARGS")
	r.tap("t")
	r.drag("speed", 0, 0.2)
	r.tap("w")
	r.expectWords("A replay's stage cannot be written")
	r.expectStage(editedStage("1.5", "1.8"))
	r.expectFile(slidersStage)
}

// BenchmarkSlide is the wait from a move of the mouse to its picture, ten seconds into the first phase of the showcase's boss.
func BenchmarkSlide(b *testing.B) {
	const phase, into = "Winding Petals", 10 * stage.TicksPerSecond
	for name, loop := range map[string]string{"whole-stage": "", "loop": phase} {
		b.Run(name, func(b *testing.B) {
			r := playing(b, Session{Stage: "showcase", Options: invincible, Loop: loop, Tick: 1})
			r.resize(image.Pt(1280, 800))
			r.tap("o")
			for r.game.section(r.tick()) != phase {
				r.tap("]")
			}
			r.goTo(r.tick() + into)
			r.settle()
			at := r.along("arms")
			r.mouse(window.Press, at(0))
			timeWorst(b, 10, func(call int) { r.mouse(window.Move, at(0.3*float32(sign(call%2)))) })
		})
	}
}
