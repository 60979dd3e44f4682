package studio

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
	"unicode"

	"stagerun/app/recording"
	"stagerun/internal/diag"
	"stagerun/stage"
)

// folderVariable names the environment variable that chooses where attempts are recorded.
const folderVariable = "STAGERUN_REPLAYS"

// replayFolder is where attempts are recorded.
func replayFolder() (string, error) {
	if folder := os.Getenv(folderVariable); folder != "" {
		return folder, nil
	}
	var base string
	var err error
	switch data := os.Getenv("XDG_DATA_HOME"); {
	case runtime.GOOS == "darwin" || runtime.GOOS == "windows":
		base, err = os.UserConfigDir()
	case filepath.IsAbs(data):
		base = data
	default:
		base, err = os.UserHomeDir()
		base = filepath.Join(base, ".local", "share")
	}
	return filepath.Join(base, "stagerun", "replays"), err
}

// record streams a run to a file with a new name.
func record(run *stage.Run, title string) (r *recording.Recording, err error) {
	folder, err := replayFolder()
	if err == nil {
		err = diag.CannotWrite(folder, os.MkdirAll(folder, 0o777))
	}
	if err == nil {
		r, err = recording.Start(run, freeName(filepath.Join(folder, slug(title)+time.Now().Format("-2006-01-02-150405"))))
	}
	if err != nil {
		return nil, fmt.Errorf("%w\n  every run is recorded: set %s to a folder that can be written", err, folderVariable)
	}
	return r, nil
}

func freeName(stem string) string {
	name := stem + ".replay"
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s-%d.replay", stem, n)
	}
}

// slug is a title as a part of a file's name.
func slug(title string) string {
	const longest = 40
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	letters := []rune(strings.Join(words, "-"))
	return cmp.Or(string(letters[:min(len(letters), longest)]), "run")
}

// savedReplays is the recordings that have been kept.
type savedReplays struct {
	paths []string
	// lastFailed is true if the last of them ends in an error.
	lastFailed bool
	err        error
}

// put ends an attempt's recording, and keeps or deletes it.
func (s *savedReplays) put(a *attempt, keep bool) {
	if !keep || a.file != "" {
		a.discard()
		return
	}
	err := a.record()
	if err == nil {
		// Unlike Finish, this cannot replace a file that another process has given the same name.
		a.file, err = a.recording.Salvage()
		a.recording, a.played = nil, false
		s.paths, s.lastFailed = append(s.paths, a.file), a.err() != nil
	}
	s.note(err)
}

// note keeps the first error, as a folder that cannot be written fails every attempt alike.
func (s *savedReplays) note(err error) { s.err = cmp.Or(s.err, err) }
