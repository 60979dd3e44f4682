package audio

import (
	"encoding/binary"
	"errors"
	"math"
	"syscall/js"

	"stagerun/internal/browser"
)

// decodeFile leaves the work to the browser, which is many times faster, and does it without holding up the page.
func decodeFile(data []byte, most int) (*clip, error) {
	context := js.Global().Get("OfflineAudioContext").New(2, 1, Rate)
	sound, err := browser.Await(context.Call("decodeAudioData", browser.ToArray(data).Get("buffer")))
	if err != nil {
		return nil, errors.Join(errDamaged, errors.New("every browser plays MP3 and WAV, but not all play other formats"))
	}
	if sound.Length() > most {
		return nil, errTooLong
	}
	c := &clip{make([][2]int16, sound.Length())}
	for side := range 2 {
		channel := sound.Call("getChannelData", min(side, sound.Get("numberOfChannels").Int()-1))
		// A whole channel would be a copy of up to 160 MB, and WebAssembly never gives memory back.
		const piece = 1 << 16
		for from := 0; from < len(c.frames); from += piece {
			browser.Yield()
			floats := browser.FromBuffer(channel.Call("slice", from, from+piece).Get("buffer"))
			for i := range len(floats) / 4 {
				c.frames[from+i][side] = toSample(float64(math.Float32frombits(binary.LittleEndian.Uint32(floats[4*i:]))))
			}
		}
	}
	return c, nil
}
