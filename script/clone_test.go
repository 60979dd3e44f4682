package script

import (
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"strings"
	"sync"
	"testing"

	"stagerun/patterns"
	"stagerun/replay/input"
	"stagerun/script/sandbox"
	"stagerun/sim"
	"stagerun/sim/scene"
)

// soloRun plays one pattern, and cuts it at cutTick.
type soloRun struct {
	world   *sim.World
	host    *Host
	pattern *sandbox.Chunk
	event   *Event
	printed strings.Builder
}

const cutTick, lastTick = 280, 300

func newSoloRun(tb testing.TB, source string) *soloRun {
	pattern, err := sandbox.Compile("main.lua", []byte(source))
	if err != nil {
		tb.Fatal(err)
	}
	r := &soloRun{pattern: pattern, world: sim.New(scene.Settings{
		Width: 384, Height: 448, Margin: 32, Start: scene.Vec{Y: -100}, Speed: 2, HitRadius: 2, GrazeRadius: 30, Lives: 3, Invincible: true,
	})}
	r.host = NewHost(r.world, Config{Print: &r.printed})
	return r
}

func (*soloRun) Rests() bool { return false }

func (r *soloRun) Direct(w *sim.World, moment sim.Moment) (err error) {
	switch moment {
	case sim.Act:
		if r.host.Begin(); w.Tick == 0 {
			if r.event, err = r.host.Start(Pattern{Name: "solo", Chunk: r.pattern}); err != nil {
				return err
			}
		}
		return r.host.Act()
	case sim.React:
		return r.host.React()
	}
	if r.host.Settle(); w.Tick == cutTick {
		r.host.Cut(r.event)
	}
	return nil
}

func (r *soloRun) clone() *soloRun {
	clone := &soloRun{world: r.world.Clone(), pattern: r.pattern}
	host, copyOf := r.host.Clone(clone.world)
	clone.host, clone.event = host, copyOf(r.event)
	host.SetPrint(&clone.printed)
	return clone
}

func weave(tick int) input.Keys {
	return input.Shoot | [...]input.Keys{input.Left, input.Right, input.Right, input.Left}[tick/10%4]
}

func (r *soloRun) step(keys func(int) input.Keys) string {
	r.printed.Reset()
	err := r.world.Step(keys(r.world.Tick), r)
	return fmt.Sprintf("hash %x, error %v, idle %t, %d sites, %q", r.world.Digest.Chain, err, r.host.Idle(), len(r.host.sites.all), r.printed.String())
}

// everyFeature keeps each kind of the host's state across many ticks.
const everyFeature = `
local dot, late, later = bullet { life = 60 }
local steps = { { wait = 5 }, { fire = function() return later end, ring = 2, speed = 1 } }
late = bullet { life = 20, steps = steps }
later = bullet { life = 30, steps = { { wait = 20 }, { fire = function() return dot end, speed = 2 } } }
local parent = bullet { life = 20, steps = { { wait = 3 }, { fire = late, speed = 2 } } }
local swing, deaths, hits, area = 1, 0, 0, circle(0, 0, 40)
local snake = bullet { life = 40, steer = function(b) return b.speed, b.angle + swing end }
local drone = enemy { health = 2, radius = 40, on_death = function(_, x) deaths = deaths + 1 print("died", x, deaths) end }
local shot = bullet { damage = 1 }
return function()
  on_hit(function() hits = hits + 1 print("hit", hits) end)
  on_graze(function(b) print("graze", hits, b:position()) end)
  on_shoot(function() if now() % 5 == 0 then shot:fire(player.x, player.y, 8, 90) end end)
  local sleeper = task(function() wait(200) print("woke") end)
  local doomed = task(function() wait(1000) end)
  local names = { [sleeper] = "sleeper", [doomed] = "doomed", [dot] = "dot" }
  task(function() await(sleeper) print(names[sleeper], names[doomed], names[dot], doomed:alive()) end)
  task(function() while true do await("go") print("went", #area:bullets()) end end)
  task(function() while true do await(dot:ring(0, 0, 3, 0, 3)) print("gone") end end)
  emitter { steps = { forever = true, { wait = 9 }, { fire = dot, speed = 3, aim = 0 } } }:fire(0, 0, 0, 0)
  for round = 1, 20 do
    local e = drone:spawn(random(-30, 30), 50)
    for i = 1, 3 do e:task(function() while true do wait(i * 4) print(round, i, swing) end end) end
    swing = swing + 1
    snake:derive {}:volley(0, 80, 2, 270, { spray = 3, scatter = 40 })
    if round == 5 then steps[1].wait = 8 doomed:cancel() end
    if round > 8 then parent:fire(0, 100, 1, 0) end
    signal("go") boss():move(round, 100, 5)
    wait(15)
  end
end`

