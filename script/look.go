package script

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

var colors = map[string]scene.Color{
	"red": {R: 255, G: 60, B: 72}, "orange": {R: 255, G: 140, B: 40}, "gold": {R: 255, G: 190, B: 50},
	"yellow": {R: 255, G: 235, B: 70}, "lime": {R: 170, G: 245, B: 60}, "green": {R: 60, G: 225, B: 110},
	"teal": {R: 40, G: 220, B: 190}, "cyan": {R: 70, G: 220, B: 255}, "blue": {R: 70, G: 120, B: 255},
	"violet": {R: 145, G: 100, B: 255}, "purple": {R: 190, G: 80, B: 255}, "magenta": {R: 255, G: 70, B: 225},
	"pink": {R: 255, G: 130, B: 180}, "white": {R: 255, G: 255, B: 255}, "gray": {R: 150, G: 155, B: 170},
}

var colorNames = slices.Sorted(maps.Keys(colors))

var lookFields = fields[*scene.Restyle]{
	"shape": func(c call, r *scene.Restyle, value lua.LValue, name string) {
		shape, err := ParseShape(c.textValue(value, name), c.h.config.Sprites)
		if err != nil {
			c.refuse("%v", err)
		}
		r.To.Shape, r.Shape = shape, true
	},
	"color": func(c call, r *scene.Restyle, value lua.LValue, name string) {
		r.Color = true
		if _, isHue := value.(lua.LNumber); isHue {
			r.To.Color = hue(c.finite(value, name))
			return
		}
		var err error
		if r.To.Color, err = ParseColor(c.textValue(value, name)); err != nil {
			c.refuse("%v", err)
		}
	},
	"size": func(c call, r *scene.Restyle, value lua.LValue, name string) {
		r.To.Size, r.Size = scene.SizeOf(float32(c.number(value, name, 0, base.MaxMagnitude))), true
	},
	"glow": func(c call, r *scene.Restyle, value lua.LValue, name string) {
		r.To.Glow, r.Glow = c.flag(value, name), true
	},
}

// ParseShape reads the name of one of the stage's sprites or of a built-in shape.
func ParseShape(text string, sprites []string) (scene.Shape, error) {
	index, err := choose(text, "shape", slices.Concat(sprites, scene.ShapeNames))
	if index < len(sprites) {
		return scene.FirstSprite + scene.Shape(index), err
	}
	return scene.Shape(index - len(sprites)), err
}

// ParseColor reads a color's name, "#rrggbb" or "#rgb".
func ParseColor(text string) (scene.Color, error) {
	digits, isHex := strings.CutPrefix(text, "#")
	if !isHex {
		index, err := choose(strings.Replace(strings.ToLower(text), "grey", "gray", 1), "color", colorNames)
		return colors[colorNames[index]], err
	}
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		return scene.Color{}, fmt.Errorf("the color %.40q is not of the form \"#rrggbb\"", text)
	}
	return scene.Color{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb)}, nil
}

// hue is a bright color at some degrees round the color wheel, from red through green and blue.
func hue(degrees float64) scene.Color {
	const floor = 60
	channel := func(peak float64) uint8 {
		away := math.Abs(detmath.WrapDeg(degrees-peak+180) - 180)
		return uint8(floor + float64((255-floor)*max(0, min(1, 2-away/60))))
	}
	return scene.Color{R: channel(0), G: channel(120), B: channel(240)}
}

// styledLook applies what a script chose to a default shape and size. A sprite is untinted unless told.
func styledLook(style scene.Restyle, shape scene.Shape, size float64) scene.Look {
	look := scene.Look{Color: colors["red"], Shape: shape, Size: scene.SizeOf(float32(max(size, 2)))}
	if style.Shape && style.To.Shape >= scene.FirstSprite {
		look.Color = colors["white"]
	}
	style.Apply(&look)
	return look
}
