package audio

import (
	"strings"

	"stagerun/internal/browser"
)

const stepsPerBar = 16

type chord [4]int

// song is a loop with one chord to a bar.
type song struct {
	beatsPerMinute int
	// decibels is its peak, which leaves room for the sounds.
	decibels float64
	chords   []chord
	// melody has eight words to a bar: a note such as "G#5", "-" to hold it, or "." to rest.
	melody    string
	lead      timbre
	leadDecay float64
	// These have a character for each step of a bar. The arpeggio's digits count up through the notes of the chord.
	arpeggio, bass, kick, snare, hat string
	drums                            float32
}

// loop is two channels in which whatever runs past the end comes in at the start, so that it has no seam.
type loop [2]wave

// add takes a pan from -1, for left, to 1.
func (l loop) add(w wave, at int, level, pan float32) {
	browser.Yield()
	for side, gain := range []float32{level * (1 - pan), level * (1 + pan)} {
		for rest, from := w, at%len(l[side]); len(rest) > 0; from = 0 {
			into := l[side][from:min(from+len(rest), len(l[side]))]
			for i := range into {
				into[i] += float32(rest[i] * gain)
			}
			rest = rest[len(into):]
		}
	}
}

func (s song) render() *clip {
	step := Rate * 60 / (4 * s.beatsPerMinute)
	length, seconds := step*stepsPerBar*len(s.chords), float64(step)/Rate
	mix := loop{make(wave, length), make(wave, length)}

	lead, words := instrument(s.lead, 0.012, s.leadDecay), strings.Fields(s.melody)
	for i, word := range words {
		if word == "-" || word == "." {
			continue
		}
		held := 1
		for i+held < len(words) && words[i+held] == "-" {
			held++
		}
		note := lead(keyOf(word), 2*seconds*(float64(held)+0.3))
		mix.add(note, 2*i*step, 0.5, 0)
		// Two echoes stand in for a room.
		mix.add(note, (2*i+3)*step, 0.11, -0.7)
		mix.add(note, (2*i+6)*step, 0.05, 0.7)
	}

	pad, pluck, bass := instrument(mellow, 0.35, 0.3), instrument(hollow, 0.004, 9), instrument(reedy[:4], 0.008, 4)
	kick, snare, hat := glide(pure, 130, 42, envelope{0.003, 16, 0.18}), noise(2200, 1300, envelope{0.002, 24, 0.15}), noise(5500, 5500, envelope{0.002, 70, 0.05})
	for bar, c := range s.chords {
		first := bar * stepsPerBar * step
		for i, key := range c[1:] {
			mix.add(pad(key, 1.15*stepsPerBar*seconds), first, 0.1, float32(i-1)/2)
		}
		for i := range stepsPerBar {
			at := first + i*step
			if s.arpeggio[i] != '.' {
				n := int(s.arpeggio[i] - '1')
				mix.add(pluck(c[1+n%3]+12*(n/3), 3*seconds), at, 0.17, float32(n-2)/4)
			}
			if s.bass[i] == 'x' {
				steps := 1 + strings.IndexByte(s.bass[i+1:]+"x", 'x')
				mix.add(bass(c[0], float64(steps)*seconds), at, 0.42, 0)
			}
			if s.kick[i] == 'x' {
				mix.add(kick, at, 0.7*s.drums, 0)
			}
			if s.snare[i] == 'x' {
				mix.add(snare, at, 0.3*s.drums, -0.1)
			}
			if s.hat[i] == 'x' {
				mix.add(hat, at, 0.09*s.drums, 0.3)
			}
		}
	}
	return normalized(s.decibels, mix[0], mix[1])
}

// instrument makes each note only once, as a song has few that differ.
func instrument(t timbre, attack, decay float64) func(key int, seconds float64) wave {
	notes := map[[2]float64]wave{}
	return func(key int, seconds float64) wave {
		note := [2]float64{float64(key), seconds}
		if notes[note] == nil {
			notes[note] = tone(t, float64(key), envelope{attack, decay, seconds})
		}
		return notes[note]
	}
}

func keyOf(note string) int {
	octave := int(note[len(note)-1] - '0')
	return 12*(octave+1) + strings.IndexByte("C D EF G A B", note[0]) + strings.Count(note, "#")
}
