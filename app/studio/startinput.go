package studio

import (
	"math"
	"slices"
	"time"

	"stagerun/app/render"
	"stagerun/app/window"
)

// menuAction is what a key or a button means in a menu.
type menuAction uint8

// Those up to menuPageDown repeat while they are held.
const (
	menuUp menuAction = iota + 1
	menuDown
	menuLeft
	menuRight
	menuPageUp
	menuPageDown
	menuFirst
	menuLast
	menuAccept
	// menuPlay starts the game from any row.
	menuPlay
	menuBack
	menuFullScreen
	menuQuit
)

var menuControls = []control{
	{help: "In a menu, move", actions: []action{
		{"menu_up", keys(window.Up, window.PadUp)}, {"menu_down", keys(window.Down, window.Tab, window.PadDown)},
		{"menu_left", keys(window.Left, window.PadLeft)}, {"menu_right", keys(window.Right, window.PadRight)},
		{"menu_page_up", keys(window.PageUp, window.PadLeftBumper)}, {"menu_page_down", keys(window.PageDown, window.PadRightBumper)},
		{"menu_first", keys(window.Home)}, {"menu_last", keys(window.End)},
	}},
	{help: "In a menu, choose", actions: one("menu_accept", window.Enter, window.Space, window.PadA)},
	{help: "In a menu, play from any row", actions: one("menu_play", window.PadStart)},
	{help: "In a menu, go back", actions: one("menu_back", window.Escape, window.Backspace, window.PadB, window.PadBack)},
}

// menuActions is by the names that keys are bound to. The ship's keys work in menus too.
var menuActions = map[string]menuAction{
	"menu_up": menuUp, "menu_down": menuDown, "menu_left": menuLeft, "menu_right": menuRight,
	"menu_page_up": menuPageUp, "menu_page_down": menuPageDown, "menu_first": menuFirst, "menu_last": menuLast,
	"menu_accept": menuAccept, "menu_play": menuPlay, "menu_back": menuBack, "full_screen": menuFullScreen, "quit": menuQuit,
	"up": menuUp, "down": menuDown, "left": menuLeft, "right": menuRight, "shoot": menuAccept, "bomb": menuBack,
}

// A gamepad has no repeat of its own.
const padRepeatDelay, padRepeatPeriod = 350 * time.Millisecond, 70 * time.Millisecond

// menuTarget is a part of a screen that answers the mouse, or a finger. Any of its functions may be nil.
type menuTarget struct {
	box          render.Box
	hover, click func()
	// scroll is told of whole notches of the wheel, downward. A drag of pitch pixels, if that is set, counts as one.
	scroll func(steps int)
	pitch  float32
}

// menuInput turns events into actions, and into calls of the targets that the last frame drew.
type menuInput struct {
	targets  []menuTarget
	bindings bindings
	// held is the button that repeats, after untilRepeat.
	held        window.Key
	untilRepeat time.Duration
	// pressed is true while the mouse's button is down, and pressedAt is where it went down.
	pressed, dragged  bool
	pressedAt, lastAt render.Point
	// steps is the scrolling that has not yet come to a whole step.
	steps float64
}

func (m *menuInput) read(in *window.Input, act func(menuAction)) {
	m.bindings.follow(in)
	k := m.bindings.in(inMenus)
	for _, e := range in.Events {
		switch action := menuActions[k.Pressed(e)]; {
		case e.Kind == window.Move, e.Kind == window.Scroll, e.Key == window.MouseLeft:
			m.point(e)
		case e.Kind == window.Press && e.Key == window.MouseRight:
			act(menuBack)
		case action == 0:
		case e.Kind == window.Press && e.Key.OnPad():
			if m.held = ""; action <= menuPageDown {
				m.held, m.untilRepeat = e.Key, padRepeatDelay+in.Elapsed
			}
			act(action)
		case e.Kind == window.Press, e.Kind == window.Repeat && action <= menuPageDown:
			act(action)
		}
	}
	if !in.Held[m.held] {
		m.held = ""
	} else if m.untilRepeat -= in.Elapsed; m.untilRepeat <= 0 {
		m.untilRepeat = padRepeatPeriod
		act(menuActions[k.At(m.held)])
	}
}

// forgetTargets follows whatever may have changed the screen. The new targets come with its next picture.
func (m *menuInput) forgetTargets() { m.targets = nil }

// find gives the topmost target at a point that has some function.
func (m *menuInput) find(at render.Point, has func(*menuTarget) bool) *menuTarget {
	for i := range slices.Backward(m.targets) {
		if t := &m.targets[i]; t.box.Contains(at) && has(t) {
			return t
		}
	}
	return nil
}

func (m *menuInput) point(e window.Event) {
	switch {
	case e.Kind == window.Scroll:
		if t := m.find(e.Mouse, func(t *menuTarget) bool { return t.scroll != nil }); t != nil {
			m.scroll(t, -e.Notches)
		}
	case e.Kind == window.Press:
		m.pressed, m.dragged, m.pressedAt, m.lastAt, m.steps = true, false, e.Mouse, e.Mouse, 0
	case e.Kind == window.Move && m.pressed:
		if t := m.find(m.pressedAt, func(t *menuTarget) bool { return t.pitch != 0 }); t != nil {
			m.dragged = m.dragged || math.Abs(float64(e.Mouse.Y-m.pressedAt.Y)) > math.Abs(float64(t.pitch))/2
			m.scroll(t, (m.lastAt.Y-e.Mouse.Y)/t.pitch)
		}
		m.lastAt = e.Mouse
	case e.Kind == window.Move:
		if t := m.find(e.Mouse, func(t *menuTarget) bool { return t.hover != nil }); t != nil {
			t.hover()
		}
	case e.Kind == window.Release && m.pressed:
		m.pressed = false
		if t := m.find(e.Mouse, func(t *menuTarget) bool { return t.click != nil }); t != nil && !m.dragged && t.box.Contains(m.pressedAt) {
			m.forgetTargets()
			t.click()
		}
	}
}

func (m *menuInput) scroll(t *menuTarget, by float32) {
	var whole float64
	if whole, m.steps = math.Modf(m.steps + float64(by)); whole != 0 {
		t.scroll(int(whole))
	}
}
