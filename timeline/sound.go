package timeline

import (
	"math/big"
	"slices"
	"strings"
)

const (
	maxSounds      = 200
	defaultFadeOut = 60
)

var (
	volumeSpan = span{high: 4}
	// A loop point is in seconds, as a tick is too coarse for a seamless loop.
	loopSpan = span{high: 3600}

	soundSection = newSection("a sound", "file", "volume")
	musicSection = newSection("music", "file", "volume", "loop", "loop_start", "loop_end", "fade_in", "fade_out")
)

// Sound is an entry of [sounds].
type Sound struct {
	// Name is in lower case. Path is "" for silence.
	Name, Path string
	Volume     float64
	Line       int
}

// Music is what a music key asks for. Its zero value is no key.
type Music struct {
	Given bool
	// Path is "" for silence.
	Path   string
	Volume float64
	// If it Loops, it goes back to LoopStart at LoopEnd, or at its own end if that is 0. They are in seconds.
	Loops              bool
	LoopStart, LoopEnd float64
	// FadeIn and FadeOut are in ticks.
	FadeIn, FadeOut int
}

// readAudioFile reads a path, false for silence, or a table with a file and a volume.
func readAudioFile(n node, keys section) (path string, volume float64) {
	switch n.raw.(type) {
	case string:
		return n.path(), 1
	case map[string]any:
		if n.section(keys); !n.get("file").given() {
			n.report(`%s needs file = "FILE"`, n.name)
		}
		return n.get("file").path(), n.get("volume").number(volumeSpan, 1)
	}
	if n.raw != false {
		n.mustBe("the path of a file, a table with a file, or false")
	}
	return "", 1
}

func readSounds(table node) (sounds []Sound) {
	keys, _ := table.keys()
	if len(keys) > maxSounds {
		table.report("%d sounds; the limit is %d", len(keys), maxSounds)
		return nil
	}
	for _, key := range keys {
		entry := table.get(key)
		sound := Sound{Name: fold(key), Line: entry.line()}
		sound.Path, sound.Volume = readAudioFile(entry, soundSection)
		switch other := slices.IndexFunc(sounds, func(s Sound) bool { return s.Name == sound.Name }); {
		case sound.Name == "" || sound.Name == "none":
			entry.report(`a sound needs a name, and "none" stands for silence`)
		case other >= 0:
			entry.report("the sound %q is also on line %d (letter case does not count)", sound.Name, sounds[other].Line)
		default:
			sounds = append(sounds, sound)
		}
	}
	return sounds
}

func readMusic(n node) (music Music, line int) {
	if !n.given() {
		return Music{}, 0
	}
	loop, start, end, fadeOut := n.get("loop"), n.get("loop_start"), n.get("loop_end"), n.get("fade_out")
	m := Music{
		Given: true, Loops: !loop.given() || loop.flag(), LoopStart: loopPoint(start), LoopEnd: loopPoint(end),
		FadeIn: n.get("fade_in").time(0), FadeOut: defaultFadeOut,
	}
	if m.Path, m.Volume = readAudioFile(n, musicSection); fadeOut.given() {
		m.FadeOut = fadeOut.time(0)
	}
	if end.given() && m.LoopEnd <= m.LoopStart {
		end.report("loop_end must be after loop_start")
	} else if loop.raw == false && (start.given() || end.given()) {
		loop.report("music with loop = false cannot have loop_start or loop_end")
	}
	return m, n.line()
}

// loopPoint reads seconds, or a time with a unit or a colon, which is not rounded to a tick.
func loopPoint(n node) float64 {
	// Digits alone in quotes are ticks elsewhere, and so could be meant either way.
	if text, ok := n.raw.(string); ok && strings.Trim(text, "0123456789 ") != "" {
		if total, ok := exactTime(plainTime(text)); ok {
			n.raw, _ = total.Quo(total, big.NewRat(second, 1)).Float64()
		}
	}
	return n.number(loopSpan, 0)
}

// AllMusic yields each music key that names a file, with its line.
func (s *Stage) AllMusic(yield func(music Music, line int) bool) {
	if s.Music.Path != "" && !yield(s.Music, s.MusicLine) {
		return
	}
	for _, part := range s.parts {
		if part.Music.Path != "" && !yield(part.Music, part.MusicLine) {
			return
		}
	}
}

// MusicAt is the music that practice opens with: the last that the file names, up to the event or phase practiced.
func (s *Stage) MusicAt(practiced Start, difficulty Difficulty) Music {
	music := s.Music
	for at, part := range s.parts {
		event := &s.Events[at.event]
		if part.Music.Given && part.On(difficulty) && event.On(difficulty) {
			music = part.Music
		}
		if event.Name == practiced.Event.Name && at.phase >= practiced.Phase {
			break
		}
	}
	return music
}
