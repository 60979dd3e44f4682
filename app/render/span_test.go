package render

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"stagerun/sim/scene"
)

func TestSpanEqualsItsPortableTwin(t *testing.T) {
	source := rand.NewChaCha8([32]byte{1})
	random := rand.New(source)
	noise := func(n int) []uint8 {
		data := make([]uint8, n)
		_, _ = source.Read(data)
		return data
	}
	atlas := noise(4 * atlasWidth * 33)
	clear(atlas[:len(atlas)/4])
	for trial := range 20000 {
		n := noise(14)
		q := Quad{
			Texels: Texels{uint16(n[0]), uint16(n[1] % 32), uint16(n[2]), uint16(n[3] % 32)},
			Paint:  Paint{Inks: [3]scene.Color{{R: n[4], G: n[5], B: n[6]}, {R: n[7], G: n[8], B: n[9]}, {R: n[10], G: n[11], B: n[12]}}, Opacity: n[13]},
		}
		// Some trials run far outside the tile, and overflow.
		place := func() int32 { return int32(random.Uint32()) >> (trial % 16) }
		s, u, v := newSampler(&q, atlas, place()>>3, place()>>3), place(), place()
		if trial%5 == 0 {
			s.stepU, s.stepV = 0, 0
		}
		want := noise(4 * (1 + random.IntN(40)))
		for i := 3; i < len(want); i += 4 {
			want[i] = 255
		}
		got, count := bytes.Clone(want), 1+random.IntN(len(want)/4)
		s.portableSpan(want, count, u, v)
		s.span(got, count, u, v)
		if !bytes.Equal(got, want) {
			t.Fatalf("trial %d, %d pixels:\n got %v\nwant %v", trial, count, got, want)
		}
	}
}
