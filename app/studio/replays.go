package studio

import (
	"bytes"
	"cmp"
	"errors"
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

// RecordingsFolder is where attempts are recorded.
func RecordingsFolder() (string, error) {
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
	folder, err := RecordingsFolder()
	if err == nil {
		err = diag.CannotWrite(folder, os.MkdirAll(folder, 0o777))
	}
	if err == nil {
		r, err = recording.Start(run, freeName(filepath.Join(folder, stemOf(title))))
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
	// memory, if set, takes the last recording in place of the disk.
	memory *ReplayFile
}

// ReplayFile is a recording that has not been written to a disk.
type ReplayFile struct {
	Name string
	Data []byte

	played bool
}

func stemOf(title string) string { return slug(title) + time.Now().Format("-2006-01-02-150405") }

// encode gives the replay of an attempt that is not being recorded. The attempt can go on afterwards.
func (a *attempt) encode() (ReplayFile, error) {
	var file bytes.Buffer
	run := a.history.Run()
	err := errors.Join(run.Record(&file), run.EndRecording(true))
	return ReplayFile{stemOf(a.Title()) + ".replay", file.Bytes(), a.played}, err
}

// start begins an attempt's recording on the disk, unless that has been done.
func (s *savedReplays) start(a *attempt) (err error) {
	if a.recording == nil && !a.kept && s.memory == nil {
		a.recording, err = record(a.history.Run(), a.Title())
	}
	return err
}

// put ends an attempt's recording, and keeps or deletes it.
func (s *savedReplays) put(a *attempt, keep bool) {
	if !keep || a.kept {
		a.discard()
		return
	}
	err := s.start(a)
	switch {
	case err != nil:
	case s.memory != nil:
		// There is room for only one, and a run that nobody played is not worth the last that somebody did.
		if a.played || !s.memory.played {
			*s.memory, err = a.encode()
		}
		a.kept, a.played = true, false
	default:
		// Unlike Finish, this cannot replace a file that another process has given the same name.
		a.file, err = a.recording.Salvage()
		a.recording, a.kept, a.played = nil, true, false
		s.paths, s.lastFailed = append(s.paths, a.file), a.err() != nil
	}
	s.note(err)
}

// note keeps the first error, as a folder that cannot be written fails every attempt alike.
func (s *savedReplays) note(err error) { s.err = cmp.Or(s.err, err) }

func (s *savedReplays) isEmpty() bool {
	return len(s.paths) == 0 && (s.memory == nil || s.memory.Data == nil)
}
