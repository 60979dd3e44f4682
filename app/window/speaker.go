//go:build cgo && (window || darwin || windows)

package window

import (
	"io"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"

	"stagerun/app/audio"
)

// A sound waits in these two buffers, for at most 45 ms. The player's must hold what a device takes at once, often 21 ms.
const (
	deviceBuffer = 20 * time.Millisecond
	playerFrames = audio.Rate * 23 / 1000

	channels, frameBytes = 2, 4
)

// smallReads keeps the player's buffer near its size. With whole reads it would hold up to twice that.
type smallReads struct{ io.Reader }

func (r smallReads) Read(into []byte) (int, error) {
	return r.Reader.Read(into[:min(len(into), 64*frameBytes)])
}

// speaker plays a stream on the default device.
type speaker struct {
	started bool
	// device is nil while it opens, which can take longer than a frame.
	device atomic.Pointer[device]
}

type device struct {
	context *oto.Context
	player  *oto.Player
	err     error
}

// play starts on its first call with a stream.
func (s *speaker) play(stream io.Reader) {
	if s.started || stream == nil {
		return
	}
	s.started = true
	go func() { s.device.Store(openDevice(stream)) }()
}

func openDevice(stream io.Reader) *device {
	quietDriver()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: audio.Rate, ChannelCount: channels, Format: oto.FormatSignedInt16LE, BufferSize: deviceBuffer,
	})
	if err != nil {
		return &device{err: err}
	}
	<-ready
	player := context.NewPlayer(smallReads{stream})
	player.SetBufferSize(playerFrames * frameBytes)
	player.Play()
	return &device{context: context, player: player}
}

// failed reports whether there is no device, or it has stopped working.
func (s *speaker) failed() bool {
	d := s.device.Load()
	return d != nil && (d.err != nil || d.context.Err() != nil)
}

func (s *speaker) stop() {
	if d := s.device.Load(); d != nil && d.player != nil {
		d.player.Pause()
	}
}
