package studio

import (
	"fmt"
	"slices"
	"strings"

	"stagerun/app/keymap"
	"stagerun/app/render"
	"stagerun/app/window"
	"stagerun/stage"
)

const (
	skipTicks = 5 * stage.TicksPerSecond
	zoomStep  = 1.25
)

// mode is a set of the things that a studio can be doing.
type mode = keymap.Modes

const (
	whenPlaying mode = 1 << iota
	whenWatchingOne
	whenWatchingTwo
	inMenus

	whenWatching = whenWatchingOne | whenWatchingTwo
	always       = whenPlaying | whenWatching
)

// action is something that keys can be bound to, by its name.
type action struct {
	name string
	keys []window.Key
}

// control is a line of the help, and what its actions do. The ship's keys, and the mouse, are handled elsewhere.
type control struct {
	when mode
	// mouse is listed after the keys.
	mouse, help string
	actions     []action
	repeats     bool
	// do is told which of the actions it was.
	do func(s *Studio, which int)
}

func keys(names ...window.Key) []window.Key { return names }

func one(name string, keys ...window.Key) []action { return []action{{name, keys}} }

// numbered is an action for each digit from one to another.
func numbered(name string, first, last int) (actions []action) {
	for digit := first; digit <= last; digit++ {
		actions = append(actions, action{fmt.Sprint(name, "_", digit), keys(window.Key(fmt.Sprint(digit)))})
	}
	return actions
}

// sign is -1 for the first action of a pair, and 1 for the second.
func sign(which int) int { return 2*which - 1 }

func overlay(name string, key window.Key, help string, o render.Overlays) control {
	return control{when: always, help: help, actions: one(name, key), do: func(s *Studio, _ int) { s.drawing.Overlays ^= o }}
}

var timeControls = []control{
	{when: always, help: "Pause or play", actions: one("pause", window.Space, "p", window.Enter, window.PadStart), do: func(s *Studio, _ int) { s.togglePause() }},
	{
		when: always, help: "Step a tick", repeats: true,
		actions: []action{{"step_back", keys(",")}, {"step_forward", keys(".")}},
		do:      func(s *Studio, i int) { s.stepBy(sign(i)) },
	},
	{
		when: whenWatching, help: "Skip 5 seconds", repeats: true,
		actions: []action{{"skip_back", keys(window.Left, window.PadLeft)}, {"skip_forward", keys(window.Right, window.PadRight)}},
		do:      func(s *Studio, i int) { s.goTo(s.viewer.target + sign(i)*skipTicks) },
	},
	{
		// While playing, the ship has the arrows.
		when: always, help: "Slower, faster",
		actions: []action{{"slower", keys("d", "f3", window.Down, window.PadDown)}, {"faster", keys("e", "f4", window.Up, window.PadUp)}},
		do:      func(s *Studio, i int) { s.viewer.changeSpeed(sign(i)) },
	},
	{when: whenWatching, help: "Reverse", actions: one("reverse", "r"), do: func(s *Studio, _ int) { s.viewer.turnAround() }},
	{
		when: always, help: "Previous, next mark", repeats: true,
		actions: []action{{"previous_mark", keys("[", window.PageUp, window.PadLeftBumper)}, {"next_mark", keys("]", window.PageDown, window.PadRightBumper)}},
		do:      func(s *Studio, i int) { s.jump(sign(i) > 0) },
	},
	{
		when: always, help: "First, last tick",
		actions: []action{{"first_tick", keys(window.Home)}, {"last_tick", keys(window.End)}},
		do:      func(s *Studio, i int) { s.goTo(i * s.viewer.end()) },
	},
	{when: whenWatching, help: "Tenths of the way", actions: numbered("tenth", 0, 9), do: func(s *Studio, i int) { s.goTo(i * s.viewer.length() / 10) }},
	{when: whenPlaying, help: "Retry", actions: one("retry", "r", window.PadY), do: func(s *Studio, _ int) { s.game.retry() }},
	// While playing, Retry has the button.
	{when: always, help: "Take over from here", actions: one("take_over", "t", window.PadY), do: func(s *Studio, _ int) { s.takeOver() }},
	{when: whenPlaying, help: "Rewind 3 seconds", actions: one("rewind", window.Backspace, window.PadBack), do: func(s *Studio, _ int) { s.game.rewind() }},
	{when: whenPlaying, help: "Loop this event or phase", actions: one("loop", "l"), do: func(s *Studio, _ int) { s.game.toggleLoop() }},
	{when: whenPlaying, help: "Save a state", actions: one("save_state", "s", "f5"), do: func(s *Studio, _ int) { s.game.saveState() }},
	{when: whenPlaying, help: "Load the state", actions: one("load_state", "a", "f9"), do: func(s *Studio, _ int) { s.game.loadState() }},
	{when: whenPlaying, help: "Choose a state", actions: numbered("state", 1, stateSlots), do: func(s *Studio, i int) { s.game.chooseState(i) }},
	{when: whenPlaying, help: "Write the sliders back", actions: one("write_sliders", "w", "f2"), do: func(s *Studio, _ int) { s.game.writeValues() }},
	{when: always, help: "Close, pause, or leave", actions: one("back", window.Escape, window.PadB), do: func(s *Studio, _ int) { s.escape() }},
}

