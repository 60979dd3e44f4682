package script

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/sim/scene"
)

func (h *Host) luaSound(c call) int {
	h.world.Cue(c.sound(c.arg(1), "sound"))
	return 0
}

// sound reads the name of a sound, or false for none.
func (c call) sound(value lua.LValue, name string) scene.Sound {
	if value == lua.LFalse {
		return scene.NoSound
	}
	names := c.h.config.Sounds
	if names == nil {
		names = scene.SoundNames
	}
	return scene.Sound(c.choice(value, name, names))
}

// defaultSound gives lasers and the player's shots their sounds, unless the kind or a parent has named one.
func (k *kind) defaultSound() {
	switch {
	case k.namesSound:
	case k.Beam != nil:
		k.Sound = scene.LaserSound
	case k.Damage > 0:
		k.Sound = scene.ShootSound
	default:
		k.Sound = scene.NoSound
	}
}
