package analyze

import (
	"math"
	"strings"
	"testing"

	"stagerun/stage"
)

func near(spot Spot, x, y, within float64) bool {
	return math.Hypot(float64(spot.X)-x, float64(spot.Y)-y) <= within
}

func TestBlindSpot(t *testing.T) {
	spots := cleared(t, load(t, "ring.lua"), Options{}).Sections[0].SafeSpots
	if len(spots) != 1 || !near(spots[0], -100, -60, 6) || spots[0].Area < 100 || spots[0].Area > 1000 {
		t.Errorf("%+v", spots)
	}
}

func TestSpotsOfPatterns(t *testing.T) {
	// A curtain falls over all of the field but its last few units.
	const curtain = `bullet { radius = 4 }:volley(-8, 230, 4, 270, { line = 90, length = 384 })`
	for _, c := range []struct {
		name, body string
		// x is where the spot should be, within some units, which are negative for no spot.
		x, within float64
	}{
		{"the very edge", curtain, 192, 1},
		{"the edge, under aimed shots", curtain + ` bullet {}:fire(0, 0, 4, aim(0, 0))`, 0, -1},
		{"the edge, under aimed shots that miss", curtain + ` for _ = 1, 20 do bullet {}:fan(0, 0, 4, aim(0, 0), 2, 40) wait(3) end`, 192, 1},
		{"the edge, under a bullet that lives one tick", curtain + ` wait(99) bullet { life = 1 }:fire(192, 300, 600, 270)`, 0, -1},
		{"the edge, inside a wall", curtain + ` wait(110) enemy { wall = true, capsule = { { 0, -300 }, { 0, 300 } }, life = 20 }:spawn(196, 0)`, 0, -1},
	} {
		t.Run(c.name, func(t *testing.T) {
			whole := analyzed(t, pattern(t, "", c.body), Options{budget: quickly}).Way.Sections[0]
			if spots := whole.SafeSpots; !whole.Searched || len(spots) > 0 != (c.within > 0) || len(spots) > 0 && math.Abs(float64(spots[0].X)-c.x) > c.within {
				t.Errorf("%+v", whole)
			}
		})
	}
}

func TestWhichSectionsAreSearched(t *testing.T) {
	way := cleared(t, write(t, `
		event = [
			{ name = "quiet", pattern = "quiet.lua" },
			{ name = "short", pattern = "slow.lua", duration = 2 },
			{ name = "slow", pattern = "slow.lua", after = "quiet", duration = 300 },
			{ name = "boss", at = 1000, phase = [
				{ name = "aimed", pattern = "gunner.lua", duration = 400 },
				{ name = "fixed", pattern = "fixed.lua", duration = 100 },
			] },
		]`,
		"quiet.lua", `return function() bullet { harmless = true }:fire(0, 0, 1, 0) wait(400) end`,
		// It arrives only after its event has ended.
		"slow.lua", `return function() bullet { delay = 310, life = 60 }:fire(player.x, player.y + 40, 1, 270) wait(300) end`,
		"gunner.lua", gunner,
		"fixed.lua", `return function() bullet {}:ring(0, 100, 3, 0, 8) wait(100) end`), Options{})
	want := map[string]string{"stage": "none found", "quiet": "-", "short": "-", "slow": "none found", "boss": "-", "aimed": "none found", "fixed": "("}
	for _, s := range way.Sections {
		if !strings.HasPrefix(s.spots(), want[s.Name]) || len(way.Sections) != len(want) {
			t.Errorf("%s: safe spots %q, want %q", s.Name, s.spots(), want[s.Name])
		}
	}
}

func TestScriptThatFailsOnlyForAStandingPlayer(t *testing.T) {
	s := pattern(t, "", `bullet {}:fire(0, 0, 4, 90) wait(1) assert(player.y < -150, "too high")`)
	var text strings.Builder
	report := analyzed(t, s, Options{})
	if report.Write(&text); !report.Cleared || !strings.Contains(text.String(), "too high") || !strings.Contains(text.String(), "standing at") {
		t.Error(text.String())
	}
}

// Easy has the fewest bullets, and so the most room for a spot.
func TestTheVoyageHasNoSafeSpot(t *testing.T) {
	s, err := stage.Load("stagerun/voyage")
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range cleared(t, s, Options{Run: stage.Options{Difficulty: "easy"}}).Sections {
		if len(section.SafeSpots) > 0 || section.Kind == Phase && !section.Searched {
			t.Errorf("%s: %s", section.Name, section.spots())
		}
	}
}
