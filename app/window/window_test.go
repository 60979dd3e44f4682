//go:build cgo && window && linux

package window

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"stagerun/app/render"
	"stagerun/app/render/rendertest"
	"stagerun/replay/input"
)

var testSize = image.Pt(900, 720)

type appFunc func(*Input) Output

func (f appFunc) Frame(in *Input) Output { return f(in) }

func TestNoDisplay(t *testing.T) {
	t.Setenv("DISPLAY", "")
	if err := Run("test", testSize, nil); !errors.Is(err, ErrNoDisplay) || Available() == nil {
		t.Errorf("with none set: %v", err)
	}
	// No server can have this name, so nothing is contacted.
	t.Setenv("DISPLAY", "nonsense")
	if err := Run("test", testSize, nil); !errors.Is(err, ErrNoDisplay) {
		t.Errorf("with one that does not answer: %v", err)
	}
	rendertest.StartDisplay(t, "-extension", "GLX")
	if err := Run("test", testSize, nil); !errors.Is(err, ErrNoDisplay) || !strings.Contains(err.Error(), "OpenGL") {
		t.Errorf("with one that has no OpenGL: %v", err)
	}
}

func TestWindow(t *testing.T) {
	rendertest.StartDisplay(t)
	err := open("test", testSize, func(w *window) {
		t.Run("agrees with the rasterizer", func(t *testing.T) { testPicture(t, w) })
		t.Run("loses no input", func(t *testing.T) { testInput(t, w) })
		t.Run("takes dropped files", func(t *testing.T) { testDrop(t, w) })
		t.Run("follows the layout", func(t *testing.T) { testLayouts(t, w) })
		t.Run("follows its size", func(t *testing.T) { testResize(t, w) })
	})
	if err != nil {
		t.Fatal(err)
	}
}

// until runs the window until a condition holds.
func until(t *testing.T, w *window, out Output, done func(*Input) bool) {
	t.Helper()
	deadline := time.Now().Add(30 * time.Second)
	w.loop(appFunc(func(in *Input) Output {
		if time.Now().After(deadline) {
			t.Fatalf("gave up at %+v", in)
		}
		out.Quit = done(in)
		return out
	}))
}

func testPicture(t *testing.T, w *window) {
	var list render.List
	scene := rendertest.Drawing(rendertest.Step(rendertest.Fight(), 345, input.Shoot|input.Focus), testSize)
	for _, c := range []struct {
		emulated bool
		overlays render.Overlays
		// The tolerance, out of 255.
		mean    float64
		largest int
	}{{true, 0, 0, 0}, {false, 0, 0.25, 8}, {false, render.Hitboxes | render.Quadtree | render.Counters, 0.25, 8}} {
		scene.Overlays, w.screen.emulated = c.overlays, c.emulated
		// A menu comes in between, with an atlas of its own that is as large.
		var menu render.List
		menu.Reset(testSize)
		menu.Text(render.Pt(10, 100), "menu", render.Style{Size: 90, Color: render.Bright})
		menu.Draw(scene)
		w.screen.show(&menu)
		list.Reset(testSize)
		list.Draw(scene)
		w.screen.show(&list)
		w.poll()
		want := list.Rasterize(nil)
		got := &image.RGBA{Pix: rendertest.OutputOf(t, "import -silent -window test -depth 8 rgba:-")}
		if len(got.Pix) != len(want.Pix) {
			t.Fatalf("the window has %d pixels", len(got.Pix)/4)
		}
		mean, largest := rendertest.Difference(got, want)
		if t.Logf("%+v: off by %.3f on average and %d at most", c, mean, largest); mean > c.mean || largest > c.largest {
			t.Fail()
		}
	}
}

func testInput(t *testing.T, w *window) {
	rendertest.OutputOf(t, "xdotool search --name ^test$ windowfocus --sync mousemove --window %1 30 40")
	// All of this happens between two frames.
	rendertest.OutputOf(t, "xdotool key --delay 25 z x z question F11 click 1 click 4 keydown Left")
	var got []string
	until(t, w, Output{}, func(in *Input) bool {
		for _, e := range in.Events {
			switch e.Kind {
			case Press:
				got = append(got, fmt.Sprint(e.Key, "+", e.Modifiers))
				if e.Char != 0 {
					got = append(got, string(e.Char))
				}
			case Scroll:
				got = append(got, fmt.Sprint(e.Notches, e.Mouse))
			}
		}
		return slices.ContainsFunc(in.Events, func(e Event) bool { return e.Kind == Repeat && e.Key == Left })
	})
	if want := "z+0 z x+0 x z+0 z shift+0 /+1 ? f11+0 mouse-left+0 1 {30 40} left+0"; strings.Join(got, " ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
	}
	if !maps.Equal(w.input.Held, map[Key]bool{Left: true}) {
		t.Errorf("held: %v", w.input.Held)
	}

	rendertest.OutputOf(t, "xdotool search --maxdepth 0 --name ^$ windowfocus")
	until(t, w, Output{}, func(in *Input) bool {
		return slices.ContainsFunc(in.Events, func(e Event) bool { return e.Kind == Blur }) && len(in.Held) == 0
	})
	rendertest.OutputOf(t, "xdotool keyup Left")
}

