//go:build cgo && (window || darwin || windows)

package window

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// stickThreshold is the sine of 22.5 degrees, which gives a stick at full tilt eight equal directions.
const stickThreshold = 0.383

// padState is one gamepad, in the order of PadButtons, padLows and padCross.
type padState struct {
	id      int
	buttons []bool
	axes    []float32
	cross   [4]bool
}

// gamepads treats all gamepads as one.
type gamepads struct {
	// centered marks the axes that have been seen in the middle, and only they count.
	// Pedals, and some mice and keyboards, are joysticks whose axes rest at one end.
	centered [glfw.JoystickLast + 1][padAxes]bool
}

func (g *gamepads) held(pads []padState) (keys []Key) {
	before := g.centered
	clear(g.centered[:])
	for _, pad := range pads {
		for i, pressed := range pad.buttons[:min(len(pad.buttons), len(PadButtons))] {
			if pressed {
				keys = append(keys, PadButtons[i])
			}
		}
		for i, pressed := range pad.cross {
			if pressed {
				keys = append(keys, padCross[i])
			}
		}
		for i, tilt := range pad.axes[:min(len(pad.axes), padAxes)] {
			centered := max(tilt, -tilt) <= stickThreshold
			g.centered[pad.id][i] = centered || before[pad.id][i]
			switch {
			case centered || !before[pad.id][i]:
			case tilt < 0:
				keys = append(keys, padLows[i])
			default:
				keys = append(keys, padHighs[i])
			}
		}
	}
	return keys
}

// standardButtons is GLFW's buttons in the order of PadButtons. The triggers, which it takes for axes, belong after the sixth.
var standardButtons = []glfw.GamepadButton{
	glfw.ButtonA, glfw.ButtonB, glfw.ButtonX, glfw.ButtonY, glfw.ButtonLeftBumper, glfw.ButtonRightBumper,
	glfw.ButtonBack, glfw.ButtonStart, glfw.ButtonLeftThumb, glfw.ButtonRightThumb,
}

func connectedPads() (pads []padState) {
	for id := glfw.Joystick1; id <= glfw.JoystickLast; id++ {
		if state := id.GetGamepadState(); state != nil {
			pads = append(pads, mappedPad(int(id), state))
		} else if id.Present() {
			pads = append(pads, rawPad(int(id), id.GetButtons(), id.GetAxes(), id.GetHats()))
		}
	}
	return pads
}

func mappedPad(id int, state *glfw.GamepadState) padState {
	pad := padState{id: id, axes: state.Axes[:glfw.AxisLeftTrigger]}
	for _, button := range standardButtons {
		pad.buttons = append(pad.buttons, state.Buttons[button] == glfw.Press)
	}
	pad.buttons = slices.Insert(pad.buttons, 6, state.Axes[glfw.AxisLeftTrigger] > 0, state.Axes[glfw.AxisRightTrigger] > 0)
	for i := range pad.cross {
		pad.cross[i] = state.Buttons[glfw.ButtonDpadUp+glfw.GamepadButton(i)] == glfw.Press
	}
	return pad
}

// rawPad is a gamepad that GLFW has no mapping for.
func rawPad(id int, buttons []glfw.Action, axes []float32, hats []glfw.JoystickHatState) padState {
	pad := padState{id: id, axes: axes}
	for _, button := range buttons {
		pad.buttons = append(pad.buttons, button == glfw.Press)
	}
	for _, hat := range hats {
		for i := range pad.cross {
			pad.cross[i] = pad.cross[i] || hat&(glfw.HatUp<<i) != 0
		}
	}
	return pad
}

// holdPads makes events of the changes in what the gamepads hold. Unplugging one releases its keys.
func (w *window) holdPads(held []Key) {
	for _, key := range PadKeys {
		if pressed := slices.Contains(held, key); pressed && !w.input.Held[key] {
			w.key(key, Press, 0)
		} else if !pressed && w.input.Held[key] {
			w.key(key, Release, 0)
		}
	}
}
