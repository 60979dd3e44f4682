package script

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/sim/base"
	"stagerun/sim/scene"
)

var colorNames = slices.Sorted(maps.Keys(scene.Colors))

func readShape(c call, value lua.LValue, name string) float64 {
	shape, err := ParseShape(c.textValue(value, name), c.h.config.Sprites)
	if err != nil {
		// Finding the nearest spelling among the names of a big sheet is slow, and pcall could ask again and again.
		const free, costOfName = 200, 20
		c.charge(costOfName * max(len(c.h.config.Sprites)-free, 0))
		c.refuse("%v%s", err, c.h.aloneHint("sprites"))
	}
	return float64(shape)
}

// readColor takes a name, or a hue, which a formula may give.
func readColor(c call, s *settings, value lua.LValue, name string) {
	if value.Type() == lua.LTNumber || value.Type() == lua.LTFunction {
		readNumber(base.Hue)(c, s, value, name)
		return
	}
	color, err := ParseColor(c.textValue(value, name))
	if err != nil {
		c.refuse("%v", err)
	}
	s.setColor(color)
}

func (s *settings) setColor(color scene.Color) {
	channel := func(field base.Field, value uint8) given {
		return given{name: "color", Setting: base.Setting{Field: field, Value: float64(value)}}
	}
	s.set("color", channel(base.Red, color.R), channel(base.Green, color.G), channel(base.Blue, color.B))
}

// ParseShape reads the name of one of the stage's sprites, which are sorted, or of a built-in shape.
func ParseShape(text string, sprites []string) (scene.Shape, error) {
	if index, found := slices.BinarySearch(sprites, strings.ToLower(text)); found {
		return scene.FirstSprite + scene.Shape(index), nil
	}
	if index := slices.Index(scene.ShapeNames, strings.ToLower(text)); index >= 0 {
		return scene.Shape(index), nil
	}
	index, err := choose(text, "shape", slices.Concat(sprites, scene.ShapeNames))
	if index < len(sprites) {
		return scene.FirstSprite + scene.Shape(index), err
	}
	return scene.Shape(index - len(sprites)), err
}

// ParseColor reads a color's name, "#rrggbb" or "#rgb".
func ParseColor(text string) (scene.Color, error) {
	if color, named := scene.Colors[text]; named {
		return color, nil
	}
	digits, isHex := strings.CutPrefix(text, "#")
	if !isHex {
		index, err := choose(strings.Replace(strings.ToLower(text), "grey", "gray", 1), "color", colorNames)
		return scene.Colors[colorNames[index]], err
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

// looksOf applies the numbers that a script chose to a default shape and size. A sprite is untinted unless told.
func looksOf(s settings, shape scene.Shape, size float64) base.Looks {
	looks := base.Looks{Look: scene.Look{Color: scene.Colors["red"], Shape: shape, Size: scene.SizeOf(float32(max(size, 2)))}}
	if g, _ := s.find("shape"); scene.Shape(g.Value) >= scene.FirstSprite {
		looks.Color = scene.Colors["white"]
	}
	for _, g := range s {
		if g.Field.IsLook() && g.formula == nil {
			looks.Set(g.Setting)
		}
	}
	return looks
}

// BossLooks is those of a boss with a shape, and maybe a color. It is drawn little larger than its hitbox.
func BossLooks(shape scene.Shape, color *scene.Color, radius float64) base.Looks {
	chosen := settings{{name: "shape", Setting: base.Setting{Field: base.Shape, Value: float64(shape)}}}
	if color != nil {
		chosen.setColor(*color)
	}
	return looksOf(chosen, shape, float64(enemyOversize*radius))
}
