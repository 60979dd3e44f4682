package sim

import (
	"sync"

	"stagerun/internal/input"
)

const (
	ticksBetweenShots = 4
	shotSpeed         = 14
	powerPerBarrel    = 25
)

var builtInShot = sync.OnceValue(func() *Kind {
	kind := DefaultKind()
	kind.Radius, kind.Damage = 5, 1
	kind.Look = Look{Color: Color{R: 120, G: 220, B: 255}, Shape: Needle, Size: SizeOf(4), Glow: true}
	return kind.Seal()
})

// Disarm is a command that turns the built-in weapon off or on, for a script that brings its own.
func (w *World) Disarm(off bool) {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.Disarm(off) })
	}
	w.Player.unarmed = off
	if off && w.Player.Shooting && w.moves == w.Tick {
		w.each(w.work.lastShots, nil, w.remove)
	}
}

// shoot fires two shots at no power and six at full: a fan, or side by side when focused.
func (w *World) shoot() {
	p := &w.Player
	p.reloading = max(p.reloading-1, 0)
	w.work.lastShots = Ref{}
	if p.Shooting = p.Keys&input.Shoot != 0 && p.reloading == 0; !p.Shooting {
		return
	}
	p.reloading = ticksBetweenShots
	if p.unarmed {
		return
	}
	barrels, formation := 2+p.Power/powerPerBarrel, &w.work.barrels
	*formation = Single
	if p.Keys&input.Focus != 0 {
		formation.Line, formation.Length = barrels, float64(5*barrels)
	} else {
		formation.Fan, formation.Spread = barrels, float64(5*(barrels-1))
	}
	formation.Offset = 8
	w.work.lastShots = w.fire(&Volley{Kind: builtInShot(), Position: p.Position, Speed: shotSpeed, Angle: 90, Formation: formation})
}
