package audio

import "sync"

// arpeggio is some keys one after another.
func arpeggio(t timbre, gap float64, e envelope, keys ...float64) (layers []layer) {
	for i, key := range keys {
		layers = append(layers, layer{tone(t, key, e), 1, gap * float64(i)})
	}
	return layers
}

// blast is a falling thump under a falling rush of noise.
func blast(pitch, seconds float64) []layer {
	e := envelope{0.004, 4 / seconds, seconds}
	return []layer{{glide(mellow, pitch, pitch/3, e), 1, 0}, {noise(9*pitch, pitch, e), 0.8, 0}}
}

// builtInSounds are quieter the more often they play. Those with a pitch fit A minor, the key of the built-in tracks.
var builtInSounds = sync.OnceValue(func() map[string]*clip {
	ring := envelope{0.003, 6, 0.7}
	return map[string]*clip{
		"shoot":     layered(-29, layer{glide(mellow, 880, 440, envelope{0.002, 45, 0.06}), 1, 0}),
		"graze":     layered(-23, layer{noise(3800, 2600, envelope{0.002, 50, 0.07}), 1, 0}, layer{tone(pure, 100, envelope{0.002, 60, 0.05}), 0.3, 0}),
		"hit":       layered(-8, layer{glide(hollow, 1200, 90, envelope{0.003, 4, 0.55}), 1, 0}, layer{noise(2400, 300, envelope{0.003, 9, 0.4}), 0.7, 0}),
		"bomb":      layered(-7, append(blast(130, 1.4), layer{noise(300, 2400, envelope{0.3, 3, 1.1}), 0.4, 0})...),
		"item":      layered(-25, arpeggio(pure, 0.025, envelope{0.002, 40, 0.08}, 88, 93)...),
		"extend":    layered(-14, arpeggio(hollow, 0.07, envelope{0.004, 9, 0.35}, 72, 76, 79, 84, 88)...),
		"death":     layered(-15, blast(240, 0.28)...),
		"laser":     layered(-18, layer{glide(reedy, 330, 220, envelope{0.01, 5, 0.5}), 1, 0}, layer{glide(pure, 1760, 440, envelope{0.004, 12, 0.25}), 0.6, 0}),
		"phase":     layered(-12, append(arpeggio(glassy, 0.06, ring, 69, 76, 81, 83, 88), layer{noise(400, 3000, envelope{0.2, 7, 0.7}), 0.6, 0})...),
		"phase_end": layered(-11, blast(170, 0.8)...),
		"capture":   layered(-13, arpeggio(glassy, 0.09, ring, 72, 79, 84, 88, 91)...),
		"defeat":    layered(-8, append(blast(110, 1.8), layer{noise(1600, 150, envelope{0.01, 4, 1.2}), 0.5, 0.22})...),
		"timer":     layered(-17, layer{tone(hollow, 81, envelope{0.003, 18, 0.16}), 1, 0}),

		"shot":   layered(-21, layer{glide(mellow, 520, 200, envelope{0.002, 28, 0.11}), 1, 0}, layer{noise(1800, 700, envelope{0.002, 45, 0.07}), 0.7, 0}),
		"pop":    layered(-22, layer{glide(pure, 330, 880, envelope{0.003, 35, 0.08}), 1, 0}),
		"chime":  layered(-21, arpeggio(glassy, 0.03, envelope{0.002, 10, 0.4}, 88, 93)...),
		"boom":   layered(-14, blast(150, 0.5)...),
		"whoosh": layered(-19, layer{noise(500, 2600, envelope{0.1, 9, 0.45}), 1, 0}),
		"charge": layered(-16, layer{glide(hollow, 165, 880, envelope{0.8, 0, 1}), 1, 0}, layer{noise(300, 2800, envelope{0.8, 0, 1}), 0.6, 0}),
	}
})
