package stage_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"stagerun/sim/bullets"
	"stagerun/stage"
)

// bossStages makes stages of waves and bosses whose scripts read the clock and the boss, and leave it in any state.
type bossStages struct {
	*rand.Rand
	files map[string]string
	names []string
}

func (g *bossStages) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *bossStages) script(name string, isBoss bool) string {
	text := `local dot = bullet { life = 9, edge = "keep", steer = function(b) return 1 + elapsed() / 50, b.angle + now() / 7 + random(0, 1) end }
		return function() local x, y, speed, angle = 0, 0, 0, 0
	`
	for range 1 + g.IntN(4) {
		if isBoss {
			text += "x, y = boss():position() speed, angle = boss():motion()\n"
		}
		text += "dot:volley(x, y, 1, angle + speed + now() + 3 * elapsed(), { spray = 2, scatter = 30 })\n"
		if isBoss {
			ticks := g.pick("1", "7", "60", "150")
			text += "boss():" + g.pick(
				"move(random(-90, 90), now() % 100, "+ticks+")", "set(0.5, random(0, 360))", "set(0.3, 200, "+ticks+", 'smooth')",
				"rotate(170, "+ticks+")", "teleport(elapsed(), 90)", "look { color = random(0, 360), size = random(9, 30) }") + "\n"
		}
		text += "wait(" + g.pick("0", "1", "5", "40", "59") + ")\n"
	}
	g.files[name+".lua"] = text + "end"
	return fmt.Sprintf("pattern = '%s.lua'\n", name)
}

func (g *bossStages) stage() map[string]string {
	text := ""
	for i := range 1 + g.IntN(4) {
		name := fmt.Sprint("e", i)
		g.names = append(g.names, name)
		text += fmt.Sprintf("[[event]]\nname = '%s'\n", name)
		if i > 0 && g.IntN(3) > 0 {
			text += fmt.Sprintf("after = 'e%d'\ndelay = %s\n", g.IntN(i), g.pick("0", "1", "30"))
		} else {
			text += "at = " + g.pick("0", "1", "90") + "\n"
		}
		if g.IntN(3) == 0 {
			text += g.script(name, false) + g.pick("", "duration = 20\n", "repeat = 2\n", "repeat = 3\nevery = 4\n", "difficulties = 'hard'\n")
			continue
		}
		if g.IntN(4) > 0 {
			text += g.script(name, true)
		}
		for j := range 1 + g.IntN(3) {
			phase := fmt.Sprintf("%sp%d", name, j)
			g.names = append(g.names, phase)
			text += fmt.Sprintf("[[event.phase]]\nname = '%s'\nduration = %s\n", phase, g.pick("1", "30", "80")) +
				g.script(phase, true) + g.pick("", "", "health = 50\n", "difficulties = 'hard'\n")
		}
	}
	g.files["stage.toml"] = text
	return g.files
}

// firedBy gives, for each event and phase, its new bullets and the boss at each tick of its first run.
func firedBy(t *testing.T, run *stage.Run) map[string][]string {
	log, on, ended, seen := map[string][]string{}, map[string]stage.MarkKind{}, []string{}, uint32(0)
	run.OnMark = func(m stage.Mark) {
		switch {
		case m.Repeat > 0:
		case m.Kind == stage.EventStarted || m.Kind == stage.PhaseStarted:
			on[m.Name] = m.Kind
		case m.Kind == stage.EventEnded || m.Kind == stage.PhaseEnded:
			ended = append(ended, m.Name)
		}
	}
	w := stage.WorldOf(run)
	// A bullet is read as it is fired, since the end of another boss's phase may remove it at any time.
	w.Bullets.OnFire = func(f bullets.Firing) {
		name := run.Source(f.Origin).Event
		for i := range f.Ref.Count {
			if pose, _ := w.Bullets.Pose(f.Ref.Member(i).First); on[name] != "" {
				log[name] = append(log[name], fmt.Sprint("fired ", pose))
			}
		}
	}
	for !run.Done() {
		if err := run.Step(0); err != nil {
			t.Fatal(err)
		}
		for _, name := range ended {
			delete(on, name)
		}
		for b := range run.Bullets() {
			if b.ID > seen && on[b.Source.Event] == stage.PhaseStarted {
				log[b.Source.Event] = append(log[b.Source.Event], fmt.Sprint("steered to ", b.X, b.Y))
			}
			seen = max(seen, b.ID)
		}
		if boss, name := w.Enemies.Find(w.Boss.ID), w.Boss.Phase.Name; boss != nil && name != "" {
			log[name] = append(log[name], fmt.Sprint("boss ", boss.Position, w.Enemies.View(boss).Look))
		}
	}
	return log
}

