package analyze

import (
	"testing"

	"stagerun/stage"
)

// firstPass fails unless the search lasts some ticks without backing up, which could hide a wrong plan.
func firstPass(t *testing.T, body string, ticks int) {
	t.Helper()
	s := search{length: length{ticks: ticks}, budget: quickly, progress: func(int) {}}
	if _, err := s.find(start(t, pattern(t, "", body))); err != nil || s.obstacle.tick != 0 {
		t.Errorf("hit at tick %d, error %v", s.obstacle.tick, err)
	}
}

func TestATeleportCrossesNothing(t *testing.T) {
	s := pattern(t, "duration = 60", `laser { warning = 0, grow = 0 }:fire(-300, 0, 0, 0) wait(30) player:teleport(0, 170) wait(30)`)
	if found := planFor(t, &planner{}, start(t, s), stage.Vec{}, 50); found.blocked {
		t.Errorf("blocked after %d ticks", len(found.moves))
	}
	way, err := measureWay(start(t, s), "", make([]stage.Keys, 60), length{})
	if err != nil || way.Clearance != FarClearance || way.LeastRoom == 0 {
		t.Errorf("%+v, %v", way.Measures, err)
	}
}

func TestTheWindowFitsAFasterPlayer(t *testing.T) {
	for _, body := range []string{`while true do player:push(0, 6) wait() end`, `player:scale_speed(3, 99) wait(99)`} {
		run, p := start(t, pattern(t, "", body)), planner{}
		for range 2 {
			planFor(t, &p, run, stage.Vec{}, 4)
		}
		if area := p.frames[0].Within; area.Max.X-area.Min.X > 200 {
			t.Errorf("%s: the second plan looks at all of %v", body, area)
		}
	}
}

func TestASlowedPlayerSetsOutInTime(t *testing.T) {
	firstPass(t, `player:scale_speed(0.1, 999) wait(30) bullet { radius = 8, delay = 100, life = 1 }:fire(player.x, player.y, 0, 0) wait(200)`, 150)
}

func TestAFrozenPlayerTakesCoverFirst(t *testing.T) {
	for _, hold := range []string{"player:freeze(60)", "stop_time(40)"} {
		firstPass(t, `wait(40) `+hold+` wait(40) bullet { radius = 90, life = 1 }:fire(0, -176, 0, 0) wait(60)`, 120)
	}
}

func TestAPushThatDependsOnThePlace(t *testing.T) {
	// The current runs both ways from the middle, and each wall has one narrow gap.
	firstPass(t, `
		task(function() while true do player:push(2 * sin(player.x * 3), 0) wait() end end)
		while true do
			local gap = random(-60, 60)
			for side = -1, 1, 2 do bullet { radius = 4 }:volley(gap + side * 158, 0, 4, 270, { line = 40, length = 300 }) end
			wait(70)
		end`, 300)
}

func TestSpotsOfAPlayerWhomScriptsMove(t *testing.T) {
	// The curtain leaves the 30 units on the right.
	const curtain = ` bullet { radius = 4 }:volley(-36, 230, 4, 270, { line = 90, length = 384 }) wait(130)`
	for _, c := range []struct {
		name, body string
		safe       bool
	}{
		{"teleported to safety", `wait(5) player:teleport(180, 0)` + curtain, true},
		{"teleported into danger", `wait(5) player:teleport(0, 0)` + curtain, false},
		{"blown to safety", `for _ = 1, 20 do player:push(2, 0) wait() end` + curtain, true},
		{"blown out of it", `for _ = 1, 20 do player:push(-2, 0) wait() end` + curtain, false},
	} {
		whole := analyzed(t, pattern(t, "", c.body), Options{budget: quickly}).Way.Sections[0]
		if !whole.Searched || len(whole.SafeSpots) > 0 != c.safe {
			t.Errorf("%s: %+v", c.name, whole)
		}
	}
}
