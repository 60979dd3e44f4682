//go:build cgo && (window || darwin || windows)

package window

import (
	"fmt"
	"image"
	"strings"
	"time"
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
	glfw.KeyLeftAlt: Alt, glfw.KeyInsert: Insert, glfw.KeyDelete: Delete, glfw.KeyWorld1: ISO, glfw.KeyWorld2: ISO,
	glfw.KeyKPAdd: "numpad-plus", glfw.KeyKPSubtract: "numpad-minus", glfw.KeyKPMultiply: "numpad-times",
	glfw.KeyKPDivide: "numpad-divide", glfw.KeyKPDecimal: "numpad-point",
}

var mouseKeys = map[glfw.MouseButton]Key{glfw.MouseButtonLeft: MouseLeft, glfw.MouseButtonRight: MouseRight, glfw.MouseButtonMiddle: MouseMiddle}

var actions = map[glfw.Action]EventKind{glfw.Press: Press, glfw.Repeat: Repeat, glfw.Release: Release}

const keyboardPeriod = time.Second / 2

var printingKeys = func() []glfw.Key {
	keys := []glfw.Key{glfw.KeyWorld1, glfw.KeyWorld2}
	for _, char := range strings.ToUpper(Places) {
		keys = append(keys, glfw.Key(char))
	}
	return keys
}()

func nameOf(key glfw.Key) Key {
	switch {
	case key > glfw.KeySpace && key <= glfw.KeyGraveAccent:
		return Key(unicode.ToLower(rune(key)))
	case key >= glfw.KeyF1 && key <= glfw.KeyF12:
		return Key(fmt.Sprint("f", int(key-glfw.KeyF1)+1))
	case key >= glfw.KeyKP0 && key <= glfw.KeyKP9:
		return Key(fmt.Sprint("numpad-", int(key-glfw.KeyKP0)))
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
	w.native.SetCharCallback(func(_ *glfw.Window, char rune) {
		if last := len(w.input.Events) - 1; last >= 0 && w.input.Events[last].Kind <= Repeat {
			w.input.Events[last].Char = char
		}
	})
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

func (w *window) poll() {
	w.input.Events = w.input.Events[:0]
	mainthread.Call(func() {
		glfw.PollEvents()
		// A minimized window has no size.
		if width, height := w.native.GetFramebufferSize(); width > 0 && height > 0 {
			w.input.Size = image.Pt(width, height)
		}
		w.noteSize()
		// GLFW does not say when the layout changes.
		if len(w.input.Events) > 0 || time.Since(w.keyboardRead) > keyboardPeriod {
			w.readKeyboard()
		}
		w.holdPads(w.pads.held(connectedPads()))
	})
}

func (w *window) readKeyboard() {
	keyboard := Keyboard{}
	for _, key := range printingKeys {
		// GLFW takes a key that the system lacks for a mistake.
		if glfw.GetKeyScancode(key) < 0 {
			continue
		}
		if name := []rune(glfw.GetKeyName(key, 0)); len(name) > 0 {
			keyboard[nameOf(key)] = unicode.ToLower(name[0])
		} else if key < glfw.KeyWorld1 {
			keyboard[nameOf(key)] = 0
		}
	}
	w.input.Keyboard, w.keyboardRead = keyboard, time.Now()
}
