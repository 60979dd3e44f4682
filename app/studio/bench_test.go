package studio

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"stagerun/app/render"
	"stagerun/app/seek"
	"stagerun/app/window"
	"stagerun/patterns"
	"stagerun/replay/input"
	"stagerun/stage"
)

const minute = 60 * stage.TicksPerSecond

// steady is a replay that keeps a number of curving bullets alive in a field, fired by some calls a tick.
func steady(b *testing.B, bullets, calls, ticks, width, height int) *stage.Replay {
	const life = 200
	file, _ := encoded(b, written(b,
		"stage.toml", fmt.Sprintf("[field]\nwidth = %d\nheight = %d\n[[event]]\npattern = 'p.lua'\n", width, height),
		"p.lua", fmt.Sprintf(`local dot = bullet { turn = 0.2, life = %d, shape = "rice" }
return function()
  while true do
    for _ = 1, %d do dot:ring(0, 0, random(0.5, 1) * field.top / %[1]d, random(0, 360), %[3]d) end
    wait()
  end
end`, life, calls, bullets/life/calls)), make([]stage.Keys, ticks))
	return decoded(b, file)
}

// The benchmarks collect garbage as the command does.
func init() { debug.SetGCPercent(seek.GCPercent) }

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// timeWorst reports the longest that any call of work took, and the most memory that the process has held.
func timeWorst(b *testing.B, calls int, work func(call int)) {
	var worst time.Duration
	for b.Loop() {
		for call := range calls {
			began := time.Now()
			work(call)
			worst = max(worst, time.Since(began))
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(milliseconds(worst), "worst-ms")
	b.ReportMetric(milliseconds(b.Elapsed())/float64(b.N*calls), "mean-ms")
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
	b.ReportMetric(0, "ns/op")
}

// scanned is a viewer that has played all of a replay once.
func scanned(b *testing.B, replay *stage.Replay) *rig {
	r := watching(b, replay, 1)
	for !r.viewer.done {
		r.viewer.update(time.Second)
	}
	must(b, r.viewer.failure)
	return r
}

func (v *viewer) reach(tick int) {
	for v.seek(tick); !v.cursor.Arrived(); {
		v.update(0)
	}
}

func timeSeeks(b *testing.B, replay *stage.Replay, seeks int) {
	v, random := scanned(b, replay).viewer, rand.New(rand.NewPCG(1, 1))
	timeWorst(b, seeks, func(int) { v.reach(random.IntN(v.length())) })
}

// BenchmarkSeek goes to random ticks of five minutes of 5,000 bullets.
func BenchmarkSeek(b *testing.B) { timeSeeks(b, steady(b, 5000, 5, 5*minute, 384, 448), 500) }

// BenchmarkStepBack goes back a tick at a time through a minute of the same replay.
func BenchmarkStepBack(b *testing.B) {
	v := scanned(b, steady(b, 5000, 5, 5*minute, 384, 448)).viewer
	timeWorst(b, minute, func(call int) { v.reach(4*minute - call) })
}

// BenchmarkBudget seeks in long, crowded and Lua-heavy replays. Run one to a process, as the peak never falls.
func BenchmarkBudget(b *testing.B) {
	b.Run("hour", func(b *testing.B) { timeSeeks(b, steady(b, 5000, 1, 60*minute, 384, 448), 100) })
	b.Run("100k", func(b *testing.B) { timeSeeks(b, steady(b, 100_000, 1, 5*minute, 384, 448), 20) })
	b.Run("lua", func(b *testing.B) { timeSeeks(b, steady(b, 20_000, 100, 5*minute, 384, 448), 100) })
}

// taskEachTick keeps about 2,000 bullets alive, each with a task that runs every tick.
const taskEachTick = `local k = bullet { radius = 4 }
local function wobble(b)
  local t = 0
  while true do
    t = t + 1
    local s, a = b:motion()
    b:set(s, a + 2 * cos(t * 6))
    wait()
  end
end
return function(args)
  for tick = 0, 1e9 do
    k:ring(0, 64, 1 + tick % 17 / 8, tick * 137.5, args.rate or 13):task(wobble)
    wait()
  end
end`

// BenchmarkTasks seeks, takes over and rewinds in five minutes of taskEachTick. The last two include their frames.
func BenchmarkTasks(b *testing.B) {
	file, _ := encoded(b, written(b, "p.lua", taskEachTick), make([]stage.Keys, 5*minute))
	r, random := scanned(b, decoded(b, file)), rand.New(rand.NewPCG(1, 1))
	timeWorst(b, 90, func(call int) {
		switch call % 3 {
		case 0:
			if r.game != nil {
				r.leaveBranch()
			}
			r.viewer.reach(random.IntN(5 * minute))
		case 1:
			r.tap("t")
		case 2:
			r.tap(window.Backspace)
		}
	})
}

// BenchmarkEditLastPhase saves an edit at the end of five minutes of taskEachTick, in 15 phases.
// It also counts the ticks that were run again, over those of that phase. Each prints one line.
func BenchmarkEditLastPhase(b *testing.B) {
	const phases, end = 15, 5*minute - 1
	text := "[[event]]\nname = 'boss'\n[event.boss]\n"
	for i := range phases {
		text += fmt.Sprintf("[[event.phase]]\nname = 'p%d'\nduration = '19s'\npattern = 'p.lua'\n", i)
	}
	entry := written(b, "stage.toml", text, "p.lua", strings.Replace(taskEachTick, "k:ring", "print() k:ring", 1))
	var printed bytes.Buffer
	s, err := Play(Session{Stage: entry, Options: stage.Options{Invincible: true, Print: &printed}, Tick: end, Log: io.Discard})
	r := newRig(b, s, err)
	for r.frame(0); r.isBusy(); {
		r.frame(0)
	}
	phase, rate := 0, 13
	for _, m := range r.game.history.Marks() {
		if m.Kind == stage.PhaseStarted {
			phase = end - m.Tick
		}
	}
	printed.Reset()
	timeWorst(b, 2, func(int) {
		old := r.game.current
		rate = 25 - rate
		write(b, entry, fmt.Sprintf("%sargs = { rate = %d }\n", text, rate))
		r.until("reload", func() bool { return r.game.current != old })
		r.expectTick(end)
	})
	b.ReportMetric(float64(printed.Len())/float64(2*b.N)/float64(phase), "phases")
}

// BenchmarkReload is from saving a file of the showcase, a minute in, to the pixels of that tick.
func BenchmarkReload(b *testing.B) {
	folder := b.TempDir()
	entry := filepath.Join(folder, patterns.Showcase+".toml")
	text, err := fs.ReadFile(patterns.Files, filepath.Base(entry))
	must(b, err)
	write(b, entry, string(text))
	must(b, os.CopyFS(filepath.Join(folder, patterns.Prefix), patterns.Files))
	keys, err := fs.ReadFile(patterns.Files, patterns.ShowcaseInputs)
	must(b, err)
	inputs, err := input.Parse(patterns.ShowcaseInputs, keys)
	must(b, err)
	r := playing(b, Session{Stage: entry, Options: invincible, Inputs: inputs, Tick: minute})
	r.in.Size = r.Size()
	r.pass(30)
	picture, edits := r.list.Rasterize(nil), 0
	timeWorst(b, 5, func(int) {
		edits++
		old := r.game.current
		write(b, entry, fmt.Sprintf("seed = %d\n%s", edits, text))
		for ; r.game.current == old; r.frame(frameTime) {
			time.Sleep(frameTime)
		}
		r.list.Rasterize(picture)
		r.expectTick(minute)
	})
}

// BenchmarkWatch is a whole frame of a replay, with the rasterizer that the window uses under software OpenGL.
// The zoom goes all the way in and out again, beside the emitter.
func BenchmarkWatch(b *testing.B) {
	for _, c := range []struct {
		name                   string
		bullets, width, height int
		zooms                  bool
	}{{"2k", 2000, 384, 448, false}, {"huge-field", 12_000, 5000, 3000, false}, {"huge-field-zooming", 12_000, 5000, 3000, true}} {
		b.Run(c.name, func(b *testing.B) {
			r := watching(b, steady(b, c.bullets, 1, 600, c.width, c.height), 300)
			r.in.Size = r.Size()
			r.settle()
			var picture *image.RGBA
			timeWorst(b, 240, func(call int) {
				if r.viewer.seek(300 + call); c.zooms {
					field := r.drawing.Layout.Field
					r.zoom(render.Pt(field.X+0.4*field.W, field.Y+0.4*field.H), 0.15*float32(sign(1-call/120)))
				}
				r.frame(frameTime)
				picture = r.list.Rasterize(picture)
			})
		})
	}
}
