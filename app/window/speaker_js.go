package window

import (
	"encoding/binary"
	"io"
	"math"
	"syscall/js"

	"stagerun/app/audio"
	"stagerun/internal/browser"
)

const (
	blockFrames = 1024
	// leadFrames is how much sound is kept waiting, which must last until the next frame even if that is late.
	leadFrames = audio.Rate * 60 / 1000
)

// webSpeaker queues blocks of a stream from the page's frames. So a page that is hidden, and has no frames, falls silent.
type webSpeaker struct {
	context js.Value
	stream  io.Reader
	// next is the frame of the context's clock at which the next block starts.
	next    int64
	samples [4 * blockFrames]byte
	floats  [4 * blockFrames]byte
	bytes   browser.Bytes
}

func (s *webSpeaker) wake() {
	if !s.context.Truthy() {
		s.context, _ = browser.Try(func() js.Value {
			return js.Global().Get("AudioContext").New(browser.Object{"sampleRate": audio.Rate, "latencyHint": "interactive"})
		})
	}
	if s.context.Truthy() && s.context.Get("state").String() != "running" {
		s.context.Call("resume")
	}
}

func (s *webSpeaker) play(stream io.Reader) {
	if s.stream == nil {
		s.stream = stream
	}
	if s.stream == nil || !s.context.Truthy() || s.context.Get("state").String() != "running" {
		return
	}
	now := int64(s.context.Get("currentTime").Float() * audio.Rate)
	if s.next < now {
		s.next = now + blockFrames/2
	}
	for ; s.next < now+leadFrames; s.next += blockFrames {
		// The mixer never ends or fails.
		_, _ = io.ReadFull(s.stream, s.samples[:])
		block := s.context.Call("createBuffer", 2, blockFrames, audio.Rate)
		for channel := range 2 {
			for i := range blockFrames {
				sample := int16(binary.LittleEndian.Uint16(s.samples[4*i+2*channel:]))
				binary.LittleEndian.PutUint32(s.floats[4*i:], math.Float32bits(float32(sample)/(1<<15)))
			}
			block.Call("copyToChannel", js.Global().Get("Float32Array").New(s.bytes.Lend(s.floats[:]).Get("buffer"), 0, blockFrames), channel)
		}
		source := s.context.Call("createBufferSource")
		source.Set("buffer", block)
		source.Call("connect", s.context.Get("destination"))
		source.Call("start", float64(s.next)/audio.Rate)
	}
}
