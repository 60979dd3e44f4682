// Package web makes the one-file web page of a stage or a replay. Its folder viewer is the program that runs in that page.
package web

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"

	"stagerun/internal/diag"
	"stagerun/stage"
)

// The names in a bundle's archive.
const (
	manifestFile = "manifest.json"
	replayFile   = "run.replay"
	stageFolder  = "stage"
)

// Manifest says what a page shows.
type Manifest struct {
	Title string
	// Entry is the stage file or single pattern, and Options what the start screen begins with. A replay's page has neither.
	Entry   string
	Options stage.Options
	// RandomSeed gives each game a new seed.
	RandomSeed bool
}

// Bundle is what a page carries besides the viewer.
type Bundle struct {
	Manifest
	// Files is the stage's folder. For a replay it has only the music, as the rest is in the Replay.
	Files  map[string][]byte
	Replay []byte
}

// AddMusic takes in the music files that a stage names. It goes on past those that cannot be read.
func (b *Bundle) AddMusic(s *stage.Stage) error {
	var problems []error
	for _, music := range s.MusicFiles() {
		if _, have := b.Files[music.Path]; have || music.BuiltIn != "" {
			continue
		}
		if data, err := s.ReadMusic(music.Path); err != nil {
			problems = append(problems, diag.Errorf(music.StageFile, music.Line, "music: cannot read %q: %v", music.Path, err))
		} else {
			b.Files[music.Path] = data
		}
	}
	return errors.Join(problems...)
}

// Unpacked is a Bundle as the viewer reads it.
type Unpacked struct {
	Manifest
	Files  fs.FS
	Replay []byte
}

// Unpack reads the bundle of a page.
func Unpack(data []byte) (u Unpacked, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return u, err
	}
	text, err := fs.ReadFile(archive, manifestFile)
	if err == nil {
		err = json.Unmarshal(text, &u.Manifest)
	}
	if err == nil {
		u.Replay, err = fs.ReadFile(archive, replayFile)
	}
	if err == nil {
		u.Files, err = fs.Sub(archive, stageFolder)
	}
	return u, err
}
