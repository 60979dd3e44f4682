package render

import "encoding/binary"

const (
	// Places in a tile are in 16.16 fixed point, of which sampling uses 6 bits across.
	texelOne      = 1 << 16
	texelRounding = 1 << 9
)

// sampler lays a quad's texels along a row. span_amd64.s knows its layout.
type sampler struct {
	// texels starts at the tile's top left corner, so that a picture does not depend on where its tiles were put.
	texels       []uint8
	stepU, stepV int32
	lastU, lastV int32
	// inks is the paint in 16 bits. The opacity is the fourth part of the last.
	inks [3][4]uint16
}

func newSampler(q *Quad, atlas []uint8, stepU, stepV int32) sampler {
	t := q.Texels
	left, top := min(t.Left, t.Right), min(t.Top, t.Bottom)
	s := sampler{
		texels: atlas[4*(int(top)*atlasWidth+int(left)):], stepU: stepU, stepV: stepV,
		lastU: int32(max(t.Left, t.Right)-left) * texelOne, lastV: int32(max(t.Top, t.Bottom)-top) * texelOne,
	}
	for i, ink := range q.Paint.Inks {
		s.inks[i] = [4]uint16{uint16(ink.R) * 257, uint16(ink.G) * 257, uint16(ink.B) * 257}
	}
	s.inks[2][3] = uint16(q.Paint.Opacity) * 257
	return s
}

// portableSpan draws the first pixels of a row. Channels carry 6 bits of fraction until the end.
func (s *sampler) portableSpan(row []uint8, count int, u, v int32) {
	for i := range count {
		x, y := min(max(u, 0), s.lastU), min(max(v, 0), s.lastV)
		u, v = u+s.stepU, v+s.stepV
		at := 4 * (int(y>>16)*atlasWidth + int(x>>16))
		upper, lower := binary.LittleEndian.Uint64(s.texels[at:]), binary.LittleEndian.Uint64(s.texels[at+4*atlasWidth:])
		if upper|lower == 0 {
			continue
		}
		across, along := uint64(x>>10&63), y>>1&0x7fff
		upper, lower = mixPair(upper, across), mixPair(lower, across)
		channel := func(shift uint) uint32 {
			above := int32(uint16(upper >> shift))
			return uint32(above + roundedProduct(int32(uint16(lower>>shift))-above, along))
		}
		first, second, third := channel(0), channel(32), channel(16)
		cover := int32(channel(48) * uint32(s.inks[2][3]) >> 16)
		kept := 0x7fff - 2*cover - cover>>7
		pixel := row[4*i : 4*i+3]
		for c, below := range pixel {
			ink := first*uint32(s.inks[0][c])>>16 + second*uint32(s.inks[1][c])>>16 + third*uint32(s.inks[2][c])>>16
			pixel[c] = uint8(min((ink+uint32(roundedProduct(int32(below)<<6, kept))+32)>>6, 255))
		}
	}
}

// mixPair blends two neighboring texels by 64ths, into 16 bits each of red, blue, green and alpha.
func mixPair(pair, share uint64) uint64 {
	spread := func(texel uint64) uint64 { return (texel | texel<<24&(0xff00ff<<32)) & 0x00ff00ff00ff00ff }
	return spread(pair&0xffffffff)*(64-share) + spread(pair>>32)*share
}

func roundedProduct(value, fraction int32) int32 { return (value*fraction + 1<<14) >> 15 }
