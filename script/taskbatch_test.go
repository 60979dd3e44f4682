package script

import (
	"flag"
	"fmt"
	"hash/maphash"
	"strings"
	"testing"
	"time"

	"stagerun/sim/bullets"
	"stagerun/sim/scene"
)

var (
	taskCount = flag.Int("tasks", 800, "how many generated tasks to run both ways")
	firstSeed = flag.Int("tasks.seed", 0, "the seed of the first pattern of generated tasks")
)

func (r *soloRun) compiledResumes() int {
	if r.host.compiler == nil {
		return 0
	}
	return r.host.compiler.resumes
}

var looksSeed = maphash.MakeSeed()

func hashOf(looks []scene.Look) (sum uint64) {
	for _, look := range looks {
		sum = 31*sum + maphash.Comparable(looksSeed, look)
	}
	return sum
}

// runBothWays gives the first difference that compiling makes, and how many resumes were compiled. At cloneTick, the
// compiled run gives way to its clone.
func runBothWays(t *testing.T, source string, ticks, cloneTick int) (difference string, resumes int) {
	plain, compiled := newSoloRun(t, source), newSoloRun(t, source)
	plain.host.interpretsAll = true
	step := func(r *soloRun) string {
		stepped := r.step(weave)
		// Looks and sounds are not in the hash.
		var looks []scene.Look
		for b := range r.world.Bullets.All {
			looks = append(looks, b.Look)
		}
		return fmt.Sprintf("%s, %d instructions, %s, %v %x", stepped, r.host.Instructions(), r.host.vm.Accounts(), r.world.Cues, hashOf(looks))
	}
	for tick := range ticks {
		got, want := step(compiled), step(plain)
		if got != want {
			return fmt.Sprintf("tick %d\ncompiled: %s\nin Lua:   %s", tick, got, want), 0
		}
		if !strings.Contains(want, "error <nil>") {
			break
		}
		if tick == cloneTick {
			resumes += compiled.compiledResumes()
			compiled = compiled.clone()
			if got, want := compiled.host.ClonedBytes(), plain.clone().host.ClonedBytes(); got != want {
				return fmt.Sprintf("tick %d: a clone has %d bytes, and %d in Lua", tick, got, want), 0
			}
		}
	}
	return "", resumes + compiled.compiledResumes()
}

func TestCompiledTasksDoWhatLuaDoes(t *testing.T) {
	patterns, resumes := *taskCount/tasksInPattern, 0
	for seed := *firstSeed; seed < *firstSeed+patterns; seed++ {
		source := generateTasks(uint64(seed))
		difference, compiled := runBothWays(t, source, 28, 10+seed%25)
		if resumes += compiled; difference != "" {
			t.Fatalf("seed %d, %s\n%s", seed, difference, source)
		}
	}
	if t.Logf("%d compiled resumes", resumes); resumes < 100*patterns {
		t.Errorf("only %d resumes were compiled in %d patterns", resumes, patterns)
	}
}

func withTask(body string) string {
	return `local k, spark, wind, opts, turns = bullet { life = 200 }, bullet { life = 2 }, 1, { turn = 2, max_speed = 3 }, { 1, -2, 3 }
local function ease(x) return math.min(x / 60, 1) end
local function rest(n) for _ = 1, n do wait() end end
return function()
  shared.wind = 1
  local foe = enemy { health = 9 }:spawn(0, 100)
  for i, b in ipairs(k:ring(0, 0, 0.5, 0, 100):members()) do
    local t, self = i, { t = i }
    b:task(function() while true do
      ` + body + `
    end end)
  end
end`
}

