package studio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"testing/fstest"

	"stagerun/app/audio"
	"stagerun/app/picture"
	"stagerun/app/render"
	"stagerun/internal/diag"
	"stagerun/stage"
)

// version is a stage as it was at one time, ready to be drawn.
type version struct {
	*stage.Stage
	bank    *audio.Bank
	sprites []*render.Sprite
	// slid is true if it was made by moving a slider.
	slid bool
}

func (v *version) sameFiles(other *version) bool {
	return maps.EqualFunc(v.Sources(), other.Sources(), bytes.Equal) && v.bank.SameMusic(other.bank)
}

func newVersion(s *stage.Stage, err error) (*version, error) {
	if err != nil {
		return nil, err
	}
	sprites, err := picture.Sprites(s)
	if err != nil {
		return nil, err
	}
	return &version{Stage: s, sprites: sprites}, nil
}

// loadVersion reads a stage that is to be played, with its sounds.
func loadVersion(name string) (*version, error) {
	v, err := newVersion(stage.Load(name))
	if err == nil {
		v.bank, err = audio.Load(v.Stage)
	}
	return v, err
}

// withAnySound only logs what is wrong with the sound, as someone else's stage is worth seeing without it.
func withAnySound(s *stage.Stage, log io.Writer) (*version, error) {
	v, err := newVersion(s, nil)
	if err != nil {
		return nil, err
	}
	if v.bank, err = audio.Load(s); err != nil {
		fmt.Fprintln(log, diag.PlainLines(err.Error()))
	}
	return v, nil
}

// emptyVersion stands in for a stage that has never loaded.
func emptyVersion() *version {
	// These files are fixed, and a test loads them.
	s, _ := stage.LoadFS(fstest.MapFS{
		"stage.toml": {Data: []byte("title = 'No stage yet'\n[[event]]\npattern = 'empty.lua'")},
		"empty.lua":  {Data: []byte("return function() end")},
	}, "stage.toml")
	v, _ := withAnySound(s, io.Discard)
	return v
}

// catchPanic turns a panic on a background goroutine into an error, as no caller could.
func catchPanic(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = errors.New(diag.Bug(cause))
		}
	}()
	return work()
}