func testDrop(t *testing.T, w *window) {
	program := filepath.Join(t.TempDir(), "drop")
	rendertest.OutputOf(t, "gcc -o "+program+" testdata/drop.c -lX11")
	target := strings.TrimSpace(string(rendertest.OutputOf(t, "xdotool search --name ^test$")))
	manager := exec.CommandContext(t.Context(), program, target, "file:///stages/my%20boss.toml\r\nfile:///%C3%A9.replay\r\n")
	if err := manager.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = manager.Wait() })
	var got []string
	until(t, w, Output{}, func(in *Input) bool {
		for _, e := range in.Events {
			if e.Kind == Drop {
				got = append(got, e.Path)
			}
		}
		return got != nil
	})
	if !slices.Equal(got, []string{"/stages/my boss.toml", "/é.replay"}) {
		t.Errorf("got %q", got)
	}
}

func testLayouts(t *testing.T, w *window) {
	for layout, printed := range map[string]rune{"ru": 'я', "de": 'y', "fr": 'w'} {
		rendertest.OutputOf(t, "setxkbmap "+layout)
		until(t, w, Output{}, func(in *Input) bool { return in.Keyboard["z"] == printed })
	}
}

func testResize(t *testing.T, w *window) {
	if w.input.ChosenSize != (image.Point{}) {
		t.Errorf("nobody chose the size %v", w.input.ChosenSize)
	}
	rendertest.OutputOf(t, "xdotool search --name ^test$ windowsize 501 333")
	until(t, w, Output{}, func(in *Input) bool { return in.Size == image.Pt(501, 333) })
	until(t, w, Output{FullScreen: true}, func(in *Input) bool { return in.Size == image.Pt(1440, 960) })
	if w.input.ChosenSize != image.Pt(501, 333) {
		t.Errorf("the size to keep is %v", w.input.ChosenSize)
	}
	until(t, w, Output{}, func(in *Input) bool { return in.Size == image.Pt(501, 333) })
}

func TestGamepads(t *testing.T) {
	w := newEvents(image.Point{})
	expect := func(want string, pads ...padState) {
		t.Helper()
		w.input.Events = nil
		w.holdPads(w.pads.held(pads))
		var got []string
		for _, e := range w.input.Events {
			got = append(got, map[EventKind]string{Press: "", Release: "^"}[e.Kind]+string(e.Key))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	var stick, buttons glfw.GamepadState
	expect("", mappedPad(0, &stick))
	stick.Axes[glfw.AxisLeftX], stick.Axes[glfw.AxisLeftY], stick.Axes[glfw.AxisRightTrigger] = 0.2, -0.9, 1
	buttons.Buttons[glfw.ButtonStart], buttons.Buttons[glfw.ButtonDpadLeft] = glfw.Press, glfw.Press
	expect("pad-up pad-left pad-right-trigger pad-start", mappedPad(0, &stick), mappedPad(1, &buttons))
	expect("^pad-left ^pad-start", mappedPad(0, &stick))
	expect("^pad-up ^pad-right-trigger")

	// With no mapping. The first axis rests at one end, as on devices that only claim to be joysticks.
	raw := make([]glfw.Action, 200)
	expect("", rawPad(0, raw, []float32{-1, 0, 0}, nil))
	raw[0], raw[13], raw[199] = glfw.Press, glfw.Press, glfw.Press
	expect("pad-up pad-right pad-down pad-a pad-14 pad-axis-3-", rawPad(0, raw, []float32{-1, 1, -1}, []glfw.JoystickHatState{glfw.HatRightUp}))
}

func TestFullScreenGoesWhereMostOfTheWindowIs(t *testing.T) {
	monitors := []image.Rectangle{image.Rect(0, 0, 1920, 1080), image.Rect(-1280, 0, 0, 1024), image.Rect(1920, 0, 4480, 1440)}
	for x, want := range map[int]int{100: 0, -500: 1, -300: 0, 1600: 2, 9000: 0} {
		if got := mostOverlapped(monitors, image.Rect(x, 50, x+800, 650)); got != want {
			t.Errorf("a window at %d goes to monitor %d", x, got)
		}
	}
}

func TestAttributesAreAligned(t *testing.T) {
	var q render.Quad
	for i, a := range quadAttributes() {
		if a.offset%4 != 0 {
			t.Errorf("attribute %d is at %d", i, a.offset)
		}
	}
	if paint := unsafe.Offsetof(q.Paint); unsafe.Offsetof(q.Half) != paint+10 || unsafe.Sizeof(q) != paint+12 {
		t.Error("the shader no longer knows where a quad's paint is")
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkShow is a whole frame of 2,000 bullets under software OpenGL, unpaced. It must take under 16.7 ms.
func BenchmarkShow(b *testing.B) {
	rendertest.StartDisplay(b)
	var list render.List
	scene := rendertest.Drawing(rendertest.Crowd(2000), testSize)
	err := open("test", testSize, func(w *window) {
		for _, name := range []string{"rasterizer", "triangles"} {
			w.screen.emulated = name == "rasterizer"
			b.Run(name, func(b *testing.B) {
				began := cpuTime()
				for b.Loop() {
					w.poll()
					list.Reset(testSize)
					list.Draw(scene)
					w.screen.show(&list)
				}
				b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
				b.ReportMetric(1000*(cpuTime()-began).Seconds()/float64(b.N), "cpu-ms")
			})
		}
	})
	if err != nil {
		b.Fatal(err)
	}
}