func TestPracticeFiresWhatTheFullRunFires(t *testing.T) {
	compared := 0
	for seed := range uint64(300) {
		g := &bossStages{Rand: rand.New(rand.NewPCG(seed, 0)), files: map[string]string{}}
		s, options := load(t, g.stage()), stage.Options{Seed: &seed, Invincible: true, Difficulty: g.pick("normal", "hard")}
		full := firedBy(t, start(t, s, options))
		for _, options.From = range g.names {
			want := full[options.From]
			if want == nil {
				continue
			}
			compared++
			if got := firedBy(t, start(t, s, options))[options.From]; !slices.Equal(got, want) {
				t.Fatalf("seed %d, from %s:\ngot  %q\nwant %q\n%s", seed, options.From, got, want, g.files["stage.toml"])
			}
		}
	}
	if compared < 1000 {
		t.Errorf("only %d starts were compared", compared)
	}
}

func TestWhatScriptsSeeOfPractice(t *testing.T) {
	const later = `[[event]]; name = "later"; after = "a"; pattern = "main.lua"`
	const boss = `[[event]]; name = "boss"; pattern = "first.lua"; [[event.phase]]; name = "later"; pattern = "main.lua"; duration = 1`
	for _, c := range []struct{ name, toml, first, main, from, keys, want string }{
		{
			name: "elapsed in a formula follows each bullet's own run",
			toml: `[[event]]; at = 7; repeat = 3; every = 2; pattern = "main.lua"`,
			main: `local b = bullet { life = 9, place = function() return elapsed(), now() end }:fire(0, 0, 0, 0) wait(6) print(elapsed(), b:position())`,
			want: "6 5 12 6 5 14 6 5 16",
		},
		{
			name: "a global of the script's own named elapsed starts as nil",
			toml: `[[event]]; pattern = "main.lua"; [[event]]; pattern = "first.lua"`,
			main: `print(elapsed) elapsed = (elapsed or 0) + 1 print(elapsed)`, first: `print(elapsed())`, want: "nil 1 0",
		},
		{
			name: "the clock is 0 behind an event that waits for the player", from: "later",
			toml:  `[[event]]; name = "a"; pattern = "first.lua"; ` + later,
			first: `await("never")`, main: `print(now(), player.power)`, want: "0 100",
		},
		{
			name: "an error in an earlier event does not stop practice", from: "later",
			toml:  `[[event]]; name = "a"; pattern = "first.lua"; ` + later,
			first: `print("rehearsed") error("no")`, main: `print(now())`, want: "0",
		},
		{
			name: "an entrance that waits for its guard still ends", from: "later", toml: boss,
			first: `await(enemy { health = 5 }:spawn(0, 0)) boss():teleport(30, 40)`, main: `print(player.power, boss():position())`, want: "0 30 40",
		},
		{
			name: "an entrance that removes its boss leaves it in its place", from: "later", toml: boss,
			first: `boss():teleport(30, 40) wait(70) boss():kill()`, main: `print(boss():position())`, want: "0 112",
		},
		{
			name: "the player's pattern does not keep the stage from ending",
			toml: `[player]; pattern = "first.lua"; [[event]]; pattern = "main.lua"`,
			first: `print(boss()) enemy { harmless = true }:spawn(50, 0) emitter { steps = { forever = true, { wait = 3 } } }:fire(0, 0, 0, 0)
				while true do wait(10) print(now()) end`,
			main: `bullet { life = 25 }:fire(0, 0, 0, 0)`, want: "nil 10 20",
		},
		{
			name: "the player's weapon returns when an event's has ended", keys: "12 shoot",
			toml:  `duration = 12; [player]; pattern = "first.lua"; [[event]]; at = 2; duration = 4; pattern = "main.lua"`,
			first: `on_shoot(function() print("own") end)`, main: `on_shoot(function() print("lent") end) wait(99)`, want: "own lent own",
		},
		{
			name: "a stand-in can be beaten, which cuts its event off", keys: "9000 shoot focus",
			toml: `[[event]]; name = "a"; pattern = "first.lua"; ` + later,
			first: `local self = boss() print(self:health()) while self:health() > 100 do wait() end print("angry")
				while true do assert(self:position()) wait() end`,
			main: `print("next")`, want: "1000 angry next",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			var out strings.Builder
			run := start(t, load(t, map[string]string{
				"stage.toml": strings.ReplaceAll(c.toml, ";", "\n"),
				"first.lua":  "return function() " + c.first + " end", "main.lua": "return function() " + c.main + " end",
			}), stage.Options{From: c.from, Print: &out})
			err := play(run, keys(t, c.keys), 9000)
			if got := strings.Join(strings.Fields(out.String()), " "); err != nil || got != c.want || !run.Done() {
				t.Errorf("printed %q, want %q; %s, %v", got, c.want, run.Result().Outcome, err)
			}
		})
	}
}

func TestThePlayersPatternIsNotWaitedFor(t *testing.T) {
	run := start(t, withPatterns(t, `[player]; pattern = "endless.lua"; [[event]]; name = "a"; pattern = "wave.lua"`), stage.Options{})
	if err := play(run, nil, 10); err != nil {
		t.Fatal(err)
	}
	if reason, _ := run.WaitingFor(); !strings.HasPrefix(reason, "an enemy from wave.lua") {
		t.Errorf("the reason is %q", reason)
	}
}
