package report

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"stagerun/stage"
)

// idleReplay records 100 ticks, with a hit near tick 10.
func idleReplay(t *testing.T, idle stage.Idle) (string, *stage.Replay) {
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	s, err := stage.LoadFS(fstest.MapFS{"p.lua": {Data: []byte("return function() bullet {}:fire(player.x, player.y + 40, 4, -90) wait(999) end")}}, "p.lua")
	must(err)
	run, err := s.Start(stage.Options{Idle: idle})
	must(err)
	var file bytes.Buffer
	must(run.Record(&file))
	for range 100 {
		must(run.Step(0))
	}
	must(run.EndRecording(true))
	path := filepath.Join(t.TempDir(), "a.replay")
	must(os.WriteFile(path, file.Bytes(), 0o666))
	r, err := stage.OpenReplay(path)
	must(err)
	return path, r
}

func TestReportsTellOfIdleStretches(t *testing.T) {
	for _, c := range []struct {
		from       int
		note       string
		invincible bool
	}{
		{0, "invincible while nobody played, from tick 0 to 100", true},
		{50, "invincible while nobody played, from tick 50 to 100", false},
		{100, "", false},
	} {
		path, r := idleReplay(t, stage.Idle{}.From(c.from))
		verdict := new(Verifier).Verify(path)
		if _, note, _ := strings.Cut(verdict.Message, "\n  "); !verdict.OK || note != c.note || verdict.Spared != (c.note != "") {
			t.Errorf("idle from %d: %+v", c.from, verdict)
		}
		if got := settingsOf(r.Info())["idle"]; got != c.note {
			t.Errorf("idle from %d: info says %q", c.from, got)
		}
		if flags := RunFlags(r); !strings.HasPrefix(flags, "run with") || strings.Contains(flags, "--invincible") != c.invincible {
			t.Errorf("idle from %d: %s", c.from, flags)
		}
	}
}
