package studio

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"stagerun/app/audio"
	"stagerun/app/window"
)

const (
	fullVolume, volumeStep = 100, 10
	// longestWait is how long the sound plays on while the picture waits for a seek or a reload.
	longestWait = 100 * time.Millisecond
)

// sound is what the studio plays, and how loudly.
type sound struct {
	mixer  *audio.Mixer
	volume int
	muted  bool
	// toldOfNoDevice keeps that notice from coming twice.
	toldOfNoDevice bool
}

func newSound() sound { return sound{mixer: audio.NewMixer(), volume: fullVolume} }

// SetVolume takes 0 to 100.
func (s *Studio) SetVolume(volume int) {
	s.sound.volume, s.sound.muted = min(max(volume, 0), fullVolume), false
	s.sound.mixer.SetVolume(float64(s.sound.volume) / fullVolume)
}

func (s *Studio) changeVolume(steps int) {
	s.SetVolume(s.sound.volume + steps*volumeStep)
	s.say(fmt.Sprintf("Volume %d%%", s.sound.volume))
}

func (s *Studio) toggleMute() {
	if s.sound.muted {
		s.changeVolume(0)
		return
	}
	s.sound.muted = true
	s.sound.mixer.SetVolume(0)
	s.say("Muted")
}

// updateSound has the mixer follow the tick that is shown.
func (s *Studio) updateSound(in *window.Input) {
	if in.NoSoundDevice && !s.sound.toldOfNoDevice {
		s.sound.toldOfNoDevice = true
		s.say("No sound device")
		fmt.Fprintln(s.log, "there is no sound device, so the window is silent")
	}
	v, speed := s.viewer, 0.0
	if s.isBusy() {
		if s.busy > longestWait {
			s.sound.mixer.Stop()
		}
		return
	}
	if v.moving() && !v.reverse && v.cursor.Target == v.target {
		speed = v.rate()
	}
	s.sound.mixer.Follow(v.bank, v.cursor.Run().Audio(), speed)
}

// soundSwitch is the one stream that a window keeps, while each studio has its own.
type soundSwitch struct{ source atomic.Pointer[io.Reader] }

func (s *soundSwitch) use(source io.Reader) { s.source.Store(&source) }

func (s *soundSwitch) Read(into []byte) (int, error) { return (*s.source.Load()).Read(into) }
