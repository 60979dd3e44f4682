package audio

import (
	"math"
	"math/rand/v2"
	"sync"

	"stagerun/internal/browser"
)

// wave is one channel of a sound being made, at levels from -1 to 1.
type wave []float32

// A timbre is the strength of each harmonic. Having few of them keeps a tone soft, and free of aliasing.
type timbre []float64

var (
	pure   = timbre{1}
	mellow = timbre{1, 0.3, 0.1}
	hollow = timbre{1, 0, 0.25, 0, 0.08}
	reedy  = timbre{1, 0.5, 0.3, 0.15, 0.08, 0.04}
	glassy = timbre{1, 0.1, 0, 0.16}
)

// envelope rises for attack seconds, dies away at decay a second, and has closed by length seconds.
type envelope struct{ attack, decay, length float64 }

func (e envelope) shape(sample func(progress float64) float64) wave {
	browser.Yield()
	w, level, fall := make(wave, int(e.length*Rate)), 1.0, math.Exp(-e.decay/Rate)
	attack, closing := e.attack*Rate, float64(len(w))/5
	for i := range w {
		gain := float64(i) / attack
		if gain >= 1 {
			gain, level = level, level*fall
		}
		if left := float64(len(w) - i); left < closing {
			gain *= left / closing
		}
		w[i] = float32(gain * sample(float64(i)/float64(len(w))))
	}
	return w
}

const tableSize = 2048

var sines = sync.OnceValue(func() (table *[tableSize]float64) {
	table = new([tableSize]float64)
	for i := range table {
		table[i] = math.Sin(2 * math.Pi * float64(i) / tableSize)
	}
	return table
})

// glide is a tone that slides from one frequency to another.
func glide(t timbre, from, to float64, e envelope) wave {
	var cycle [tableSize + 1]float64
	for i := range cycle {
		for h, strength := range t {
			cycle[i] += float64(strength * sines()[i*(h+1)%tableSize])
		}
	}
	phase, step, bend := 0.0, from*tableSize/Rate, math.Pow(to/from, 1/(e.length*Rate))
	return e.shape(func(float64) float64 {
		if phase, step = phase+step, float64(step*bend); phase >= tableSize {
			phase -= tableSize
		}
		i := int(phase)
		return cycle[i] + float64((cycle[i+1]-cycle[i])*(phase-float64(i)))
	})
}

// tone plays a key, numbered as in MIDI.
func tone(t timbre, key float64, e envelope) wave {
	frequency := 440 * math.Exp2((key-69)/12)
	return glide(t, frequency, frequency, e)
}

// noise is a band of noise whose center slides from one frequency to another, below 6 kHz.
func noise(from, to float64, e envelope) wave {
	random := rand.New(rand.NewPCG(1, 2))
	var low, band, smooth float64
	return e.shape(func(progress float64) float64 {
		tuning := 2 * math.Pi * from * math.Pow(to/from, progress) / Rate
		low += float64(tuning * band)
		band += float64(tuning * (random.Float64() - 0.5 - low - float64(0.7*band)))
		smooth += float64(min(1.5*tuning, 1) * (band - smooth))
		return 1.5 * smooth / math.Sqrt(tuning)
	})
}

// layer is a wave at a level, some seconds into a sound.
type layer struct {
	wave
	level float32
	at    float64
}

// layered makes a clip whose loudest sample is at some decibels from full scale.
func layered(decibels float64, layers ...layer) *clip {
	var sum wave
	for _, l := range layers {
		first := int(l.at * Rate)
		sum = append(sum, make(wave, max(first+len(l.wave)-len(sum), 0))...)
		for i, sample := range l.wave {
			sum[first+i] += float32(sample * l.level)
		}
	}
	return normalized(decibels, sum, sum)
}

func normalized(decibels float64, left, right wave) *clip {
	const piece = 1 << 14
	var peak float32
	for i := range left {
		if i%piece == 0 {
			browser.Yield()
		}
		peak = max(peak, left[i], -left[i], right[i], -right[i])
	}
	c, gain := &clip{make([][2]int16, len(left))}, float32(math.Pow(10, decibels/20))*math.MaxInt16/peak
	for i := range left {
		if i%piece == 0 {
			browser.Yield()
		}
		c.frames[i] = [2]int16{int16(left[i] * gain), int16(right[i] * gain)}
	}
	return c
}
