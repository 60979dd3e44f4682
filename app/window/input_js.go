package window

import (
	"maps"
	"slices"
	"strings"
	"syscall/js"
	"unicode"

	"stagerun/app/render"
	"stagerun/internal/browser"
)

// namedCodes has the browser's names for places on a keyboard, but for those of letters, digits and function keys.
var namedCodes = map[string]Key{
	"ArrowLeft": Left, "ArrowRight": Right, "ArrowUp": Up, "ArrowDown": Down, "Space": Space, "Enter": Enter, "NumpadEnter": Enter,
	"Escape": Escape, "Backspace": Backspace, "Home": Home, "End": End, "PageUp": PageUp, "PageDown": PageDown,
	"ShiftLeft": Shift, "ShiftRight": Shift, "ControlLeft": Control, "ControlRight": Control, "IntlBackslash": ISO,
	"Backquote": "`", "Minus": "-", "Equal": "=", "BracketLeft": "[", "BracketRight": "]", "Backslash": `\`,
	"Semicolon": ";", "Quote": "'", "Comma": ",", "Period": ".", "Slash": "/", "NumpadAdd": "numpad-plus", "NumpadSubtract": "numpad-minus",
}

// keyOf is "" for a key that is left to the browser, such as Tab and F5.
func keyOf(code string) Key {
	for _, prefix := range []string{"Key", "Digit"} {
		if name, ok := strings.CutPrefix(code, prefix); ok && len(name) == 1 {
			return Key(strings.ToLower(name))
		}
	}
	return namedCodes[code]
}

var mouseKeys = []Key{MouseLeft, MouseMiddle, MouseRight}

func (p *page) listen() {
	window := js.Global()
	p.input.Touches = window.Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
	browser.On(window, "keydown", p.keyDown)
	browser.On(window, "keyup", func(e js.Value) {
		// A Mac does not tell of the keys that were let go while Command was down.
		if p.keyUp(e.Get("code").String()); e.Get("key").String() == "Meta" {
			p.releaseKeys()
		}
	})
	browser.On(window, "blur", func(js.Value) { p.blur() })
	browser.On(browser.Document, "visibilitychange", func(js.Value) {
		if browser.Document.Get("hidden").Bool() {
			p.blur()
		}
	})
	// A browser lets sound start only in answer to one of these.
	for _, gesture := range []string{"keydown", "pointerdown", "pointerup"} {
		browser.On(window, gesture, func(js.Value) { p.sound.wake() })
	}

	browser.On(p.canvas, "pointerdown", p.pointerPressed)
	browser.On(p.canvas, "pointermove", func(e js.Value) {
		if !p.pointerDown || e.Get("pointerId").Int() == p.pointer {
			p.point(e)
			p.add(Event{Kind: Move})
		}
	})
	browser.On(p.canvas, "pointerup", p.pointerReleased)
	browser.On(p.canvas, "pointercancel", p.pointerReleased)
	browser.On(p.canvas, "contextmenu", func(e js.Value) { e.Call("preventDefault") })
	browser.On(p.canvas, "wheel", func(e js.Value) {
		// A page in a frame leaves the wheel to the page around it, until it has been clicked.
		if browser.Document.Call("hasFocus").Bool() {
			const pixelsInANotch = 100
			e.Call("preventDefault")
			p.point(e)
			p.add(Event{Kind: Scroll, Notches: float32(-e.Get("deltaY").Float() / pixelsInANotch)})
		}
	})
}

func modifiersOf(e js.Value) (held Modifiers) {
	for bit, name := range []string{"shiftKey", "ctrlKey", "altKey", "metaKey"} {
		if e.Get(name).Bool() {
			held |= 1 << bit
		}
	}
	return held
}

func (p *page) keyDown(e js.Value) {
	code, held := e.Get("code").String(), modifiersOf(e)
	key := keyOf(code)
	// A button that was reached with Tab keeps the keys that press it.
	if key == "" || (key == Space || key == Enter) && e.Get("target").Get("tagName").Equal(js.ValueOf("BUTTON")) {
		return
	}
	if held&^WithShift == 0 {
		e.Call("preventDefault")
	}
	kind := Press
	if p.codesDown[code] {
		kind = Repeat
	}
	p.codesDown[code], p.input.Touches = true, false
	p.key(key, kind, held)
	if typed := []rune(e.Get("key").String()); len(typed) == 1 && key != Space {
		p.input.Events[len(p.input.Events)-1].Char = typed[0]
		// Most browsers tell of the user's layout only through what the keys type.
		if char := unicode.ToLower(typed[0]); held == 0 && len(key) == 1 && p.input.Keyboard[key] != char {
			keyboard := Keyboard{}
			maps.Copy(keyboard, p.input.Keyboard)
			keyboard[key], p.input.Keyboard = char, keyboard
		}
	}
}

func (p *page) keyUp(code string) {
	if p.codesDown[code] {
		delete(p.codesDown, code)
		p.key(keyOf(code), Release, 0)
	}
}

func (p *page) blur() {
	p.add(Event{Kind: Blur})
	p.releaseKeys()
}

func (p *page) releaseKeys() {
	for _, code := range slices.Sorted(maps.Keys(p.codesDown)) {
		p.keyUp(code)
	}
}

func (p *page) point(e js.Value) {
	density := p.density()
	p.input.Mouse = render.Pt(float32(e.Get("offsetX").Float()*density), float32(e.Get("offsetY").Float()*density))
}

func (p *page) pointerPressed(e js.Value) {
	if button := e.Get("button").Int(); !p.pointerDown && button < len(mouseKeys) {
		js.Global().Call("focus")
		p.pointerDown, p.pointer = true, e.Get("pointerId").Int()
		p.canvas.Call("setPointerCapture", p.pointer)
		p.input.Touches = e.Get("pointerType").String() == "touch"
		p.point(e)
		p.key(mouseKeys[button], Press, 0)
	}
}

func (p *page) pointerReleased(e js.Value) {
	if !p.pointerDown || e.Get("pointerId").Int() != p.pointer {
		return
	}
	p.pointerDown = false
	// A touch that the system has cancelled has no place.
	if e.Get("type").String() == "pointerup" {
		p.point(e)
	}
	for _, key := range mouseKeys {
		if p.input.Held[key] {
			p.key(key, Release, 0)
		}
	}
	if p.input.Touches {
		// A finger that has been lifted points at nothing.
		p.input.Mouse = render.Pt(-1, -1)
	}
}

func connectedPads() (pads []padState) {
	// A frame that may not use gamepads refuses the call.
	list, err := browser.Try(func() js.Value { return js.Global().Get("navigator").Call("getGamepads") })
	for id := 0; err == nil && id < min(list.Length(), mostPads); id++ {
		device := list.Index(id)
		if !device.Truthy() {
			continue
		}
		pad, buttons, axes := padState{id: id}, device.Get("buttons"), device.Get("axes")
		for i := range buttons.Length() {
			pad.buttons = append(pad.buttons, buttons.Index(i).Get("pressed").Bool())
		}
		for i := range axes.Length() {
			pad.axes = append(pad.axes, float32(axes.Index(i).Float()))
		}
		// The standard layout has the order of PadButtons, and then up, down, left and right.
		const up, down, left, right = 12, 13, 14, 15
		if b := pad.buttons; device.Get("mapping").String() == "standard" && len(b) > right {
			pad.buttons, pad.cross = b[:up], [4]bool{b[up], b[right], b[down], b[left]}
		}
		pads = append(pads, pad)
	}
	return pads
}
