package script

import (
	"strings"
	"testing"
)

// outcomeOf plays the body of a pattern, going on in a copy after each tick, and gives what it printed or its error.
func outcomeOf(t *testing.T, body string) string {
	r, printed := newSoloRun(t, "local dot = bullet {} return function() "+body+" end"), ""
	for range 12 {
		if err := r.world.Step(0, r); err != nil {
			return err.Error()
		}
		printed += r.printed.String()
		r = r.clone()
	}
	return strings.Join(strings.Fields(printed), " ")
}

func TestWhatCommandsDo(t *testing.T) {
	for body, want := range map[string]string{
		`local b = dot:fire(0, 0, 1, 0) b:change { accel = 1 } wait(3) print(b:position()) print(b:velocity())`:                                                             "9 0 4 0",
		`local b = bullet { values = { "v" }, steer = function(b) return b.v, 0 end }:fire(0, 0, 0, 0) b:change { v = 2 } wait(2) print(b:position())`:                      "4 0",
		`local b = dot:fire(0, 0, 1, 0) b:move(8, 4, 4) wait(6) print(b:position())`:                                                                                        "8 4",
		`local e = enemy {}:spawn(0, 0, 1, 0) local l = laser {}:between(e, player) wait(2) print(l:position()) e:kill() wait() print(l:alive())`:                           "2 0 false",
		`laser { path = function(b) return 0, 50 * b.along end }:fire(0, 0, 0, 0) wait() print(#circle(0, 40, 1):bullets())`:                                                "1",
		`local e = enemy { health = 9, damage_to = boss() }:spawn(0, 0) e:change { damage_rate = 2 } e:hurt(1) print(e:health(), boss():health())`:                          "7 998",
		`print(phase.health, phase.time_left) phase:finish() wait() print("on")`:                                                                                            "1000 nil",
		`shared.s = "a" local b = bullet { steer = function() return shared.s == "a" and 1 or 5, 0 end }:fire(0, 0, 0, 0) wait() shared.s = "b" wait() print(b:position())`: "6 0",
		`task(function() await("go") print(now()) end) wait(3) broadcast("go")`:                                                                                             "3",
		`player:teleport(1, 2) player:push(3, 4) player:give { lives = 1, invulnerable = 9 } print(player.x, player.y, player.lives, player.invulnerable)`:                  "4 6 4 9",
		`local b = dot:fire(0, 0, 1, 0) stop_time(4) wait(6) print(b:position())`:                                                                                           "2 0",
		`drop(0, -100, { bomb = 2 }) dot:fire(0, -140, 0, 0) rect(-1, -141, 1, -139):clear("power") wait(9) print(player.bombs, player.power)`:                              "2 2",
	} {
		if got := outcomeOf(t, body); got != want {
			t.Errorf("%s\ngot %q, want %q", body, got, want)
		}
	}
}

func TestAMistakeIsNamedWithItsLine(t *testing.T) {
	for body, want := range map[string]string{
		`dot:fire(0, 0, 0, 0):change { turn = 0 / 0 }`:           "turn is NaN",
		`dot:fire(0, 0, 0, 0):change { width = 1 }`:              "a bullet has no width",
		`dot:fire(0, 0, 0, 0):change { 1 }`:                      "every field needs a name",
		`dot:fire(0, 0, 0, 0):change { bounces = 1 }`:            "bounces needs edge",
		`dot:fire(0, 0, 0, 0):change({ radius = 1 }, 5, "fast")`: "unknown ease",
		`dot:ring(0, 0, 0, 0, 0):change { radius = -1 }`:         "below the limit of 0",
		`dot:ring(0, 0, 0, 0, 2):velocity()`:                     "a group has many",
		`dot:fire(0, 0, 0, 0):move(1, 1)`:                        "ticks must be a number",
		`dot:between(player, player)`:                            "only a straight laser",
		`laser {}:between(player, { 1 })`:                        "must be { x, y }",
		`laser { segments = 4 }`:                                 "segments needs a path",
		`bullet { steer = function(b) return b.along, 0 end }`:   "only the path of a laser",
		`bullet { damage = 1, walls = "bounce" }`:                "only bullets can bounce",
		`enemy { damage_to = dot }`:                              "must be an enemy",
		`boss():hurt(-1)`:                                        "below the limit of 0",
		`shared.list = {}`:                                       "a number, true, false or a string",
		`bullet { accel = function() return shared.wind end }`:   "only a key that has a value",
		`player:give { live = 1 }`:                               `did you mean "lives"`,
		`player:scale_speed(2)`:                                  "ticks must be a number",
		`drop(0, 0, { coin = 1 })`:                               `unknown field "coin"`,
		`circle(0, 0, 1):clear("coin")`:                          `unknown item "coin"`,
		`broadcast("edge")`:                                      "choose another name",
	} {
		if got := outcomeOf(t, "\n"+body); !strings.HasPrefix(got, "main.lua:2: ") || !strings.Contains(got, want) {
			t.Errorf("%s\ngot %q, want %q", body, got, want)
		}
	}
}
