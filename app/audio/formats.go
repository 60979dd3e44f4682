//go:build !js

package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/mp3"
	"github.com/gopxl/beep/v2/wav"
)

// errOtherFormat is for a file that only ffmpeg might read.
var errOtherFormat = errors.New("it is not MP3, or WAV of 8, 16 or 24 bits")

func decodeFile(data []byte, most int) (*clip, error) {
	c, err := decodeNative(data, most)
	if errors.Is(err, errOtherFormat) {
		return decodeWithFFmpeg(data, most)
	}
	return c, err
}

// decodeNative goes by what the file holds, as its name may be wrong.
func decodeNative(data []byte, most int) (c *clip, err error) {
	// The decoders trust the numbers in a file, and panic on some.
	defer func() {
		if recover() != nil {
			c, err = nil, errDamaged
		}
	}()
	var source beep.StreamSeekCloser
	var format beep.Format
	skip := 0
	switch body := withoutID3(data); {
	case len(data) == 0:
		return &clip{}, nil
	case len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "WAVE":
		if err := checkChunks(data[12:]); err != nil {
			return nil, err
		}
		source, format, err = wav.Decode(bytes.NewReader(data))
	case len(body) > 4 && body[0] == 0xff && body[1]&0xe6 == 0xe2:
		source, format, err = mp3.Decode(seekable{bytes.NewReader(body)})
		skip = encoderDelay(body)
	default:
		err = errOtherFormat
	}
	switch {
	case err != nil:
		return nil, errOtherFormat
	case format.SampleRate < 1000 || format.SampleRate > 768_000:
		return nil, errDamaged
	}
	length := int(int64(source.Len()-skip) * Rate / int64(format.SampleRate))
	if length > most {
		return nil, errTooLong
	}
	source.Stream(make([][2]float64, skip))
	return collect(source, format.SampleRate, length)
}

// seekable lets the MP3 decoder find the length without decoding.
type seekable struct{ io.ReadSeeker }

func (seekable) Close() error { return nil }

func collect(source beep.Streamer, rate beep.SampleRate, length int) (*clip, error) {
	if rate != Rate {
		const quality = 3
		source = beep.Resample(quality, rate, Rate, source)
	}
	c, block := &clip{make([][2]int16, 0, max(length, 0))}, make([][2]float64, 4096)
	for len(c.frames) < length {
		n, _ := source.Stream(block[:min(len(block), length-len(c.frames))])
		if n == 0 {
			break
		}
		for _, frame := range block[:n] {
			c.frames = append(c.frames, [2]int16{toSample(frame[0]), toSample(frame[1])})
		}
	}
	if source.Err() != nil {
		return nil, errDamaged
	}
	return c, nil
}

// checkChunks refuses a WAV file whose parts claim more than it holds, which the decoder would allocate.
func checkChunks(rest []byte) error {
	// A program that writes to a pipe cannot know the length, and claims about 2 or 4 GB.
	const unknownLength = 0x7fff0000
	for len(rest) >= 8 {
		name, size := string(rest[:4]), int64(binary.LittleEndian.Uint32(rest[4:]))
		switch rest = rest[8:]; {
		case name == "data" && size >= unknownLength:
			return errOtherFormat
		case size > int64(len(rest)):
			return errors.New("it is damaged: it ends early")
		case name == "data":
			return nil
		case name == "fmt " && !isPlainFormat(rest[:size]):
			return errOtherFormat
		}
		rest = rest[min(size+size%2, int64(len(rest))):]
	}
	return errDamaged
}

// isPlainFormat is true of the layouts that the decoder reads in step with the chunk's size.
func isPlainFormat(format []byte) bool {
	const pcm, extensible = 1, 0xfffe
	if len(format) < 16 || len(format)%2 != 0 {
		return false
	}
	at := func(offset int) int { return int(binary.LittleEndian.Uint16(format[offset:])) }
	tag, channels, frameSize, bits := at(0), at(2), at(12), at(14)
	return (tag == pcm || tag == extensible && len(format) == 40) && channels <= 2 && frameSize == channels*bits/8
}

func withoutID3(data []byte) []byte {
	const header = 10
	if len(data) < header || string(data[:3]) != "ID3" {
		return data
	}
	size := int(data[6])<<21 | int(data[7])<<14 | int(data[8])<<7 | int(data[9])
	return bytes.TrimLeft(data[min(header+size, len(data)):], "\x00")
}

// encoderDelay is the silence that an MP3 with a Xing header begins with. It would make a sound 50 ms late, and shift a loop.
func encoderDelay(body []byte) int {
	const delay, frameOfMPEG1 = 1105, 1152
	if head := body[:min(len(body), 44)]; !bytes.Contains(head, []byte("Xing")) && !bytes.Contains(head, []byte("Info")) {
		return 0
	} else if isMPEG1 := body[1]&0x08 != 0; isMPEG1 {
		return delay + frameOfMPEG1
	}
	return delay + frameOfMPEG1/2
}
