package audio

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"stagerun/replay/input"
	"stagerun/stage"
)

// WriteWAV steps a run with some inputs, and writes the sound of a range of ticks, both ends included.
// Each tick lasts as long as its frame in a video. What is sounding when the run ends plays out.
func WriteWAV(w io.Writer, bank *Bank, run *stage.Run, inputs []stage.Keys, from, to int) error {
	const headerBytes, tickBytes = 36, framesPerTick * frameBytes
	size := int64(to-from+1) * tickBytes
	if size > math.MaxUint32-headerBytes {
		return errors.New("the sound of one clip can last at most 6 hours")
	}
	out, le := bufio.NewWriter(w), binary.LittleEndian
	header := append(le.AppendUint32([]byte("RIFF"), uint32(headerBytes+size)), "WAVEfmt "...)
	const formatBytes, pcm, channels, bits = 16, 1, 2, 16
	for _, word := range []uint32{formatBytes, pcm | channels<<16, Rate, Rate * frameBytes, frameBytes | bits<<16} {
		header = le.AppendUint32(header, word)
	}
	if _, err := out.Write(le.AppendUint32(append(header, "data"...), uint32(size))); err != nil {
		return err
	}
	mixer, samples := NewMixer(), make([]byte, tickBytes)
	// A lead-in starts the voices that are sounding as the clip opens.
	for tick := max(from-longestStep, 0); tick <= to; tick++ {
		for run.Tick() < tick && !run.Done() {
			if err := run.Step(input.At(inputs, run.Tick())); err != nil {
				return err
			}
		}
		mixer.Follow(bank, run.Audio(), 1)
		if _, _ = mixer.Read(samples); tick < from {
			continue
		}
		if _, err := out.Write(samples); err != nil {
			return err
		}
	}
	return out.Flush()
}
