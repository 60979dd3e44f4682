package window

import (
	"fmt"
	"image"
	"math"
	"slices"
	"syscall/js"
	"time"

	"stagerun/internal/browser"
)

// densest is the most pixels that are drawn for one of the page's. More would cost a phone its frame rate, and look no better.
const densest = 2

// page is a canvas, and what the browser has said about it.
type page struct {
	events
	canvas js.Value
	screen *webScreen
	sound  webSpeaker
	// pointer is the one that is the mouse, while a button or a finger is down.
	pointer      int
	pointerDown  bool
	codesDown    map[string]bool
	title        string
	isFullScreen bool
}

// RunOn shows an app on a canvas for as long as the page is open. It returns at once.
func RunOn(canvas js.Value, app App) error {
	p := &page{events: newEvents(image.Pt(1, 1)), canvas: canvas, codesDown: map[string]bool{}}
	context := canvas.Call("getContext", "webgl2", browser.Object{"alpha": false, "antialias": false, "depth": false})
	if !context.Truthy() {
		return fmt.Errorf("%w: this page needs WebGL 2, which the browser lacks or has switched off", ErrNoDisplay)
	}
	var err error
	if p.screen, err = newWebScreen(context); err != nil {
		return fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	// A phone takes the context from a page that is in the background, and gives it back if asked to.
	browser.On(canvas, "webglcontextlost", func(e js.Value) { e.Call("preventDefault") })
	browser.On(canvas, "webglcontextrestored", func(js.Value) {
		if screen, err := newWebScreen(context); err == nil {
			p.screen = screen
		}
	})
	p.listen()
	last := -1.0
	browser.EveryFrame(func(now float64) {
		if last >= 0 {
			p.input.Elapsed = time.Duration((now - last) * float64(time.Millisecond))
		}
		last = now
		p.frame(app)
	})
	return nil
}

func (p *page) density() float64 { return min(js.Global().Get("devicePixelRatio").Float(), densest) }

func (p *page) frame(app App) {
	pixels := func(side string) int { return max(int(math.Round(p.canvas.Get(side).Float()*p.density())), 1) }
	p.input.Size = image.Pt(pixels("clientWidth"), pixels("clientHeight"))
	held := p.pads.held(connectedPads())
	// A gamepad's button also lets sound start, but makes no event.
	if slices.ContainsFunc(held, func(key Key) bool { return !p.input.Held[key] }) {
		p.sound.wake()
	}
	p.holdPads(held)
	out := app.Frame(&p.input)
	p.input.Events = p.input.Events[:0]
	p.sound.play(out.Sound)
	if out.List != nil {
		p.screen.show(p.canvas, out.List)
	}
	if out.Title != "" && out.Title != p.title {
		p.title = out.Title
		browser.Document.Set("title", out.Title)
	}
	if out.FullScreen != p.isFullScreen {
		// The app only knows what it asked for, as Esc also leaves full screen. So each change of its wish is a switch.
		p.isFullScreen = out.FullScreen
		toggleFullScreen()
	}
}

func toggleFullScreen() {
	if browser.Document.Get("fullscreenElement").Truthy() {
		browser.Document.Call("exitFullscreen")
	} else if browser.Document.Get("fullscreenEnabled").Truthy() {
		browser.Document.Get("documentElement").Call("requestFullscreen")
	}
}
