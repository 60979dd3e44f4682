//go:build cgo && window && linux

package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"stagerun/app/settings"
	"stagerun/stage"
)

// emptyPattern has no hits, and so no marks on the bar.
const emptyPattern = "return function() wait(9999) end"

// X numbers the keys by place. These are named as on a US keyboard.
var keycodes = strings.NewReplacer(
	"<5>", "14", "<7>", "16", "<8>", "17", "<->", "20", "<q>", "24", "<w>", "25", "<]>", "35", "<a>", "38", "<d>", "40",
	"<m>", "58", "<,>", "59", "<.>", "60", "<shift>", "50", "<altgr>", "108",
)

func (d *desk) byPlace(line string) {
	d.Helper()
	d.do("xdotool %s", keycodes.Replace(line))
}

func TestWindowGoesByTheKeyboardsLayout(t *testing.T) {
	// Each step is keys, and the tick that they lead to. The first Esc closes the help, and without that would quit.
	for layout, steps := range map[string][]string{
		"ru": {"keydown <shift> key <7> keyup <shift> key Escape <.>=101", "key <5>=500", "key <q>"},
		"de": {"key <]> <.>=101", "keydown <shift> key <-> keyup <shift> key Escape <.>=102", "keydown <altgr> key <8> keyup <altgr>=0", "key <q>"},
		"fr": {"key <q> <m>=99", "keydown <shift> key <m> <,> <,> keyup <shift> key Escape=101", "key <5>=500", "key <a>"},
	} {
		t.Run(layout, func(t *testing.T) {
			d := newDesk(t)
			d.save("p.lua", emptyPattern)
			d.do("stagerun run p.lua --ticks 1000 --record a.replay")
			d.do("setxkbmap %s", layout)
			d.open("watch a.replay --tick 100")
			d.awaitTitle("paused at tick 100")
			for _, step := range steps {
				keys, tick, moves := strings.Cut(step, "=")
				if d.byPlace(keys); moves {
					d.awaitTitle("paused at tick " + tick + " ")
				}
			}
			d.recordings(0, 0)
		})
	}
}

func (d *desk) settings() string {
	data, err := os.ReadFile("config/stagerun/settings.toml")
	d.must(err)
	return string(data)
}

func TestWindowKeepsItsSettings(t *testing.T) {
	d := newDesk(t)
	folder, _ := os.Getwd()
	t.Setenv(settings.Variable, "")
	t.Setenv("XDG_CONFIG_HOME", folder+"/config")
	session := func(flags, keys string, recordings int) []*stage.Replay {
		t.Helper()
		d.stdout.Reset()
		d.stderr.Reset()
		d.open("play p.lua --invincible --tick 30 " + flags)
		d.awaitTitle("tick 30")
		d.byPlace(strings.ReplaceAll(keys, "WINDOW", d.window))
		return d.recordings(0, recordings)
	}
	session("--volume 20", "key q", 1)
	fresh := d.settings()
	if !strings.Contains(fresh, "\nvolume = 100 ") || !strings.Contains(fresh, "\nwidth = 0 ") {
		t.Fatalf("a new file says:\n%s", fresh)
	}

	// The user takes away every comment sign before a default, and then asks for WASD.
	mine := strings.NewReplacer(`# left = ["left"]`, `left = "A"`, `# up = ["up"]`, `up = "w"`, `# right = ["right"]`, `right = "d"`).Replace
	keys, pad, _ := strings.Cut(fresh, "[gamepad]")
	text := ""
	for line := range strings.Lines(mine(keys) + "[gamepad]" + pad) {
		if words := strings.Fields(line); len(words) > 3 && words[0] == "#" && words[2] == "=" {
			line = line[2:]
		}
		text += line
	}
	d.save("config/stagerun/settings.toml", text)
	inputs := session("", "keydown <a> keydown <w> sleep 0.3 keyup <a> keyup <w> key <d> Left j j j windowsize --sync WINDOW 500 420 sleep 0.3 key q", 1)[0].Inputs()
	if !slices.Contains(inputs, stage.Left|stage.Up) || !slices.Contains(inputs, stage.Right) || slices.Contains(inputs[slices.Index(inputs, stage.Right):], stage.Left) {
		t.Errorf("recorded %q", slices.Compact(inputs))
	}
	text = strings.NewReplacer("volume = 100", "volume = 70", "width = 0", "width = 500", "height = 0", "height = 420").Replace(text)
	if d.settings() != text {
		t.Fatalf("it saved:\n%s", d.settings())
	}
	if session("--volume 20", "key k q", 1); !strings.Contains(d.settings(), "volume = 30 ") {
		t.Errorf("louder than --volume 20 is:\n%s", d.settings())
	}

	text = strings.Replace(text, `up = "w"`, `up = "spcae"`, 1)
	d.save("config/stagerun/settings.toml", text)
	d.stdout.Reset()
	d.open("play p.lua --invincible --tick 30")
	d.awaitTitle("Settings - error")
	if size := d.do("xdotool getwindowgeometry %s", d.window); !strings.HasSuffix(size, " 500x420") {
		t.Errorf("it opened at %s", size)
	}
	d.do("xdotool key q")
	d.awaitTitle("tick 30")
	d.do("xdotool key j q")
	d.recordings(0, 1)
	above, _, _ := strings.Cut(text, "spcae")
	line := strings.Count(above, "\n") + 1
	if want := fmt.Sprintf(`settings.toml:%d: up: unknown key "spcae" (did you mean "space"?)`, line); !strings.Contains(d.stderr.String(), want) || d.settings() != text {
		t.Errorf("it said %q", &d.stderr)
	}
}

// Dragging a window stops its frames in the same way.
func TestWindowPlaysNothingUnseenAfterAStall(t *testing.T) {
	d := newDesk(t)
	d.save("p.lua", emptyPattern)
	d.open("play p.lua --tick 30")
	d.awaitTitle("ready at tick 30")
	began := time.Now()
	d.do("xdotool key z sleep 0.2")
	d.must(d.cmd.Process.Signal(syscall.SIGSTOP))
	time.Sleep(time.Second)
	d.must(d.cmd.Process.Signal(syscall.SIGCONT))
	d.do("xdotool sleep 0.1 key q")
	ticks := len(d.recordings(0, 1)[0].Inputs()) - 30
	if awake := time.Since(began) - time.Second; float64(ticks) > awake.Seconds()*stage.TicksPerSecond+20 {
		t.Errorf("%d ticks in %v", ticks, awake)
	}
}
