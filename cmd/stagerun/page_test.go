//go:build viewer && linux

package main

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"stagerun/app/render/rendertest"
	"stagerun/stage"
)

const pagePattern = `local petal = bullet { turn = 0.3, shape = "petal", color = "pink" }
return function()
  while true do
    petal:ring(0, 100, 1.5, random(0, 360), 12)
    wait(5)
  end
end
`

// listenForSound notes the loudest sample that the page has queued.
const listenForSound = `window.loudest = 0
const start = AudioBufferSourceNode.prototype.start
AudioBufferSourceNode.prototype.start = function (when) {
  loudest = Math.max(loudest, ...this.buffer.getChannelData(1))
  start.call(this, when)
}`

func TestPagePlays(t *testing.T) {
	b := newTab(t)
	const title = `弾幕 </title><script>throw 1</script> {{start}} &`
	b.write("p.lua", pagePattern)
	b.write("stage.toml", "title = '"+title+"'\nmusic = 'Tune.ogg'\n[[event]]\npattern = 'p.lua'")
	b.run("ffmpeg -loglevel error -f lavfi -i sine=duration=5 tune.ogg")
	if listed := b.run("stagerun export . -o game.html --invincible"); strings.Count(listed, "\n") != 4 || !strings.Contains(listed, "Tune.ogg") {
		t.Errorf("it lists %q", listed)
	}
	b.inject(listenForSound)
	b.open("game.html")
	b.awaitWords("menu")
	b.tap("ArrowUp", "ArrowUp")
	b.tap("ArrowUp", "ArrowUp")
	b.passFrames(30)
	b.screenshot("start")
	b.tap("ArrowRight", "ArrowRight")
	b.awaitWords("hard")
	b.tap("ArrowDown", "ArrowDown")
	b.tap("ArrowDown", "ArrowDown")
	b.tap("Enter", "Enter")
	b.awaitWords("playing")
	if !strings.HasPrefix(b.words(), title) {
		t.Errorf("the page says %q", b.words())
	}
	b.await("the music", func() bool { return valueOf[float64](b, "loudest") > 0.02 })

	b.key("keyDown", "ArrowLeft", "ArrowLeft")
	b.passFrames(10)
	b.key("keyDown", "ShiftLeft", "Shift")
	b.passFrames(10)
	b.key("keyUp", "ArrowLeft", "ArrowLeft")
	b.key("keyUp", "ShiftLeft", "Shift")
	b.key("keyDown", "ArrowDown", "ArrowDown")
	b.tap("MetaLeft", "Meta")
	// On a German keyboard, the key in the place of Z types y.
	b.tap("KeyZ", "y")
	b.passFrames(5)
	valueOf[int](b, `window.pad = { mapping: "standard", axes: [0, 0], buttons: Array.from({ length: 17 }, (_, i) => ({ pressed: i == 12 })) }
		navigator.getGamepads = () => [null, pad]; 0`)
	b.passFrames(3)
	valueOf[int](b, "pad.axes[0] = 1")
	b.passFrames(10)
	valueOf[int](b, `navigator.getGamepads = () => { throw new DOMException("not in this frame") }; 0`)
	b.passFrames(5)
	b.screenshot("playing")

	valueOf[bool](b, `Object.defineProperty(document, "hidden", { value: true }); document.dispatchEvent(new Event("visibilitychange"))`)
	b.awaitWords("paused at tick")
	b.click("#save")
	replay := b.downloaded("弾幕-title-script")
	for _, keys := range []stage.Keys{stage.Left, stage.Left | stage.Focus, stage.Shoot, stage.Up | stage.Right} {
		if !slices.Contains(replay.Inputs(), keys) || replay.Options().Difficulty != "hard" {
			t.Errorf("%s has no %q: %q", replay.Options().Difficulty, keys, slices.Compact(replay.Inputs()))
		}
	}
}