func TestAClonedHostGoesOnAlike(t *testing.T) {
	sources := map[string]string{"every feature": everyFeature}
	names, _ := fs.Glob(patterns.Files, "*.lua")
	for _, name := range names {
		source, _ := fs.ReadFile(patterns.Files, name)
		sources[path.Base(name)] = string(source)
	}
	for name, source := range sources {
		t.Run(name, func(t *testing.T) {
			var want []string
			for plain := newSoloRun(t, source); len(want) < lastTick; {
				if want = append(want, plain.step(weave)); !strings.Contains(want[len(want)-1], "error <nil>") {
					t.Fatal(want[len(want)-1])
				}
			}
			follows := func(who string, r *soloRun) bool {
				tick := r.world.Tick
				got := r.step(weave)
				if got != want[tick] {
					t.Errorf("%s at tick %d:\n%s\nwant\n%s", who, tick, got, want[tick])
				}
				return got == want[tick]
			}
			var group sync.WaitGroup
			defer group.Wait()
			original, chained := newSoloRun(t, source), newSoloRun(t, source)
			for tick := 0; tick < lastTick && !t.Failed(); tick++ {
				if tick%60 == 1 {
					same, different := original.clone(), original.clone()
					group.Go(func() {
						for same.world.Tick < lastTick && follows("a clone", same) {
							continue
						}
					})
					group.Go(func() {
						for range 100 {
							different.step(func(int) input.Keys { return input.Up })
						}
					})
				}
				follows("the original", original)
				chained = chained.clone()
				follows("a run replaced by its clone at each tick", chained)
			}
		})
	}
}

func TestEachCloneLinksItsOwnKinds(t *testing.T) {
	const source = `
		local small, large = bullet { radius = 1 }, bullet { radius = 9 }
		local late = bullet { steps = { { wait = 5 }, { fire = function() return player.y > -90 and large or small end, speed = 1 } } }
		return function() wait(20) while true do late:fire(0, 0, 1, 0) wait() end end`
	play := func(r *soloRun, keys input.Keys, until int) (last string) {
		for r.world.Tick < until {
			last = r.step(func(int) input.Keys { return keys })
		}
		return last
	}
	original := newSoloRun(t, source)
	play(original, 0, 1)
	clone := original.clone()
	play(original, 0, 30)
	play(clone, input.Up, 30)
	if got, want := play(original, 0, 60), play(newSoloRun(t, source), 0, 60); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// A new field must be copied in clone.go, or be safe to share. Decide which, and then list it here.
func TestCloningKnowsEveryField(t *testing.T) {
	for structure, known := range map[reflect.Type]string{
		reflect.TypeFor[Host](): "Costs Show world config vm event task playerPattern scopes serial live sleeping ready acting linking awaiting " +
			"owned members callbacks quiet finished drawn sites shown showedTooMany printed compiler interpretsAll uncompiled clonedBytes luaAPI refs values formation changes plainChanges",
		reflect.TypeFor[Event]():     "Name scope started random volleys drew drawnFrom tasks members emitters standIn sites",
		reflect.TypeFor[task]():      "thread serial point numbers objects owner hasSiblings newer older event index obstacle awaited cancelled sleeps reusable",
		reflect.TypeFor[kind]():      "Kind fields given beam steps steer place path unlinked compiledBytes namesSound",
		reflect.TypeFor[enemyKind](): "EnemyKind given capsule polygon onDeath",
		reflect.TypeFor[member]():    "event onDeath",
		reflect.TypeFor[callback]():  "event fn",
		reflect.TypeFor[awaitKey]():  "scope thing",
		reflect.TypeFor[sites]():     "all numbers withCalls",
	} {
		var names []string
		for field := range structure.Fields() {
			names = append(names, field.Name)
		}
		if got := strings.Join(names, " "); got != known {
			t.Errorf("%v has the fields\n%s\nand cloning knows\n%s", structure, got, known)
		}
	}
}

// BenchmarkClone copies the scripts of about 2,000 bullets that have a task each.
func BenchmarkClone(b *testing.B) {
	r := newSoloRun(b, `
		local k = bullet { radius = 4 }
		local function wobble(b)
			local t = 0
			while true do t = t + 1 local s, a = b:motion() b:set(s, a + 2 * cos(t * 6)) wait() end
		end
		return function() for tick = 0, 1e9 do k:ring(0, 64, 1 + tick % 17 / 8, tick * 137.5, 15):task(wobble) wait() end end`)
	for range cutTick {
		r.step(func(int) input.Keys { return 0 })
	}
	b.ReportAllocs()
	var clone *Host
	for b.Loop() {
		clone, _ = r.host.Clone(r.world)
	}
	b.ReportMetric(float64(clone.live), "tasks")
	b.ReportMetric(float64(clone.ClonedBytes()), "estimated-B")
}
