package script

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/scene"
)

const unset = -1

// finishLaser fills in what depends on the form.
func (k *kind) finishLaser(c call) {
	const straightLength, looseLength, trail, segments, warning, grow, life = 640, 80, 30, 32, 45, 10, 60
	beam := k.beam
	if k.path != nil && beam.Form == scene.Straight {
		beam.Form = scene.Path
	}
	warns, hasLength := beam.Form == scene.Straight || beam.Form == scene.Path, beam.Form == scene.Straight || beam.Form == scene.Loose
	switch {
	case !warns && (beam.Warning != unset || beam.Grow != unset):
		c.refuse("only a straight laser, or one with a path, has warning and grow; the others can have a delay")
	case beam.Form != scene.Curvy && beam.Trail != 0:
		c.refuse(`trail needs form = "curvy"`)
	case (beam.Form == scene.Path) != (k.path != nil):
		c.refuse(`path and form = "path" go together`)
	case beam.Form != scene.Path && beam.Segments != 0:
		c.refuse("segments needs a path")
	}
	checkLength(c, &beam, k.given)

	orDefault := func(value *int, fallback int) {
		if *value == unset {
			*value = fallback * int(base.Number(warns))
		}
	}
	orDefault(&beam.Warning, warning)
	orDefault(&beam.Grow, grow)
	if warns && !k.given.has("life") {
		k.Life = life
	}
	if k.Life > 0 {
		k.Life += beam.Warning
	}
	if !k.given.has("immune") {
		k.Immune = warns
	}
	beam.Length, k.Length = float32(k.Length), 0
	switch {
	case hasLength && !k.given.has("length"):
		beam.Length = [...]float32{scene.Straight: straightLength, scene.Loose: looseLength}[beam.Form]
	case beam.Form == scene.Curvy:
		beam.Trail = cmp.Or(beam.Trail, trail)
	case beam.Form == scene.Path:
		beam.Segments, beam.Path = cmp.Or(beam.Segments, segments), c.h.compileFormula(c.inside("path"), k.path, k, "x", "y")
	}
	k.Beam = &beam
}

func checkLength(c call, beam *bullets.Beam, s settings) {
	switch {
	case !s.has("length"):
	case beam.Form == scene.Curvy:
		c.refuse("a curvy laser has a trail, in ticks, in place of a length")
	case beam.Form == scene.Path:
		c.refuse("a laser with a path has no length; let the path read one of its values")
	}
}

// luaBetween fires a straight laser whose ends follow two things or points.
func (h *Host) luaBetween(c call) int {
	k := receiver[*kind](c)
	switch {
	case k.Beam == nil || k.Beam.Form != scene.Straight:
		c.refuse("only a straight laser can go between two ends")
	case k.Steer != nil || k.Place != nil || k.given.has("length") || k.given.has("turn") || k.given.has("homing"):
		c.refuse("its ends say where it is, so its kind cannot have length, turn, homing, steer or place")
	}
	head, from := c.end(2, "the first end")
	tip, to := c.end(3, "the second end")
	fired := h.fireFrom(c, k, &bullets.Single, base.Pose{Position: from, Angle: from.AngleTo(to)}, 4)
	h.world.Bullets.Span(fired.Ref, [2]base.End{head, tip}, to.Sub(from).Length())
	// A dead end has no place, so the laser must not show even while time is stopped.
	for _, end := range [...]base.End{head, tip} {
		if end.Thing.Count > 0 && !h.world.Alive(end.Thing) {
			h.world.Bullets.Remove(fired.Ref)
		}
	}
	return c.results(fired)
}

// end reads what a laser hangs on, and says where that is now.
func (c call) end(position int, name string) (end base.End, at scene.Vec) {
	switch value := c.arg(position).(type) {
	case handle:
		if !value.group {
			pose, _ := c.h.world.Of(value.Class).Pose(value.First)
			return base.End{Thing: value.Ref}, pose.Position
		}
	case *lua.LTable:
		at = c.pointValue(value, name)
		return base.End{At: at}, at
	case *lua.LUserData:
		if value == c.h.player {
			return base.End{IsPlayer: true}, c.h.world.Player.Position
		}
	}
	c.mismatch(position, name, "a bullet, an enemy, the player, or a point as in { x, y }")
	return end, at
}
