package studio

import (
	"slices"
	"strings"

	"stagerun/app/render"
	"stagerun/app/window"
	"stagerun/stage"
)

const (
	skipTicks = 5 * stage.TicksPerSecond
	zoomStep  = 1.25
)

// control is a line of the help, and what its keys do. The keys of the player's ship, and the mouse, are only listed.
type control struct {
	// caps is the names on the keys, with spaces between.
	caps, help string
	keys       []window.Key
	repeats    bool
	// do is told which of the keys it was.
	do func(s *Studio, which int)
}

func keys(names ...window.Key) []window.Key { return names }

// sign is -1 for the first key of a pair, and 1 for the second.
func sign(which int) int { return 2*(which%2) - 1 }

func overlay(key window.Key, help string, o render.Overlays) control {
	return control{caps: strings.ToUpper(string(key)), help: help, keys: keys(key), do: func(s *Studio, _ int) { s.drawing.Overlays ^= o }}
}

var watchControls = []control{
	{caps: "Space", help: "Pause or play", keys: keys(window.Space, "p", window.PadStart), do: func(s *Studio, _ int) { s.viewer.togglePause() }},
	{caps: ", .", help: "Step a tick", keys: keys(",", "."), repeats: true, do: func(s *Studio, i int) { s.viewer.stepBy(sign(i)) }},
	{
		caps: "← →", help: "Skip 5 seconds", keys: keys(window.Left, window.Right, window.PadLeft, window.PadRight), repeats: true,
		do: func(s *Studio, i int) { s.viewer.seekBy(sign(i) * skipTicks) },
	},
	{
		caps: "↓ ↑", help: "Slower, faster", keys: keys(window.Down, window.Up, window.PadDown, window.PadUp),
		do: func(s *Studio, i int) { s.viewer.changeSpeed(sign(i)) },
	},
	{caps: "R", help: "Reverse", keys: keys("r"), do: func(s *Studio, _ int) { s.viewer.turnAround() }},
	{
		caps: "[ ]", help: "Previous, next mark", repeats: true,
		keys: keys("[", "]", window.PageUp, window.PageDown, window.PadLeftBumper, window.PadRightBumper),
		do:   func(s *Studio, i int) { s.say(s.viewer.jump(sign(i) > 0)) },
	},
	{caps: "Home End", help: "First, last tick", keys: keys(window.Home, window.End), do: func(s *Studio, i int) { s.viewer.seek(i * s.viewer.length()) }},
	{
		caps: "0–9", help: "Tenths of the way", keys: keys("0", "1", "2", "3", "4", "5", "6", "7", "8", "9"),
		do: func(s *Studio, i int) { s.viewer.seek(i * s.viewer.length() / 10) },
	},
	{caps: "T", help: "Take over from here", keys: keys("t", window.PadY), do: func(s *Studio, _ int) { s.takeOver() }},
	{caps: "Click", help: "Inspect a bullet"},
	{caps: "Esc", help: "Close a card, or quit", keys: keys(window.Escape), do: func(s *Studio, _ int) { s.escape() }},
}

var pairControls = append([]control{
	{caps: "Tab", help: "Ghost, or side by side", keys: keys(window.Tab, window.PadX), do: func(s *Studio, _ int) { s.toggleGhost() }},
}, watchControls...)

var playControls = []control{
	{caps: "← ↓ ↑ →", help: "Move"},
	{caps: "Shift", help: "Focus"},
	{caps: "Z", help: "Shoot"},
	{caps: "X", help: "Bomb"},
	{caps: "Space", help: "Pause or play", keys: keys(window.Space, "p", window.Enter, window.PadStart), do: func(s *Studio, _ int) { s.game.togglePause() }},
	{caps: "R", help: "Retry", keys: keys("r", window.PadY), do: func(s *Studio, _ int) { s.game.retry(s.game.opening.cause) }},
	{caps: "Backspace", help: "Rewind 3 seconds", keys: keys(window.Backspace, window.PadBack), do: func(s *Studio, _ int) { s.game.rewind() }},
	{caps: "L", help: "Loop this event or phase", keys: keys("l"), do: func(s *Studio, _ int) { s.game.toggleLoop() }},
	{caps: "Esc", help: "Pause; again to leave", keys: keys(window.Escape), do: func(s *Studio, _ int) { s.escape() }},
}

var viewControls = []control{
	overlay("h", "Hit and graze shapes", render.Hitboxes),
	overlay("g", "Quadtree cells", render.Quadtree),
	overlay("i", "Counters", render.Counters),
	{
		caps: "- + Wheel", help: "Zoom", keys: keys("-", "="), repeats: true,
		do: func(s *Studio, i int) { s.zoom(s.drawing.Layout.Field.Center(), float32(sign(i))) },
	},
	{caps: "Drag", help: "Pan"},
	{caps: "V", help: "View the whole field", keys: keys("v"), do: func(s *Studio, _ int) { s.drawing.Camera = render.Camera{} }},
	{caps: "M", help: "Mute", keys: keys("m"), do: func(s *Studio, _ int) { s.toggleMute() }},
	{caps: "J K", help: "Quieter, louder", keys: keys("j", "k"), repeats: true, do: func(s *Studio, i int) { s.changeVolume(sign(i)) }},
	{caps: "F", help: "Full screen", keys: keys("f", "f11"), do: func(s *Studio, _ int) { s.fullScreen = !s.fullScreen }},
	{caps: "?", help: "This help", keys: keys("f1"), do: func(s *Studio, _ int) { s.toggleHelp() }},
	{caps: "Q", help: "Quit", keys: keys("q"), do: func(s *Studio, _ int) { s.quit = true }},
}

func (s *Studio) controls() []control {
	if s.game != nil {
		return playControls
	}
	if s.pair != nil {
		return pairControls
	}
	return watchControls
}

func (s *Studio) handle(e window.Event) {
	switch {
	case e.Kind == window.Move, e.Kind == window.Scroll, strings.HasPrefix(string(e.Key), "mouse-"):
		s.handleMouse(e)
	case e.Kind == window.Typed && e.Char == '?':
		s.toggleHelp()
	case e.Kind == window.Blur && s.game != nil:
		s.game.blur()
	case e.Kind == window.Press && s.game != nil && gameKeys[e.Key] != 0:
		s.game.press(gameKeys[e.Key])
	case e.Kind != window.Press && e.Kind != window.Repeat, e.Modifiers&(window.WithControl|window.WithAlt|window.WithSuper) != 0:
	default:
		for _, c := range slices.Concat(s.controls(), viewControls) {
			if i := slices.Index(c.keys, e.Key); i >= 0 && (e.Kind == window.Press || c.repeats) {
				c.do(s, i)
			}
		}
	}
}

func (s *Studio) toggleHelp() {
	if s.help = !s.help; s.help && s.game != nil {
		s.game.motion = paused
	}
}

// escape backs out of one thing.
func (s *Studio) escape() {
	switch g := s.game; {
	case s.help:
		s.help = false
	case g != nil && g.motion != paused && !g.over():
		g.motion = paused
	case g != nil && s.viewer != nil:
		s.leaveBranch()
	case g == nil && s.viewer.selection != nil:
		s.viewer.selection = nil
	default:
		s.quit = true
	}
}
