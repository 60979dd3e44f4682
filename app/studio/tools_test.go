package studio

import (
	"image"
	"os"
	"strings"
	"testing"

	"stagerun/app/render/rendertest"
	"stagerun/app/window"
	"stagerun/stage"
)

const toolsPattern = `local rising = bullet { values = { "rate" }, place = function(b) return 0, b.rate * b.age end }
local function nest(depth)
  if depth == 0 then rising:fire(0, 0, 0, 270, 1.5) else nest(depth - 1) end
end
return function()
  local state = { n = 0 }
  show("state", state)
  show("words", ("a long text "):rep(9))
  task(function() nest(3) end)
  for i = 0, 999 do
    state.n = i
    print("at", i)
    wait()
  end
end`

// words is all the text of the last frame.
func (r *rig) words() string {
	var words []string
	for _, label := range r.list.Labels() {
		words = append(words, label.Text)
	}
	return strings.Join(words, " ")
}

// expectWords looks for texts in the last frame, and for the lack of those that start with "!".
func (r *rig) expectWords(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if text, lacks := strings.CutPrefix(text, "!"); strings.Contains(r.words(), text) == lacks {
			r.t.Errorf("at %v, having %q is %t in: %s", r.in.Size, text, lacks, r.words())
		}
	}
	if found := rendertest.Overprints(&r.list); len(found) > 0 {
		r.t.Errorf("at %v: %q", r.in.Size, found)
	}
}

func (r *rig) resize(size image.Point) {
	r.in.Size = size
	r.frame(0)
}

func (r *rig) inspectFirstBullet() {
	r.click(r.drawing.Layout.View(r.drawing.Camera).ToPixel(r.drawing.Scene.Bullets[0].Position))
	r.until("calls", func() bool { return r.viewer.selection.hasCalls })
}

func TestAReplayShowsItsValuesAndItsOwnSource(t *testing.T) {
	path := written(t, "p.lua", toolsPattern)
	file, _ := encoded(t, path, make([]stage.Keys, 200))
	must(t, os.Remove(path))
	r := watching(t, decoded(t, file), 50)
	r.settle()
	r.expectWords("state {1} n 49", "49 at  49", "!SHOWN")
	r.tap(",")
	r.expectWords("n 48", "!at  49")

	r.inspectFirstBullet()
	r.expectWords("tick 49", "speed 1.50 angle 90.0° b:motion() 0.00, 270.0°", "fired at p.lua:3 if depth == 0 then", "3 times from p.lua:3",
		"task from p.lua:9 task(function() nest(3) end)", "rate 1.5", "!PRINTED")
	r.frame(0, window.Event{Kind: window.Scroll, Notches: -8, Mouse: r.drawing.Layout.Tools.Center()})
	r.expectWords("PRINTED 48 at  48 47 at  47", "!fired at")
	if r.drawing.Camera != (Studio{}).drawing.Camera {
		t.Error("the wheel zoomed the field too")
	}
	r.tap(window.Escape)
	r.expectWords("!SHOWN")
	r.click(r.tools.preview.Center())
	r.expectWords("SHOWN")
}

func TestWhenTheSheetAppears(t *testing.T) {
	path := written(t, "p.lua", toolsPattern)
	for size, hasColumn := range map[image.Point]bool{{480, 400}: false, {1280, 800}: true, {520, 1000}: true, {520, 800}: false, {520, 1200}: true} {
		r := playing(t, Session{Stage: path, Tick: 50})
		r.resize(size)
		if r.expectWords("state {1}"); !hasColumn {
			r.expectWords("!SHOWN")
			r.tap("o")
		}
		r.expectWords("SHOWN")
		r.tap("o")
		r.expectWords("!state")
		field := r.drawing.Layout.Field
		r.inspectFirstBullet()
		if r.expectWords("Bullet 1"); r.drawing.Layout.Field != field {
			t.Errorf("at %v, a click moved the field", size)
		}
		r.tap("o")
		r.expectWords("!Bullet 1")
		r.Close(false)
		r.closed = true
	}
}

func TestAPlayerSeesNoEmptySheet(t *testing.T) {
	r := playing(t, Session{Stage: "spiral", Tick: 10})
	r.resize(image.Pt(2000, 600))
	r.expectWords("!TOOLS")
}

