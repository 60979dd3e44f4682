//go:build cgo && window && linux

package main

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"stagerun/app/render/rendertest"
	"stagerun/replay"
	"stagerun/stage"
)

const windowPattern = `local petal = bullet { turn = 0.3, shape = "petal", color = "pink" }
return function()
  while true do
    petal:ring(0, 100, 1.5, random(0, 360), 12)
    wait(5)
  end
end
`

// desk is the real command in a window on a display of its own, in a folder that holds p.lua.
type desk struct {
	*testing.T
	cmd            *exec.Cmd
	stdout, stderr bytes.Buffer
	window         string
}

func newDesk(t *testing.T) *desk {
	rendertest.StartDisplay(t)
	t.Chdir(t.TempDir())
	t.Setenv("STAGERUN_REPLAYS", "replays")
	d := &desk{T: t}
	d.save("p.lua", windowPattern)
	return d
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// save writes a file as many editors do, by renaming another over it.
func (d *desk) save(name, text string) {
	d.must(os.WriteFile(name+".tmp", []byte(text), 0o666))
	d.must(os.Rename(name+".tmp", name))
}

func (d *desk) do(format string, args ...any) string {
	d.Helper()
	return strings.TrimSpace(string(rendertest.OutputOf(d, fmt.Sprintf(format, args...))))
}

func (d *desk) open(line string) {
	d.cmd = exec.CommandContext(d.Context(), "stagerun", strings.Fields(line)...)
	d.cmd.Stdout, d.cmd.Stderr = &d.stdout, &d.stderr
	d.must(d.cmd.Start())
	d.Cleanup(func() { _ = d.cmd.Wait() })
	d.window = d.do("xdotool search --sync --onlyvisible --name stagerun$")
	d.do("xdotool windowfocus --sync %s", d.window)
}

func (d *desk) await(what string, holds func() bool) {
	d.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("waited in vain for %s; the title is %q", what, d.title())
		}
	}
}

func (d *desk) title() string { return d.do("xdotool getwindowname %s", d.window) }

func (d *desk) awaitTitle(part string) {
	d.Helper()
	d.await(part, func() bool { return strings.Contains(d.title(), part) })
}

// awaitPicture waits until the field is within 1 of 255, on average, of what render draws with no display.
func (d *desk) awaitPicture(subject string) {
	d.Helper()
	d.do("stagerun render %s --scale 1.5 -o want.png", subject)
	file, err := os.ReadFile("want.png")
	d.must(err)
	want := d.field(file)
	d.await("the picture of "+subject, func() bool {
		mean, _ := rendertest.Difference(d.field(rendertest.OutputOf(d, "import -silent -window "+d.window+" png:-")), want)
		return mean < 1
	})
}

// field is the part of a picture's field that no message covers.
func (d *desk) field(file []byte) *image.RGBA {
	picture, err := png.Decode(bytes.NewReader(file))
	d.must(err)
	part := image.NewRGBA(image.Rect(0, 0, 576, 230))
	draw.Draw(part, part.Rect, picture, image.Pt(24, 330), draw.Src)
	return part
}

// recordings waits for the command to end, and verifies each file that it names in a new process.
func (d *desk) recordings(status, count int) (files []*stage.Replay) {
	d.Helper()
	if _ = d.cmd.Wait(); d.cmd.ProcessState.ExitCode() != status || strings.Count(d.stdout.String(), "\n") != count {
		d.Fatalf("%v, with the output %q and %q", d.cmd.ProcessState, &d.stdout, &d.stderr)
	}
	for line := range strings.Lines(d.stdout.String()) {
		path := strings.TrimSpace(strings.TrimPrefix(line, "recorded "))
		d.do("stagerun verify %s", path)
		r, err := stage.OpenReplay(path)
		d.must(err)
		files = append(files, r)
	}
	return files
}

func TestWindowPlays(t *testing.T) {
	d := newDesk(t)
	d.open("play p.lua --invincible --tick 30 --record last.replay")
	d.awaitTitle("ready at tick 30")
	d.do("xdotool key x sleep 0.5 key r")
	d.awaitTitle("ready at tick 30")
	d.do("xdotool keydown Left sleep 0.3 keydown Shift_L sleep 0.3 keyup Left keyup Shift_L")
	for range 10 {
		d.do("xdotool key --delay 0 z sleep 0.06")
	}
	d.do("xdotool sleep 0.5 key Escape")
	d.awaitTitle("paused")
	d.do("xdotool key Escape")
	files := d.recordings(0, 3)
	last := slices.Compact(files[2].Inputs())
	taps := len(slices.DeleteFunc(slices.Clone(last), func(keys stage.Keys) bool { return keys != stage.Shoot }))
	if !slices.Contains(files[0].Inputs(), stage.Bomb) || !slices.Contains(last, stage.Left|stage.Focus) || taps != 10 {
		t.Errorf("recorded %q and %q", slices.Compact(files[0].Inputs()), last)
	}
}

