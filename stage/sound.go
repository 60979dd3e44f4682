package stage

import (
	"slices"

	"stagerun/sim/scene"
	"stagerun/timeline"
)

// Music is a file, and how it loops and fades.
type Music = timeline.Music

// Track is music from the tick at which it began. End is the tick at which it began to fade out, or 0.
type Track struct {
	Music
	Start, End int
}

// Audio is all that there is to hear at a tick. Like a Scene it is a function of the run, and is not hashed.
type Audio struct {
	Tick int
	// Cues has the tick at which each of the stage's Sounds last began, or 0. A sound that begins again replaces itself.
	Cues scene.Cues
	// Tracks is the music that is playing, and the music that it replaced. One with no Path is silence.
	Tracks [2]Track
	// Ended is true once the run is Done. What is sounding then plays out.
	Ended bool
}

// Audio gives all that there is to hear.
func (r *Run) Audio() Audio {
	audio := Audio{Tick: r.Tick(), Cues: r.world.Cues, Tracks: r.director.tracks, Ended: r.Done()}
	if audio.Ended {
		audio.Tracks[0].End = max(audio.Tick, 1)
	}
	return audio
}

// SoundFile is what a sound's name stands for: a built-in sound, a file, or with neither, silence.
type SoundFile struct {
	Name    string
	BuiltIn bool
	// Path is for messages.
	Path   string
	Data   []byte
	Volume float64
}

// Sounds lists the built-in sounds and then the stage's own, in the order of Audio.Cues. The stage may replace a built-in one.
func (s *Stage) Sounds() []SoundFile {
	names := s.soundNames()
	sounds := make([]SoundFile, len(names))
	for i, name := range names {
		sounds[i] = SoundFile{Name: name, BuiltIn: i > 0, Volume: 1}
	}
	for _, own := range s.timeline.Sounds {
		sound := SoundFile{Name: own.Name}
		if own.Path != "" {
			sound.Path, sound.Data, sound.Volume = s.folder+own.Path, s.files[own.Path], own.Volume
		}
		sounds[slices.Index(names, own.Name)] = sound
	}
	return sounds
}

func (s *Stage) soundNames() []string {
	names := slices.Clip(scene.SoundNames)
	for _, own := range s.timeline.Sounds {
		if !slices.Contains(scene.SoundNames, own.Name) {
			names = append(names, own.Name)
		}
	}
	return names
}

func (r *Run) openingMusic() Music {
	if practiced, ok := r.schedule.Practiced(); ok {
		return r.timeline.MusicAt(practiced, r.difficulty)
	}
	return r.timeline.Music
}

// soundsLike reports whether a new run has the same numbers for its sounds, and opens with the same music.
func (r *Run) soundsLike(fresh *Run) bool {
	return slices.Equal(r.stage.soundNames(), fresh.stage.soundNames()) && r.openingMusic() == fresh.openingMusic()
}

// playMusic changes to the music of an event or phase that starts. The same music plays on.
func (d *director) playMusic(music Music) {
	playing, tick := d.tracks[0], d.world.Tick+1
	if !music.Given || music == playing.Music {
		return
	}
	if d.tracks[0] = (Track{Music: music, Start: tick}); playing.Start < tick-1 {
		playing.End = tick
		d.tracks[1] = playing
	}
}

// cueTimer ticks through the last seconds of a phase.
func (d *director) cueTimer() {
	const lastSeconds = 5
	boss := &d.world.Boss
	if left := boss.Started + boss.Phase.Ticks - d.world.Tick - 1; left > 0 && left <= lastSeconds*TicksPerSecond && left%TicksPerSecond == 0 {
		d.world.Cue(scene.TimerSound)
	}
}