func TestUsualTasksCompile(t *testing.T) {
	for _, body := range []string{
		"t = t + 1 local s, a = b:motion() b:set(s, a + 2 * cos(t * 6)) wait()",
		"b:set(2, aim(b:position()), 2, 'smooth') wait(2)",
		"for j = 1, 5 do b:rotate(opts.turn * ease(j) + wind + shared.wind) wait() end rest(2)",
		"self.t = self.t + 1 if self.t % 4 == 0 then b:rotate(random(-9, 9) + math.random(3)) end wait()",
		"if now() % 3 == 0 then local x, y = b:position() spark:fan(x, y, 1, t, wind + 1, 30) end wait()",
		"b:change({ turn = cos(now()), radius = 3 }, 2) b:look { alpha = 0.5 } wait()",
		"if now() == 50 then b:kill() return end wait()",
		"b:rotate(turns[1] + turns[now() % #turns + 1] + math.random(-t, t)) wait()",
		"for j, turn in ipairs(turns) do b:rotate(j * turn) wait() end for _, turn in ipairs(turns) do b:rotate(turn) end",
		"b:set(b:motion() * 0.99) b:rotate(1) local s, a = b:motion() b:set(s, a + 1) wait()",
		"local x, y = b:velocity() b:move(x, y, 2) sound('shot') wait()",
		"b:change(opts) b:look { color = 'blue', glow = true } b:change { life = 99, color = now() } wait()",
		"spark:volley(0, 0, 1, t, { ring = 2, stack = 2, gap = 0.1 }) wait()",
		"local n = 0 local function step() n = n + 1 b:rotate(n) end while true do step() wait() end",
		"local n = 0 task(function() while true do b:rotate(n) wait() end end) while true do n = n + 1 wait() end",
		// Arithmetic drops the sign of a zero, which negation and the library keep.
		"local z = 1 - 1 b:rotate(math.atan2(-t * 0, -1) + 2 * math.atan2(-0 + -0, -1) + 4 * math.atan2(-(t * z), -1) + 8 * math.atan2(math.ceil(-0.1), -1)) wait()",
		"local x, y = foe:position() b:teleport(x + cos(now()), y + player.x / field.right) wait()",
	} {
		if difference, resumes := runBothWays(t, withTask(body), 60, -1); difference != "" || resumes < 2800 {
			t.Errorf("%s\n%d resumes were compiled; %s", body, resumes, difference)
		}
	}
}

func TestACloneKeepsItsOwnNumbersInClosures(t *testing.T) {
	r := newSoloRun(t, withTask("t = t + 1 b:rotate(t) wait()"))
	for range 5 {
		r.step(weave)
	}
	clone := r.clone()
	if want, got := r.step(weave), clone.step(weave); got != want || r.compiledResumes() == 0 {
		t.Errorf("after %d compiled resumes, got %s, want %s", r.compiledResumes(), got, want)
	}
}

// The limit trips at the same line of the same task.
func TestCompiledTasksMeetTheWorkLimit(t *testing.T) {
	source := strings.Replace(withTask("b:rotate(1)\nt = t + 1\nwait()"), "shared.wind = 1",
		"task(function() wait(5) local text = ('x'):rep(2^23) for _ = 1, 56 do local _ = text < text end for _ = 1, 1016800 do end end)", 1)
	r := newSoloRun(t, source)
	var last string
	for range 6 {
		last = r.step(weave)
	}
	if difference, _ := runBothWays(t, source, 6, -1); difference != "" || !strings.Contains(last, "past the limit") || r.compiledResumes() <= 368 {
		t.Errorf("%s after %d compiled resumes; %s", last, r.compiledResumes(), difference)
	}
}

func TestShotsOfCompiledTasksKeepTheirCalls(t *testing.T) {
	r := newSoloRun(t, withTask("spark:fire(0, 0, 1, 0) wait()"))
	r.host.KeepCalls()
	fired := 0
	r.world.Bullets.OnFire = func(f bullets.Firing) {
		if site, _ := r.host.Site(f.Origin); site.Calls != "" {
			fired++
		}
	}
	for range 10 {
		r.step(weave)
	}
	if fired != 1001 {
		t.Errorf("%d volleys have their calls, want 1001", fired)
	}
}

func TestUncompiledTasksAreNamed(t *testing.T) {
	for line, reason := range map[string]string{
		"local size = #('at ' .. t)": "it joins strings",
		"shared.wind = t":            "it assigns to shared.wind",
		"t = points[t % 2 + 1].x":    "it uses x of a number, or of an item of a list whose index varies",
	} {
		r := newSoloRun(t, "local points = { { x = 1 }, { x = 2 } } "+withTask("b:rotate(1)\n"+line+"\nwait()"))
		r.host.Costs = map[string]time.Duration{}
		for range 60 {
			r.step(weave)
		}
		all := r.host.Uncompiled()
		if len(all) != 1 || all[0].Line != 11 || all[0].Reason != reason || all[0].Resumes < 5800 {
			t.Errorf("%s: got %+v", line, all)
		}
	}
}
