package audio

import "stagerun/stage"

// rampFrames is how long a voice takes to come in or go out in mid-clip, which would otherwise click.
const rampFrames = Rate / 125

// voice is a clip being played.
type voice struct {
	clip   *clip
	volume float32
	// sound is its number among the cues, or 0 for music, which has a track.
	sound int
	track stage.Track
	// age is the frames since it began, loops included.
	age int
	// ramp rises to rampFrames, and once the voice is released falls to 0.
	ramp     int
	released bool
}

// addTo mixes the voice into a block, and reports whether there is more of it.
func (v *voice) addTo(block [][2]float32) bool {
	from, to := 0, len(v.clip.frames)
	if v.track.Loops {
		from, to = loopOf(v.track.Music, v.clip)
	}
	for i := range block {
		at := v.age
		if at >= to && v.track.Loops && from < to {
			at = from + (at-from)%(to-from)
		}
		if v.released {
			v.ramp--
		} else if v.ramp < rampFrames {
			v.ramp++
		}
		if at >= to || v.ramp <= 0 {
			return false
		}
		gain, frame := v.volume*v.fade()*float32(v.ramp)/rampFrames, v.clip.frames[at]
		block[i][0] += float32(float32(frame[0]) * gain)
		block[i][1] += float32(float32(frame[1]) * gain)
		v.age++
	}
	return true
}

// fade depends only on the age, so it is the same after a seek.
func (v *voice) fade() float32 {
	t, gain := &v.track, float32(1)
	if length := t.FadeIn * framesPerTick; v.age < length {
		gain = float32(v.age) / float32(length)
	}
	if since := v.age - (t.End-t.Start)*framesPerTick; t.End > 0 && since > 0 {
		gain *= max(0, 1-float32(since)/float32(max(t.FadeOut*framesPerTick, rampFrames)))
	}
	return gain
}
