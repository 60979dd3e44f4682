package timeline

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// play runs a schedule to its end and lists each start as "TICK:NAME", with "/REPEAT" and "@PHASE" where they apply.
func play(t *testing.T, stage *Stage, difficulty Difficulty, from string, length func(Start) int) []string {
	t.Helper()
	schedule, err := NewSchedule(stage, difficulty, from)
	must(t, err)
	var starts []string
	ending := map[int][]Start{}
	for tick := 0; !schedule.Done(); tick++ {
		if len(ending) == 0 {
			if len(schedule.waiting) == 0 {
				t.Fatalf("stuck after %v", starts)
			}
			tick = max(tick, schedule.waiting[0].due)
		}
		for _, start := range ending[tick] {
			schedule.Ended(start, tick)
		}
		delete(ending, tick)
		for start, ok := schedule.Due(tick); ok; start, ok = schedule.Due(tick) {
			label := fmt.Sprintf("%d:%s", tick, start.Event.Name)
			if start.Repeat > 0 {
				label += fmt.Sprint("/", start.Repeat)
			}
			if start.Phase >= 0 {
				label += fmt.Sprint("@", start.Phase)
			}
			starts = append(starts, label)
			if end := tick + length(start); end == tick {
				schedule.Ended(start, tick)
			} else {
				ending[end] = append(ending[end], start)
			}
		}
	}
	return starts
}

func byDuration(start Start) int {
	return start.Event.Duration
}

// events makes a stage from lines of "NAME KEYS".
func events(t *testing.T, top string, lines ...string) *Stage {
	t.Helper()
	text := top + "\nevent = ["
	for _, line := range lines {
		name, keys, _ := strings.Cut(line, " ")
		text += fmt.Sprintf("{pattern = 'a.lua', name = %q, %s},\n", name, keys)
	}
	return parse(t, text+"]")
}

func TestSchedule(t *testing.T) {
	for want, lines := range map[string][]string{
		"0:b 0:c 5:a":          {"a at=5", "b", "c at=0"},
		"0:b 10:a 10:c 13:d":   {"a after='b'", "b duration=10", "c at=10", "d after='b', delay=3"},
		"0:a 4:a/1 8:a/2 12:b": {"a repeat=3, duration=4", "b after='a'"},
		"1:a 3:a/1 5:a/2 15:b": {"a at=1, repeat=3, every=2, duration=10", "b after='a'"},
		"0:a 0:a/1 0:b":        {"a repeat=2", "b after='a'"},
		"0:a 13:c":             {"a duration=10", "b after='a', delay=3, duration=99, repeat=5, difficulties='hard'", "c after='b'"},
		"7:b":                  {"a at=7, difficulties=['easy', 'hard']", "b after='a', difficulties='normal'"},
	} {
		wantEqual(t, want, strings.Join(play(t, events(t, "", lines...), Normal, "", byDuration), " "))
	}
}

func TestDoneDoesNotWaitForSkippedEvents(t *testing.T) {
	schedule, err := NewSchedule(events(t, "", "a", "b at='1m', difficulties='hard'"), Easy, "")
	must(t, err)
	start, _ := schedule.Due(0)
	wantEqual(t, false, schedule.Done())
	schedule.Ended(start, 5)
	wantEqual(t, true, schedule.Done())
}

func TestPractice(t *testing.T) {
	stage := events(t, "duration = 1000",
		"intro duration=500",
		"tail after='intro'",
		"twin at=100",
		"wave at=100, duration=50",
		"boss after='wave', delay=9, duration=20, repeat=2, phase=[{name='one', pattern='a.lua', health=1, difficulties='hard'}, {name='two', pattern='a.lua', health=1}]",
		"outro after='boss', delay=1",
		"late at=300",
		"extra at=1000, difficulties='hard'",
	)
	for _, test := range []struct {
		from, want string
		duration   int
	}{
		{"intro", "0:intro 100:twin 100:wave 159:boss 179:boss/1 200:outro 300:late 500:tail", 1000},
		{"WAVE", "0:twin 0:wave 59:boss 79:boss/1 100:outro 200:late", 900},
		{"boss", "0:boss 20:boss/1 41:outro", 1000},
		{"two", "0:boss@1 20:boss/1 41:outro", 1000},
	} {
		wantEqual(t, test.want, strings.Join(play(t, stage, Normal, test.from, byDuration), " "))
		schedule, _ := NewSchedule(stage, Normal, test.from)
		wantEqual(t, test.duration, schedule.Duration())
	}
	for from, want := range map[string]string{
		"tow":   `--from: no event or phase is named "tow" (did you mean "two"?)`,
		"one":   `"one" is not played on normal`,
		"extra": `"extra" is not played on normal`,
	} {
		_, err := NewSchedule(stage, Normal, from)
		wantError(t, err, want)
	}
	_, err := NewSchedule(stage, Hard, "extra")
	wantError(t, err, "starts at tick 1000, but the stage ends at tick 1000")
	_, err = NewSchedule(stage, -1, "")
	wantError(t, err, "there is no difficulty -1")
}

// With fixed lengths, every start has a closed form.
func TestRandomSchedulesMatchArithmetic(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		var lines, want []string
		var ends []int
		for i := range 1 + random.IntN(30) {
			start, length, runs, every := random.IntN(9), 1+random.IntN(5), 1+random.IntN(3), random.IntN(4)
			line := fmt.Sprintf("e%d duration=%d, repeat=%d", i, length, runs)
			if i > 0 && random.IntN(2) == 0 {
				after := random.IntN(i)
				line += fmt.Sprintf(", after='e%d', delay=%d", after, start)
				start += ends[after]
			} else {
				line += fmt.Sprintf(", at=%d", start)
			}
			if every > 0 {
				line += fmt.Sprintf(", every=%d", every)
			} else {
				every = length
			}
			if random.IntN(5) == 0 {
				lines, ends = append(lines, line+", difficulties='easy'"), append(ends, start)
				continue
			}
			lines, ends = append(lines, line), append(ends, start+(runs-1)*every+length)
			for repeat := range runs {
				want = append(want, strings.TrimSuffix(fmt.Sprintf("%d:e%d/%d", start+repeat*every, i, repeat), "/0"))
			}
		}
		tickOf := func(label string) (tick int) { _, _ = fmt.Sscanf(label, "%d:", &tick); return tick }
		slices.SortStableFunc(want, func(a, b string) int { return tickOf(a) - tickOf(b) })
		if wantEqual(t, want, play(t, events(t, "", lines...), Normal, "", byDuration)); t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
}

func TestScheduleDoesNotAllocate(t *testing.T) {
	schedule, err := NewSchedule(events(t, "", "a repeat=1000, every=2", "b after='a'"), Normal, "")
	must(t, err)
	tick := 0
	wantEqual(t, 0, testing.AllocsPerRun(1, func() {
		for ; tick%1500 != 1499; tick++ {
			for start, ok := schedule.Due(tick); ok; start, ok = schedule.Due(tick) {
				schedule.Ended(start, tick)
			}
		}
		tick++
	}))
	wantEqual(t, true, schedule.Done())
}