func TestWindowIsInterrupted(t *testing.T) {
	d := newDesk(t)
	d.open("play p.lua --invincible --tick 30")
	d.awaitTitle("ready")
	d.do("xdotool key z sleep 0.3")
	d.must(d.cmd.Process.Signal(os.Interrupt))
	if file := d.recordings(exitInterrupted, 1)[0]; file.Info().End.Outcome != replay.Stopped || file.Inputs()[30] != stage.Shoot {
		t.Errorf("recorded %q, %+v", file.Inputs(), file.Info().End)
	}
}

func TestWindowWatchesAndTakesOver(t *testing.T) {
	d := newDesk(t)
	d.save("keys.txt", "100 left focus\n100 right focus shoot")
	d.do("stagerun run p.lua --invincible --inputs keys.txt --ticks 1000 --record a.replay")
	d.open("watch a.replay --tick 700")
	d.awaitPicture("a.replay --tick 700")
	d.do("xdotool mousemove --window %s 450 730 click 1 mousemove --window %[1]s 800 500", d.window)
	d.awaitTitle("paused at tick 500")
	d.do("xdotool key Left comma comma comma")
	d.awaitTitle("paused at tick 197")
	d.awaitPicture("a.replay --tick 197")
	d.do("xdotool key t")
	d.awaitTitle("ready at tick 197")
	d.do("xdotool keydown Up sleep 0.3 keyup Up key q")
	if inputs := d.recordings(0, 1)[0].Inputs(); inputs[196] != stage.Right|stage.Focus|stage.Shoot || inputs[197] != stage.Up {
		t.Errorf("recorded %q", inputs)
	}
}

func TestWindowReloads(t *testing.T) {
	d := newDesk(t)
	d.open("play p.lua --invincible --tick 200")
	d.awaitPicture("p.lua --tick 200")
	edited := strings.Replace(windowPattern, "0.3", "-0.2", 1)
	d.save("p.lua", edited)
	d.awaitPicture("p.lua --tick 200")

	d.save("p.lua", strings.Replace(edited, "random", "randon", 1))
	d.awaitTitle("ready at tick 200 - error")
	d.must(os.Mkdir("good", 0o777))
	d.save("good/p.lua", edited)
	d.awaitPicture("good/p.lua --tick 200")

	d.save("p.lua", windowPattern)
	d.awaitTitle("ready at tick 200 - stagerun")
	d.awaitPicture("p.lua --tick 200")
	d.do("xdotool key q")
	if d.recordings(0, 1); !strings.Contains(d.stderr.String(), "p.lua:4: ") {
		t.Errorf("it said %q", &d.stderr)
	}
}

func TestWindowStepsAndBranches(t *testing.T) {
	d := newDesk(t)
	d.open("play p.lua --tick 1000")
	d.awaitTitle("ready at tick 1000")
	d.awaitPicture("p.lua --tick 1000")
	d.do("xdotool key period key s keydown Left key period period period comma keyup Left keydown z key period keyup z")
	d.awaitTitle("paused at tick 1004")
	d.do("xdotool key a")
	d.awaitTitle("paused at tick 1001")
	d.do("xdotool mousemove --window %s 300 730 mousedown 1 mousemove --window %[1]s 24 730 mouseup 1", d.window)
	d.awaitTitle("paused at tick 0")
	d.do("xdotool key d d keydown Up key space sleep 0.5 keyup Up key q")
	files := d.recordings(0, 2)
	if stepped := files[0].Inputs()[1000:]; !slices.Equal(stepped, []stage.Keys{0, stage.Left, stage.Left, stage.Shoot}) || len(files[0].Options().Idle) != 1 {
		t.Errorf("stepping recorded %q", stepped)
	}
	if slow := files[1].Inputs(); slow[0] != stage.Up || files[1].Options().Idle != nil {
		t.Errorf("the branch recorded %q", slow)
	}
}

func TestWindowWaitsForAStageThatLoads(t *testing.T) {
	d := newDesk(t)
	d.save("p.lua", "return function( end")
	d.open("play p.lua --loop p.lua --tick 200")
	d.awaitTitle("error")
	d.save("p.lua", windowPattern)
	d.awaitTitle("ready at tick 200 - stagerun")
	d.awaitPicture("p.lua --tick 200")
	d.do("xdotool key q")
	if d.recordings(0, 1); !strings.HasPrefix(d.stderr.String(), "p.lua:1: ") {
		t.Errorf("it said %q", &d.stderr)
	}
}
