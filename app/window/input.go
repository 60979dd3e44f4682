//go:build cgo && (window || darwin || windows)

package window

import (
	"fmt"
	"image"
	"unicode"

	"github.com/faiface/mainthread"
	"github.com/go-gl/glfw/v3.3/glfw"

	"stagerun/app/render"
)

var namedKeys = map[glfw.Key]Key{
	glfw.KeyLeft: Left, glfw.KeyRight: Right, glfw.KeyUp: Up, glfw.KeyDown: Down,
	glfw.KeySpace: Space, glfw.KeyEnter: Enter, glfw.KeyKPEnter: Enter, glfw.KeyEscape: Escape, glfw.KeyTab: Tab,
	glfw.KeyBackspace: Backspace, glfw.KeyHome: Home, glfw.KeyEnd: End, glfw.KeyPageUp: PageUp, glfw.KeyPageDown: PageDown,
	glfw.KeyLeftShift: Shift, glfw.KeyRightShift: Shift, glfw.KeyLeftControl: Control, glfw.KeyRightControl: Control,
}

var mouseKeys = map[glfw.MouseButton]Key{glfw.MouseButtonLeft: MouseLeft, glfw.MouseButtonRight: MouseRight, glfw.MouseButtonMiddle: MouseMiddle}

var actions = map[glfw.Action]EventKind{glfw.Press: Press, glfw.Repeat: Repeat, glfw.Release: Release}

// padKeys is in the order of GLFW's buttons.
var padKeys = [...]Key{
	glfw.ButtonA: PadA, glfw.ButtonB: PadB, glfw.ButtonX: PadX, glfw.ButtonY: PadY,
	glfw.ButtonLeftBumper: PadLeftBumper, glfw.ButtonRightBumper: PadRightBumper, glfw.ButtonBack: PadBack, glfw.ButtonStart: PadStart,
	glfw.ButtonDpadUp: PadUp, glfw.ButtonDpadRight: PadRight, glfw.ButtonDpadDown: PadDown, glfw.ButtonDpadLeft: PadLeft,
}

// stickThreshold is the sine of 22.5 degrees, which gives a stick at full tilt eight equal directions.
const stickThreshold = 0.383

func nameOf(key glfw.Key) Key {
	switch {
	case key > glfw.KeySpace && key <= glfw.KeyGraveAccent:
		return Key(unicode.ToLower(rune(key)))
	case key >= glfw.KeyF1 && key <= glfw.KeyF12:
		return Key(fmt.Sprint("f", int(key-glfw.KeyF1)+1))
	}
	return namedKeys[key]
}

// listen takes GLFW's events from pixel, which keeps only each key's last state and so loses quick taps.
func (w *window) listen() {
	w.native.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, held glfw.ModifierKey) {
		w.key(nameOf(key), actions[action], Modifiers(held))
	})
	w.native.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, held glfw.ModifierKey) {
		w.key(mouseKeys[button], actions[action], Modifiers(held))
	})
	w.native.SetCharCallback(func(_ *glfw.Window, char rune) { w.add(Event{Kind: Typed, Char: char}) })
	w.native.SetScrollCallback(func(_ *glfw.Window, _, notches float64) { w.add(Event{Kind: Scroll, Notches: float32(notches)}) })
	w.native.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		w.point(x, y)
		w.add(Event{Kind: Move})
	})
	w.native.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if !focused {
			w.add(Event{Kind: Blur})
		}
	})
	w.native.SetDropCallback(func(_ *glfw.Window, paths []string) {
		for _, path := range paths {
			w.add(Event{Kind: Drop, Path: path})
		}
	})
	w.point(w.native.GetCursorPos())
}

// point moves the mouse to a place that is in the window's units, which may be larger than pixels.
func (w *window) point(x, y float64) {
	units, _ := w.native.GetSize()
	pixels, _ := w.native.GetFramebufferSize()
	density := float64(pixels) / float64(max(units, 1))
	w.input.Mouse = render.Pt(float32(x*density), float32(y*density))
}

func (w *window) add(event Event) {
	event.Mouse = w.input.Mouse
	w.input.Events = append(w.input.Events, event)
}

func (w *window) key(key Key, kind EventKind, held Modifiers) {
	if key == "" {
		return
	}
	switch kind {
	case Press:
		w.down[key]++
		w.input.Held[key] = true
	case Release:
		if w.down[key] = max(w.down[key]-1, 0); w.down[key] == 0 {
			delete(w.input.Held, key)
		}
	}
	w.add(Event{Kind: kind, Key: key, Modifiers: held})
}

func (w *window) poll() {
	w.input.Events = w.input.Events[:0]
	mainthread.Call(func() {
		glfw.PollEvents()
		// A minimized window has no size.
		if width, height := w.native.GetFramebufferSize(); width > 0 && height > 0 {
			w.input.Size = image.Pt(width, height)
		}
		var pads []*glfw.GamepadState
		for pad := glfw.Joystick1; pad <= glfw.JoystickLast; pad++ {
			if state := pad.GetGamepadState(); state != nil {
				pads = append(pads, state)
			}
		}
		w.readPads(pads)
	})
}

// readPads treats all gamepads as one. Unplugging one releases its keys.
func (w *window) readPads(pads []*glfw.GamepadState) {
	for button, key := range padKeys {
		pressed := false
		for _, pad := range pads {
			x, y := pad.Axes[glfw.AxisLeftX], pad.Axes[glfw.AxisLeftY]
			tilt := map[Key]float32{PadLeft: -x, PadRight: x, PadUp: -y, PadDown: y}[key]
			pressed = pressed || pad.Buttons[button] == glfw.Press || tilt > stickThreshold
		}
		if pressed && !w.input.Held[key] {
			w.key(key, Press, 0)
		} else if !pressed && w.input.Held[key] {
			w.key(key, Release, 0)
		}
	}
}
