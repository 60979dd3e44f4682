package script

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/sim/scene"
)

// Show is the last line that a script said, and its strongest shake. No script can read them, and they are not hashed.
type Show struct {
	Line  scene.Line
	Shake scene.Shake
}

func (h *Host) luaShake(c call) int {
	now := h.world.Tick
	shake := scene.Shake{Strength: float32(c.within(1, "strength", 0, scene.MaxShake)), Started: now, Ticks: scene.ShakeTicks}
	if c.has(2) {
		shake.Ticks = c.ticks(c.arg(2), "ticks")
	}
	if shake.At(now) >= h.Show.Shake.At(now) {
		h.Show.Shake = shake
	}
	return 0
}

func (c call) words(value lua.LValue, name string) string {
	text := c.textValue(value, name)
	if len(text) > scene.MaxLineBytes {
		c.refuse("%s has %d bytes, above the limit of %d", name, len(text), scene.MaxLineBytes)
	}
	return text
}

var lineFields = fields[*scene.Line]{
	"speaker": func(c call, line *scene.Line, value lua.LValue, name string) { line.Speaker = c.words(value, name) },
	"portrait": func(c call, line *scene.Line, value lua.LValue, name string) {
		if line.Portrait = scene.Shape(readShape(c, value, name)); line.Portrait < scene.FirstSprite {
			c.refuse("portrait must be one of the stage's sprites, not a built-in shape")
		}
	},
	"ticks": ticksField(func(line *scene.Line) *int { return &line.Ticks }),
}

// luaSay gives the line's ticks for wait. They do not follow from its text, so rewording a line changes no hash.
func (h *Host) luaSay(c call) int {
	line := scene.Line{Text: c.words(c.arg(1), "text"), Started: h.world.Tick, Ticks: scene.LineTicks}
	if c.has(2) {
		lineFields.readNamed(c, c.table(c.arg(2), "fields"), &line)
	}
	h.Show.Line = line
	return c.numbers(float64(line.Ticks))
}
