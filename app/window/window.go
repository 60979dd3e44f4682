//go:build cgo && (window || darwin || windows)

package window

import (
	"fmt"
	"image"
	"io"
	"log"
	"os"
	"runtime"
	"time"

	"github.com/faiface/mainthread"
	"github.com/faiface/pixel"
	"github.com/faiface/pixel/pixelgl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

const (
	framePeriod = time.Second / 60
	// A picture that does not change is shown again only this often, in case something has covered it.
	repaintPeriod = time.Second / 4
)

// Built is true in a build with the window.
const Built = true

// Available is nil if a window can be expected to open. Run can still find that the display does not answer.
func Available() error {
	if runtime.GOOS != "darwin" && runtime.GOOS != "windows" && os.Getenv("DISPLAY") == "" {
		return fmt.Errorf("%w: there is no display (DISPLAY is not set)", ErrNoDisplay)
	}
	return nil
}

// Run shows an app until it quits or the user closes the window. Call it once, from the main goroutine.
// The size is what the window starts with on a screen of ordinary density, if there is room.
func Run(title string, size image.Point, app App) error {
	return open(title, size, func(w *window) { w.loop(app) })
}

type window struct {
	frame  *pixelgl.Window
	native *glfw.Window
	screen *screen
	events
	keyboardRead time.Time
	title        string
	// opened is the size that the window started with, and noted its latest. windowed is where it was before it filled the screen.
	opened, noted image.Point
	windowed      image.Rectangle
	fullScreen    bool
}

func open(title string, size image.Point, use func(*window)) (err error) {
	if err := Available(); err != nil {
		return err
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	// GLFW's binding logs what the platform refuses, and panics at the next call.
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	disableInputMethod()
	glfw.InitHint(glfw.JoystickHatButtons, glfw.False)
	if panicOf(func() { err = glfw.Init(); glfw.GetTime() }) != nil || err != nil {
		return fmt.Errorf("%w: the display does not answer", ErrNoDisplay)
	}
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	size = fitMonitor(size)

	// The app runs on another goroutine, and its panic belongs to the caller.
	var appFault any
	driverFault := panicOf(func() {
		pixelgl.Run(func() {
			var w *window
			if w, err = newWindow(title, size); err == nil {
				appFault = panicOf(func() { use(w) })
			}
		})
	})
	if appFault != nil {
		panic(appFault)
	}
	if driverFault != nil {
		return fmt.Errorf("%w: the graphics driver failed (%v)", ErrNoDisplay, driverFault)
	}
	return err
}

func panicOf(work func()) (fault any) {
	defer func() { fault = recover() }()
	work()
	return nil
}

func newWindow(title string, size image.Point) (*window, error) {
	frame, err := pixelgl.NewWindow(pixelgl.WindowConfig{Title: title, Bounds: pixel.R(0, 0, float64(size.X), float64(size.Y)), Resizable: true})
	if err != nil {
		return nil, fmt.Errorf("%w: it needs OpenGL 3.3 (%w)", ErrNoDisplay, err)
	}
	// The window goes when GLFW ends, after which its finalizer would wait forever.
	runtime.SetFinalizer(frame, nil)
	w := &window{frame: frame, events: newEvents(size)}
	mainthread.Call(func() {
		w.native = glfw.GetCurrentContext()
		w.native.SetSizeLimits(LeastWidth, LeastHeight, glfw.DontCare, glfw.DontCare)
		w.opened = image.Pt(w.native.GetSize())
		w.listen()
	})
	if w.screen, err = newScreen(w.native); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoDisplay, err)
	}
	return w, nil
}

// loop is paced by the clock, as waiting for the monitor gives any rate, or none.
func (w *window) loop(app App) {
	last := time.Now()
	var shown time.Time
	var sound speaker
	defer sound.stop()
	for due := last; ; {
		w.poll()
		if w.frame.Closed() {
			return
		}
		now := time.Now()
		w.input.Elapsed, last = now.Sub(last), now
		w.input.NoSoundDevice = sound.failed()
		out := app.Frame(&w.input)
		if out.Quit {
			return
		}
		sound.play(out.Sound)
		if out.List != nil && (!out.List.Repeats() || now.Sub(shown) > repaintPeriod) {
			shown = now
			w.screen.show(out.List)
		}
		if out.Title != "" && out.Title != w.title {
			w.title = out.Title
			w.frame.SetTitle(out.Title)
		}
		w.setFullScreen(out.FullScreen)
		// One late frame is made up for, and more are dropped.
		if due = due.Add(framePeriod); time.Since(due) > framePeriod {
			due = time.Now()
		}
		time.Sleep(time.Until(due))
	}
}
