package timeline

import (
	"math"
	"testing"
)

func TestDefaults(t *testing.T) {
	want := map[string]float64{
		"field.width": 384, "field.height": 448, "field.margin": 64,
		"player.x": 0, "player.y": -176, "player.speed": 4, "player.focus_speed": 2, "player.hit_radius": 2, "player.graze_radius": 16,
		"player.collect_line": 112, "player.lives": 3, "player.bombs": 3, "player.power": 0, "player.invulnerable": 120, "player.deathbomb": 8,
	}
	wantEqual(t, want, parse(t, oneEvent).Settings())
	wantEqual(t, want, Single("a.lua").Settings())
}

func TestDefaultsFollowTheField(t *testing.T) {
	stage := parse(t, "field.height = 100\n[[event]]\nname = 'boss'\nphase = [{pattern = 'a.lua', health = 1}]")
	boss := stage.Events[0].Boss
	wantEqual(t, []float64{-25, 25, 25, 24}, []float64{stage.Player.Y, stage.Player.CollectLine, boss.Y, boss.Radius})
}

func TestRestore(t *testing.T) {
	recorded, stage := parse(t, everyKey), parse(t, oneEvent)
	must(t, stage.Restore(recorded.Settings()))
	wantEqual(t, recorded.Field, stage.Field)
	wantEqual(t, recorded.Player, stage.Player)

	for want, values := range map[string]map[string]float64{
		`unknown setting "player.wings"`:        {"player.wings": 2},
		"player.speed must be a number from 0":  {"field.margin": 9, "player.speed": math.NaN()},
		"player.lives must be a whole number":   {"player.lives": 1e300},
		"player.deathbomb must be a whole":      {"player.deathbomb": 0.5},
		"player.x = -100 is outside the field,": {"field.width": 10},
	} {
		wantError(t, stage.Restore(values), want)
		wantEqual(t, recorded.Settings(), stage.Settings())
	}
}
