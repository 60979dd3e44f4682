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
	index, err := choose(c.textValue(value, name), name, c.h.soundNames())
	if err != nil {
		c.refuse("%v%s", err, c.h.aloneHint("sounds"))
	}
	return scene.Sound(index)
}

func (h *Host) soundNames() []string {
	if h.config.Sounds == nil {
		return scene.SoundNames
	}
	return h.config.Sounds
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
