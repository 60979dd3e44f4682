package audio

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"
	"weak"
)

var (
	errTooLong = errors.New("it is longer than the limit")
	errDamaged = errors.New("it is damaged, or is not a sound file")
)

// decoded remembers the clips that are still in use, so that a reload decodes only the files that changed.
var decoded = struct {
	sync.Mutex
	clips map[[sha256.Size]byte]weak.Pointer[clip]
}{clips: map[[sha256.Size]byte]weak.Pointer[clip]{}}

func decodeOnce(data []byte, longest time.Duration) (c *clip, err error) {
	decoded.Lock()
	defer decoded.Unlock()
	key, most := sha256.Sum256(data), framesIn(longest)
	if c = decoded.clips[key].Value(); c == nil {
		c, err = decodeFile(data, most)
	}
	switch {
	case errors.Is(err, errTooLong), err == nil && len(c.frames) > most:
		return nil, fmt.Errorf("%w of %s", errTooLong, inWords(longest))
	case err != nil:
		return nil, err
	case len(c.frames) == 0:
		return nil, errors.New("it holds no sound")
	}
	decoded.clips[key] = weak.Make(c)
	return c, nil
}

func toSample(level float64) int16 {
	return int16(max(math.MinInt16, min(math.MaxInt16, math.Round(level*(1<<15)))))
}
