//go:build cgo && window && linux

package main

import (
	"encoding/binary"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// soundCard stands in for one: ALSA writes to a pipe, which is read no faster than sound plays.
type soundCard struct {
	sync.Mutex
	// samples leaves out zeros, as a busy machine puts gaps of them anywhere.
	samples []int16
	blocks  int
}

func (d *desk) configureALSA(text string) {
	d.save("alsa.conf", text)
	path, err := filepath.Abs("alsa.conf")
	d.must(err)
	d.Setenv("ALSA_CONFIG_PATH", path)
}

func (d *desk) plugInSoundCard() *soundCard {
	d.configureALSA(`pcm.!default { type file; slave.pcm { type null }; file "card"; format "raw" }`)
	d.must(syscall.Mkfifo("card", 0o666))
	pipe, err := os.OpenFile("card", os.O_RDWR, 0)
	d.must(err)
	d.Cleanup(func() { _ = pipe.Close() })
	card := &soundCard{}
	go func() {
		for block := make([]byte, 441*8); ; time.Sleep(10 * time.Millisecond) {
			if _, err := io.ReadFull(pipe, block); err != nil {
				return
			}
			card.Lock()
			for sample := range slices.Chunk(block, 4) {
				if level := math.Float32frombits(binary.LittleEndian.Uint32(sample)); level != 0 {
					card.samples = append(card.samples, int16(level*(1<<15)))
				}
			}
			card.blocks++
			card.Unlock()
		}
	}()
	return card
}

func (c *soundCard) heard() (samples []int16, blocks int) {
	c.Lock()
	defer c.Unlock()
	return slices.Clone(c.samples), c.blocks
}

func TestWindowSoundsACueAtItsTick(t *testing.T) {
	d := newDesk(t)
	card := d.plugInSoundCard()
	d.save("p.lua", `return function() wait(40) sound("chime") wait(200) end`)
	d.do("stagerun run p.lua --record a.replay")
	d.do("stagerun render a.replay -o want.wav")
	file, err := os.ReadFile("want.wav")
	d.must(err)
	want := make([]int16, (len(file)-44)/2)
	_, err = binary.Decode(file[44:], binary.LittleEndian, want)
	d.must(err)
	want = slices.DeleteFunc(want, func(sample int16) bool { return sample == 0 })

	d.open("watch a.replay --tick 38")
	d.awaitTitle("paused at tick 38")
	d.do("xdotool key period period")
	d.awaitTitle("paused at tick 40")
	_, before := card.heard()
	d.await("half a second of sound", func() bool { _, blocks := card.heard(); return blocks > before+50 })
	if early, _ := card.heard(); len(early) > 0 || len(want) == 0 {
		t.Fatalf("%d samples came before the cue, which has %d", len(early), len(want))
	}
	d.do("xdotool key period")
	d.await("the cue, sample for sample", func() bool { got, _ := card.heard(); return slices.Equal(got, want) })
	d.do("xdotool key q")
	d.recordings(0, 0)
}

func TestWindowPlaysOnWithNoSoundDevice(t *testing.T) {
	d := newDesk(t)
	d.configureALSA("")
	d.save("p.lua", `return function() sound("pop") wait(60) end`)
	d.open("play p.lua")
	d.awaitTitle("ended at tick")
	d.do("xdotool key q")
	if d.recordings(0, 1); strings.TrimSpace(d.stderr.String()) != "there is no sound device, so the window is silent" {
		t.Errorf("it said %q", &d.stderr)
	}
}
