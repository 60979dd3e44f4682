package studio

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stagerun/app/audio"
	"stagerun/app/window"
)

// hear lets half a second go by as a device would, and gives its second half.
func (r *rig) hear() []byte {
	var heard []byte
	for range 30 {
		r.frame(frameTime)
		samples := make([]byte, 4*audio.Rate/60)
		_, _ = r.sound.mixer.Read(samples)
		heard = append(heard, samples...)
	}
	return heard[len(heard)/2:]
}

func TestSoundFollowsTheControls(t *testing.T) {
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "a.lua"), []byte("return function() wait(9999) end"), 0o666))
	must(t, os.WriteFile(filepath.Join(folder, "stage.toml"), []byte("music = 'stagerun/pursuit'\n[[event]]\npattern = 'a.lua'"), 0o666))
	r := playing(t, Session{Stage: folder})
	opening := r.hear()
	silence := make([]byte, len(opening))
	for _, c := range []struct {
		keys   []window.Key
		silent bool
	}{
		{keys(window.Space), true}, {keys(window.Space), false}, {keys("m"), true}, {keys("m"), false},
		{slices.Repeat(keys("j"), 10), true}, {slices.Repeat(keys("k"), 11), false},
	} {
		if r.tap(c.keys...); slices.Equal(r.hear(), silence) != c.silent {
			t.Errorf("after %q, silent is %t", c.keys, !c.silent)
		}
	}
	if r.tap("r"); !slices.Equal(r.hear(), opening) {
		t.Error("a retry does not start the music again")
	}

	var log strings.Builder
	r.log, r.in.NoSoundDevice = &log, true
	if r.pass(3); strings.Count(log.String(), "no sound device") != 1 {
		t.Errorf("with no device it said %q", &log)
	}
}
