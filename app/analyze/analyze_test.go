package analyze

import (
	"bytes"
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"stagerun/stage"
)

func load(t testing.TB, name string) *stage.Stage {
	t.Helper()
	s, err := stage.Load("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// write makes a stage from its file, and then the names and texts of its patterns.
func write(t testing.TB, file string, patterns ...string) *stage.Stage {
	t.Helper()
	files := fstest.MapFS{"stage.toml": {Data: []byte(file)}}
	for i := 0; i < len(patterns); i += 2 {
		files[patterns[i]] = &fstest.MapFile{Data: []byte(patterns[i+1])}
	}
	s, err := stage.LoadFS(files, "stage.toml")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// pattern makes a stage of one event, from the body of its function and any top-level keys and tables.
func pattern(t testing.TB, top, body string) *stage.Stage {
	t.Helper()
	return write(t, top+"\n[[event]]\npattern = 'p.lua'", "p.lua", "return function()\n"+body+"\nend")
}

func start(t testing.TB, s *stage.Stage) *stage.Run {
	t.Helper()
	run, err := s.Start(stage.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// quickly gives up soon, for a stage that has no way.
const quickly = 100_000_000

// analyzed also holds the report to a run of its own.
func analyzed(t testing.TB, s *stage.Stage, options Options) *Report {
	t.Helper()
	options.Seeds = max(options.Seeds, 1)
	report, err := Stage(s, options)
	if err != nil {
		t.Fatal(err)
	}
	way := report.Way
	run, err := s.Start(way.Options)
	if err != nil {
		t.Fatal(err)
	}
	for tick, keys := range way.Inputs {
		if err := run.Step(keys); err != nil || keys&stage.Bomb != 0 {
			t.Fatalf("tick %d: keys %q, error %v", tick, keys, err)
		}
	}
	if result := run.Result(); result.Hash != way.Hash || result.Ticks != way.Ticks || (result.Hits > 0) != (way.HitBy != nil) || way.Cleared && result.Hits > 0 {
		t.Fatalf("the report says %+v, but its inputs give %+v", way.Summary, result)
	}
	return report
}

func cleared(t testing.TB, s *stage.Stage, options Options) *Way {
	t.Helper()
	report := analyzed(t, s, options)
	if !report.Cleared {
		t.Fatal(report.Way.verdict())
	}
	return report.Way
}

func set(assignments ...string) Options { return Options{Run: stage.Options{Set: assignments}} }

func TestClosedWall(t *testing.T) {
	report := analyzed(t, load(t, "wall.lua"), Options{budget: quickly})
	way := report.Way
	if report.Cleared || way.HitBy == nil || way.HitBy.String() != "wall.lua:7" {
		t.Fatal(way.verdict())
	}
	// The wall comes within 6 of the bottom edge after 221 moves.
	if way.Ticks < 220 || way.Ticks > 223 || way.Clearance != 0 || way.LeastRoom != 0 {
		t.Errorf("%+v", way.Summary)
	}
	for _, s := range way.Sections {
		if s.Cleared || len(s.SafeSpots) > 0 {
			t.Errorf("%+v", s)
		}
	}
}

func TestWallWithAGap(t *testing.T) {
	// Bricks stand at 132 and 168, so a player in the middle has 12 to spare.
	if way := cleared(t, load(t, "wall.lua"), set("gap=150")); way.Clearance < 6 || way.Clearance > 12 || way.KeyChanges > 2 {
		t.Errorf("%+v", way.Measures)
	}
	// One brick is missing, which leaves a slit of no width, and two leave 6.
	cleared(t, load(t, "wall.lua"), set("gap=-177", "half_gap=4"))
}

func TestGapAtTheLimitOfReach(t *testing.T) {
	// The gap is 138 units away or more, which is 35 ticks. A wall from y is at the bottom after (y+218)/6 ticks.
	cleared(t, load(t, "wall.lua"), set("gap=150", "speed=6", "y=40"))
	options := set("gap=150", "speed=6", "y=-20")
	options.budget = quickly
	if report := analyzed(t, load(t, "wall.lua"), options); report.Cleared {
		t.Error("the gap is too far to reach in time")
	}
}

func TestAimedStream(t *testing.T) {
	for _, speed := range []string{"speed=4", "speed=40"} {
		options := set(speed)
		options.Ticks = 600
		if way := cleared(t, load(t, "stream.lua"), options); !way.Sections[0].Searched || way.SafeSections != 0 {
			t.Errorf("%s: %+v", speed, way.Sections)
		}
	}
}

func TestSweepingLaser(t *testing.T) {
	if way := cleared(t, load(t, "sweep.lua"), Options{}); !way.Sections[0].Searched || way.SafeSections != 0 || way.Ticks < 720 {
		t.Errorf("%+v", way.Sections)
	}
}

func TestWhatIsNotInFlightYet(t *testing.T) {
	for name, body := range map[string]string{
		"a blast with no warning":   `wait(100) bullet { radius = 150, life = 1 }:fire(0, -176, 0, 0) wait(10)`,
		"an instant aimed shot":     `for _ = 1, 5 do wait(40) bullet {}:fire(player.x, player.y + 100, 40, 270) end`,
		"a wall that Lua speeds up": `local wall = bullet { radius = 4 }:volley(-60, 200, 0, 270, { line = 60, length = 300 }) wait(90) wall:set(40, nil) wait(30)`,
		"a ring that is open only near its source": `wait(90)
			local even, late = bullet {}, bullet { steps = { { wait = 60 }, { speed = 1.5 }, { wait = 60 }, { speed = 1 } } }
			for angle = 0, 359, 0.5 do
				if angle % 60 < 30 then even:fire(0, 120, 1, angle) else late:fire(0, 120, 0.5, angle) end
			end`,
	} {
		t.Run(name, func(t *testing.T) { cleared(t, pattern(t, "", body), Options{}) })
	}
}

func TestWalksRoundWalls(t *testing.T) {
	cleared(t, pattern(t, "duration = 220", `
		enemy { wall = true, capsule = { { 0, -60 }, { 0, 40 } }, radius = 6 }:spawn(40, -180)
		bullet { radius = 4, immune = true }:volley(-40, 220, 2.5, 270, { line = 60, length = 320 })
		wait(220)`), Options{})
}

const gunner = `return function()
	boss():move(-120, 100, 30)
	while true do bullet {}:fire(-120, 100, 2, aim(-120, 100)) wait(30) end
end`

func TestShootsWhatMustDie(t *testing.T) {
	way := cleared(t, write(t, `
		[[event]]
		name = "wave"
		pattern = "wave.lua"
		wait_for_enemies = true
		[[event]]
		name = "keeper"
		after = "wave"
		[[event.phase]]
		name = "only"
		pattern = "gunner.lua"
		health = 100`,
		"wave.lua", `return function() for _, at in ipairs { { 150, 100 }, { -100, -190 } } do enemy { health = 10 }:spawn(at[1], at[2]) end end`,
		"gunner.lua", gunner), Options{})
	var kinds []string
	for _, s := range way.Sections {
		kinds = append(kinds, string(s.Kind))
	}
	if got := strings.Join(kinds, " "); got != "stage event boss phase" || way.Ticks > 1200 {
		t.Errorf("sections %q, over %d ticks", got, way.Ticks)
	}
}

func TestShootsPastAShield(t *testing.T) {
	report := analyzed(t, write(t, "[[event]]\nname = 'keeper'\n[[event.phase]]\npattern = 'p.lua'\nhealth = 40", "p.lua",
		`return function() enemy { wall = true, capsule = { { -60, 0 }, { 60, 0 } }, radius = 4 }:spawn(0, -60) wait(1e6) end`), Options{})
	if !report.Cleared || report.Endless || report.Way.Ticks > minute {
		t.Errorf("endless %v: %s", report.Endless, report.Way.verdict())
	}
}

func TestLength(t *testing.T) {
	for _, c := range []struct {
		name, top, body string
		limit, ticks    int
		endless         bool
	}{
		{"no end", "", "while true do wait(100) end", 0, minute, true},
		{"no end, with a limit", "", "while true do wait(100) end", 90, 90, false},
		{"ends by itself after more than a minute", "", "wait(4000)", 0, 4001, false},
		{"a duration", "duration = 4000", "while true do wait(100) end", 0, 4000, false},
		{"ends before the limit", "", "wait(10)", 90, 11, false},
		{"an event that is due after a long quiet", "[[event]]\nat = '6m'\npattern = 'p.lua'", "", 0, 6*minute + 1, false},
		{"ends at once", "", "", 0, 1, false},
	} {
		report := analyzed(t, pattern(t, c.top, c.body), Options{Ticks: c.limit})
		if !report.Cleared || report.Way.Ticks != c.ticks || report.Endless != c.endless {
			t.Errorf("%s: endless %v: %s", c.name, report.Endless, report.Way.verdict())
		}
	}
}

func TestSeedsAreTheSameOnAnyCores(t *testing.T) {
	// Half the seeds shut the player in.
	s := pattern(t, "duration = 150", `
		if math.random() < 0.5 then bullet { radius = 600 }:fire(0, 0, 0, 0) end
		for _ = 1, 10 do bullet {}:ring(random(-99, 99), 50, 3, aim(0, 50), 40) wait(10) end`)
	var results [2][]byte
	for i := range results {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(i + 1))
		told := 0
		report := analyzed(t, s, Options{Seeds: 6, budget: quickly, Progress: func(percent int) { told = percent }})
		if report.Cleared || report.SeedsCleared == 0 || report.Seeds[5].Seed != 5 || told != 100 {
			t.Fatalf("progress %d: %+v", told, report.Seeds)
		}
		results[i], _ = json.Marshal(report)
	}
	if !bytes.Equal(results[0], results[1]) {
		t.Errorf("one core:\n%s\ntwo:\n%s", results[0], results[1])
	}
}

func TestManyEvents(t *testing.T) {
	const events = 3000
	var file strings.Builder
	for i := range events {
		fmt.Fprintf(&file, "[[event]]\nat = %d\npattern = 'p.lua'\n", i/10)
	}
	report := analyzed(t, write(t, file.String(), "p.lua", `local dot = bullet {} return function() dot:fire(100, 0, 9, 90) end`), Options{})
	var text strings.Builder
	report.Write(&text)
	if way := report.Way; len(way.Sections) != events+1 || way.SafeSections != 1 || strings.Count(text.String(), "\n") > mostSections+5 {
		t.Errorf("%d sections, %d of them safe:\n%s", len(way.Sections), way.SafeSections, text.String())
	}
}

func TestOddFieldsAndPlayers(t *testing.T) {
	for _, top := range []string{
		"[field]\nwidth = 5000\nheight = 3000", "[field]\nwidth = 1000000\nheight = 1", "[field]\nwidth = 1\nheight = 1",
		"[field]\nwidth = 1000000\nheight = 1000000\n[player]\nspeed = 1000000\nfocus_speed = 0.001", "[player]\nspeed = 0\nfocus_speed = 0\nhit_radius = 0",
	} {
		s := pattern(t, "duration = 60\n"+top, "bullet {}:fan(0, 40, 2, 90, 9, 60) laser { warning = 0 }:fire(0, 40, 0, 90)")
		if report := analyzed(t, s, Options{}); !report.Cleared || report.Way.SafeSections == 0 {
			t.Errorf("%s: %+v", top, report.Way.Summary)
		}
	}
}

func BenchmarkDenseMinute(b *testing.B) {
	s := load(b, "dense.lua")
	for b.Loop() {
		cleared(b, s, Options{})
	}
}

func BenchmarkShowcase(b *testing.B) {
	s, err := stage.Load("showcase")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		cleared(b, s, Options{})
	}
}
