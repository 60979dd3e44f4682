//go:build js || (cgo && (window || darwin || windows))

package window

// stickThreshold is the sine of 22.5 degrees, which gives a stick at full tilt eight equal directions.
const stickThreshold = 0.383

const mostPads = 16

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
	centered [mostPads][padAxes]bool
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
