// Package audio turns what a run has to hear into samples: it decodes a stage's files, synthesizes the built-in ones, and mixes.
// It opens no device, so one mixer serves the window, a web page and files.
package audio

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"stagerun/internal/diag"
	"stagerun/stage"
)

// Rate is frames a second. A frame is a left and a right sample, each of 16 bits, little-endian.
const Rate = 44100

const (
	frameBytes    = 4
	framesPerTick = Rate / stage.TicksPerSecond

	longestSound = 30 * time.Second
	longestMusic = 15 * time.Minute
	longestBank  = 45 * time.Minute
)

// clip is a whole sound. It never changes.
type clip struct{ frames [][2]int16 }

func framesIn(d time.Duration) int { return int(d.Milliseconds() * Rate / 1000) }

// Bank is the sounds and music of a stage, ready to play.
type Bank struct {
	// sounds and volumes are in the order of a run's cues, and music is by path. A nil clip is silence.
	sounds  []*clip
	volumes []float32
	music   map[string]*clip
	frames  int
}

// Load decodes all that a stage can play. Even with an error it gives a bank, in which whatever failed is silent.
func Load(s *stage.Stage) (*Bank, error) {
	b := &Bank{music: map[string]*clip{}}
	var problems []error
	for _, sound := range s.Sounds() {
		var c *clip
		var err error
		if sound.BuiltIn {
			c = builtInSounds()[sound.Name]
		} else if sound.Path != "" {
			if c, err = b.decode(sound.Data, longestSound); err != nil {
				problems = append(problems, diag.Errorf(sound.Path, 0, "cannot play this sound: %v", err))
			}
		}
		b.sounds, b.volumes = append(b.sounds, c), append(b.volumes, float32(sound.Volume))
	}
	for _, file := range s.MusicFiles() {
		if err := b.addMusic(s, file); err != nil {
			problems = append(problems, diag.Errorf(file.StageFile, file.Line, "music: cannot play %q: %v", file.Path, err))
		}
	}
	return b, errors.Join(problems...)
}

func (b *Bank) addMusic(s *stage.Stage, file stage.MusicFile) (err error) {
	c, tried := b.music[file.Path]
	if !tried {
		c, err = b.readMusic(s, file)
		b.music[file.Path] = c
	}
	if c != nil {
		if from, to := loopOf(file.Music, c); from >= to {
			return fmt.Errorf("loop_start must be before the music ends, at %.3f seconds", float64(to)/Rate)
		}
	}
	return err
}

func (b *Bank) readMusic(s *stage.Stage, file stage.MusicFile) (*clip, error) {
	if track := builtInTracks[file.BuiltIn]; track != nil {
		return track(), nil
	} else if file.BuiltIn != "" {
		return nil, fmt.Errorf("the built-in tracks are %q", slices.Sorted(maps.Keys(builtInTracks)))
	}
	data, err := s.ReadMusic(file.Path)
	if name := strings.ToLower(file.Path); err != nil && builtInTracks[name] != nil {
		return nil, fmt.Errorf("%w (did you mean %q?)", err, "stagerun/"+name)
	} else if err != nil {
		return nil, err
	}
	return b.decode(data, longestMusic)
}

func (b *Bank) decode(data []byte, longest time.Duration) (*clip, error) {
	if b.frames <= framesIn(longestBank) {
		c, err := decodeOnce(data, longest)
		if err != nil {
			// Finding that a file is too long costs as much as decoding one that fits.
			if errors.Is(err, errTooLong) {
				b.frames += framesIn(longest)
			}
			return nil, err
		}
		if b.frames += len(c.frames); b.frames <= framesIn(longestBank) {
			return c, nil
		}
	}
	return nil, fmt.Errorf("the stage is past the limit of %s of sound and music", inWords(longestBank))
}

// SameMusic reports whether two banks were made from the same music files.
func (b *Bank) SameMusic(other *Bank) bool { return maps.Equal(b.music, other.music) }

// loopOf is the frames that some music repeats.
func loopOf(m stage.Music, c *clip) (from, to int) {
	frameAt := func(seconds float64) int { return int(float64(seconds*Rate) + 0.5) }
	if to = len(c.frames); m.LoopEnd > 0 {
		to = min(to, frameAt(m.LoopEnd))
	}
	return frameAt(m.LoopStart), to
}

func inWords(d time.Duration) string {
	if d < time.Minute {
		return diag.Count(int(d.Seconds()), "second")
	}
	return diag.Count(int(d.Minutes()), "minute")
}