var viewControls = []control{
	{when: whenWatchingTwo, help: "Ghost, or side by side", actions: one("ghost", window.Tab, window.PadX), do: func(s *Studio, _ int) { s.toggleGhost() }},
	{when: always, mouse: "Click", help: "Inspect a bullet"},
	{when: always, help: "Tools sheet", actions: one("tools", "o"), do: func(s *Studio, _ int) { s.toggleTools() }},
	overlay("hitboxes", "h", "Hit and graze shapes", render.Hitboxes),
	overlay("quadtree", "g", "Quadtree cells", render.Quadtree),
	{when: always, help: "Quadtree leaf capacity", actions: one("leaf_capacity", "b"), do: func(s *Studio, _ int) { s.drawing.NextLeafCapacity() }},
	{when: always, help: "Quadtree smallest cell", actions: one("smallest_cell", "c"), do: func(s *Studio, _ int) { s.drawing.NextSmallestCell() }},
	overlay("counters", "i", "Counters", render.Counters),
	{
		when: always, mouse: "Wheel", help: "Zoom", repeats: true,
		actions: []action{{"zoom_out", keys("-")}, {"zoom_in", keys("+", "=")}},
		do:      func(s *Studio, i int) { s.zoom(s.drawing.Layout.Field.Center(), float32(sign(i))) },
	},
	{when: always, mouse: "Drag", help: "Pan"},
	{when: always, help: "View the whole field", actions: one("whole_field", "v"), do: func(s *Studio, _ int) { s.drawing.Camera = render.Camera{} }},
	{when: always, help: "Mute", actions: one("mute", "m"), do: func(s *Studio, _ int) { s.toggleMute() }},
	{
		when: always, help: "Quieter, louder", repeats: true,
		actions: []action{{"quieter", keys("j")}, {"louder", keys("k")}},
		do:      func(s *Studio, i int) { s.changeVolume(sign(i)) },
	},
	{when: always, help: "Full screen", actions: one("full_screen", "f", "f11"), do: func(s *Studio, _ int) { s.fullScreen = !s.fullScreen }},
	{when: always, help: "This help", actions: one("help", "?", "f1"), do: func(s *Studio, _ int) { s.toggleHelp() }},
	{when: always, help: "Quit, or back to the menu", actions: one("quit", "q"), do: func(s *Studio, _ int) { s.quit = true }},
}

func (s *Studio) mode() mode {
	switch {
	case s.game != nil:
		return whenPlaying
	case s.pair != nil:
		return whenWatchingTwo
	}
	return whenWatchingOne
}

// active is those of some controls that work now.
func (s *Studio) active(lists ...[]control) []control {
	return slices.DeleteFunc(slices.Concat(lists...), func(c control) bool { return c.when&s.mode() == 0 })
}

// handleInOrder makes each single step before it goes on, as what follows may save that tick, or let go of its keys.
func (s *Studio) handleInOrder(events []window.Event) {
	isStepping := func() bool { return s.game != nil && s.game.step != 0 }
	for _, e := range events {
		// A key that repeats faster than the steps are made must not leave a long tail of them.
		if e.Kind != window.Repeat || !isStepping() {
			s.waiting = append(s.waiting, e)
		}
	}
	for ; len(s.waiting) > 0 && !isStepping(); s.waiting = s.waiting[1:] {
		if s.handle(s.waiting[0]); isStepping() {
			s.game.update(0)
		}
	}
}

func (s *Studio) handle(e window.Event) {
	switch {
	case e.Kind == window.Move, e.Kind == window.Scroll, strings.HasPrefix(string(e.Key), "mouse-"):
		s.handleMouse(e)
	case e.Kind == window.Blur && s.game != nil:
		s.game.blur()
	case s.help && e.Key.OnPad() && e.Kind == window.Press && !slices.Contains([]string{"help", "back"}, s.keys().At(e.Key)):
		// The help names the button.
	case shipKeys[s.keys().At(e.Key)] != 0:
		if key := shipKeys[s.keys().At(e.Key)]; e.Kind == window.Press {
			s.game.press(key)
		} else if e.Kind == window.Release {
			s.game.keyBuffer.release(key)
		}
	case e.Kind == window.Press, e.Kind == window.Repeat:
		s.do(s.keys().Pressed(e), e.Kind == window.Repeat)
	}
}

// do carries out an action, if it works now.
func (s *Studio) do(name string, repeated bool) {
	for _, c := range s.active(timeControls, viewControls) {
		if i := slices.IndexFunc(c.actions, func(a action) bool { return a.name == name }); i >= 0 && (!repeated || c.repeats) {
			c.do(s, i)
		}
	}
}
