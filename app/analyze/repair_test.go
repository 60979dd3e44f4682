package analyze

import (
	"slices"
	"strings"
	"testing"

	"stagerun/stage"
)

func held(keys stage.Keys, ticks int) []stage.Keys { return slices.Repeat([]stage.Keys{keys}, ticks) }

// repaired records some inputs, makes an edit that they do not survive, and holds the repair to the judgment of an update.
func repaired(t *testing.T, s *stage.Stage, inputs []stage.Keys, file, before, after string) (*Repaired, *stage.Run) {
	t.Helper()
	recorded := recordInputs(t, s, stage.Options{}, inputs)
	s = edited(t, recorded, file, before, after)
	if len(objections(t, recorded, s, recorded.Inputs())) == 0 {
		t.Fatal("the edit broke nothing")
	}
	found, err := repair(recorded, s, func(int) {}, quickly)
	if err != nil {
		t.Fatal(err)
	}
	if left := objections(t, recorded, s, found.Inputs); (len(left) == 0) != (found.Obstacle == "") {
		t.Fatalf("the search says %q, and an update %q", found.Obstacle, left)
	}
	if from := found.RepairedFrom; from != nil && !slices.Equal(found.Inputs[:*from], inputs[:*from]) {
		t.Errorf("the inputs differ before tick %d", *from)
	}
	run := start(t, s)
	play(t, run, found.Inputs)
	return found, run
}

func TestRepairDodgesAndReturnsWithItsOldHitAndBomb(t *testing.T) {
	s := pattern(t, "duration = 900\n[player]\ninvulnerable = 0\ndeathbomb = 0", `
		bullet {}:fire(-40, -176, 0, 0) wait(300) local x = player.x
		bullet { radius = 20 }:fire(x + 90, 0, 4, 270) wait(600)`)
	inputs := slices.Concat(held(stage.Left, 30), held(stage.Shoot, 670), held(stage.Bomb, 1), held(stage.Up|stage.Focus, 20), held(0, 179))
	found, run := repaired(t, s, inputs, "p.lua", "x + 90", "x")
	if from := *found.RepairedFrom; from < 280 || from > 345 || run.Result().Hits != 1 {
		t.Errorf("repaired from %d, to %+v", from, run.Result())
	}
	if !slices.Equal(found.Inputs[450:], inputs[450:]) {
		t.Error("it did not return to the recorded keys")
	}
	original := start(t, s)
	if play(t, original, inputs); original.Player().Position().Sub(run.Player().Position()).Length() > 2 {
		t.Errorf("it ends at %v, not %v", run.Player(), original.Player())
	}
}

const twoPhases = `
[[event]]
name = "boss"
[event.boss]
[[event.phase]]
name = "first"
pattern = "idle.lua"
health = 100
duration = 1500
bonus = 1000
[[event.phase]]
name = "second"
pattern = "gate.lua"
duration = 300
bonus = 1000`

func bossStage(t *testing.T) *stage.Stage {
	return write(t, twoPhases, "idle.lua", "return function() wait(9999) end",
		"gate.lua", "return function() wait(60) bullet { radius = 40, life = 40 }:fire(0, -176, 0, 0) wait(999) end")
}

// beatBoss waits to one side, shoots through the first phase, and steps aside just in time in the second.
func beatBoss(t *testing.T, s *stage.Stage, idle int) (inputs []stage.Keys) {
	run := start(t, s)
	for !run.Done() {
		var keys stage.Keys
		switch boss := run.Boss(); {
		case boss.Phase.Name == "first" && run.Tick() >= idle:
			keys = stage.Shoot
		case boss.Phase.Name == "second" && run.Tick()-boss.Started >= 40 && run.Tick()-boss.Started < 55:
			keys = stage.Left
		case boss.Phase.Name == "second" && run.Tick()-boss.Started >= 105 && run.Tick()-boss.Started < 120:
			keys = stage.Right
		}
		inputs = append(inputs, keys)
		play(t, run, []stage.Keys{keys})
	}
	return inputs
}

func TestRepairMovesTheKeysWithAPhase(t *testing.T) {
	s := bossStage(t)
	inputs := beatBoss(t, s, 0)
	for _, health := range []string{"health = 80", "health = 150"} {
		found, _ := repaired(t, s, inputs, "stage.toml", "health = 100", health)
		const last = 180
		if found.Obstacle != "" || len(found.Inputs) == len(inputs) || !slices.Equal(found.Inputs[len(found.Inputs)-last:], inputs[len(inputs)-last:]) {
			t.Errorf("%s: %d ticks became %d, or the last keys are new; %s", health, len(inputs), len(found.Inputs), found.Obstacle)
		}
	}
}

func TestRepairShootsSoonerToKeepACapture(t *testing.T) {
	s := bossStage(t)
	if found, _ := repaired(t, s, beatBoss(t, s, 900), "stage.toml", "duration = 1500", "duration = 800"); found.Obstacle != "" {
		t.Error(found.Obstacle)
	}
}

func TestRepairNamesWhatIsInTheWay(t *testing.T) {
	s := bossStage(t)
	inputs := beatBoss(t, s, 0)
	if found, _ := repaired(t, s, inputs, "gate.lua", "radius = 40", "radius = 900"); found.HitBy.File != "gate.lua" || found.HitBy.Line != 1 {
		t.Errorf("%q, %v", found.Obstacle, found.HitBy)
	}
	if found, _ := repaired(t, s, inputs, "stage.toml", "health = 100", "health = 100000"); !strings.Contains(found.Obstacle, `"first" ends at tick 1560`) {
		t.Errorf("%q", found.Obstacle)
	}
}
