package base

import "stagerun/sim/scene"

// cueGap is the fewest ticks between two starts of a sound. Any closer, and they would merge into a buzz.
const cueGap = 3

// Cue starts a sound with the tick that this step leads to.
func (c *Context) Cue(sound scene.Sound) {
	if tick, last := int32(c.Tick+1), c.Cues[sound]; sound != scene.NoSound && (last == 0 || tick-last >= cueGap) {
		c.Cues[sound] = tick
	}
}
