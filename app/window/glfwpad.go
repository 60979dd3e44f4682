//go:build cgo && (window || darwin || windows)

package window

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
)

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
