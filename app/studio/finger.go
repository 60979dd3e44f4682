package studio

import (
	"stagerun/app/render"
	"stagerun/app/window"
	"stagerun/stage"
)

const fingerHint = "Drag anywhere to move and shoot"

// fingerReach is how much further the ship goes than the finger, so that a thumb can cross the field.
const fingerReach = 1.3

// finger steers the ship from anywhere on a touch screen. It only holds keys, so its replays are like any other.
type finger struct {
	down, focused bool
	last          render.Point
	// target is where the ship is to go, and ship where that was at the last tick.
	target, ship stage.Vec
	settings     stage.Settings
}

// keys shoot, and lead toward the target.
func (f *finger) keys(run *stage.Run) (keys stage.Keys) {
	if !f.down {
		return 0
	}
	at, step := run.Player().Position(), f.settings.Speed
	if keys = stage.Shoot; f.focused {
		keys, step = keys|stage.Focus, f.settings.FocusSpeed
	}
	// A leap is a new life or a script's doing, and the finger goes on from there.
	if distance(at, f.ship) > 4*float64(f.settings.Speed) {
		f.target = at
	}
	f.ship = at
	for key, ahead := range map[stage.Keys]float32{
		stage.Left: at.X - f.target.X, stage.Right: f.target.X - at.X, stage.Down: at.Y - f.target.Y, stage.Up: f.target.Y - at.Y,
	} {
		// Half a step is as near as the ship can get.
		if ahead > step/2 {
			keys |= key
		}
	}
	return keys
}

// steer reports whether an event of the mouse was a finger that plays the game.
func (s *Studio) steer(e window.Event) bool {
	g, d := s.game, &s.drawing
	if g == nil {
		return false
	}
	switch f := &g.finger; {
	case e.Kind == window.Press:
		// A thumb rests where the bar is, so that takes a finger only while the game stands still.
		isFree := !s.help && (!g.paused || !newBar(d.Layout, s.viewer).contains(e.Mouse)) && !s.tools.box.Contains(e.Mouse)
		if !s.bindings.touches || !isFree || g.over() || g.paused && g.pause != awaitingKey {
			return false
		}
		f.down, f.last, f.settings, f.target, f.ship = true, e.Mouse, d.Scene.Settings, d.Scene.Player.Position, d.Scene.Player.Position
		g.press(stage.Shoot)
	case !f.down:
		return false
	case e.Kind == window.Release:
		f.down = false
	case e.Kind == window.Move:
		scale := fingerReach / d.Layout.View(d.Camera).Scale
		f.target.X, f.target.Y = f.target.X+(e.Mouse.X-f.last.X)*scale, f.target.Y-(e.Mouse.Y-f.last.Y)*scale
		f.target, f.last = f.target.Clamp(f.settings.Field().Max), e.Mouse
	}
	return true
}
