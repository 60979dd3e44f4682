package audio

import (
	"encoding/binary"
	"slices"
	"sync"

	"stagerun/stage"
)

const (
	// longestStep is the most ticks between two frames that still count as playing on. More is a seek.
	longestStep = 30
	// Above this speed, sounds would run together.
	fastestAudible = 4
	// A device has its own clock, and takes frames in bursts. Music is moved only if it is far off, or stays a little off.
	farOff, littleOff, patience = Rate / 8, Rate / 25, 20

	// The limiter holds the mix to 1 dB below full scale, and lets go over about a tenth of a second.
	ceiling  = 0.89 * (1 << 15)
	recovery = 10.0 / Rate
)

// Mixer plays what a run has to hear. One goroutine can Follow the run while another Reads.
type Mixer struct {
	lock   sync.Mutex
	voices []*voice
	// last is what it last followed, and moving whether time was then passing audibly.
	last   stage.Audio
	moving bool
	// offFor counts the frames of the picture for which the music has been a little off.
	offFor int
	// level glides to volume, and limit is the limiter's gain.
	volume, level, limit float32
	block                [512][2]float32
}

// NewMixer makes a silent mixer at full volume.
func NewMixer() *Mixer { return &Mixer{volume: 1, level: 1, limit: 1} }

// SetVolume takes 0 to 1, on a scale whose steps sound even.
func (m *Mixer) SetVolume(volume float64) {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.volume = float32(volume * volume); len(m.voices) == 0 {
		m.level = m.volume
	}
}

// Follow tells the mixer what the picture shows now, and how fast it plays: 1 is normal, and 0 is paused or backwards.
func (m *Mixer) Follow(bank *Bank, now stage.Audio, speed float64) {
	m.lock.Lock()
	defer m.lock.Unlock()
	step, moving := now.Tick-m.last.Tick, speed > 0 && speed <= fastestAudible
	playedOn := step >= 0 && step <= longestStep && speed <= fastestAudible
	// A run stands still at its end, while its last sounds and its fade play out.
	playingOut := now.Ended && playedOn
	if !playedOn || m.moving && !moving && !playingOut {
		m.release(func(v *voice) bool { return v.sound > 0 })
	}
	for sound, c := range bank.sounds {
		switch began := int(now.Cues[sound]); {
		case began == 0 || c == nil:
		case playedOn && began > m.last.Tick:
			m.startSound(bank, sound, 0)
		case moving && (!playedOn || !m.moving) && (now.Tick-began) <= len(c.frames)/framesPerTick:
			m.startSound(bank, sound, (now.Tick-began)*framesPerTick)
		}
	}
	switch {
	case playingOut:
		for _, v := range m.voices {
			if v.sound == 0 && v.track.End == 0 {
				v.track.End = now.Tick
			}
		}
	case speed == 1:
		m.followMusic(bank, &now)
	default:
		m.release(func(v *voice) bool { return v.sound == 0 })
	}
	m.last, m.moving = now, moving
}

// Stop silences it until the next Follow.
func (m *Mixer) Stop() {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.moving = false
	m.release(func(*voice) bool { return true })
}

func (m *Mixer) release(which func(*voice) bool) {
	for _, v := range m.voices {
		v.released = v.released || which(v)
	}
}

func (m *Mixer) startSound(bank *Bank, sound, age int) {
	m.release(func(v *voice) bool { return v.sound == sound })
	m.start(&voice{clip: bank.sounds[sound], volume: bank.volumes[sound], sound: sound, age: age})
}

func (m *Mixer) start(v *voice) {
	if v.age == 0 {
		v.ramp = rampFrames
	}
	// If nothing reads, released voices would pile up.
	const crowd = 512
	if len(m.voices) >= crowd {
		m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool { return v.released })
	}
	m.voices = append(m.voices, v)
}

// followMusic keeps one voice at the right place in each track, and releases any other music.
func (m *Mixer) followMusic(bank *Bank, now *stage.Audio) {
	var kept []*voice
	worst := 0
	for _, track := range now.Tracks {
		c, age := bank.music[track.Path], (now.Tick-track.Start)*framesPerTick
		if c == nil || track.End > 0 && now.Tick > track.End+track.FadeOut || !track.Loops && age >= len(c.frames) {
			continue
		}
		i := slices.IndexFunc(m.voices, func(v *voice) bool {
			off := distance(v.age, age)
			return !v.released && v.sound == 0 && v.clip == c && v.track.Start == track.Start && off <= farOff && (off <= littleOff || m.offFor < patience)
		})
		if i < 0 {
			m.start(&voice{clip: c, age: age})
			i = len(m.voices) - 1
		}
		v := m.voices[i]
		v.track, v.volume = track, float32(track.Volume)
		kept, worst = append(kept, v), max(worst, distance(v.age, age))
	}
	if m.offFor++; worst <= littleOff {
		m.offFor = 0
	}
	m.release(func(v *voice) bool { return v.sound == 0 && !slices.Contains(kept, v) })
}

func distance(a, b int) int { return max(a-b, b-a) }

// Read mixes as many whole frames as fit. It never ends or fails: with nothing to play, it gives silence.
func (m *Mixer) Read(out []byte) (n int, _ error) {
	m.lock.Lock()
	defer m.lock.Unlock()
	for len(out)-n >= frameBytes {
		block := m.block[:min(len(m.block), (len(out)-n)/frameBytes)]
		clear(block)
		m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool { return !v.addTo(block) })
		for _, frame := range block {
			m.limit += float32((1 - m.limit) * recovery)
			if peak := max(frame[0], -frame[0], frame[1], -frame[1]); peak*m.limit > ceiling {
				m.limit = ceiling / peak
			}
			m.level += max(-1.0/rampFrames, min(1.0/rampFrames, m.volume-m.level))
			for _, sample := range frame {
				binary.LittleEndian.PutUint16(out[n:], uint16(int16(sample*m.limit*m.level)))
				n += 2
			}
		}
	}
	return n, nil
}
