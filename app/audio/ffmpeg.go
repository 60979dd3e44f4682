//go:build !js

package audio

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os/exec"
	"strings"
)

// A file may come from a stranger's replay. These keep ffmpeg from taking it for a playlist, and opening what that lists.
const onlyTheInput = "-protocol_whitelist cache,pipe -format_whitelist ogg,flac,wav,w64,mp3,aac,mov,aiff,caf,matroska,asf,wv"

// decodeWithFFmpeg stops a second after most frames.
func decodeWithFFmpeg(data []byte, most int) (*clip, error) {
	program, err := exec.LookPath("ffmpeg")
	if err != nil {
		return nil, fmt.Errorf("%w, so it needs ffmpeg, which is not on the PATH: install it, or convert the file", errOtherFormat)
	}
	command := exec.Command(program, strings.Fields(fmt.Sprintf(
		"-loglevel quiet %s -read_ahead_limit -1 -i cache:pipe:0 -vn -t %d -ar %d -ac 2 -f s16le pipe:1", onlyTheInput, most/Rate+1, Rate))...)
	command.Stdin = bytes.NewReader(data)
	samples, err := command.Output()
	if err != nil {
		return nil, errDamaged
	}
	c := &clip{make([][2]int16, len(samples)/frameBytes)}
	for i := range c.frames {
		frame := binary.LittleEndian.Uint32(samples[i*frameBytes:])
		c.frames[i] = [2]int16{int16(frame), int16(frame >> 16)}
	}
	return c, nil
}