// twoTuned has a slider for an event that is on at first, and one for a later event.
func twoTuned(t *testing.T) string {
	return written(t, "stage.toml", `[[event]]
name = "early"
pattern = "p.lua"
args = { near = 1 }
[[event]]
name = "late"
at = 900
pattern = "p.lua"
args = { far = 2 }`, "p.lua", `return function() show("t", { 1, 2, 3, 4, 5, 6 }) show("last", 7) print("hello") wait(999) end`)
}

func TestTheSlidersThatMatterComeBeforeTheValues(t *testing.T) {
	r := playing(t, Session{Stage: twoTuned(t), Tick: 10})
	r.resize(image.Pt(1280, 800))
	r.expectWords("ARGS early near 1 − + SHOWN", "hello ARGS late far 2")
	r.resize(image.Pt(480, 400))
	r.expectWords("2 sliders t {6}", "last 7 0 hello", "!ARGS")
	r.resize(image.Pt(520, 800))
	r.expectWords("2 sliders", "!ARGS")
	r.click(r.tools.preview.Center())
	r.expectWords("ARGS early")
}

func TestAPlayerSeesSlidersOnlyOnRequest(t *testing.T) {
	r := playing(t, Session{Stage: written(t, "stage.toml", "[[event]]\npattern = 'stagerun/spiral.lua'\nargs = { arms = 3 }"), Player: true})
	for _, size := range []image.Point{{480, 400}, {1280, 800}} {
		r.resize(size)
		r.expectWords("!ARGS", "!slider")
	}
	r.tap("o")
	r.expectWords("ARGS")
}

func TestTheFooterSaysWhatEscapeDoes(t *testing.T) {
	r := playing(t, Session{Stage: written(t, "p.lua", toolsPattern), Tick: 50})
	r.resize(image.Pt(1280, 800))
	r.inspectFirstBullet()
	for _, word := range []string{"close", "pause", "leave"} {
		if _, hints := r.status(); hints[1].word != word {
			t.Errorf("the hints are %v, want %q", hints, word)
		}
		r.tap(window.Escape)
	}
}

func TestWhatIsPrintedJustBeforeAnErrorIsSeen(t *testing.T) {
	r := playing(t, Session{Stage: written(t, "p.lua", `return function() wait(5) show("n", 7) print("last words") error("oh no") end`)})
	r.resize(image.Pt(1280, 800))
	r.pass(20)
	r.settle()
	r.expectWords("oh no", "n 7", "5 last words")
}

func TestTheInspectorFollowsAReload(t *testing.T) {
	path := written(t, "p.lua", toolsPattern)
	r := playing(t, Session{Stage: path, Tick: 50})
	r.inspectFirstBullet()
	must(t, os.WriteFile(path, []byte("\n"+strings.Replace(toolsPattern, "1.5", "2.5", 1)), 0o666))
	r.until("reload", func() bool { return strings.Contains(r.words(), "task from p.lua:10") })
	r.expectWords("speed 2.50", "fired at p.lua:4 if depth == 0 then")
	r.resize(image.Pt(1280, 800))
	r.frame(0, window.Event{Kind: window.Scroll, Notches: -1, Mouse: r.drawing.Layout.Tools.Center()})
	r.expectWords("color red")
	must(t, os.WriteFile(path, []byte("return function() wait(99) end"), 0o666))
	r.until("reload", func() bool { return strings.Contains(r.words(), "Not on the field") })
	r.expectWords("fired at p.lua:4 if depth == 0 then", "!Finding")
}

// BenchmarkFullSheet is a paused frame with as much shown and printed as there can be.
func BenchmarkFullSheet(b *testing.B) {
	r := playing(b, Session{Tick: 1, Stage: written(b, "p.lua", `return function()
		local t = {}
		for i = 1, 2000 do t[i] = { i / 7, "text", { i } } end
		for i = 1, 100 do show("t" .. i, t) print(("word "):rep(100)) end
		wait(99)
	end`)})
	r.resize(image.Pt(1280, 800))
	for b.Loop() {
		r.frame(0)
	}
}
