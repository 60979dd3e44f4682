//go:build cgo && window && linux && wine

package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"stagerun/app/render/rendertest"
	"stagerun/stage"
)

// windowsDesk runs the Windows program under wine. The native one checks what it leaves.
type windowsDesk struct {
	*desk
	// programs is the folder that make wine built them in.
	programs string
}

func TestWine(t *testing.T) {
	programs, _ := filepath.Abs("../../bin/wine")
	stored, _ := filepath.Abs("../../stage/testdata/replays")
	startWine(t, programs)
	for name, test := range map[string]func(windowsDesk){
		"stored replays": func(d windowsDesk) { d.verifiesStoredReplays(stored) },
		"letter case":    windowsDesk.ignoresLetterCase,
		"wildcards":      windowsDesk.expandsWildcards,
		"held files":     windowsDesk.leavesHeldFiles,
		"window":         windowsDesk.playsInItsWindow,
		"settings":       windowsDesk.keepsSettings,
		"reload":         windowsDesk.reloadsAmidManyWrites,
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			d := windowsDesk{&desk{T: t}, programs}
			d.save("p.lua", windowPattern)
			test(d)
		})
	}
}

// startWine makes a Windows of the test's own, with its own display, home and user's folders.
func startWine(t *testing.T, programs string) {
	rendertest.StartDisplay(t)
	home := t.TempDir()
	prefix := filepath.Join(home, "prefix")
	for name, value := range map[string]string{
		"HOME": home, "WINEPREFIX": prefix, "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8", "STAGERUN_REPLAYS": "replays", "STAGERUN_SETTINGS": "",
		// No offers to download, no entries in the desktop's menu, and no real speakers.
		"WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winepulse.drv=", "ALSA_CONFIG_PATH": os.DevNull,
	} {
		t.Setenv(name, value)
	}
	t.Cleanup(func() {
		// This ends only the processes of this prefix.
		_, _ = exec.Command("wineserver", "--kill").Run(), exec.Command("wineserver", "--wait").Run()
	})
	library, err := os.ReadFile(filepath.Join(programs, "bcryptprimitives.dll"))
	if err != nil {
		t.Fatalf("run this with make wine: %v", err)
	}
	if err := os.Mkdir(prefix, 0o777); err != nil {
		t.Fatal(err)
	}
	// Wine's services start here, so that they hold no later command's output open.
	for _, line := range [][]string{{"wineserver", "--persistent"}, {"wineboot", "--init"}} {
		if err := exec.Command(line[0], line[1:]...).Run(); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	if err := os.WriteFile(filepath.Join(prefix, "drive_c/windows/system32/bcryptprimitives.dll"), library, 0o666); err != nil {
		t.Fatal(err)
	}
}

func (d windowsDesk) command(program, line string) *exec.Cmd {
	return exec.CommandContext(d.Context(), "wine", append([]string{filepath.Join(d.programs, program)}, strings.Fields(line)...)...)
}

// expect runs stagerun with no shell, and checks its status and a part of its output.
func (d windowsDesk) expect(line string, status int, part string) string {
	d.Helper()
	cmd := d.command("stagerun.exe", line)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status || !strings.Contains(string(output), part) {
		d.Fatalf("%s: %v, want status %d and %q in:\n%s", line, err, status, part, output)
	}
	return string(output)
}

func (d windowsDesk) open(line string) {
	d.cmd = d.command("stagerun.exe", line)
	d.cmd.Stdout, d.cmd.Stderr = &d.stdout, &d.stderr
	d.must(d.cmd.Start())
	d.Cleanup(func() { _ = d.cmd.Wait() })
	d.window = d.do("xdotool search --sync --onlyvisible --name .-.stagerun$")
	d.do("xdotool windowfocus --sync %s", d.window)
}

func (d windowsDesk) verifiesStoredReplays(folder string) {
	d.must(os.CopyFS("stored", os.DirFS(folder)))
	got := strings.ReplaceAll(d.expect("verify stored", 0, " 0 desynced, 0 bad"), `stored\`, "stored/")
	if want := d.do("stagerun verify stored"); strings.TrimSpace(got) != want || strings.Count(want, ": ok, ") < 20 {
		d.Errorf("Windows says\n%s\nand Linux\n%s", got, want)
	}
}

func (d windowsDesk) ignoresLetterCase() {
	d.must(os.Mkdir("waves", 0o777))
	d.save("waves/wave.lua", windowPattern)
	d.save("stage.toml", "[[event]]\r\npattern = 'Waves/Wave.lua'\r\nduration = 90\r\n")
	d.expect("run STAGE.toml --record a.replay", 0, "")
	d.do("stagerun verify a.replay --against stage.toml")
	d.do("stagerun run stage.toml --record b.replay")
	d.expect("verify b.replay --against stage.toml", 0, "ok")
	d.expect("run p.lua --ticks 9 --record P.LUA", exitUsage, "P.LUA")
}

func (d windowsDesk) expandsWildcards() {
	d.must(os.Mkdir("kept", 0o777))
	for _, name := range []string{"a", "b"} {
		d.expect(`run p.lua --ticks 60 --record kept\`+name+".replay", 0, "")
		d.save(name+".xml", `<bulletml><action label="top"><fire><bullet/></fire></action></bulletml>`)
	}
	d.expect(`verify kept\*.replay`, 0, "2 replays: 2 ok")
	d.expect(`verify KEPT\*.REPLAY`, 0, "2 replays: 2 ok")
	d.expect("import *.xml -o imported", 0, `imported\b`)
	d.expect("check *.lua", 0, "p.lua")
	d.expect("verify *.replay", exitBadFile, "*.replay: no such file")
}

func (d windowsDesk) leavesHeldFiles() {
	for file, line := range map[string]string{"a.replay": "run p.lua --ticks %d --record a.replay", "a.png": "render p.lua --tick %d -o a.png"} {
		d.expect(fmt.Sprintf(line, 30), 0, "")
		before := d.do("cksum %s", file)
		viewer := d.command("hold.exe", file)
		in, _ := viewer.StdinPipe()
		out, _ := viewer.StdoutPipe()
		d.must(viewer.Start())
		_, err := bufio.NewReader(out).ReadString('\n')
		d.must(err)
		d.expect(fmt.Sprintf(line, 60), exitBadFile, "another program has it open")
		held := d.do("cksum %s", file)
		d.must(in.Close())
		d.must(viewer.Wait())
		d.expect(fmt.Sprintf(line, 60), 0, "")
		if held != before || d.do("cksum %s", file) == before {
			d.Errorf("%s must stay while it is held, and be replaced afterwards", file)
		}
	}
	if left := strings.Fields(d.do("ls -A")); !slices.Equal(left, []string{"a.png", "a.replay", "p.lua"}) {
		d.Errorf("the folder holds %q", left)
	}
}

// lastRecording waits for the window to close, and verifies natively all that it recorded.
func (d windowsDesk) lastRecording() *stage.Replay {
	d.Helper()
	if err := d.cmd.Wait(); err != nil {
		d.Fatalf("%v: %s", err, &d.stderr)
	}
	d.do("stagerun verify replays last.replay")
	r, err := stage.OpenReplay("last.replay")
	d.must(err)
	return r
}

func (d windowsDesk) playsInItsWindow() {
	card := d.plugInSoundCard()
	d.open("play p.lua --invincible --tick 200 --record last.replay")
	d.awaitTitle("at tick 200")
	d.awaitPicture("p.lua --tick 200")
	d.do("xdotool keydown Left keydown z sleep 0.4 keydown Shift_L sleep 0.4 keyup Left keyup Shift_L key x sleep 0.4")
	d.await("sound", func() bool { samples, _ := card.heard(); return len(samples) > 1000 })
	d.do("xdotool keyup z key Escape")
	d.awaitTitle("paused")
	d.do("import -silent -window %s %s", d.window, filepath.Join(d.programs, "window.png"))
	d.do("xdotool key q")
	inputs := slices.Compact(d.lastRecording().Inputs())
	if !slices.Contains(inputs, stage.Left|stage.Focus|stage.Shoot) || !slices.Contains(inputs, stage.Bomb|stage.Shoot) {
		d.Errorf("recorded %q", inputs)
	}
}

func (d windowsDesk) reloadsAmidManyWrites() {
	d.open("play p.lua --invincible --tick 200 --record last.replay")
	d.awaitTitle("at tick 200")
	for round := range 8 {
		// As when a branch is checked out: the stage changes, and other files go on changing while it loads.
		d.save("p.lua", strings.Replace(windowPattern, "0.3", fmt.Sprint(-0.1*float32(round)), 1))
		for i := range 600 {
			d.save(fmt.Sprint("note", i%50, ".txt"), "text")
			time.Sleep(100 * time.Microsecond)
		}
		d.awaitPicture("p.lua --tick 200")
	}
	d.do("xdotool key q")
	d.lastRecording()
}

func (d windowsDesk) keepsSettings() {
	d.do("setxkbmap fr")
	d.Cleanup(func() { _ = exec.Command("setxkbmap", "us").Run() })
	d.open("play p.lua --invincible --tick 200 --volume 50 --record last.replay")
	d.awaitTitle("at tick 200")
	// The key marked A is where a US keyboard has Q, and must not quit.
	d.byPlace("key <q> <m>")
	d.awaitTitle("at tick 199")
	d.do("xdotool key j F1 sleep 0.5")
	d.do("import -silent -window %s %s", d.window, filepath.Join(d.programs, "help.png"))
	d.byPlace("key <a>")
	d.lastRecording()
	files, _ := filepath.Glob(filepath.Join(os.Getenv("WINEPREFIX"), "drive_c/users/*/AppData/Roaming/stagerun/settings.toml"))
	if len(files) != 1 || !strings.Contains(d.do("cat %s", files[0]), "\nvolume = 40 ") {
		d.Errorf("the volume is not in %q", files)
	}
}