func TestPageIsPlayedByTouch(t *testing.T) {
	b := newTab(t)
	b.run("stagerun export showcase -o game.html")
	if info, err := os.Stat(b.path("game.html")); err != nil || info.Size() > 6e6 {
		t.Errorf("the page is past its budget of 6 MB: %+v, %v", info, err)
	}
	b.must(chromedp.Do(b.ctx, chromedp.EmulateViewport(390, 750, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch)))
	b.open("game.html")
	b.awaitWords("menu")
	b.passFrames(20)
	b.screenshot("phone-start")
	b.touch("touchStart", 195, 625)
	b.touch("touchEnd")
	b.awaitWords("playing")
	b.touch("touchStart", 250, 600)
	b.touch("touchMove", 200, 560)
	b.passFrames(40)
	x, y := b.placeOf("[data-action=bomb]")
	b.touch("touchStart", 200, 560, x, y)
	b.passFrames(20)
	b.screenshot("phone-playing")
	b.touch("touchEnd")
	// Save replay comes to be under the finger, and must not take it for a tap.
	valueOf[int](b, `window.clicks = 0; addEventListener("click", () => clicks++); 0`)
	x, y = b.placeOf("#pause")
	b.touch("touchStart", x, y)
	b.awaitWords("paused at tick")
	b.touch("touchEnd")
	if b.passFrames(2); valueOf[int](b, "clicks") > 0 {
		t.Error("the touch of Pause also made a click")
	}
	b.screenshot("phone-paused")
	b.touchButton("#save")
	replay := b.downloaded("night-garden")
	run, err := replay.Start()
	b.must(err)
	from, bombs := run.Player(), run.Player().Bombs
	for _, keys := range replay.Inputs() {
		b.must(run.Step(keys))
	}
	// The finger went 50 left and 40 up, on a field that is shown at about its own size.
	if to := run.Player(); from.X-to.X < 55 || from.X-to.X > 80 || to.Y-from.Y < 42 || to.Y-from.Y > 65 || to.Bombs != bombs-1 {
		t.Errorf("the player went from %+v to %+v", from, to)
	}
	if overflow := valueOf[int](b, "document.documentElement.scrollWidth - innerWidth + document.documentElement.scrollHeight - innerHeight"); overflow > 0 {
		t.Errorf("the page is %d pixels too large", overflow)
	}
}

func pixelsOf(b *tab, file []byte, part image.Rectangle) *image.RGBA {
	picture, err := png.Decode(bytes.NewReader(file))
	b.must(err)
	pixels := image.NewRGBA(image.Rectangle{Max: part.Size()})
	draw.Draw(pixels, pixels.Rect, picture, part.Min, draw.Src)
	return pixels
}

func TestPageShowsAReplay(t *testing.T) {
	b := newTab(t)
	b.write("p.lua", pagePattern)
	b.write("keys.txt", "100 left focus\n100 right focus shoot")
	b.run("stagerun run p.lua --invincible --inputs keys.txt --ticks 2:00 --record a.replay")
	b.run("stagerun export a.replay -o run.html")
	replay, err := stage.OpenReplay(b.path("a.replay"))
	b.must(err)
	native, err := replay.Verify(stage.Options{}, nil)
	b.must(err)

	// The canvas is as large as a window at a scale of 1.5.
	b.must(chromedp.Do(b.ctx, chromedp.EmulateViewport(900, 822+41)))
	b.open("run.html#t=1:30")
	b.awaitWords("paused at tick 5400")
	b.awaitWords("final hash " + native.Hash.String())
	b.run("stagerun render a.replay --tick 1:30 --scale 1.5 -o want.png")
	want, err := os.ReadFile(b.path("want.png"))
	b.must(err)
	field := image.Rect(24, 24, 600, 600)
	b.await("the picture that render draws", func() bool {
		mean, _ := rendertest.Difference(pixelsOf(b, b.screenshot("replay"), field), pixelsOf(b, want, field))
		return mean < 1
	})

	b.must(chromedp.Do(b.ctx, chromedp.MouseClickXY(450, 730)))
	b.awaitWords("paused at tick 3600")
	b.tap("Comma", ",")
	b.click("[data-action=step_back]")
	b.awaitWords("paused at tick 3598")
	b.must(chromedp.Do(b.ctx, chromedp.MouseClickXY(312, 210)))
	b.passFrames(40)
	b.screenshot("inspector")
	valueOf[string](b, `location.hash = "t=2s"`)
	b.awaitWords("paused at tick 120")
	b.click("[data-action=take_over]")
	b.awaitWords("ready at tick 120")
	b.key("keyDown", "ArrowUp", "ArrowUp")
	b.passFrames(5)
	b.click("#save")
	if inputs := b.downloaded("p-").Inputs(); inputs[119] != stage.Right|stage.Focus|stage.Shoot || inputs[120] != stage.Up {
		t.Errorf("recorded %q", inputs)
	}
	b.click("[data-action=leave]")
	b.awaitWords("watching")
	// The run that was left can still be saved.
	b.placeOf("#save")
}

// An observer sees the page only when the browser has its turn. The replay ends before its first full hash.
func TestPageGoesOnWhileItChecksHeavyTicks(t *testing.T) {
	b := newTab(t)
	b.write("p.lua", "return function() while true do local t = {} for i = 1, 2e4 do t[i] = tostring(i) end wait() end end")
	b.run("stagerun run p.lua --ticks 20 --record a.replay")
	b.run("stagerun export a.replay -o run.html")
	b.inject(`window.seen = new Set()
		new MutationObserver(() => seen.add(document.getElementById("verdict")?.textContent)).observe(document, { childList: true, subtree: true })`)
	b.must(chromedp.Do(b.ctx, chromedp.EmulateViewport(400, 300)))
	b.open("run.html")
	b.awaitWords("Verified")
	if seen := valueOf[string](b, "[...seen].join()"); strings.Count(seen, "Checking") < 4 {
		t.Errorf("the browser saw only %s", seen)
	}
}

func TestStoredReplaysVerifyInAPage(t *testing.T) {
	b := newTab(t)
	b.run("stagerun export spiral -o game.html")
	b.must(chromedp.Do(b.ctx, chromedp.EmulateViewport(400, 300)))
	b.open("game.html#t=0")
	b.awaitWords("menu")
	stored, _ := filepath.Glob("../../stage/testdata/replays/*.replay")
	if len(stored) < 8 {
		t.Fatalf("found only %q", stored)
	}
	for _, path := range stored {
		path, _ = filepath.Abs(path)
		replay, err := stage.OpenReplay(path)
		b.must(err)
		native, err := replay.Verify(stage.Options{}, nil)
		b.must(err)
		b.drop(path)
		b.awaitWords("final hash " + native.Hash.String())
	}
}

func TestPageSaysWhatIsWrong(t *testing.T) {
	b := newTab(t, chromedp.Flag("allow-file-access-from-files", true))
	b.write("p.lua", "return function()\n  wait(20)\n  error('<b>oh no</b>')\nend")
	b.run("stagerun export p.lua -o game.html")
	b.write("frame.html", `<iframe src="game.html" width="420" height="360"></iframe>`)
	b.open("frame.html")
	b.await("the frame", func() bool { return valueOf[string](b, `frames[0].document.body?.className ?? ""`) == "menu" })
	b.screenshot("frame")

	b.open("game.html")
	b.awaitWords("menu")
	b.tap("Enter", "Enter")
	b.awaitWords("p.lua:3: <b>oh no</b>")
	b.screenshot("script-error")
	b.drop(b.path("p.lua"))
	b.awaitWords("p.lua: not a replay")

	b.write("q.lua", pagePattern)
	b.run("stagerun run q.lua --invincible --ticks 600 --record a.replay")
	whole, err := os.ReadFile(b.path("a.replay"))
	b.must(err)
	whole[len(whole)-900] ^= 1
	b.write("damaged.replay", string(whole))
	b.drop(b.path("damaged.replay"))
	b.awaitWords("damaged.replay: the replay is damaged")
	b.screenshot("damaged")

	repaired, _ := filepath.Glob("../../stage/testdata/repaired/*.replay")
	path, _ := filepath.Abs(repaired[0])
	b.drop(path)
	b.awaitWords("does not play as it was recorded: desync at tick")

	page, err := os.ReadFile(b.path("game.html"))
	b.must(err)
	b.write("cut.html", string(page[:len(page)/2]))
	b.write("holed.html", string(slices.Delete(page, len(page)/2, len(page)/2+4000)))
	for _, name := range []string{"cut.html", "holed.html"} {
		b.open(name)
		b.awaitWords("Its file may be damaged")
	}
}

func TestPageWithoutWebGL(t *testing.T) {
	b := newTab(t, chromedp.Flag("disable-3d-apis", true))
	b.write("p.lua", pagePattern)
	b.run("stagerun run p.lua --invincible --ticks 600 --record a.replay")
	b.run("stagerun export a.replay -o run.html")
	b.open("run.html")
	b.awaitWords("needs WebGL 2")
	b.awaitWords("Verified: 600 ticks")
	b.screenshot("no-webgl")
}
